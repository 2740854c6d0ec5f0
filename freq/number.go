package freq

import "math"

// A number is frac × 2^exp, and not negative. A float64 will not do: the chance
// of passing 2,000 branches in a row is below its range, and if that is the only
// way out of a loop, all that follows the loop depends on it.
//
// There is no subtraction, so relative errors stay small. In particular the
// chance of leaving a loop is the sum over its exits, never 1 minus that of
// going round again.
type number struct {
	frac float64 // 0, or between 2^-300 and 2^300
	exp  int64
}

var one = number{frac: 1}

// maxFrequency leaves a caller room to add frequencies up.
const maxFrequency = 1e300

func numberOf(x float64) number { return scaled(x, 0) }

// scaled returns frac × 2^exp. The exponent moves only when it must, so for
// ordinary graphs it stays 0.
func scaled(frac float64, exp int64) number {
	if 0x1p-300 < frac && frac < 0x1p300 {
		return number{frac, exp}
	}
	frac, shift := math.Frexp(frac)
	return number{frac, exp + int64(shift)}
}

func (a number) isZero() bool          { return a.frac == 0 }
func (a number) times(b number) number { return scaled(a.frac*b.frac, a.exp+b.exp) }
func (a number) over(b number) number  { return scaled(a.frac/b.frac, a.exp-b.exp) }

func (a number) plus(b number) number {
	switch {
	case a.exp == b.exp:
		return scaled(a.frac+b.frac, a.exp)
	case b.isZero():
		return a
	case a.isZero():
		return b
	case a.exp < b.exp:
		a, b = b, a
	}
	return scaled(a.frac+number{b.frac, b.exp - a.exp}.float(), a.exp)
}

// distance returns how much a differs from b, as a share of b.
func (a number) distance(b number) float64 { return math.Abs(a.over(b).float() - 1) }

// float returns the nearest float64, up to maxFrequency.
func (a number) float() float64 {
	const beyondRange = 2000
	return min(math.Ldexp(a.frac, int(max(-beyondRange, min(a.exp, beyondRange)))), maxFrequency)
}
