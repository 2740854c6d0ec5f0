package syntax

import (
	"encoding/hex"
	"math"
	"strconv"
	"strings"
)

// A Symbol is a name without sigil, quotes and escapes, or else a number.
// %"5" and %5 are different symbols.
type Symbol struct {
	Name   string
	Number int64 // -1 for a name
}

// SymbolOf decodes a name that has no sigil or colon. As in LLVM, a number has 32 bits.
func SymbolOf(spelling string) Symbol {
	if spelling != "" && spelling[0] == '"' {
		return Symbol{Name: Unquote(spelling), Number: -1}
	}
	n := int64(0)
	for i := range len(spelling) {
		n = 10*n + int64(spelling[i]-'0')
		if !IsDigit(spelling[i]) || n > math.MaxUint32 {
			return Symbol{Name: spelling, Number: -1}
		}
	}
	if spelling == "" {
		n = -1
	}
	return Symbol{Number: n}
}

// Unquote decodes a string token, in which \\ and \XX are the only escapes.
func Unquote(quoted string) string {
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

func (s Symbol) IsNumber() bool { return s.Number >= 0 }

// String returns the bare name or number.
func (s Symbol) String() string {
	if s.IsNumber() {
		return strconv.FormatInt(s.Number, 10)
	}
	return s.Name
}

// Spelling returns s as LLVM prints it, without a sigil.
func (s Symbol) Spelling() string {
	if s.IsNumber() {
		return s.String()
	}
	return QuoteName(s.Name)
}

func QuoteName(name string) string {
	plain := name != "" && !IsDigit(name[0])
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
