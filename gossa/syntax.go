package gossa

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"sort"

	"golang.org/x/tools/go/cfg"
	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// StmtOf returns the innermost loop statement that can run instr again, which is
// the one to name in a diagnostic. It is nil if there is none, or no syntax.
//
// That is the Stmt of [Function.LoopOf], but where statements share a Loop: in
// "for { for ok() { a() }; b() }" it is the inner for of a, and the outer of b.
func (f *Function) StmtOf(instr ssa.Instruction) ast.Stmt {
	l, ok := f.LoopOf(instr)
	if !ok {
		return nil
	}
	if l.over == nil && l.stmt != nil && l.f.syntax != nil {
		inner := l.f.syntax.innermost(position(instr))
		if inner != nil && inner != unlabelled(l.stmt) && inner.Pos() > l.Pos() {
			return inner
		}
	}
	return l.stmt
}

// syntaxLoops are the loops of a function as it is written, before go/ssa has
// removed empty blocks and so merged headers.
type syntaxLoops struct {
	forest *loops.Forest
	blocks *graph.Mapping[*cfg.Block]
	nodes  []placedNode // by position
}

// A placedNode is a simple statement or an expression, and its block.
type placedNode struct {
	ast.Node
	block graph.Node
}

func (f *Function) readSyntax(body *ast.BlockStmt) *syntaxLoops {
	stops := make(map[token.Pos]bool) // the calls that go/ssa knows not to return
	for fn := range withNested(f.fn) {
		for _, b := range fn.Blocks {
			if stop, ok := b.Instrs[len(b.Instrs)-1].(*ssa.Panic); ok {
				stops[stop.Pos()] = true
			}
		}
	}
	entry := cfg.New(body, func(call *ast.CallExpr) bool { return !stops[call.Lparen] }).Blocks[0]
	g, blocks := graph.Explore(entry, func(b *cfg.Block) []*cfg.Block { return b.Succs })
	s := &syntaxLoops{forest: loops.New(g), blocks: blocks}
	for n := range g.Nodes() {
		for _, node := range blocks.Value(n).Nodes {
			s.nodes = append(s.nodes, placedNode{node, n})
		}
	}
	slices.SortFunc(s.nodes, func(a, b placedNode) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return s
}

// repeating returns the loop statements that can be reached and can go round again.
func (s *syntaxLoops) repeating() map[ast.Stmt]repetition {
	repeating := make(map[ast.Stmt]repetition)
	for l := range s.forest.All() { // a label's loop comes before that of its for
		if stmt := s.blocks.Value(l.Header()).Stmt; stmt == unlabelled(stmt) {
			repeating[stmt] = byItself
		} else {
			repeating[unlabelled(stmt)] = byGoto
		}
	}
	return repeating
}

// innermost returns the innermost for or range statement that repeats the code at pos, or nil.
func (s *syntaxLoops) innermost(pos token.Pos) ast.Stmt {
	i := sort.Search(len(s.nodes), func(i int) bool { return s.nodes[i].Pos() > pos }) - 1
	if i < 0 || pos >= s.nodes[i].End() {
		return nil
	}
	if l, ok := s.forest.LoopOf(s.nodes[i].block); ok {
		if stmt := s.blocks.Value(l.Header()).Stmt; bodyOf(stmt) != nil {
			return stmt
		}
	}
	return nil
}
