package count

import (
	"cmp"
	"math/bits"
	"strconv"
	"strings"

	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A layout knows the sizes of types, as a module's data layout gives them.
type layout struct {
	module  *module.Module
	specs   map[string][]int // by such keys as i64 and p0: the numbers after them, in bits
	extents map[string]extent
}

// An extent is the room that a type takes, in bytes. It is zero if unknown.
type extent struct{ size, align int64 }

const (
	defaultLayout = "p:64:64-i8:8-i16:16-i32:32-i64:32-f16:16-f32:32-f64:64-f128:128-a:0"
	maxTypeSize   = 1 << 48
	maxTypeDepth  = 64
)

func newLayout(m *module.Module) *layout {
	l := &layout{module: m, specs: map[string][]int{}, extents: map[string]extent{}}
	for spec := range strings.SplitSeq(defaultLayout+"-"+m.DataLayout(), "-") {
		fields := strings.Split(spec, ":")
		var numbers []int
		for _, field := range fields[1:] {
			n, _ := strconv.ParseUint(field, 10, 16)
			numbers = append(numbers, int(n))
		}
		if key := fields[0]; len(numbers) > 0 && (key == "p" || key == "a") {
			l.specs[key+"0"] = numbers
		} else if len(numbers) > 0 {
			l.specs[key] = numbers
		}
	}
	return l
}

// pointer returns the size, alignment and so on of typ, if it is a pointer.
func (l *layout) pointer(typ string) []int {
	rest, typed := strings.CutSuffix(typ, "*")
	if !typed && !strings.HasPrefix(typ, "ptr") {
		return nil
	}
	if i := strings.LastIndex(rest, "addrspace"); i >= 0 && !strings.ContainsAny(rest[i:], "*,") {
		if spec := l.specs["p"+strings.Trim(rest[i+len("addrspace"):], "() \t\r\n")]; spec != nil {
			return spec
		}
	}
	return l.specs["p0"]
}

// integerBits returns n for the type iN, else 0.
func integerBits(typ string) int {
	if len(typ) < 2 || typ[0] != 'i' || !syntax.IsDigit(typ[len(typ)-1]) {
		return 0
	}
	n, _ := strconv.ParseUint(typ[1:], 10, 24)
	return int(n)
}

// width returns the bits of an integer or of a plain pointer, up to 64, else 0.
func (l *layout) width(typ string) int {
	n := integerBits(typ)
	if p := l.pointer(typ); p != nil && (len(p) < 4 || p[3] == p[0]) {
		n = p[0]
	}
	if n > 64 {
		return 0
	}
	return n
}

func (l *layout) extent(typ string, depth int) extent {
	e, known := l.extents[typ]
	if !known && depth < maxTypeDepth {
		l.extents[typ] = extent{} // in case it holds itself
		if e = l.measure(typ, depth); e.align > 0 && e.size <= maxTypeSize {
			e.size = roundUp(e.size, e.align)
		} else {
			e = extent{}
		}
		l.extents[typ] = e
	}
	return e
}

func (l *layout) measure(typ string, depth int) extent {
	if p := l.pointer(typ); len(p) > 1 {
		return extent{int64(p[0] / 8), int64(p[1] / 8)}
	}
	if n := integerBits(typ); n > 0 && n <= 128 {
		spec := l.specs["i"+strconv.Itoa(n)]
		for wider := max(8, 1<<bits.Len(uint(n-1))); spec == nil; wider /= 2 {
			spec = l.specs["i"+strconv.Itoa(wider)]
		}
		return extent{int64(n+7) / 8, int64(spec[0] / 8)}
	}
	if n := floatBits(typ); n > 0 {
		return l.natural("f", n)
	}
	members, count, packed := l.module.Members(typ)
	if count == "" {
		if len(members) == 0 {
			return extent{}
		}
		last, align, ok := l.place(members, packed, depth+1)
		if !ok {
			return extent{}
		}
		if !packed {
			align = max(align, int64(l.specs["a0"][0]/8))
		}
		return extent{last + l.extent(members[len(members)-1], depth+1).size, align}
	}
	n, err := strconv.ParseInt(count, 10, 32)
	switch e := l.extent(members[0], depth+1); {
	case err != nil || n < 0 || n > 0 && e.size > maxTypeSize/n:
	case typ[0] == '[':
		return extent{n * e.size, e.align}
	case typ[0] == '<' && n > 0:
		if each := cmp.Or(l.width(members[0]), floatBits(members[0])); each > 0 && n < 1<<16 {
			return l.natural("v", int(n)*each)
		}
	}
	return extent{}
}

// natural measures a float or a vector, which by default is aligned to its size.
func (l *layout) natural(class string, width int) extent {
	size := int64(width+7) / 8
	if spec := l.specs[class+strconv.Itoa(width)]; spec != nil {
		return extent{size, int64(spec[0] / 8)}
	}
	return extent{size, 1 << bits.Len64(uint64(size-1))}
}

// place lays out the fields of a struct. It returns the offset of the last, and
// the greatest alignment.
func (l *layout) place(fields []string, packed bool, depth int) (offset, align int64, ok bool) {
	end, align := int64(0), int64(1)
	for _, field := range fields {
		e := l.extent(field, depth)
		if e.align == 0 || end > maxTypeSize {
			return 0, 0, false
		}
		if packed {
			e.align = 1
		}
		offset = roundUp(end, e.align)
		end, align = offset+e.size, max(align, e.align)
	}
	return offset, align, true
}

func floatBits(typ string) int {
	switch typ {
	case "half", "bfloat":
		return 16
	case "float":
		return 32
	case "double":
		return 64
	case "x86_fp80":
		return 80
	case "fp128", "ppc_fp128":
		return 128
	}
	return 0
}

func roundUp(n, to int64) int64 { return (n + to - 1) / to * to }
