package gossa

import (
	"go/ast"
	"go/token"
	"iter"

	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// A Loop is a natural loop, or a range over a function.
type Loop struct {
	f      *Function
	header graph.Node
	parent *Loop
	depth  int
	stmt   ast.Stmt

	natural loops.Loop // or else:
	over    *funcRange

	invariants *invariants // a pointer, so that a Loop stays comparable
}

// Function returns the function that holds the Header.
func (l *Loop) Function() *Function { return l.f }

// Header returns the block through which every path enters l. For a range over
// a function it is the block that calls the iterator.
func (l *Loop) Header() *ssa.BasicBlock { return l.f.Block(l.header) }

// Natural returns l as a loop of its Function's graph, which knows its blocks,
// latches and exits. A range over a function is not one.
func (l *Loop) Natural() (natural loops.Loop, ok bool) { return l.natural, l.over == nil }

// Body returns the function that go/ssa has made of the body of l, if l is a
// range over a function.
func (l *Loop) Body() (body *Function, ok bool) {
	if l.over == nil {
		return nil, false
	}
	return l.f.family[l.over.body], true
}

// Parent returns the loop directly around l. Within the body of a range over a
// function it may belong to an enclosing function.
func (l *Loop) Parent() (parent *Loop, ok bool) { return l.parent, l.parent != nil }

// Depth returns 1 for a loop without a Parent, and one more for each level.
func (l *Loop) Depth() int { return l.depth }

// Stmt returns the *ast.ForStmt, *ast.RangeStmt or, for a loop made with goto,
// *ast.LabeledStmt of l. It is nil if the function has no syntax.
//
// Where one loop starts with another, as in "for { for ok() { ... }; ... }",
// go/ssa gives both one header. They are one Loop, with the outer statement;
// [Function.StmtOf] tells which of them repeats an instruction.
func (l *Loop) Stmt() ast.Stmt { return l.stmt }

// Pos returns the position of the keyword "for" or the label that starts Stmt.
func (l *Loop) Pos() token.Pos {
	if l.stmt == nil {
		return token.NoPos
	}
	return l.stmt.Pos()
}

func depth(l *Loop) int {
	if l == nil {
		return 0
	}
	return l.depth
}

// common returns the innermost loop that holds both a and b, or nil.
func common(a, b *Loop) *Loop {
	for a != b {
		if depth(a) < depth(b) {
			a, b = b, a
		}
		a = a.parent
	}
	return a
}

// findLoops fills in f.loops and f.loopOf, and returns the ranges over functions in f.
func (f *Function) findLoops() []*funcRange {
	f.loopOf = make([]*Loop, len(f.fn.Blocks))
	if f.bodyOf != nil {
		f.placeBody(f.bodyOf)
	}
	add := func(l *Loop) *Loop {
		l.f, l.depth = f, depth(l.parent)+1
		f.loops = append(f.loops, l)
		return l
	}
	for natural := range f.Loops().All() {
		l := &Loop{invariants: new(invariants), header: natural.Header(), natural: natural, parent: f.loopOf[natural.Header()]}
		if parent, ok := natural.Parent(); ok {
			l.parent = f.loopOf[parent.Header()]
		}
		add(l)
		for n := range natural.OwnBlocks() {
			f.loopOf[n] = l
		}
	}
	naturals, ranges := f.loops, f.findRanges()
	for _, r := range ranges {
		if n := f.Node(r.call.Block()); r.repeats() {
			r.loop = add(&Loop{invariants: new(invariants), header: n, parent: f.loopOf[n], over: r, stmt: r.body.Syntax().(ast.Stmt)})
		}
	}
	f.linkStatements(naturals)
	return ranges
}

// Contains reports whether l can run instr again: whether l is the LoopOf instr, or
// around that. It is false for an instruction of an unrelated function.
func (l *Loop) Contains(instr ssa.Instruction) bool { return l.holds(instr.Block()) }

func (l *Loop) holds(b *ssa.BasicBlock) bool {
	owner := l.f.family[b.Parent()]
	if owner == nil {
		return false
	}
	if owner == l.f && l.over == nil {
		return l.natural.Contains(graph.Node(b.Index))
	}
	inner := owner.loopOf[b.Index]
	for depth(inner) > l.depth {
		inner = inner.parent
	}
	return inner == l
}

// Instrs yields the instructions that l Contains, with those of inner loops. Each
// comes after those that dominate it, and the body of a range over a function
// comes after the blocks around it.
func (l *Loop) Instrs() iter.Seq[ssa.Instruction] {
	return func(yield func(ssa.Instruction) bool) {
		var bodies []*Function
		visit := func(f *Function, blocks iter.Seq[graph.Node]) bool {
			for n := range blocks {
				if !l.holds(f.Block(n)) {
					continue
				}
				for _, instr := range f.Block(n).Instrs {
					if !yield(instr) {
						return false
					}
					if call, body := iteratorCall(instr); call != nil {
						bodies = append(bodies, f.family[body])
					}
				}
			}
			return true
		}
		if body, ok := l.Body(); ok {
			bodies = append(bodies, body)
		} else if !visit(l.f, l.natural.ReversePostorder()) {
			return
		}
		for i := 0; i < len(bodies); i++ {
			if !visit(bodies[i], bodies[i].Graph().Search().ReversePostorder()) {
				return
			}
		}
	}
}
