package trips

import (
	"math/big"
	"strconv"
)

// An Expr is arithmetic on unbounded integers: nothing in it wraps around unless
// it is a LowBits. To emit code for one, work in a type that is wide enough.
//
// It holds whenever its loop is entered, and may rely on the branches that lead
// there: under "if n > 0" it is n, not max(1, n). Expressions may share parts, and
// must not be changed.
type Expr[V comparable] struct {
	Kind Kind
	X, Y *Expr[V]

	Int *big.Int // of a Number

	Value V      // of an Operand
	Name  string // of an Operand

	// An Operand and a LowBits read this many bits, as signed or as unsigned.
	Width  int
	Signed bool
}

// A Kind says what an [Expr] computes.
type Kind uint8

const (
	// Number is Int.
	Number Kind = iota
	// Operand is what Value holds in the loop's first iteration. As a rule Value is
	// defined before the loop. It may also be computed in the loop from such values
	// alone, or be a phi of the header that starts differently on different ways in.
	Operand
	Sum        // X + Y
	Difference // X - Y
	Product    // X * Y
	Quotient   // X / Y, rounded down, for negative X too; Y is positive
	Least      // min(X, Y)
	Greatest   // max(X, Y)
	LowBits    // the low Width bits of X
)

// Uint64 returns e if it is a Number that fits. e may be nil.
func (e *Expr[V]) Uint64() (n uint64, ok bool) {
	if e == nil || e.Kind != Number || !e.Int.IsUint64() {
		return 0, false
	}
	return e.Int.Uint64(), true
}

// Eval returns the value of e, given the bits of each Operand. Those beyond its
// Width do not matter. With operands that could not reach the loop the result means
// nothing, and a Quotient may panic.
func (e *Expr[V]) Eval(bits func(V) uint64) *big.Int {
	return new(big.Int).Set(e.eval(bits).big())
}

func (e *Expr[V]) eval(bits func(V) uint64) num {
	as := unsigned
	if e.Signed {
		as = signed
	}
	switch e.Kind {
	case Number:
		return fromBig(e.Int)
	case Operand:
		return number(int64(bits(e.Value))).wrap(e.Width, as)
	case LowBits:
		return e.X.eval(bits).wrap(e.Width, as)
	}
	x, y := e.X.eval(bits), e.Y.eval(bits)
	switch e.Kind {
	case Sum:
		return x.add(y)
	case Difference:
		return x.sub(y)
	case Product:
		return x.mul(y)
	case Quotient:
		return x.div(y)
	case Least:
		return x.min(y)
	}
	return x.max(y)
}

// String writes e as in "max(1, uint32(n - 1) / 4)". Unsigned LowBits of a small and
// unusual width are written as a remainder, "n mod 8". A nil Expr is "unknown".
func (e *Expr[V]) String() string {
	if e == nil {
		return "unknown"
	}
	switch e.Kind {
	case Number:
		return e.Int.String()
	case Operand:
		return e.Name
	case Sum:
		return e.X.term() + " + " + e.Y.term()
	case Difference:
		return e.X.term() + " - " + e.Y.term()
	case Product:
		if e.X.Kind == Number && fromBig(e.X.Int) == one.neg() {
			return "-" + e.Y.factor()
		}
		return e.X.factor() + " * " + e.Y.factor()
	case Quotient:
		return e.X.factor() + " / " + e.Y.factor()
	case Least:
		return "min(" + e.X.String() + ", " + e.Y.String() + ")"
	case Greatest:
		return "max(" + e.X.String() + ", " + e.Y.String() + ")"
	}
	switch {
	case e.isRemainder():
		return e.X.factor() + " mod " + pow2(e.Width).String()
	case e.Signed:
		return "int" + strconv.Itoa(e.Width) + "(" + e.X.String() + ")"
	}
	return "uint" + strconv.Itoa(e.Width) + "(" + e.X.String() + ")"
}

func (e *Expr[V]) isRemainder() bool {
	return e.Kind == LowBits && !e.Signed && e.Width < 16 && e.Width != 8
}

// term writes e as part of a sum. Sums lean left, so they need no parentheses.
func (e *Expr[V]) term() string {
	if e.isRemainder() {
		return "(" + e.String() + ")"
	}
	return e.String()
}

// factor writes e in parentheses, unless it is one word or one call.
func (e *Expr[V]) factor() string {
	switch e.Kind {
	case Sum, Difference, Product, Quotient:
		return "(" + e.String() + ")"
	}
	return e.term()
}
