package module

import (
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/ordered"
)

// A labelTable finds the blocks of the function being read by their labels. Most
// are small numbers, which index an array; the others are hashed.
//
// Until the function ends, a successor is a label: such a number, or else the
// complement of the offset where its name is written.
type labelTable struct {
	// byNumber holds 1 + the index of a block in its chunk. What is left there from
	// earlier functions is at most base, so it need not be cleared.
	byNumber    []int32
	base, count int32 // of the blocks before this function, and so far
	limit       int64 // of small numbers; it keeps the array within the size of the text

	hashed int                      // how many labels are not in the array
	byName syntax.Scope[graph.Node] // complemented; filled when the function ends
}

func (t *labelTable) startChunk(size int) {
	t.byNumber, t.count, t.limit = t.byNumber[:0], 0, int64(size/4)
}

func (t *labelTable) startFunction() { t.base, t.hashed = t.count, 0 }

func (t *labelTable) isSmall(number int64) bool { return uint64(number) < uint64(t.limit) }

// define notes the number of the next block, or -1. It reports false if it is a
// small number that is taken.
func (t *labelTable) define(number int64) bool {
	t.count++
	if !t.isSmall(number) {
		t.hashed++
		return true
	}
	if int(number) >= len(t.byNumber) {
		t.byNumber = dense.Extend(t.byNumber, 2*int(number)+1)
	}
	entry := &t.byNumber[number]
	free := *entry <= t.base
	*entry = t.count
	return free
}

// use returns a successor for the label that is written at an offset, with its
// number or else -1.
func (t *labelTable) use(number int64, at int) graph.Node {
	if t.isSmall(number) {
		return graph.Node(number)
	}
	return ^graph.Node(at)
}

// numbered returns the block that has a small number, or a negative node.
func (t *labelTable) numbered(number graph.Node) graph.Node {
	if int(number) >= len(t.byNumber) {
		return graph.None
	}
	return graph.Node(t.byNumber[number] - t.base - 1)
}

func (s *skimmer) failDefinedTwice(name syntax.Symbol, start int32) {
	syntax.FailAt(s.origin+start, "label %"+syntax.Brief(name.Spelling())+" is defined twice in @"+s.title())
}

// resolveLabels turns the successors of the function being read into nodes.
func (s *skimmer) resolveLabels() {
	blocks := s.blocks[s.base.blocks:]
	s.hashLabels(blocks)
	const share = 1 << 15 // blocks that are worth another core
	if len(blocks) <= share {
		s.resolveRange(0, len(blocks))
	} else {
		ordered.Each((len(blocks)+share-1)/share, s.workers, func(i int) {
			s.resolveRange(i*share, min((i+1)*share, len(blocks)))
		})
	}
	for edge, n := range s.succs[s.base.succs:] {
		if n < 0 {
			s.failNoBlock(int32(edge))
		}
	}
}

func (s *skimmer) hashLabels(blocks []Block) {
	t := &s.labels
	t.byName.Reset(t.hashed)
	if t.hashed == 0 {
		return
	}
	for n := range graph.Node(len(blocks)) {
		if name := s.symbolOf(n); !t.isSmall(name.Number) && !t.byName.Add(name, ^n, s.hashedSymbol) {
			s.failDefinedTwice(name, s.offsets[s.base.blocks:][n].Start)
		}
	}
}

func (s *skimmer) hashedSymbol(complement graph.Node) syntax.Symbol { return s.symbolOf(^complement) }

// resolveRange resolves the successors of some blocks. One that has no block
// becomes negative. It writes nothing else, so several can run at once.
func (s *skimmer) resolveRange(first, end int) {
	blocks, succs := s.blocks[s.base.blocks:], s.succs[s.base.succs:]
	edge := int32(0)
	if first > 0 {
		edge = blocks[first-1].succEnd
	}
	for from := first; edge < blocks[end-1].succEnd; edge++ {
		label := succs[edge]
		if label >= 0 {
			succs[edge] = s.labels.numbered(label)
			continue
		}
		for blocks[from].succEnd <= edge {
			from++
		}
		succs[edge] = s.named(int(^label), graph.Node(from))
	}
}

// named returns the block whose label is written at an offset in block from, or
// a negative node.
func (s *skimmer) named(at int, from graph.Node) graph.Node {
	written := s.Src[at+1:]
	name := syntax.Symbol{Name: written[:syntax.WordEnd(written, 0)], Number: -1}
	if name.Name == "" || syntax.IsDigit(name.Name[0]) {
		l := syntax.Lex(s.Src[at:])
		name = syntax.SymbolOf(strings.TrimPrefix(l.Text(), "%"))
	} else if next := from + 1; int(s.base.blocks)+int(next) < len(s.blocks) && s.nameOf(next) == name.Name {
		return next // as for half of all edges, without a cache miss in a large table
	}
	if found := s.labels.byName.Find(name, s.hashedSymbol); found != 0 {
		return ^found
	}
	return graph.None
}

// failNoBlock reports that an edge of the function being read leads to no block.
func (s *skimmer) failNoBlock(edge int32) {
	first := int32(0)
	for n, b := range s.blocks[s.base.blocks:] {
		if edge < b.succEnd {
			s.parseTerminator(int(s.base.blocks) + n)
			target := s.Parts.Labels[edge-first]
			syntax.FailAt(target.Start, "no block of @"+s.title()+" has the label "+syntax.Brief(s.Slice(target)))
		}
		first = b.succEnd
	}
}
