package inspect

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/loops"
)

// A counter is an integer phi in a header that changes by a constant.
type counter struct {
	phi, next body.Value
	step      int  // never negative
	scalable  bool // the step is multiplied by vscale
	fromZero  bool
	bound     body.Value // what next is compared with for equality, if that is a variable
	tested    bool       // next is compared for equality
}

func (e *examiner) countersOf(l loops.Loop) (counters []counter) {
	latch, ok := l.Latch()
	if !ok {
		return nil
	}
	for _, phi := range e.Phis(l.Header()) {
		c := counter{phi: phi, next: e.Incoming(phi, latch)}
		c.step, c.scalable = e.distance(phi, c.next)
		if c.step == 0 {
			continue
		}
		c.fromZero = true
		for _, start := range e.starts(l, phi) {
			c.fromZero = c.fromZero && e.Text(start) == "0"
		}
		c.bound, c.tested = e.equalityWith(c.next)
		counters = append(counters, c)
	}
	return counters
}

// distance returns how far next is from phi, or 0 if that is no constant. Just after
// unrolling, it is a chain of equal additions.
func (e *examiner) distance(phi, next body.Value) (size int, scalable bool) {
	const longestChain = 64
	var first body.Arg
	for links := 1; links <= longestChain && next != body.None && e.Op(next) == syntax.OpBinary; links++ {
		sum := e.Decode(next)
		if sum.Word != "add" || len(sum.Args) != 2 || links > 1 && sum.Args[1] != first {
			break
		}
		first, next = sum.Args[1], sum.Args[0].Value
		if next == phi {
			size, scalable = e.amount(first)
			return links * size, scalable
		}
	}
	return 0, false
}

// starts returns the values that a phi in the header of l has on the way in.
func (e *examiner) starts(l loops.Loop, phi body.Value) (values []body.Value) {
	for _, pred := range e.Graph.Preds(l.Header()) {
		if !l.Contains(pred) {
			values = append(values, e.Incoming(phi, pred))
		}
	}
	return values
}

// amount returns the size of a constant, or of a constant multiple of vscale; else 0.
func (e *examiner) amount(arg body.Arg) (size int, scalable bool) {
	if arg.Value == body.None {
		n := constant(arg)
		return max(n, -n), false
	}
	if e.isVscale(arg.Value) {
		return 1, true
	}
	if e.Op(arg.Value) != syntax.OpBinary {
		return 0, false
	}
	product := e.Decode(arg.Value)
	if len(product.Args) != 2 || !e.isVscale(product.Args[0].Value) {
		return 0, false
	}
	n := constant(product.Args[1])
	switch {
	case product.Word == "mul" && n > 0:
		return n, true
	case product.Word == "shl" && n > 0 && n < 16:
		return 1 << n, true
	}
	return 0, false
}

func (e *examiner) isVscale(v body.Value) bool {
	return v != body.None && strings.HasPrefix(e.Callee(v), "llvm.vscale.")
}

// constant returns the value of an integer that fits 32 bits, or 0.
func constant(arg body.Arg) int {
	n, err := strconv.ParseInt(arg.Text, 10, 32)
	if err != nil || arg.Value != body.None {
		return 0
	}
	return int(n)
}

// equalityWith returns what v is first compared with by eq or ne.
func (e *examiner) equalityWith(v body.Value) (other body.Value, found bool) {
	for user := range e.Users(v) {
		if e.Op(user) != syntax.OpCompare {
			continue
		}
		if test := e.Decode(user); len(test.Args) == 2 && (test.Has("eq") || test.Has("ne")) {
			if test.Args[0].Value == v {
				return test.Args[1].Value, true
			}
			return test.Args[0].Value, true
		}
	}
	return body.None, false
}

// isFixed reports whether c starts at a constant and is compared with one.
func (e *examiner) isFixed(l loops.Loop, c counter) bool {
	if slices.ContainsFunc(e.starts(l, c.phi), func(start body.Value) bool { return e.Op(start) != syntax.OpConstant }) {
		return false
	}
	for _, v := range [...]body.Value{c.next, c.phi} {
		for user := range e.Users(v) {
			if e.Op(user) == syntax.OpCompare && slices.ContainsFunc(e.Decode(user).Args, func(a body.Arg) bool { return a.Value == body.None }) {
				return true
			}
		}
	}
	return false
}

// maskOf returns C if v is "and X, C".
func (e *examiner) maskOf(v body.Value) (mask uint64, ok bool) {
	if v == body.None || e.Op(v) != syntax.OpBinary {
		return 0, false
	}
	and := e.Decode(v)
	if and.Word != "and" || len(and.Args) != 2 || and.Args[1].Value != body.None {
		return 0, false
	}
	n, err := strconv.ParseInt(and.Args[1].Text, 10, 64)
	return uint64(n), err == nil
}

// onlyCounts reports whether c serves the exit test and nothing else, as the
// counters do that unrolling adds.
func (e *examiner) onlyCounts(c counter) bool {
	for user := range e.Users(c.phi) {
		if user != c.next {
			return false
		}
	}
	for user := range e.Users(c.next) {
		if user != c.phi && e.Op(user) != syntax.OpCompare {
			return false
		}
	}
	return c.fromZero && c.tested
}

func isPowerOfTwo(n uint64) bool { return bits.OnesCount64(n) == 1 }

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// loopDefining returns the innermost loop that defines v, or nil.
func (e *examiner) loopDefining(v body.Value) *loop {
	if e.Block(v) == graph.None {
		return nil
	}
	if l, ok := e.forest.LoopOf(e.Block(v)); ok {
		return e.byHeader[l.Header()]
	}
	return nil
}

func areSiblings(a, b *loop) bool {
	x, _ := a.Parent()
	y, _ := b.Parent()
	return a != b && x == y
}
