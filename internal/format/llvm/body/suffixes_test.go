package body

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/graphtest"
)

// namesHaveCommonSuffix is the slow twin of mayHaveCommonSuffix.
func namesHaveCommonSuffix(text string) bool {
	for l := syntax.Lex(text); l.Kind != syntax.EOF; l.Next() {
		if l.Kind != syntax.Local {
			continue
		}
		name := syntax.SymbolOf(l.Text()[1:]).Name
		if slices.ContainsFunc(commonSuffixes, func(suffix string) bool { return strings.Contains(name, suffix) }) {
			return true
		}
	}
	return false
}

// escaped spells a name with an escape for one of its letters.
func escaped(name string, at int) string {
	return fmt.Sprintf(`"%s\%02X%s"`, name[:at], name[at], name[at+1:])
}

func TestSuffixSearchAgreesWithTheLexer(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for range 2000 {
		text := ""
		for range r.IntN(5) {
			suffix := commonSuffixes[r.IntN(len(commonSuffixes))]
			name := strings.Repeat("x", 1+r.IntN(40)) + suffix[:len(suffix)-r.IntN(3)] + strings.Repeat("1", r.IntN(2))
			if r.IntN(8) == 0 {
				name = escaped(name, r.IntN(len(name)))
			}
			text += " %" + name
		}
		want := namesHaveCommonSuffix(text) || strings.Contains(text, `\`)
		graphtest.Equal(t, mayHaveCommonSuffix(text), want, text)
	}
}

func TestANewNameAvoidsThoseNotYetParsed(t *testing.T) {
	newName := func(value, suffix string) string {
		f, g := function(t, "define void @f() {\n  br label %1\n1:\n  %"+value+" = add i32 1, 2\n  ret void\n}")
		var names BlockNames
		err := Open(f, g, &names, func(b *Body) { b.NameBlock(syntax.Symbol{Name: "h", Number: -1}, suffix) })
		if err != nil {
			t.Fatal(err)
		}
		return names.At(0)
	}
	for _, suffix := range append([]string{".route"}, commonSuffixes...) {
		name := "h" + suffix
		graphtest.Equal(t, newName("other", suffix), name)
		graphtest.Equal(t, newName(name, suffix), name+"1")
		for at := range len(name) {
			graphtest.Equal(t, newName(escaped(name, at), suffix), name+"1", escaped(name, at))
		}
	}
}
