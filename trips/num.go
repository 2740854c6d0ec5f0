package trips

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
)

// A num is an immutable integer of any size, which allocates only if it is large.
type num struct {
	small int64
	large *big.Int // nil if the number fits in small
}

var zero, one = num{}, num{small: 1}

func number(n int64) num { return num{small: n} }

func fromBig(n *big.Int) num {
	if n.IsInt64() {
		return number(n.Int64())
	}
	return num{large: n}
}

// The limits of 64-bit types, which nearly every loop needs.
var (
	twoTo63   = num{large: new(big.Int).SetUint64(1 << 63)}
	twoTo64   = num{large: new(big.Int).Lsh(big.NewInt(1), 64)}
	maxUint64 = num{large: new(big.Int).SetUint64(math.MaxUint64)}
)

// newBig returns a zero with room for most results, in one allocation.
func newBig() *big.Int {
	n := new(struct {
		big.Int
		room [4]big.Word
	})
	return n.SetBits(n.room[:0])
}

func pow2(n int) num {
	switch {
	case n < 63:
		return number(1 << n)
	case n == 63:
		return twoTo63
	case n == 64:
		return twoTo64
	}
	return num{large: newBig().Lsh(big.NewInt(1), uint(n))}
}

// lowBits returns the number whose n lowest bits are set.
func lowBits(n int) num {
	if n < 64 {
		return number(int64(uint64(1)<<n - 1))
	}
	if n == 64 {
		return maxUint64
	}
	return pow2(n).sub(one)
}

func (a num) big() *big.Int {
	if a.large != nil {
		return a.large
	}
	return big.NewInt(a.small)
}

func (a num) add(b num) num {
	if sum := a.small + b.small; a.large == nil && b.large == nil && (sum > a.small) == (b.small > 0) {
		return number(sum)
	}
	return fromBig(newBig().Add(a.big(), b.big()))
}

func (a num) mul(b num) num {
	switch {
	case a == one:
		return b
	case b == one:
		return a
	case a == zero || b == zero:
		return zero
	case a.isTiny() && b.isTiny():
		return number(a.small * b.small)
	case a.large == nil && b.large == nil:
		if p := a.small * b.small; p/b.small == a.small && p/a.small == b.small {
			return number(p)
		}
	}
	return fromBig(newBig().Mul(a.big(), b.big()))
}

// isTiny holds for numbers whose products fit in small.
func (a num) isTiny() bool { return a.large == nil && a.small == int64(int32(a.small)) }

func (a num) sub(b num) num {
	if gap := a.small - b.small; a.large == nil && b.large == nil && (gap < a.small) == (b.small > 0) {
		return number(gap)
	}
	return fromBig(newBig().Sub(a.big(), b.big()))
}

func (a num) neg() num {
	switch a {
	case twoTo63:
		return number(math.MinInt64)
	case number(math.MinInt64):
		return twoTo63
	}
	return zero.sub(a)
}

// div rounds down. b must be positive.
func (a num) div(b num) num {
	if a.large == nil && b.large == nil {
		return number(a.small/b.small + a.small%b.small>>63)
	}
	return fromBig(newBig().Div(a.big(), b.big()))
}

func (a num) mod(b num) num { return a.sub(a.div(b).mul(b)) }
func (a num) sign() int     { return a.cmp(zero) }
func (a num) abs() num      { return a.mul(number(int64(a.sign()))) }

func (a num) cmp(b num) int {
	switch {
	case a.large == nil && b.large == nil:
		return cmp.Compare(a.small, b.small)
	case a.large == nil:
		return -b.large.Sign()
	case b.large == nil:
		return a.large.Sign()
	}
	return a.large.Cmp(b.large)
}

func (a num) min(b num) num {
	if a.cmp(b) < 0 {
		return a
	}
	return b
}

func (a num) max(b num) num {
	if a.cmp(b) > 0 {
		return a
	}
	return b
}

func (a num) gcd(b num) num {
	a, b = a.abs(), b.abs()
	for b != zero {
		a, b = b, a.mod(b)
	}
	return a
}

// twos returns how often 2 divides a, which is not zero.
func (a num) twos() int { return int(a.big().TrailingZeroBits()) }

// wrap returns the low bits of a, read in the given view.
func (a num) wrap(width int, v view) num {
	if a.large == nil && v == signed {
		return number(signExtend(uint64(a.small), width))
	}
	lo := v.limits(width).lo
	return a.sub(lo).mod(pow2(width)).add(lo)
}

func (a num) String() string {
	if a.large != nil {
		return a.large.String()
	}
	return strconv.FormatInt(a.small, 10)
}

// An interval includes both its ends.
type interval struct{ lo, hi num }

func (a interval) holds(b interval) bool { return a.lo.cmp(b.lo) <= 0 && b.hi.cmp(a.hi) <= 0 }

func (a interval) times(k num) interval {
	if k.sign() < 0 {
		return interval{a.hi.mul(k), a.lo.mul(k)}
	}
	return interval{a.lo.mul(k), a.hi.mul(k)}
}

func (a interval) union(b interval) interval { return interval{a.lo.min(b.lo), a.hi.max(b.hi)} }
