package syntax

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gyre/gyre/internal/graphtest"
)

// The scanner must find each terminator that the lexer does.
func TestScannerAgreesWithLexer(t *testing.T) {
	pieces := append(slices.Clone(TerminatorNames[OpBr:]), " ", " ", "\n", "%", "@", "!", "x", ".", ",", "(", ":", `"br "`, "; ret\n", "/* br */")
	r := rand.New(rand.NewPCG(2, 0))
	for range 20000 {
		var b strings.Builder
		for range r.IntN(14) {
			b.WriteString(pieces[r.IntN(len(pieces))])
		}
		text := b.String()
		var got, want []int
		for l := Lex(text); l.Kind != EOF; l.Next() {
			if l.Kind == Word && OpcodeOf(l.Text()).IsTerminator() {
				want = append(want, int(l.Tok.Start))
			}
		}
		for start, end := BodyScanner().Next(text, 0); start < len(text); start, end = BodyScanner().Next(text, end) {
			if OpcodeOf(text[start:end]).IsTerminator() {
				got = append(got, start)
			}
		}
		graphtest.SameList(t, got, want, fmt.Sprintf("%q", text))
	}
}
