package count

import (
	"math/bits"

	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A value outside its declared range is poison, which a formula must survive. So
// a range counts only beside noundef, which makes that undefined behaviour. rustc
// gives both to the length of a slice.

// argumentBits returns the Bits of an argument with "noundef range(i64 0, 1024)", or 0.
func (c *counter) argumentBits(v body.Value, width int) int {
	var defined bool
	var ends []string
	syntax.Catch(func() {
		l := syntax.Lex(c.b.Param(v))
		for l.Kind != syntax.EOF {
			switch {
			case l.Is("noundef"):
				defined = true
			case l.Is("range") && l.Peek() == '(':
				l.Next()
				ends = nil
				l.Members(func(_, end string) { ends = append(ends, end) })
				continue
			}
			l.Next()
		}
	})
	if !defined {
		return 0
	}
	return rangeBits(ends, width)
}

// loadedBits returns the Bits of a load with !noundef and !range, or 0.
func (c *counter) loadedBits(v body.Value, width int) int {
	p := c.b.Reparse(v)
	if node := p.Attachment("!range"); node != "" && p.Attachment("!noundef") != "" {
		return rangeBits(c.b.Func.Module.Tuple(node), width)
	}
	return 0
}

// rangeBits returns the bits that a value needs if it is from ends[0] up to but
// excluding ends[1], or 0 if it may need all.
func rangeBits(ends []string, width int) int {
	if len(ends) != 2 || width == 0 {
		return 0
	}
	var limits [2]uint64
	for i, end := range ends {
		l := syntax.Lex(end)
		if l.Peek() != syntax.EOF {
			l.Next() // its type
		}
		n, ok := integer(l.Text())
		if !ok {
			return 0
		}
		limits[i] = uint64(n) << (64 - width) >> (64 - width)
	}
	if needed := bits.Len64(limits[1] - 1); limits[0] < limits[1] && needed < width {
		return needed
	}
	return 0
}
