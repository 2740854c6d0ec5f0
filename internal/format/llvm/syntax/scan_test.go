package syntax

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gyre/gyre/internal/graphtest"
)

// randomJoin joins fewer than limit of the pieces.
func randomJoin(r *rand.Rand, pieces []string, limit int) string {
	var b strings.Builder
	for range r.IntN(limit) {
		b.WriteString(pieces[r.IntN(len(pieces))])
	}
	return b.String()
}

// Find must stop at each keyword that the lexer finds.
func TestFindAgreesWithLexer(t *testing.T) {
	pieces := []string{"store", "call", "fence", " ", " ", "@", "!", "x", "a", ".", ",", "(", "2", "i1", "-", "1.", "1.0e+1", "0x1F"}
	r := rand.New(rand.NewPCG(4, 0))
	for range 20000 {
		text := randomJoin(r, pieces, 8)
		var stops []int
		for at := LineScanner().Find(text, 0); at < len(text); at = LineScanner().Find(text, WordEnd(text, at)) {
			stops = append(stops, at)
		}
		for l := Lex(text); l.Kind != EOF; l.Next() {
			if l.Kind == Word && OpcodeOf(l.Text()) != OpUnknown && !slices.Contains(stops, int(l.Tok.Start)) {
				t.Fatalf("no stop at %d of %q", l.Tok.Start, text)
			}
		}
	}
}

// The scanner must find each terminator that the lexer does.
func TestScannerAgreesWithLexer(t *testing.T) {
	pieces := append(slices.Clone(TerminatorNames[OpBr:]), " ", " ", "\n", "%", "@", "!", "x", ".", ",", "(", ":", `"br "`, "; ret\n", "/* br */",
		"#", "2", "i1", "-", "1.0e+1", "0x1F", "; br\r", ";\r", "\"\n\"", "/*\n*/", strings.Repeat(" ", 40))
	r := rand.New(rand.NewPCG(2, 0))
	for range 20000 {
		text := randomJoin(r, pieces, 14)
		var got, want []int
		for l := Lex(text); l.Kind != EOF; l.Next() {
			if l.Kind == Word && OpcodeOf(l.Text()).IsTerminator() {
				want = append(want, int(l.Tok.Start))
			}
		}
		c := Cursor{Src: text}
		for start, end := c.Next(BodyScanner()); start < len(text); start, end = c.Next(BodyScanner()) {
			graphtest.Equal(t, c.Lines, strings.Count(text[:start], "\n"), fmt.Sprintf("lines in %q", text))
			if OpcodeOf(text[start:end]).IsTerminator() {
				got = append(got, start)
			}
		}
		graphtest.SameList(t, got, want, fmt.Sprintf("%q", text))
	}
}
