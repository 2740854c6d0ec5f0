package gossa

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"slices"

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

	natural loops.Loop    // or else:
	call    *ssa.Call     // of the iterator
	body    *ssa.Function // what it is given to call
}

// Function returns the function that holds the Header.
func (l *Loop) Function() *Function { return l.f }

// Header returns the block through which every path enters l. For a range over
// a function it is the block that calls the iterator.
func (l *Loop) Header() *ssa.BasicBlock { return l.f.Block(l.header) }

// Natural returns l as a loop of its Function's graph, which knows its blocks,
// latches and exits. A range over a function is not one.
func (l *Loop) Natural() (natural loops.Loop, ok bool) { return l.natural, l.call == nil }

// Body returns the function that go/ssa has made of the body of l, if l is a
// range over a function.
func (l *Loop) Body() (body *Function, ok bool) { return l.f.family[l.body], l.call != nil }

// Parent returns the loop directly around l. Within the body of a range over a
// function it may belong to an enclosing function.
func (l *Loop) Parent() (parent *Loop, ok bool) { return l.parent, l.parent != nil }

// Depth returns 1 for a loop without a Parent, and one more for each level.
func (l *Loop) Depth() int { return l.depth }

// Stmt returns the *ast.ForStmt, *ast.RangeStmt or, for a loop made with goto,
// *ast.LabeledStmt of l. It is nil if the function has no syntax.
//
// Where one loop starts with another, as in "for { for ok() { ... }; ... }",
// go/ssa gives both one header. They are one Loop, with the outer statement.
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

// findLoops fills in f.loops and f.loopOf. If f is the body of a range over a
// function, outer is that loop.
func (f *Function) findLoops(outer *Loop) {
	f.loopOf = make([]*Loop, len(f.fn.Blocks))
	if outer != nil {
		f.placeBody(outer)
	}
	add := func(l *Loop) *Loop {
		l.f, l.depth = f, depth(l.parent)+1
		f.loops = append(f.loops, l)
		return l
	}
	for natural := range f.Loops().All() {
		l := &Loop{header: natural.Header(), natural: natural, parent: f.loopOf[natural.Header()]}
		if parent, ok := natural.Parent(); ok {
			l.parent = f.loopOf[parent.Header()]
		}
		add(l)
		for n := range natural.OwnBlocks() {
			f.loopOf[n] = l
		}
	}
	naturals := f.loops
	if slices.ContainsFunc(f.fn.AnonFuncs, isRangeBody) {
		for n, b := range f.fn.Blocks {
			for _, instr := range b.Instrs {
				if call, body := iteratorCall(instr); call != nil {
					add(&Loop{header: graph.Node(n), parent: f.loopOf[n], call: call, body: body, stmt: body.Syntax().(ast.Stmt)})
				}
			}
		}
	}
	f.linkStatements(naturals)
}

// iteratorCall returns instr and the loop's body, if instr runs a range over a function.
func iteratorCall(instr ssa.Instruction) (*ssa.Call, *ssa.Function) {
	if call, ok := instr.(*ssa.Call); ok && len(call.Call.Args) == 1 {
		if closure, ok := call.Call.Args[0].(*ssa.MakeClosure); ok && isRangeBody(closure.Fn.(*ssa.Function)) {
			return call, closure.Fn.(*ssa.Function)
		}
	}
	return nil, nil
}

// placeBody gives each block of f, the body of l, the innermost loop outside f
// that can go round again after it.
//
// A body returns true to go on with l. To leave, it stores a number and returns
// false; after the call, its caller branches on that number.
func (f *Function) placeBody(l *Loop) {
	type way struct {
		from   *ssa.BasicBlock
		within *Loop
	}
	var ways []way
	resume := l.resumeBlocks()
	for _, b := range f.fn.Blocks {
		ret, ok := b.Instrs[len(b.Instrs)-1].(*ssa.Return)
		if !ok {
			continue
		}
		if c, ok := ret.Results[0].(*ssa.Const); !ok || constant.BoolVal(c.Value) {
			ways = append(ways, way{b, l})
		} else if target := resume[lastStored(b)]; target != nil {
			ways = append(ways, way{b, common(l.parent, l.f.loopOf[target.Index])})
		}
	}
	slices.SortFunc(ways, func(a, b way) int { return cmp.Compare(depth(b.within), depth(a.within)) })
	for _, w := range ways {
		for stack := []*ssa.BasicBlock{w.from}; len(stack) > 0 && w.within != nil; {
			b := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; f.loopOf[b.Index] == nil {
				f.loopOf[b.Index] = w.within
				stack = append(stack, b.Preds...)
			}
		}
	}
}

// resumeBlocks maps each number with which the body of l can leave to the block
// where its caller then goes on.
func (l *Loop) resumeBlocks() map[int64]*ssa.BasicBlock {
	resume := make(map[int64]*ssa.BasicBlock)
	instrs := l.call.Block().Instrs
	number, ok := instrs[slices.Index(instrs, ssa.Instruction(l.call))+1].(*ssa.UnOp)
	if !ok {
		return nil
	}
	for _, use := range *number.Referrers() {
		test, ok := use.(*ssa.BinOp)
		if !ok {
			continue
		}
		target := test.Block() // if both outcomes lead the same way, the branch is gone
		if branch, ok := target.Instrs[len(target.Instrs)-1].(*ssa.If); ok && branch.Cond == test {
			target = target.Succs[0]
		}
		if c, ok := test.Y.(*ssa.Const); ok {
			resume[c.Int64()] = target
		}
	}
	return resume
}

// lastStored returns the number that b stores just before it returns, or 0.
func lastStored(b *ssa.BasicBlock) int64 {
	for _, instr := range slices.Backward(b.Instrs) {
		if store, ok := instr.(*ssa.Store); ok {
			if c, ok := store.Val.(*ssa.Const); ok && c.Value != nil && c.Value.Kind() == constant.Int {
				return c.Int64()
			}
			break
		}
	}
	return 0
}
