package visa

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sample(name string) string { return string(must(os.ReadFile(filepath.Join("testdata", name)))) }

var (
	stepping  = Options{GRFBytes: 32}
	following = Options{GRFBytes: 32, FollowCalls: true}
)

func load(text string, options Options) (subjects []*facts.Function, err error) {
	m, err := options.Read(source.FromString("t.visaasm", text), ir.Options{})
	if err != nil {
		return nil, err
	}
	for _, f := range m.Functions {
		s := facts.New()
		must(0, s.Open(f))
		subjects = append(subjects, s)
	}
	return subjects, nil
}

func whole(name string) *facts.Function { return must(load(sample(name+".visaasm"), following))[0] }

// sections returns the rows of a reference file by heading.
func sections(file string) map[string][]string {
	rows := make(map[string][]string)
	for _, section := range strings.Split(sample(file), "== ")[1:] {
		lines := strings.FieldsFunc(section, func(r rune) bool { return r == '\n' || r == '\r' })
		rows[lines[0]] = lines[1:]
	}
	return rows
}

func list(nodes []graph.Node) string { return strings.Trim(fmt.Sprint(nodes), "[]") }

func sorted(numbers string) string {
	var nodes []graph.Node
	for _, word := range regexp.MustCompile(`\d+`).FindAllString(numbers, -1) {
		nodes = append(nodes, graph.Node(must(strconv.Atoi(word))))
	}
	slices.Sort(nodes)
	return list(nodes)
}

func treeRows(s *facts.Function, t *dom.Tree) (rows []string) {
	for n := range s.Graph().Nodes() {
		rows = append(rows, s.BlockLabel(n)+" "+list(slices.Sorted(t.Dominators(n))))
	}
	return rows
}

func bodyRows(s *facts.Function) (rows []string) {
	for l := range s.Analysis.Loops().All() {
		for latch := range l.Latches() {
			rows = append(rows, fmt.Sprintf("BB%d -> BB%d: %s", latch, l.Header(), sorted(list(l.Body(latch)))))
		}
	}
	slices.Sort(rows)
	return rows
}

// refRows lists references as IGC does, for the variables that keep accepts.
func refRows(s *facts.Function, keep func(ir.Variable) bool) (rows []string) {
	for _, v := range must(s.Variables()) {
		row := v.Name + " defs"
		for _, d := range v.Defs {
			row += fmt.Sprintf(" $%d:%d-%d%s", d.Instruction, d.First, d.Last, map[bool]string{true: "u"}[d.Unique])
		}
		row += " uses"
		for _, use := range v.Uses {
			row += fmt.Sprintf(" $%d", use.Instruction)
		}
		if keep(v) {
			rows = append(rows, row)
		}
	}
	return rows
}

// beside gives the rows of gyre and of IGC for one section, in one form.
func beside(name, section string) (ours, theirs []string) {
	s := whole(name)
	theirs = sections(name + ".igc9636")[section]
	switch section {
	case "cfg":
		for n, b := range s.Code().(*function).own {
			ours = append(ours, fmt.Sprintf("BB%d $%d..$%d preds %s succs %s", b.number, b.code[0], b.code[len(b.code)-1],
				list(s.Graph().Preds(graph.Node(n))), list(s.Graph().Succs(graph.Node(n)))))
		}
		for i, row := range theirs {
			m := regexp.MustCompile(`^(\S+) \S+ (\S+) preds(.*) succs([ \d]*)`).FindStringSubmatch(row)
			theirs[i] = fmt.Sprintf("%s %s preds %s succs %s", m[1], m[2], sorted(m[3]), strings.TrimSpace(m[4]))
		}
	case "dom":
		ours = treeRows(s, s.Analysis.Dom())
	case "postdom":
		ours = treeRows(s, s.Analysis.PostDom())
	case "idom":
		for n := range s.Graph().Nodes() {
			idom, _ := s.Analysis.Dom().Idom(n)
			ours = append(ours, fmt.Sprintf("BB%d %d", n, max(idom, 0)))
		}
	case "loops":
		ours = bodyRows(s)
		for i, row := range theirs {
			m := regexp.MustCompile(`\{(.*?)\} +BE: \{(.*?)\}`).FindStringSubmatch(row)
			theirs[i] = m[2] + ": " + sorted(m[1])
		}
		slices.Sort(theirs)
	case "refs":
		text := sample(name + ".visaasm")
		declared := func(name string) bool { return strings.Contains(text, "\n.decl "+name+" v_type=G") }
		ours = refRows(s, func(v ir.Variable) bool { return declared(v.Name) })
		theirs = slices.DeleteFunc(theirs, func(row string) bool { return !declared(strings.Fields(row)[0]) })
	}
	return ours, theirs
}

// defects lists every section in which gyre departs from IGC 1.0.9636, with the
// rows that only gyre has.
var defects = []struct{ name, unit, section, ours string }{
	{"self loop takes in another latch", "chained", "loops", "BB1 -> BB1: 1"},
	{"wrong immediate dominator", "wrongidom", "idom", "BB2 0"},
	{"immediate dominators never end", "idomhang", "idom", "BB0 0; BB1 0; BB2 3; BB3 4; BB4 1; BB5 0"},
	{"every block post-dominates an endless loop", "infinite", "postdom", "BB0 0; BB1 1"},
	{"every block post-dominates an endless nest", "idomhang", "postdom", "BB0 0; BB1 1 2 3 4; BB2 2; BB3 2 3; BB4 2 3 4"},
	{"address counts twice in a kernel", "stackcall", "refs", "V0068 defs $14:0-7u uses $15"},
	{"address counts twice in a function", "stackcall_f0", "refs", "V0055 defs $10:0-7u uses $11"},
	{"no post-dominators without an end", "forever", "postdom", "BB0 0 1; BB1 1"},
	{"no post-dominators in a global function", "stackcall_f0", "postdom", "BB0 0 4; BB1 1 2 3 4; BB2 2 3 4; BB3 3 4; BB4 4"},
}

func TestEqualsIGC(t *testing.T) {
	files := must(filepath.Glob("testdata/*.igc9636"))
	if len(files) != 20 {
		t.Fatalf("%d reference files, want 20", len(files))
	}
	excused := make(map[[2]string]bool)
	for _, d := range defects {
		excused[[2]string{d.unit, d.section}] = true
	}
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".igc9636")
		for _, section := range []string{"cfg", "dom", "idom", "postdom", "loops", "refs"} {
			if ours, theirs := beside(name, section); !slices.Equal(ours, theirs) && !excused[[2]string{name, section}] {
				t.Errorf("%s, %s:\ngyre alone: %s\nIGC alone:  %s", name, section, without(ours, theirs), without(theirs, ours))
			}
		}
	}
}

func without(rows, others []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(rows), func(row string) bool { return slices.Contains(others, row) }), "; ")
}

func TestWhereIGCIsWrong(t *testing.T) {
	for _, d := range defects {
		t.Run(d.name, func(t *testing.T) {
			if got := without(beside(d.unit, d.section)); got != d.ours {
				t.Errorf("got %s, want %s", got, d.ours)
			}
		})
	}
}

func TestBackEdgesToOneHeaderMakeOneLoop(t *testing.T) {
	s := whole("latches")
	if l, _ := s.Analysis.Loops().LoopOf(1); s.Analysis.Loops().Len() != 1 || l.NumBlocks() != 4 || l.NumBackEdges() != 2 {
		t.Errorf("got %d loops: %v", s.Analysis.Loops().Len(), bodyRows(s))
	}
}

func TestLoopAroundASharedSubroutine(t *testing.T) {
	var got []string
	for _, s := range must(load(sample("subroutine.visaasm"), stepping)) {
		for l := range s.Analysis.Loops().All() {
			for n := range l.Blocks() {
				got = append(got, s.Name()+" "+s.BlockLabel(n))
			}
		}
	}
	if want := []string{"subroutine BB3", "subroutine BB4", "steps_5 BB10"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if len(whole("subroutine").Regions()) != 1 {
		t.Error("with calls followed, that loop must still show, as an irreducible region")
	}
}

func TestCycleWithTwoEntries(t *testing.T) {
	for _, name := range []string{"twoentry", "irreducible"} {
		if regions := whole(name).Regions(); len(regions) != 1 || len(slices.Collect(regions[0].Entries())) != 2 {
			t.Errorf("%s: want one region with two entries", name)
		}
	}
}

func TestEveryReturnRootsPostDominators(t *testing.T) {
	if got := sorted(list(slices.Collect(whole("table").Analysis.PostDom().Roots()))); got != "1 4 5 6" {
		t.Errorf("roots %s, want both returns and the two branches that can end at either", got)
	}
}

func TestPVC(t *testing.T) {
	s := must(load(sample("reduction_pvc.visaasm"), Options{GRFBytes: 64}))[0]
	rows := sections("reduction_pvc.igc12504")["cfg"]
	if s.Graph().Len() != len(rows) {
		t.Fatalf("%d blocks, want %d", s.Graph().Len(), len(rows))
	}
	for n, row := range rows {
		want := strings.ReplaceAll(regexp.MustCompile(`Succs:((?: BB\d+)*)`).FindStringSubmatch(row)[1], "BB", "")
		if got := list(s.Graph().Succs(graph.Node(n))); got != strings.TrimSpace(want) {
			t.Errorf("BB%d leads to %s, want %s", n, got, want)
		}
	}
	if got := refRows(s, func(v ir.Variable) bool { return v.Name == "V0060" }); !strings.Contains(got[0], ":0-127u") {
		t.Errorf("lsc_load of 32 lanes: %v", got)
	}
}
