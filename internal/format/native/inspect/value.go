package inspect

import (
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/isa"
)

// A value is what an integer register holds: symbol*scale + offset. Widths are
// ignored, as counters and addresses do not wrap.
type value struct {
	symbol        symbolID // 0 for a constant
	scale, offset int64
}

// A symbolID indexes symbolTable.symbols. A symbol comes after all that it is made of.
type symbolID int32

type symbol struct {
	kind     symbolKind
	register isa.Reg    // that carries it
	header   graph.Node // of the loop that it is carried round
	a, b     value
	// roots are the first few of the unknown numbers that it may be a sum of, each
	// unscaled. For an address, one of them is the start of its array.
	roots roots
}

type symbolKind uint8

const (
	opaque  symbolKind = iota
	sum                // a + b
	loaded             // from the address a
	carried            // round a loop, which it enters as a
)

// roots end at the first 0.
type roots [4]symbolID

func (r *roots) list() []symbolID {
	if end := slices.Index(r[:], 0); end >= 0 {
		return r[:end]
	}
	return r[:]
}

func (r *roots) has(id symbolID) bool { return slices.Contains(r[:], id) }

func (r roots) union(other roots) roots {
	for _, id := range other.list() {
		if count := len(r.list()); count < len(r) && !r.has(id) {
			r[count] = id
		}
	}
	return r
}

// A symbolTable makes values. Equal sums get the same symbol.
type symbolTable struct {
	symbols []symbol
	sums    map[[2]value]symbolID
}

func (t *symbolTable) reset() {
	t.symbols = append(t.symbols[:0], symbol{})
	t.sums = make(map[[2]value]symbolID)
}

func (t *symbolTable) add(s symbol) value {
	t.symbols = append(t.symbols, s)
	return value{symbol: symbolID(len(t.symbols) - 1), scale: 1}
}

// unknown returns a new symbol that is its own root.
func (t *symbolTable) unknown() value {
	return t.add(symbol{roots: roots{symbolID(len(t.symbols))}})
}

func (t *symbolTable) rootsOf(v value) roots {
	if v.scale != 1 {
		return roots{}
	}
	return t.symbols[v.symbol].roots
}

// combine returns base + index*scale + offset.
func (t *symbolTable) combine(base, index value, scale, offset int64) value {
	offset += base.offset + index.offset*scale
	terms := [2]value{{symbol: base.symbol, scale: base.scale}, {symbol: index.symbol, scale: index.scale * scale}}
	if terms[0].symbol == terms[1].symbol {
		terms[0].scale, terms[1].scale = terms[0].scale+terms[1].scale, 0
	}
	for i := range terms {
		if terms[i].scale == 0 {
			terms[i].symbol = 0
		}
	}
	if terms[0].symbol < terms[1].symbol {
		terms[0], terms[1] = terms[1], terms[0]
	}
	if terms[1].symbol == 0 {
		return value{terms[0].symbol, terms[0].scale, offset}
	}
	id, ok := t.sums[terms]
	if !ok {
		id = t.add(symbol{kind: sum, a: terms[0], b: terms[1], roots: t.rootsOf(terms[1]).union(t.rootsOf(terms[0]))}).symbol
		t.sums[terms] = id
	}
	return value{id, 1, offset}
}
