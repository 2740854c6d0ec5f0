package gosrc

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/gossa"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/gofunc"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/loops"
)

// A function is a Go function, method, function literal or range-over-func
// body. Node n is its block n.
type function struct {
	fn    *ssa.Function
	sizes types.Sizes              // of its package, as the Go tool reports them
	show  func(path string) string // gives a file's name as the user should see it
	// source links loops and blocks to syntax. It is computed at first use,
	// which for most functions without loops is never.
	source func() *linked
}

type linked struct {
	*gossa.Function
	byHeader map[graph.Node]*gossa.Loop // the natural loops
}

// appendFunctions appends outer and the functions nested in it.
func appendFunctions(list []ir.Function, outer *ssa.Function, sizes types.Sizes, show func(string) string) []ir.Function {
	family := sync.OnceValue(func() map[*ssa.Function]*linked {
		f := gossa.Analyze(outer)
		family := map[*ssa.Function]*linked{outer: link(f)}
		for inner := range f.Nested() {
			family[inner.SSA()] = link(inner)
		}
		return family
	})
	for stack := []*ssa.Function{outer}; len(stack) > 0; {
		fn := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		list = append(list, &function{fn: fn, sizes: sizes, show: show, source: func() *linked { return family()[fn] }})
		for i := range fn.AnonFuncs {
			stack = append(stack, fn.AnonFuncs[len(fn.AnonFuncs)-1-i])
		}
	}
	return list
}

func link(f *gossa.Function) *linked {
	byHeader := make(map[graph.Node]*gossa.Loop)
	for l := range f.AllLoops() {
		if natural, ok := l.Natural(); ok {
			byHeader[natural.Header()] = l
		}
	}
	return &linked{f, byHeader}
}

func (f *function) block(n graph.Node) *ssa.BasicBlock { return f.fn.Blocks[n] }
func (f *function) node(b *ssa.BasicBlock) graph.Node  { return graph.Node(b.Index) }

// position obeys //line directives, but for one that names no file.
func (f *function) position(pos token.Pos) token.Position {
	if p := f.fn.Prog.Fset.Position(pos); p.Filename != "" {
		return p
	}
	return f.fn.Prog.Fset.PositionFor(pos, false)
}

func (f *function) File() string { return f.show(f.position(f.fn.Pos()).Filename) }

// Name is go/ssa's, such as (*net/http.Server).Serve$1.
func (f *function) Name() string {
	if f.fn.Pkg.Pkg.Path() == "command-line-arguments" { // what the Go tool calls a list of files
		return f.Title()
	}
	return f.fn.String()
}

// Title has the package's name in place of its path.
func (f *function) Title() string {
	pkg := f.fn.Pkg.Pkg
	return strings.Replace(f.fn.String(), pkg.Path()+".", pkg.Name()+".", 1)
}

func (f *function) Features() ir.Features {
	return ir.Features{IsSource: true, Trips: f, CallLoops: f, Contents: f, Positions: f, Instructions: f}
}

func (f *function) Load(a *gyre.Analysis) error { return a.Graph().Reset(gofunc.Succs(f.fn)) }

func (f *function) BlockName(n graph.Node) string { return strconv.Itoa(int(n)) }

// BlockLabel adds go/ssa's word for the block to its number: 3.for.body.
func (f *function) BlockLabel(n graph.Node) string { return f.BlockName(n) + "." + f.block(n).Comment }

func (f *function) BlockText(n graph.Node) []string {
	var lines []string
	for _, instr := range f.block(n).Instrs {
		line := instr.String()
		if v, ok := instr.(ssa.Value); ok {
			line = v.Name() + " = " + line
		}
		lines = append(lines, line)
	}
	return lines
}

// LocateInstructions puts the branch of a loop's header at the loop's statement. A phi
// has no position, since go/ssa gives it that of its variable's declaration.
func (f *function) LocateInstructions(n graph.Node) []*source.Location {
	instrs := f.block(n).Instrs
	positions := make([]*source.Location, len(instrs))
	for i, instr := range instrs {
		if _, isPhi := instr.(*ssa.Phi); !isPhi {
			positions[i] = f.location(instr.Pos())
		}
	}
	if l := f.source().byHeader[n]; l != nil {
		positions[len(instrs)-1] = f.location(l.Pos())
	}
	return positions
}

// blockPos gives a block without a position of its own that of the nearest
// dominator with one, among the first few. It passes over those that do not fit.
func (f *function) blockPos(n graph.Node, fits func(token.Pos) bool) token.Pos {
	return gofunc.NearestPos(f.fn, n, func(n graph.Node) token.Pos { return f.source().Pos(n) }, fits)
}

// isInFile reports whether pos is in File. A //line directive can put it elsewhere.
func (f *function) isInFile(pos token.Pos) bool {
	return f.position(pos).Filename == f.position(f.fn.Pos()).Filename
}

func (f *function) Line(n graph.Node) int { return f.position(f.blockPos(n, f.isInFile)).Line }

// LocateBlock answers only for a block that is not in File, as Line serves the rest.
func (f *function) LocateBlock(n graph.Node) *source.Location {
	pos := f.blockPos(n, token.Pos.IsValid)
	if f.isInFile(pos) {
		return nil
	}
	return f.location(pos)
}

func (f *function) Locate(l loops.Loop) *source.Location {
	return f.location(f.source().byHeader[l.Header()].Pos())
}

func (f *function) location(pos token.Pos) *source.Location {
	if !pos.IsValid() {
		return nil
	}
	p := f.position(pos)
	return &source.Location{File: f.show(p.Filename), Line: p.Line, Column: p.Column, Function: f.writtenIn()}
}

// writtenIn names the function or literal whose source holds f. That is f, unless
// it is the body of a range over a function.
func (f *function) writtenIn() string {
	fn := f.fn
	for {
		if _, isBody := fn.Syntax().(*ast.RangeStmt); !isBody {
			return (&function{fn: fn}).Name()
		}
		fn = fn.Parent()
	}
}

// Explain has nothing to say, since Go's blocks have no marks.
func (f *function) Explain(graph.Node, graph.Mark) string { return "" }

func (f *function) CallLoops() (calls []ir.CallLoop) {
	if len(f.fn.AnonFuncs) == 0 {
		return nil
	}
	for l := range f.source().AllLoops() {
		if body, ok := l.Body(); ok {
			name := (&function{fn: body.SSA()}).Name()
			calls = append(calls, ir.CallLoop{Kind: "range-over-func", Block: f.node(l.Header()), Body: name, Location: f.location(l.Pos())})
		}
	}
	return calls
}

// OuterDepthAt is the number of loops in enclosing functions that can run n again.
func (f *function) OuterDepthAt(n graph.Node) int {
	if f.fn.Parent() == nil {
		return 0
	}
	linked := f.source()
	return linked.Depth(f.block(n).Instrs[0]) - linked.Loops().Depth(n)
}
