package gossa_test

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"

	"github.com/gyre/gyre/gossa"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/graphtest"
)

var std = flag.Bool("std", false, "check the whole standard library, rather than a few packages")

// build compiles a file without imports.
func build(source string, mode ssa.BuilderMode) *ssa.Package {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", source, 0)
	if err != nil {
		panic(err)
	}
	pkg, _, err := ssautil.BuildPackage(new(types.Config), fset, types.NewPackage("p", ""), []*ast.File{file}, mode)
	if err != nil {
		panic(err)
	}
	return pkg
}

// checkFunction compares dominators with go/ssa's, and checks that each loop has
// a statement of its own, of the kind that go/ssa has named its header after.
func checkFunction(t *testing.T, f *gossa.Function) {
	fn := f.SSA()
	for _, b := range fn.Blocks {
		var got *ssa.BasicBlock
		if idom, ok := f.Dom().Idom(f.Node(b)); ok {
			got = f.Block(idom)
		}
		if got != b.Idom() {
			t.Errorf("%s: block %s has the immediate dominator %v, want %v", fn, b, got, b.Idom())
		}
		if f.Dom().Has(f.Node(b)) == (b == fn.Recover) {
			t.Errorf("%s: block %s: only Recover should be unreachable", fn, b)
		}
	}
	seen := make(map[ast.Stmt]bool)
	for l := range f.AllLoops() {
		_, natural := l.Natural()
		stmt, isRange := l.Stmt().(*ast.RangeStmt)
		comment := l.Header().Comment
		wantRange := !natural || strings.HasPrefix(comment, "range") && !strings.HasPrefix(comment, "rangefunc")
		mayShare := isRange && stmt.Key == nil // its header can be that of a loop inside it
		if l.Stmt() == nil || seen[l.Stmt()] || isRange != wantRange && !mayShare {
			t.Errorf("%s: the loop of block %s (%s) has the statement %T at %v", fn, l.Header(), comment, l.Stmt(), fn.Prog.Fset.Position(l.Pos()))
		}
		if natural && f.Pos(f.Node(l.Header())) != l.Pos() {
			t.Errorf("%s: header %s is not at its loop's position", fn, l.Header())
		}
		if r := l.Trips(types.SizesFor("gc", "amd64")); (r.Trips == nil) == (r.Why == "") {
			t.Errorf("%s: %+v needs either a count or a reason", fn, r)
		}
		seen[l.Stmt()] = true
	}
}

func TestStandardLibrary(t *testing.T) {
	if testing.Short() {
		t.Skip("loads packages")
	}
	config := &packages.Config{Mode: packages.LoadSyntax}
	patterns, wantLoops := []string{"compress/flate", "go/parser", "slices", "regexp/syntax"}, 250
	if *std {
		config.Mode, patterns, wantLoops = packages.LoadAllSyntax, []string{"std"}, 6000
	}
	pkgs, err := packages.Load(config, patterns...)
	if err != nil || packages.PrintErrors(pkgs) > 0 {
		t.Fatal("cannot load the packages: ", err)
	}
	program, _ := ssautil.Packages(pkgs, 0)
	program.Build()
	all := ssautil.AllFunctions(program)
	for _, p := range pkgs { // it leaves out methods that nothing refers to
		for _, object := range p.TypesInfo.Defs {
			if object, ok := object.(*types.Func); ok && program.FuncValue(object) != nil {
				all[program.FuncValue(object)] = true
			}
		}
	}
	functions, loops, sawHuffman := 0, 0, false
	check := func(f *gossa.Function) {
		checkFunction(t, f)
		functions += min(len(f.SSA().Blocks), 1)
		loops += f.Loops().Len()
		if f.SSA().String() == "(*compress/flate.decompressor).huffmanBlock" {
			sawHuffman = !f.Cycles().IsReducible()
		}
	}
	for fn := range all {
		if fn.Parent() == nil {
			f := gossa.Analyze(fn)
			check(f)
			for inner := range f.Nested() {
				check(inner)
			}
		}
	}
	t.Logf("%d functions, %d natural loops", functions, loops)
	if loops < wantLoops || !sawHuffman {
		t.Errorf("%d loops, want over %d; huffmanBlock irreducible: %v", loops, wantLoops, sawHuffman)
	}
}

const sample = `package p
func external()
func each[T any](seq func(func(T) bool), use func(T)) {
	for x := range seq {
		for range 2 {
			use(x)
		}
	}
}
func other(n int) {
	each[int](nil, nil)
	n = 1
}`

func TestBuilderModes(t *testing.T) {
	for _, mode := range []ssa.BuilderMode{0, ssa.NaiveForm, ssa.GlobalDebug, ssa.InstantiateGenerics} {
		pkg := build(sample, mode)
		each := pkg.Func("each")
		if mode == ssa.InstantiateGenerics {
			each = pkg.Func("other").Blocks[0].Instrs[0].(*ssa.Call).Call.StaticCallee()
		}
		// Starting from the body finds the loop around it too.
		body := gossa.Analyze(each.AnonFuncs[0])
		use, _ := body.InstrAt(pkg.Prog.Fset.File(each.Pos()).Pos(strings.Index(sample, "use(x)") + len("use")))
		graphtest.Equal(t, body.Depth(use), 2, mode)
		inner, _ := body.LoopOf(use)
		checkFunction(t, body)
		outer, _ := inner.Parent()
		graphtest.Equal(t, outer.Function().SSA(), each, mode)
		got, _ := outer.Body()
		graphtest.Equal(t, got, body, mode)
	}
}

func TestOddArguments(t *testing.T) {
	pkg := build(sample, 0)
	graphtest.Equal(t, gossa.Analyze(pkg.Func("external")).Graph().Entry(), graph.None)
	f, foreign := gossa.Analyze(pkg.Func("other")), pkg.Func("each").Blocks[0]
	graphtest.Panics(t, "not in p.other", func() { f.Node(foreign) })
	graphtest.Panics(t, "not in p.other", func() { f.LoopOf(foreign.Instrs[0]) })
	_, ok := f.InstrAt(pkg.Prog.Fset.File(f.SSA().Pos()).Pos(strings.Index(sample, "n = 1")))
	graphtest.Equal(t, ok, false, "an instruction for n = 1")
}
