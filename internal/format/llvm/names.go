package llvm

import (
	"encoding/hex"
	"hash/maphash"
	"math"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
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
		plain = isWordByte[c] && c != '+' && c != '\\' && c != '$'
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

// A scope is a hash table from symbols to what they name. It holds no names, so
// it is small and free of pointers; its user tells whether an entry is the one.
type scope struct {
	slots []slot
	used  int
}

type slot struct {
	hash    uint32
	meaning value // none if the slot is free
}

var seed = maphash.MakeSeed()

// hash is distinct for distinct numbers, and has its low bit set for a name.
func (s symbol) hash() uint32 {
	if s.isNumber() {
		return uint32(s.number) << 1
	}
	return uint32(maphash.String(seed, s.name)) | 1
}

// reset empties t and makes room for n symbols.
func (t *scope) reset(n int) { t.slots, t.used = dense.Zeroed(t.slots, 2*n+2), 0 }

// slot returns the entry for s, or the free slot where it belongs.
func (t *scope) slot(s symbol, nameOf func(value) symbol) (*slot, uint32) {
	hash := s.hash()
	for i := t.home(hash); ; i++ {
		if i == len(t.slots) {
			i = 0
		}
		if at := &t.slots[i]; at.meaning == none || at.hash == hash && (s.isNumber() || nameOf(at.meaning) == s) {
			return at, hash
		}
	}
}

// home gives each small number a slot of its own, with a gap after it for names.
func (t *scope) home(hash uint32) int {
	if hash&1 == 0 && uint(hash) < uint(len(t.slots)) {
		return int(hash)
	}
	return int(uint64(hash*0x9e3779b1) * uint64(len(t.slots)) >> 32)
}

// add makes s stand for meaning, unless it is taken.
func (t *scope) add(s symbol, meaning value, nameOf func(value) symbol) bool {
	if 5*t.used >= 4*len(t.slots) {
		old := t.slots
		t.slots = make([]slot, 2*len(old))
		for _, entry := range old {
			i := t.home(entry.hash)
			for entry.meaning != none && t.slots[i].meaning != none {
				i = (i + 1) % len(t.slots)
			}
			if entry.meaning != none {
				t.slots[i] = entry
			}
		}
	}
	at, hash := t.slot(s, nameOf)
	if at.meaning != none {
		return false
	}
	*at = slot{hash, meaning}
	t.used++
	return true
}

// find returns the value that s names, a block's complemented node, or none.
func (b *body) find(s symbol) value {
	at, _ := b.names.slot(s, b.nameOf)
	return at.meaning
}

func (b *body) add(s symbol, meaning value) bool { return b.names.add(s, meaning, b.nameOf) }

func (b *body) nameOf(meaning value) symbol {
	if meaning < none {
		return symbol{b.f.BlockName(graph.Node(^meaning)), -1}
	}
	return b.symbol(meaning)
}
