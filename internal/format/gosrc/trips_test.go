package gosrc

import (
	"cmp"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/internal/testenv"
	"github.com/gyre/gyre/internal/triptest"
)

var (
	seed      = flag.Uint64("seed", 1, "the seed of the generated functions")
	functions = flag.Int("functions", 300, "how many functions to generate")
)

// TestTripsMatchExecution compiles each formula into the program at its loop,
// so that the Go compiler decides what its names mean there.
func TestTripsMatchExecution(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles and runs a program")
	}
	tool, dir := testenv.Tool(t, "go"), t.TempDir()
	lines := generate(*seed, *functions)
	claims := tripsByLine(t, strings.Join(lines, "\n"))
	for line, claim := range claims {
		// TICK marks the start of the body, in the loops that have no test before it.
		if strings.Contains(lines[line-1], "/*TICK*/") && claim.Iterations != claim.Amount && claim.Count != "1" {
			t.Errorf("%s: %+v has more trips than iterations", lines[line-1], claim)
		}
	}
	runner, err := os.ReadFile("testdata/trips_runner.go")
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"loops.go": instrument(t, lines, claims), "runner.go": string(runner)} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	run := exec.Command(tool, "run", "-gcflags=-N -l", "loops.go", "runner.go")
	run.Dir = dir
	out, err := run.CombinedOutput()
	var checked, entries int
	if _, scanErr := fmt.Sscanf(string(out), "checked %d loops on %d entries", &checked, &entries); err != nil || scanErr != nil {
		var line int
		if _, err := fmt.Sscanf(string(out), "line %d", &line); err == nil {
			t.Logf("%+v is claimed of the last loop of\n%s", claims[line], strings.Join(lines[max(0, line-20):line], "\n"))
		}
		t.Fatalf("%v\n%s", err, out)
	}
	t.Logf("of %d loops, %s", len(claims), out)
	if checked < len(claims)/4 {
		t.Error("too few loops have a count")
	}
}

func tripsByLine(t *testing.T, text string) map[int]ir.Trips {
	m, err := new(Options).Read(source.FromString("loops.go", text), ir.Options{})
	if err != nil {
		t.Fatal(err)
	}
	claims, a := map[int]ir.Trips{}, gyre.New(new(graph.Graph))
	for _, f := range m.Functions {
		if err := f.Load(a); err != nil {
			t.Fatal(err)
		}
		all, err := f.(*function).Trips(a)
		if err != nil {
			t.Fatal(err)
		}
		for l := range a.Loops().All() {
			claims[f.(*function).Locate(l).Line] = all[l.Header()]
		}
	}
	return claims
}

func TestTripsOfSamples(t *testing.T) {
	t.Setenv("GOARCH", "amd64")
	text, err := os.ReadFile("testdata/trips.go")
	if err != nil {
		t.Fatal(err)
	}
	triptest.Check(t, "testdata/trips.go", string(text), tripsByLine(t, string(text)))
}

// The width of int is that of the Go tool's target, wherever that is set.
func TestTripsFollowTheTarget(t *testing.T) {
	settings := filepath.Join(t.TempDir(), "env")
	if err := os.WriteFile(settings, []byte("GOARCH=386\nGOOS=linux\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOENV", settings)
	t.Setenv("GOARCH", "")
	const text = `package p
		func f(n int) {
			for i := uint(1); i != 0; i <<= 1 {} // want 33 trips, 32 iterations
			for i := n - 1; i >= 0; i-- {} // want max(1, int32(n - 1) + 2) trips, max(0, int32(n - 1) + 1) iterations | i = int32(n - 1), -1, 0
		}`
	triptest.Check(t, "386", text, tripsByLine(t, text))
}

// unwritable matches the names that say that they are not the program's.
var unwritable = regexp.MustCompile(`@|\bt\d+\b`)

func instrument(t *testing.T, plain []string, claims map[int]ir.Trips) string {
	lines := append([]string(nil), plain...)
	for n, text := range plain {
		if text != "/*ENTER*/" {
			continue
		}
		line, claim := n+2, "nil"
		if formula := cmp.Or(claims[line].Formula, claims[line].AtMost); formula != "" && !unwritable.MatchString(formula) {
			claim = "func() number { return " + compile(t, formula) + " }"
		}
		lines[n] = fmt.Sprintf("enter(%d, %t)", line, claims[line].Formula != "")
		if !strings.Contains(plain[n+1], "CLAIM") { // a range's own variables are not yet in scope
			lines[n] += fmt.Sprintf("; var claim%d func() number = %s", line, claim)
			claim = fmt.Sprint("claim", line)
		}
		args := fmt.Sprintf("(%d, %s", line, claim)
		lines[n+1] = strings.NewReplacer("/*CLAIM*/", "tick"+args+") &&", "/*TICK*/", "tick"+args+");",
			"/*EACH*/", "each"+args+", len(", "/**/", "))").Replace(plain[n+1])
	}
	lines[len(lines)-1] = strings.NewReplacer("/*", "", "*/", ";", "}", "report() }").Replace(lines[len(lines)-1])
	return strings.Join(lines, "\n")
}

// compile turns a formula into Go, by the table in docs/trips.md.
func compile(t *testing.T, formula string) string {
	e, err := parser.ParseExpr(strings.ReplaceAll(formula, " mod ", " % "))
	if err != nil {
		t.Fatalf("%s: %v", formula, err)
	}
	var walk func(ast.Expr) string
	walk = func(e ast.Expr) string {
		switch e := ast.Unparen(e).(type) {
		case *ast.BasicLit:
			if inner, ok := strings.CutPrefix(e.Value, "`"); ok {
				return "of(" + strings.TrimSuffix(inner, "`") + ")"
			}
			return fmt.Sprintf("literal(%q)", e.Value)
		case *ast.UnaryExpr:
			return fmt.Sprintf("apply(%q, of(0), %s)", e.Op, walk(e.X))
		case *ast.BinaryExpr:
			return fmt.Sprintf("apply(%q, %s, %s)", e.Op, walk(e.X), walk(e.Y))
		case *ast.CallExpr:
			name := types.ExprString(e.Fun)
			if name == "min" || name == "max" {
				return fmt.Sprintf("apply(%q, %s, %s)", name, walk(e.Args[0]), walk(e.Args[1]))
			} else if sign, width, ok := strings.Cut(name, "int"); ok {
				return fmt.Sprintf("wrap(%s, %s, %t)", walk(e.Args[0]), width, sign == "")
			}
		}
		return "of(" + types.ExprString(e) + ")"
	}
	return walk(e)
}

func TestTripsNameOnlyWhatTheLoopSees(t *testing.T) {
	cases := []struct{ before, bound, want string }{
		{"m := n; n = 7", "m", "n@2"},
		{"n, k = k, n", "n", "k@3"},
		{"m := 0; { n := p.get(); m = n }", "m", "n@4"},
		{"{ n := p.get(); _ = n }", "n", "n"},
		{"if n > 9 { n = 9 }", "n", "n"},
		{"if n > 9 { n = 9 }; m := n; if k > 0 { n = 1 }", "m", "n@7"},
		{"m := 0; for range k { m++ }", "m", "m"},
		{"m := 0; m, p.n = int(p.n), 0", "m", "p.n@9"},
		{"m := int(p.n)", "m", "p.n"},
		{"m := n; for k > 0 { k--; n = k * 2 }", "m", "n@11"},
		{"m := n; if k > 0 { goto B }; A: k--; if k > 5 { goto C }; B: n = k * 2; goto A; C: k++", "m", "n@12"},
		{"", "min(n, k/2, 9)", "`min(n, (k / 2), 9)`"},
		{"", "int(float64(n) / 2)", "`int((float64(n) / 2))`"},
	}
	text := "package p; type T struct{ n int }; func (t *T) get() int { return t.n }\n"
	for i, c := range cases {
		text += fmt.Sprintf("func f%d(n, k int, p *T) { %s; for i := 0; i < %s; i++ {} }\n", i, c.before, c.bound)
	}
	claims := tripsByLine(t, text)
	for i, c := range cases {
		if got, want := claims[i+2].Formula, "max(1, "+c.want+" + 1)"; got != want {
			t.Errorf("after %q, up to %s: got %s, want %s", c.before, c.bound, got, want)
		}
	}
}
