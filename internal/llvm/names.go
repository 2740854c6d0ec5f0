package llvm

import (
	"encoding/hex"
	"hash/maphash"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/gyre/gyre/internal/dense"
)

// A symbol is a name without sigil, quotes and escapes, or else a number.
// %"5" and %5 are different symbols.
type symbol struct {
	name   string
	number int32 // if name is empty
}

// symbolOf decodes a name that has no sigil or colon.
func symbolOf(spelling string) symbol {
	if spelling != "" && spelling[0] == '"' {
		return symbol{name: unquote(spelling), number: -1}
	}
	n := int64(0)
	for i := range len(spelling) {
		if n = 10*n + int64(spelling[i]-'0'); !isDigit(spelling[i]) || n >= math.MaxInt32/2 {
			return symbol{name: spelling, number: -1}
		}
	}
	if spelling == "" {
		n = -1
	}
	return symbol{number: int32(n)}
}

// unquote decodes a string token, in which \\ and \XX are the only escapes.
func unquote(quoted string) string {
	s := quoted[1 : len(quoted)-1]
	if !strings.Contains(s, `\`) {
		return s
	}
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		c := s[i]
		if strings.HasPrefix(s[i:], `\\`) {
			i++
		} else if c == '\\' && i+2 < len(s) {
			if b, err := hex.DecodeString(s[i+1 : i+3]); err == nil {
				c, i = b[0], i+2
			}
		}
		out = append(out, c)
	}
	return string(out)
}

func (s symbol) isNumber() bool { return s.number >= 0 }

// String returns the bare name or number.
func (s symbol) String() string {
	if s.isNumber() {
		return strconv.Itoa(int(s.number))
	}
	return s.name
}

// spelling returns s as LLVM prints it, without a sigil.
func (s symbol) spelling() string {
	if s.isNumber() {
		return s.String()
	}
	return quoteName(s.name)
}

func quoteName(name string) string {
	plain := name != "" && !isDigit(name[0])
	for i := 0; plain && i < len(name); i++ {
		c := name[i]
		plain = isWordByte[c] && c < 0x80 && c != '+' && c != '\\' && c != '$'
	}
	if plain {
		return name
	}
	const digits = "0123456789ABCDEF"
	out := []byte{'"'}
	for _, c := range []byte(name) {
		switch {
		case c == '\\':
			out = append(out, `\\`...)
		case c < ' ' || c > '~' || c == '"':
			out = append(out, '\\', digits[c>>4], digits[c&15])
		default:
			out = append(out, c)
		}
	}
	return string(append(out, '"'))
}

// A symbols numbers distinct symbols from 0, in the order they are added. It is
// a hash table that costs little to clear and holds no pointers but the names.
type symbols struct {
	list  []symbol
	slots []int32 // an index of list, plus one
}

var seed = maphash.MakeSeed()

// reset empties t and makes room for n symbols.
func (t *symbols) reset(n int) {
	t.list = dense.Resize(t.list, n)[:0]
	t.slots = dense.Zeroed(t.slots, 2<<bits.Len(uint(n)))
}

func (t *symbols) slot(s symbol) *int32 {
	hash := uint64(s.number) * 0x9e3779b97f4a7c15
	if !s.isNumber() {
		hash = maphash.String(seed, s.name)
	}
	mask := len(t.slots) - 1
	for i := int(hash>>33) & mask; ; i = (i + 1) & mask {
		if slot := &t.slots[i]; *slot == 0 || t.list[*slot-1] == s {
			return slot
		}
	}
}

// find returns the number of s, or -1.
func (t *symbols) find(s symbol) int32 { return *t.slot(s) - 1 }

// add numbers s and reports whether it is new.
func (t *symbols) add(s symbol) bool {
	if 2*len(t.list) >= len(t.slots) {
		t.slots = make([]int32, 2*len(t.slots))
		for i, old := range t.list {
			*t.slot(old) = int32(i + 1)
		}
	}
	slot := t.slot(s)
	if *slot != 0 {
		return false
	}
	t.list = append(t.list, s)
	*slot = int32(len(t.list))
	return true
}
