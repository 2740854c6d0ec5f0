package body

import (
	"strconv"
	"strings"
	"unsafe"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// naming is what a body knows of its local names.
type naming struct {
	names     table // to a value, or to a block's complemented node
	hasLabels bool  // names holds the blocks of the input
	newBlocks *BlockNames
	clashes   int // numbers the new names that were taken
	equals    equalsIndex
	suffixes  suffixSearch
}

// A table maps symbols to what they name. Most are small numbers, which index an array.
type table struct {
	byNumber []Value
	limit    int64 // of those numbers
	others   syntax.Scope[Value]
}

func (t *table) find(s syntax.Symbol, nameOf func(Value) syntax.Symbol) Value {
	switch {
	case !s.IsNumber() || s.Number >= t.limit:
		return t.others.Find(s, nameOf)
	case s.Number < int64(len(t.byNumber)):
		return t.byNumber[s.Number]
	}
	return None
}

// add makes s stand for meaning, unless it is taken.
func (t *table) add(s syntax.Symbol, meaning Value, nameOf func(Value) syntax.Symbol) bool {
	if !s.IsNumber() || s.Number >= t.limit {
		return t.others.Add(s, meaning, nameOf)
	}
	if s.Number >= int64(len(t.byNumber)) {
		t.byNumber = dense.Extend(t.byNumber, int(s.Number)+64)
	}
	if t.byNumber[s.Number] != None {
		return false
	}
	t.byNumber[s.Number] = meaning
	return true
}

func (b *Body) resetNames() {
	b.hasLabels, b.clashes, b.equals.built, b.suffixes.done = false, 0, false, false
	b.names.byNumber, b.names.limit = b.names.byNumber[:0], int64(len(b.Func.Text)/8)
	expected := len(b.Func.Blocks) + 8
	if b.newBlocks != nil {
		expected += cap(b.newBlocks.places) * 2 / 3 // a table has room for half as many again
	}
	b.names.others.Reset(expected)
}

func (b *Body) nameOf(meaning Value) syntax.Symbol {
	if meaning < None {
		return b.BlockSymbol(graph.Node(^meaning))
	}
	return b.Symbol(meaning)
}

// declareLabels enters the blocks of the input, unless that has been done.
func (b *Body) declareLabels() {
	if b.hasLabels {
		return
	}
	b.hasLabels = true
	for n := range graph.Node(len(b.blocks)) {
		if s := b.BlockSymbol(n); !b.names.add(s, ^Value(n), b.nameOf) {
			b.fail(&syntax.Fault{At: b.Func.Offsets[n].Start, Message: "%" + syntax.Brief(s.Spelling()) + " is defined twice"})
		}
	}
}

// BlockNamed returns the block that s names.
func (b *Body) BlockNamed(s syntax.Symbol) (n graph.Node, ok bool) {
	b.declareLabels()
	meaning := b.names.find(s, b.nameOf)
	return graph.Node(^meaning), meaning < None
}

// IsNew reports whether n is not a block of the input.
func (b *Body) IsNew(n graph.Node) bool { return int(n) >= len(b.blocks) }

// BlockSymbol returns the name of n, or the number that it has in the input.
func (b *Body) BlockSymbol(n graph.Node) syntax.Symbol {
	switch {
	case b.IsNew(n):
		return syntax.Symbol{Name: b.newBlocks.At(int(n) - len(b.blocks)), Number: -1}
	case b.Func.Blocks[n].Numbered:
		return syntax.SymbolOf(b.Func.BlockName(n))
	}
	return syntax.Symbol{Name: b.Func.BlockName(n), Number: -1}
}

// BlockNumber returns the number that n has in the input, or -1.
func (b *Body) BlockNumber(n graph.Node) int64 {
	if b.IsNew(n) || !b.Func.Blocks[n].Numbered {
		return -1
	}
	return b.BlockSymbol(n).Number
}

// Number returns the number that v has in the input, or -1.
func (b *Body) Number(v Value) int64 {
	if in := &b.instrs[v]; in.state&numbered != 0 {
		return int64(in.number)
	}
	return -1
}

// Symbol returns the name of v, or the number that it has in the input.
func (b *Body) Symbol(v Value) syntax.Symbol {
	if b.instrs[v].state&(HasName|numbered) != HasName {
		return syntax.Symbol{Number: b.Number(v)}
	}
	return syntax.SymbolOf(b.Spell(v)[1:])
}

// Spell returns v as an operand, by the numbers of the input.
func (b *Body) Spell(v Value) string {
	switch in, text := &b.instrs[v], b.text(v); {
	case in.op == syntax.OpConstant:
		return text
	case in.state&HasName == 0:
		return "%" + syntax.Symbol{Number: b.Number(v)}.String()
	case strings.HasPrefix(text, `%"`):
		return text[:syntax.StringEnd(text, 1)]
	default:
		return text[:syntax.WordEnd(text, 1)]
	}
}

// BlockNames are the names of new blocks, in the order of their nodes. They are kept
// in pages, each after a byte for its length, so that none is ever moved or changed.
type BlockNames struct {
	pages  [][]byte
	places []uint32 // page * pageSize + offset
}

const (
	pageSize = 1 << 16
	maxStem  = 200 // with a suffix and a number, a new name's length still fits a byte
)

// Reserve makes room for n names, here and in the body that will add them.
func (names *BlockNames) Reserve(n int) { names.places = dense.Reserve(names.places, n) }

// At returns the name of new block i.
func (names *BlockNames) At(i int) string {
	place := names.places[i]
	entry := names.pages[place/pageSize][place%pageSize:]
	return unsafe.String(&entry[1], entry[0])
}

func (names *BlockNames) add(name []byte) {
	last := len(names.pages) - 1
	if last < 0 || len(names.pages[last])+1+len(name) > cap(names.pages[last]) {
		last++
		names.pages = append(names.pages, make([]byte, 0, pageSize>>max(8-last, 0))) // most functions need little
	}
	page := names.pages[last]
	names.places = dense.Push(names.places, uint32(last*pageSize+len(page)))
	names.pages[last] = append(append(page, byte(len(name))), name...)
}

// NameBlock gives the next new block a name made of base and suffix.
func (b *Body) NameBlock(base syntax.Symbol, suffix string) {
	meaning := ^Value(len(b.blocks) + len(b.newBlocks.places))
	b.newBlocks.add(b.freshName(base, suffix, func() Value { return meaning }))
}

// freshName declares a name made of base and suffix, and returns it in scratch space.
// As in LLVM, a numbered base counts as empty, and a name that is taken gets a
// number. meaning is asked last, as the search for the name may parse more values.
func (b *Body) freshName(base syntax.Symbol, suffix string, meaning func() Value) []byte {
	b.pristine, b.Changed = false, true
	b.declareLabels()
	stem := base.Name
	if len(stem) > 48 { // or each level of a deep nest would add to it
		stem, _, _ = strings.Cut(stem[:min(len(stem), maxStem)], suffix)
	}
	b.scratch = append(append(b.scratch[:0], stem...), suffix...)
	for {
		s := syntax.Symbol{Name: unsafe.String(&b.scratch[0], len(b.scratch)), Number: -1} // the tables keep no name
		if b.mayHaveSuffix(suffix) {
			b.readDefinitionOf(s)
		}
		if b.names.add(s, meaning(), b.nameOf) {
			return b.scratch
		}
		b.clashes++
		b.scratch = strconv.AppendInt(b.scratch[:len(stem)+len(suffix)], int64(b.clashes), 10)
	}
}
