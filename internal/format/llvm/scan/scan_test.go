package scan

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A search is what a matcher looks for.
type search struct {
	stops string
	words []string
}

func (s search) isStop(c byte) bool { return strings.IndexByte(s.stops, c) >= 0 }

// find is the slow twin of Find.
func (s search) find(text string, i int) (at, lines int) {
	for at = i; at < len(text); at++ {
		if s.isStop(text[at]) || slices.ContainsFunc(s.words, func(word string) bool { return strings.HasPrefix(text[at:], word) }) {
			break
		}
	}
	return at, strings.Count(text[i:at], "\n")
}

// compare holds both forms of m to the twin, from every start in text.
func (s search) compare(t *testing.T, m *Matcher, text string) {
	t.Helper()
	want, wantLines := -1, 0
	for i := range len(text) + 1 {
		if i > want {
			want, wantLines = s.find(text, i)
		} else if text[i-1] == '\n' {
			wantLines--
		}
		got, lines := m.Find(text, i)
		portable := m.findPortably(text, i)
		if got != want || lines != wantLines || portable != want {
			t.Fatalf("%q in %q from %d: at %d after %d lines, and portably at %d; want %d after %d",
				s, text, i, got, lines, portable, want, wantLines)
		}
	}
}

var likeIR = search{"\";/:{}\x00\x7f\x80\xff", []string{"br", "ret", "swit", "nvok", "esum", "unre", "defi"}}

func TestFindMatchesItsDefinition(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for round := range 300 {
		s := likeIR
		if round%2 == 1 {
			s = randomSearch(r)
		}
		m := New(s.isStop, s.words...)
		for range 10 {
			s.compare(t, m, randomText(r, s))
		}
	}
}

func randomSearch(r *rand.Rand) (s search) {
	for range r.IntN(8) {
		s.stops += string([]byte{byte(r.IntN(256))})
	}
	for range r.IntN(maxWords + 1) {
		word := make([]byte, 1+r.IntN(width))
		for i := range word {
			word[i] = "\n!@2Bbr~"[r.IntN(8)]
		}
		s.words = append(s.words, string(word))
	}
	return s
}

// randomText has long plain stretches, any bytes, and words that are whole, cut
// short or off by one bit.
func randomText(r *rand.Rand, s search) string {
	var text []byte
	for range r.IntN(12) {
		switch choice := r.IntN(4); {
		case choice == 0:
			for range r.IntN(150) {
				text = append(text, "x \n"[r.IntN(3)])
			}
		case choice == 1 || len(s.words) == 0:
			text = append(text, byte(r.IntN(256)))
		default:
			word := s.words[r.IntN(len(s.words))]
			text = append(text, word[:len(word)-r.IntN(2)]...)
			if choice == 2 && len(text) > 0 {
				text[len(text)-1] ^= 1 << r.IntN(8)
			}
		}
	}
	return string(text)
}

// Wrong tables could let everything through, and so be right but slow.
func TestVectorsSkipPlainText(t *testing.T) {
	if !hasVectors {
		t.Skip("this build has no vector code")
	}
	line := "  %12 = load i8, ptr %11, align 2, !range !6\n"
	text := strings.Repeat(line, 600) + "br" + line + line
	skipped, lines := skip(&New(likeIR.isStop, likeIR.words...).filter, text)
	if skipped != 600*len(line) || lines != 600 {
		t.Errorf("skipped %d bytes and %d lines, want %d and 600", skipped, lines, 600*len(line))
	}
}

func FuzzFind(f *testing.F) {
	r := rand.New(rand.NewPCG(2, 0))
	for range 5 {
		f.Add(randomText(r, likeIR))
	}
	m := New(likeIR.isStop, likeIR.words...)
	f.Fuzz(func(t *testing.T, text string) { likeIR.compare(t, m, text) })
}

func BenchmarkFind(b *testing.B) {
	text := strings.Repeat(strings.Repeat("  %12 = load i8, ptr %11, align 2, !range !6\n", 9)+"  br label %13\n", 1000)
	m := New(likeIR.isStop, likeIR.words...)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		for i := 0; i < len(text); i++ {
			i, _ = m.Find(text, i)
		}
	}
}
