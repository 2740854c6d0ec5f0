package inspect

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/ir"
)

// A use is one vector that an instruction yields or stores.
type use struct {
	ir.Vector
	computes bool // it is arithmetic, rather than moving data
	isData   bool // it is loaded, stored or summed up, rather than an index or a mask
}

// findVector sets the Vector of l, and whether it is a vector body.
//
// The mark llvm.loop.isvectorized is on scalar remainders too, so the types decide.
// An index that steps by the lanes, or a multiple of them, tells a vector body from a
// remainder in which the statements of one iteration were packed later.
func (e *examiner) findVector(l *loop) {
	uses := e.vectorsIn(l)
	if len(uses) == 0 {
		return
	}
	index, hasIndex := e.indexOf(l)
	mayBeBody := l.processed || l.leftOver > 0 || l.lost && index.fromZero && slices.ContainsFunc(l.counters, func(c counter) bool { return c.tested })
	if hasIndex && mayBeBody && l.IsInnermost() {
		if lanes := lanesOf(uses, index.step); lanes > 1 {
			l.Vector = mainVector(uses, lanes)
			l.Vectorized, l.Step = l.leftOver == 0, index.step // a left-over is what its main loop is
			return
		}
	}
	if i := slices.IndexFunc(uses, func(u use) bool { return u.computes }); i >= 0 {
		l.Vector = uses[i].Vector
		for _, u := range uses {
			if u.computes && u.Bits > l.Vector.Bits && u.Element != "i1" {
				l.Vector = u.Vector
			}
		}
	}
}

// indexOf returns the counter that the vectoriser has given l, if it has: the first
// that does more than count, or else the first.
func (e *examiner) indexOf(l *loop) (counter, bool) {
	if len(l.counters) == 0 {
		return counter{}, false
	}
	i := slices.IndexFunc(l.counters, func(c counter) bool { return !e.onlyCounts(c) })
	return l.counters[max(i, 0)], true
}

// lanesOf returns the vectorisation factor. Interleaved accesses are several vectors
// wide, so it is the fewest lanes that any vector has.
func lanesOf(uses []use, step int) int {
	computes := slices.ContainsFunc(uses, func(u use) bool { return u.computes && step%u.Lanes == 0 })
	lanes := 0
	for _, u := range uses {
		if (u.computes || !computes) && step%u.Lanes == 0 && (lanes == 0 || u.Lanes < lanes) {
			lanes = u.Lanes
		}
	}
	if lanes == 0 && uses[0].Lanes%step == 0 { // only whole groups are moved
		return step
	}
	return lanes
}

// mainVector gives the lanes the widest element of the data, by which the vectoriser chose them.
// Of two that are as wide, an integer is more likely to be an index into the other.
func mainVector(uses []use, lanes int) ir.Vector {
	rank := func(u use) int {
		points := 2 * u.Bits / u.Lanes
		if u.isData {
			points += 1000
		}
		if strings.HasPrefix(u.Element, "f") {
			points++
		}
		return points
	}
	best := slices.MaxFunc(uses, func(a, b use) int { return rank(a) - rank(b) })
	best.Bits = best.Bits / best.Lanes * lanes
	best.Lanes = lanes
	return best.Vector
}

func (e *examiner) vectorsIn(l *loop) (uses []use) {
	for n := range l.OwnBlocks() {
		for _, v := range e.Instructions(n) {
			if u, ok := e.useOf(l, v); ok {
				uses = append(uses, u)
			}
		}
	}
	return uses
}

func (e *examiner) useOf(l *loop, v body.Value) (u use, ok bool) {
	if !strings.Contains(e.Text(v), "<") || e.Op(v) == syntax.OpDebug { // a fast path; the parser decides
		return u, false
	}
	d := e.Decode(v)
	var types []string
	switch d.Op {
	case syntax.OpLoad:
		types, u.isData = d.Types, true
	case syntax.OpStore:
		types, u.isData = argumentTypes(d)[:min(len(d.Args), 1)], true
	case syntax.OpPhi:
		types, u.isData = d.Types, e.isReduction(l, v)
	case syntax.OpBinary, syntax.OpDivide, syntax.OpUnary, syntax.OpCompare:
		types, u.computes = argumentTypes(d), true
	case syntax.OpCast:
		types, u.computes = d.Types, d.Word != "bitcast"
	case syntax.OpSelect, syntax.OpShuffle:
		types = []string{e.TypeOf(v)}
	case syntax.OpCall:
		types = append([]string{e.TypeOf(v)}, argumentTypes(d)...)
		u.isData = strings.HasPrefix(e.Callee(v), "llvm.masked.")
		u.computes = !u.isData && strings.HasPrefix(e.Callee(v), "llvm.")
	}
	for _, typ := range types {
		if vector, ok := parseVector(typ); ok {
			u.Vector = vector
			return u, true
		}
	}
	return u, false
}

func argumentTypes(d body.Decoded) (types []string) {
	for _, arg := range d.Args {
		types = append(types, arg.Type)
	}
	return types
}

// isReduction reports whether the last value of a header's phi is used after the loop.
func (e *examiner) isReduction(l *loop, phi body.Value) bool {
	latch, ok := l.Latch()
	if !ok || e.Block(phi) != l.Header() {
		return false
	}
	last := e.Incoming(phi, latch)
	if e.Block(last) == graph.None {
		return false
	}
	for user := range e.Users(last) {
		if !l.Contains(e.Block(user)) && e.Op(user) != syntax.OpDebug {
			return true
		}
	}
	return false
}

// parseVector reads a type such as <8 x float> or <vscale x 4 x i32>.
func parseVector(typ string) (v ir.Vector, ok bool) {
	l := syntax.Lex(typ)
	if !l.Accept('<') {
		return v, false
	}
	v.Scalable = l.AcceptWord("vscale") && l.AcceptWord("x")
	lanes, err := strconv.ParseUint(l.Text(), 10, 16)
	if err != nil || lanes == 0 {
		return v, false
	}
	l.Next()
	l.AcceptWord("x")
	element := l.Text()
	l.Next()
	if l.Kind != '>' { // a typed pointer, or one with an address space
		element = "ptr"
	}
	size := 0
	v.Element, size = elementOf(element)
	v.Lanes, v.Bits = int(lanes), int(lanes)*size
	return v, true
}

// elementOf returns the short name of a scalar type, and its bits. Pointers count as 64.
func elementOf(typ string) (name string, bits int) {
	switch typ {
	case "half":
		return "f16", 16
	case "bfloat":
		return "bf16", 16
	case "float":
		return "f32", 32
	case "double":
		return "f64", 64
	}
	if size, err := strconv.ParseUint(strings.TrimPrefix(typ, "i"), 10, 8); err == nil {
		return typ, int(size)
	}
	return typ, 64
}
