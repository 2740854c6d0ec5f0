package count

import (
	"cmp"
	"strconv"
	"sync"

	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A Layout knows the sizes of a module's types. All its functions share it, so
// each type is measured once. It is safe for concurrent use.
//
// If the module's data layout is not understood, no type has a size and no
// pointer a width, so only loops over integers are counted.
type Layout struct {
	module *module.Module
	data   func() *dataLayout

	mu     sync.Mutex
	widths map[string]int
	shapes map[string]*shape // nil for a type whose size is not known
}

// A shape is the room that a type takes in an array, in bytes, and what it holds.
type shape struct {
	size, align int64
	height      int     // the depth of the types within it
	element     *shape  // of an array
	fields      []field // of a struct
}

type field struct {
	offset int64
	*shape
}

const (
	maxTypeSize  = 1 << 48
	maxTypeDepth = 64
)

// NewLayout returns the Layout of m. It reads nothing yet.
func NewLayout(m *module.Module) *Layout {
	data := sync.OnceValue(func() *dataLayout { return readDataLayout(m) })
	return &Layout{module: m, data: data, widths: map[string]int{}, shapes: map[string]*shape{}}
}

// integerBits returns n for the type iN, else 0.
func integerBits(typ string) int {
	if len(typ) < 2 || typ[0] != 'i' || !syntax.IsDigit(typ[len(typ)-1]) {
		return 0
	}
	n, _ := strconv.ParseUint(typ[1:], 10, 24)
	return int(n)
}

// isInteger reports whether typ is an integer type, or an alias of one.
func (l *Layout) isInteger(typ string) bool { return integerBits(l.module.Unalias(typ)) > 0 }

// width returns the bits of an integer or of a plain pointer, up to 64, else 0.
func (l *Layout) width(typ string) int {
	n := integerBits(typ)
	if n == 0 {
		n = l.otherWidth(typ)
	}
	if n > 64 {
		return 0
	}
	return n
}

func (l *Layout) otherWidth(typ string) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	n, known := l.widths[typ]
	if !known {
		meant := l.module.Unalias(typ)
		n = integerBits(meant)
		if p, ok := l.pointer(meant); ok && p.plain {
			n = p.width
		}
		l.widths[typ] = n
	}
	return n
}

// pointer returns what the data layout says of typ, if that is a pointer.
func (l *Layout) pointer(typ string) (p pointerSpec, ok bool) {
	data := l.data()
	if data == nil {
		return p, false
	}
	// It is "ptr", or ends in "*". Its own address space comes last, or just before that star.
	space, pending, understood := 0, 0, true
	fault := syntax.Catch(func() {
		t := syntax.Lex(typ)
		opaque := t.AcceptWord("ptr")
		ok = opaque
		for t.Kind != syntax.EOF {
			switch {
			case t.AcceptWord("addrspace"):
				t.Expect('(')
				pending, understood = data.space(t)
				t.Next()
				t.Expect(')')
				space = pending
			case t.Accept('*'):
				space, pending, ok = pending, 0, true
			default:
				t.Skip()
				pending, ok = 0, false
			}
		}
	})
	return data.pointer(space), ok && understood && fault == nil
}

// space returns the address space that is the current token of t, such as 5 or "A".
func (d *dataLayout) space(t syntax.Lexer) (int, bool) {
	if t.Kind == syntax.String {
		n, ok := d.spaces[syntax.Unquote(t.Text())]
		return n, ok
	}
	n, err := strconv.Atoi(t.Text())
	return n, err == nil
}

// shapeOf returns the shape of typ, or nil if that is not known.
func (l *Layout) shapeOf(typ string) *shape {
	if l.data() == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	s := l.nested(typ, 0)
	l.shapes[typ] = s
	return s
}

// nested is shapeOf for a type within so many others. It does not remember a
// failure, which may be due to that depth: no answer may depend on which function
// asked first. A type that holds itself fails by its depth.
func (l *Layout) nested(typ string, depth int) *shape {
	s, known := l.shapes[typ]
	if !known && depth <= maxTypeDepth {
		s = l.measure(l.module.Unalias(typ), depth)
	}
	if s == nil || depth+s.height > maxTypeDepth || s.size > maxTypeSize {
		return nil
	}
	l.shapes[typ] = s
	return s
}

func (l *Layout) measure(typ string, depth int) *shape {
	data := l.data()
	if p, ok := l.pointer(typ); ok {
		return scalar(p.width, p.align)
	}
	if n := integerBits(typ); n > 0 {
		return scalar(n, data.integerAlign(n))
	}
	if n := floatBits(typ); n > 0 {
		return scalar(n, listedAlign(data.floats, n))
	}
	members, count, packed := l.module.Members(typ)
	if len(members) == 0 {
		return nil
	}
	if count == "" {
		return l.measureStruct(members, packed, depth)
	}
	n, err := strconv.ParseInt(count, 10, 32)
	element := l.nested(members[0], depth+1)
	switch {
	case err != nil || n < 0 || element == nil || n > 0 && element.size > maxTypeSize/n:
		return nil
	case typ[0] == '[':
		return &shape{size: n * element.size, align: element.align, height: element.height + 1, element: element}
	}
	// The lanes of a vector are packed bit to bit.
	lane := cmp.Or(integerBits(members[0]), floatBits(members[0]))
	if p, ok := l.pointer(members[0]); ok {
		lane = p.width
	}
	if lane == 0 || lane > 1<<10 || n == 0 || n >= 1<<16 {
		return nil
	}
	vector := scalar(int(n)*lane, listedAlign(data.vectors, int(n)*lane))
	if int64(lane) == 8*element.size {
		vector.element = element
	}
	return vector
}

func scalar(width int, align int64) *shape {
	return &shape{size: roundUp(int64(width+7)/8, align), align: align}
}

func (l *Layout) measureStruct(members []string, packed bool, depth int) *shape {
	s := &shape{align: 1}
	for _, member := range members {
		inner := l.nested(member, depth+1)
		if inner == nil || s.size > maxTypeSize {
			return nil
		}
		if !packed {
			s.size = roundUp(s.size, inner.align)
			s.align = max(s.align, inner.align, l.data().aggregates)
		}
		s.fields = append(s.fields, field{s.size, inner})
		s.size += inner.size
		s.height = max(s.height, inner.height+1)
	}
	s.size = roundUp(s.size, s.align)
	return s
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
