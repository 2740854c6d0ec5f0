package turbofan

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/render/compat"
	"github.com/gyre/gyre/internal/render/dot"
	"github.com/gyre/gyre/internal/render/json"
	"github.com/gyre/gyre/internal/render/text"
	"github.com/gyre/gyre/internal/render/words"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/internal/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func unzip(name string) string {
	zipped := must(os.ReadFile(filepath.Join("testdata", name+".gz")))
	return string(must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(zipped))))))
}

func read(text, phase string) (*ir.Module, error) {
	return (&Options{Phase: phase}).Read(source.FromString("t.json", text), ir.Options{})
}

// blocksOf returns the one function of m, or the skeleton of its sea.
func blocksOf(m *ir.Module) (ir.Function, error) {
	if len(m.Seas) > 0 {
		return m.Seas[0].Skeleton()
	}
	return m.Functions[0], nil
}

// loopsOf gives what the loops command prints for a sea of nodes.
func loopsOf(trace, format string) (string, error) {
	m, err := read(trace, "")
	if err != nil || len(m.Seas) == 0 {
		return "", err
	}
	f := facts.New()
	if err := f.OpenSea(m.Seas[0]); err != nil {
		return "", err
	}
	var out strings.Builder
	w := words.NewWriter(&out, words.Options{})
	render := map[string]func(*words.Writer, *facts.Function) error{"text": text.Loops, "json": json.Loops, "v8": compat.V8, "dot": dot.Loops}
	err = errors.Join(render[format](w, f), w.Flush())
	return out.String(), err
}

func TestEqualsV8(t *testing.T) {
	files := must(filepath.Glob("testdata/*.loops.gz"))
	if len(files) != 22 {
		t.Fatalf("%d reference files, want 22", len(files))
	}
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".loops.gz")
		if got, err := loopsOf(unzip(name+".json"), "v8"); got != unzip(name+".loops") {
			t.Errorf("%s differs from V8's output: %v\n%s", name, err, got)
		}
	}
}

// traceFresh runs node 20 on a script, and returns its one trace and its log.
func traceFresh(t *testing.T, script, function string) (trace, log string) {
	node, dir := testenv.Tool(t, "node"), t.TempDir()
	if version := string(must(exec.Command(node, "--version").Output())); !strings.HasPrefix(version, "v20.") {
		t.Skipf("node %s may not print its loop tree; node 20 does", strings.TrimSpace(version))
	}
	cmd := exec.Command(node, "--allow-natives-syntax", "--trace-turbo", "--trace-turbo-loop", "--trace-turbo-filter="+function, script, function)
	cmd.Dir = dir
	log = string(must(cmd.Output()))
	return string(must(os.ReadFile(must(filepath.Glob(filepath.Join(dir, "*.json")))[0]))), strings.ReplaceAll(log, "\r", "")
}

func TestFreshTraceEqualsV8(t *testing.T) {
	finderLine := regexp.MustCompile(`(?m)^([X<> ]* #\d+:\w+|Loop \d+ headed at #.*| *Loop depth = .*)\n`)
	for _, name := range []string{"labelled", "osr", "badjson"} {
		trace, log := traceFresh(t, must(filepath.Abs("testdata/cases.js")), name)
		want := strings.Join(finderLine.FindAllString(log, -1), "")
		if got, err := loopsOf(trace, "v8"); got != want || !strings.Contains(want, "Loop depth") {
			t.Errorf("%s: %v\ngot:\n%s\nwant:\n%s", name, err, got, want)
		}
	}
}

func TestLinesComeFromTheScript(t *testing.T) {
	const code = "// é😀\n\nfunction f(n) {\n  /*😀*/ while (n > 0) n--;\n}\n" +
		"%PrepareFunctionForOptimization(f); f(9); %OptimizeFunctionOnNextCall(f); f(9);\n"
	for name, text := range map[string]string{"é a.js": code, "crlf.js": "\uFEFF" + strings.ReplaceAll(code, "\n", "\r\n"), "é b.mjs": "\uFEFF" + code} {
		script := filepath.Join(t.TempDir(), name)
		must(0, os.WriteFile(script, []byte(text), 0o666))
		trace, _ := traceFresh(t, script, "f")
		if got, err := loopsOf(trace, "text"); !strings.Contains(got, name+":4:19 ") {
			t.Errorf("%s: %v\n%s", name, err, got)
		}
		must(0, os.WriteFile(script, []byte("\n\n"+text), 0o666))
		if got, err := loopsOf(trace, "text"); !strings.Contains(got, "<f>:2:19 ") || !strings.Contains(got, "has changed") {
			t.Errorf("%s, changed: %v\n%s", name, err, got)
		}
	}
}

// outline lists the loops that Load leaves.
func outline(f ir.Function) string {
	a := gyre.New(new(graph.Graph))
	must(0, f.Load(a))
	var lines []string
	for l := range a.Loops().All() {
		lines = append(lines, fmt.Sprintf("%d %s %v", l.Depth(), f.BlockLabel(l.Header()), f.Locate(l)))
	}
	return strings.Join(lines, "; ")
}

func TestLoopsOfOtherGraphs(t *testing.T) {
	for _, c := range []struct{ file, phase, want string }{
		{"wasm", "", "1 #9 Loop <wasm-function#0>:5; 2 #27 Loop <wasm-function#0>:8"},
		{"inlined", "V8.TFInlining", "1 #15 Loop <inlined>:3:21; 2 #62 Loop <single>:3:21"},
		{"turboshaft", "", "1 B1 <inlined>:3:21; 2 B5 <single>:3:21"},
		{"turboshaft-wasm", "", "1 B1 <wasm-function#0>:5; 2 B2 <wasm-function#0>:8"},
	} {
		f := must(blocksOf(must(read(unzip(c.file+".json"), c.phase))))
		if got := outline(f); got != c.want {
			t.Errorf("%s: got %s, want %s", c.file, got, c.want)
		}
	}
}

func TestSkeletonAndMembersMakeUpEachLoop(t *testing.T) {
	for _, name := range []string{"labelled", "trycatch", "generator", "endless", "coldbody", "wasm"} {
		f := must(read(unzip(name+".json"), "")).Seas[0]
		s, skeleton, a := must(f.Find()), must(f.Skeleton()), gyre.New(new(graph.Graph))
		must(0, skeleton.Load(a))
		k := skeleton.Features().Skeleton
		if k.Node(a.Graph().Entry()).Opcode != "Start" || len(a.Graph().Search().Preorder()) != a.Graph().Len() {
			t.Errorf("%s: Start does not reach every control node", name)
		}
		twins := slices.Collect(a.Loops().All())
		for i, l := range slices.Collect(s.All()) {
			var got, want []int
			for _, n := range slices.Concat(l.HeaderNodes(), l.OwnBody(), l.ExitNodes()) {
				want = append(want, s.Nodes[n].ID)
			}
			for n := range twins[i].OwnBlocks() {
				got = append(got, k.Node(n).ID)
			}
			for _, member := range k.Members(twins[i]) {
				got = append(got, member.ID)
			}
			slices.Sort(got)
			slices.Sort(want)
			if !slices.Equal(got, want) || twins[i].Depth() != l.Depth() {
				t.Errorf("%s, loop %d: got %v, want %v", name, i, got, want)
			}
		}
	}
}

const tiny = `{"function":"f","phases":[{"name":"p","type":"graph","data":{
"nodes":[{"id":0,"opcode":"Start"},
{"id":5,"opcode":"Loop"},
{"id":7,"opcode":"Call","label":"a \"\\"},
{"id":9,"opcode":"End","live":true}],
"edges":[{"source":0,"target":5,"index":0},
{"source":7,"target":5,"index":1},
{"source":5,"target":7,"index":0},
{"source":7,"target":9,"index":0}]}}]}`

func TestSpellingsReadAlike(t *testing.T) {
	want := must(loopsOf(tiny, "json"))
	if !strings.Contains(want, `"header_nodes":["5"],"own_nodes":["7"]`) {
		t.Fatal(want)
	}
	for name, text := range map[string]string{
		"CRLF":         strings.ReplaceAll(tiny, "\n", "\r\n"),
		"one line":     strings.ReplaceAll(tiny, "\n", ""),
		"spaced":       strings.NewReplacer(":", " :\t", ",", "\n, ", "[", "[ ").Replace(tiny),
		"keys moved":   strings.NewReplacer(`"name":"p","type":"graph",`, "", "]}}]}", `]},"type":"graph","name":"p"}]}`).Replace(tiny),
		"invalid tail": strings.TrimSuffix(tiny, "}") + `,"bytecodeSources":{"a":["""\xe9"]}}`,
		"no tail":      strings.TrimSuffix(tiny, "}"),
	} {
		if got, err := loopsOf(text, "json"); got != want {
			t.Errorf("%s: %v\n%s", name, err, got)
		}
	}
}

func TestBadTraces(t *testing.T) {
	for _, c := range [][3]string{
		{tiny, "", "t.json: not a TurboFan trace"},
		{tiny, `{"name":"a-package"}`, `t.json: this JSON has no "phases"`},
		{`"graph"`, `"schedule"`, "no phase with a graph"},
		{`"graph"`, `"turboshaft_graph"`, "1:72: the graph of p has no blocks"},
		{`"index":0}]}}]}`, `"ind`, "9:28: the trace is cut short"},
		{`"id":5`, `"id":0`, "3:1: a second node with id 0"},
		{`"id":5`, `"id":1e99`, "3:7: expected a 32-bit integer"},
		{`"id":5,`, ``, "3:1: this node has no id"},
		{`"id":5,`, `"id":5 `, "3:9: expected ',' or '}'"},
		{`"live":true`, `"live":false`, "has no live End node"},
		{`"source":0`, `"source":1`, "6:10: there is no node #1"},
		{`"index":1`, `"index":2000000000`, "7:1: the edges into node #5 must have each index from 0 to 1 once"},
		{`"Start"`, `"Phi"`, "2:10: node #0 has too few inputs for a Phi"},
		{`"Loop"`, `"Merge"`, "t.json:4: a cycle passes through no back edge of a loop header: #7 Call ← #5 Merge ← #7 Call"},
	} {
		if _, err := loopsOf(strings.Replace(tiny, c[0], c[1], 1), "text"); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s: got %v, want %s", c[1], err, c[2])
		}
	}
}

func TestRepeatedPhaseNames(t *testing.T) {
	twice := strings.Replace(tiny, `"phases":[`, `"phases":[{"name":"p","type":"graph","data":{}},`, 1)
	if _, err := read(twice, "p#2"); err != nil {
		t.Error(err)
	}
	if _, err := read(twice, "q"); err == nil || !strings.HasSuffix(err.Error(), "it has p, p#2") {
		t.Errorf("got %v, want both names", err)
	}
}

func TestLimits(t *testing.T) {
	const graph = `{"phases":[{"type":"graph","data":`
	cases := map[string]string{
		"100000 phases":  `{"phases":[` + strings.Repeat("{},", maxPhases+1),
		"131072 sources": `{"inlinings":{` + strings.Repeat(`"0":{},`, maxSources+1),
	}
	if !testing.Short() {
		cases["1000000 nodes"] = graph + `{"nodes":[` + strings.Repeat("{},", maxNodes) + "{}]}}]}"
		cases["5000000 edges"] = graph + `{"blocks":[{"predecessors":[` + strings.Repeat("0,", maxEdges) + "0]}]}}]}"
	}
	for want, text := range cases {
		if _, err := read(text, ""); err == nil || !strings.Contains(err.Error(), "limit of "+want) {
			t.Errorf("got %v, want the limit of %s", err, want)
		}
	}
}

func TestSecondTraceGetsANote(t *testing.T) {
	for text, want := range map[string]string{
		tiny:        "[]",
		tiny + tiny: "[t.json:9:55: this and any further trace is left out; give each in a file of its own]",
	} {
		if got := fmt.Sprint(must(read(text, "")).Notes); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestLocationsNameTheirFunction(t *testing.T) {
	f, a := must(read(unzip("turboshaft.json"), "")).Functions[0], gyre.New(new(graph.Graph))
	must(0, f.Load(a))
	inner := f.Locate(slices.Collect(a.Loops().All())[1])
	if inner.Function != "single" || len(inner.InlinedAt) != 1 || inner.InlinedAt[0].Function != "inlined" {
		t.Errorf("got %#v, want single within inlined", inner)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(tiny)
	f.Add(strings.NewReplacer(`"f"`, `{"sourceText":"a\nb","startPosition":1}`, `"Loop"`, `"Loop","sourcePosition":{"scriptOffset":3,"inliningId":0}`,
		"]}}]}", `]}}],"sources":{"0":{"sourceText":"abcd"}},"inlinings":{"0":{"sourceId":0,"inliningPosition":{"scriptOffset":2}}}}`).Replace(tiny))
	f.Add(`{"source":"(func\n","sourceLineToBytecodePosition":[0,3],"phases":[{"type":"turboshaft_graph","data":{` +
		`"nodes":[{"id":0,"block_id":1,"origin":{"bytecodePosition":1}}],"blocks":[{"id":0},{"id":1,"predecessors":[0,1]}]}}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := read(text, "")
		var function ir.Function
		if err == nil {
			function, err = blocksOf(m)
		}
		if err == nil {
			outline(function)
			for _, format := range []string{"text", "json", "v8", "dot"} {
				must(loopsOf(text, format))
			}
		} else if _, ok := errors.AsType[*source.Error](err); !ok {
			t.Errorf("%v does not name the file", err)
		}
	})
}
