package body

import (
	"slices"
	"strings"
	"sync"

	"github.com/gyre/gyre/internal/format/llvm/scan"
)

// A new name must differ from every name of the input. Where values are numbered,
// as in most IR, one quick scan shows that, and no definition need be indexed.

// commonSuffixes are those of the names that simplify and lcssa make.
var commonSuffixes = []string{".preheader", ".loopexit", ".backedge", ".outer", ".ph", ".be", ".lcssa"}

var suffixMatcher = sync.OnceValue(func() *scan.Matcher {
	var starts []string
	for _, suffix := range commonSuffixes {
		starts = append(starts, suffix[:min(len(suffix), 4)])
	}
	return scan.New(func(c byte) bool { return c == '\\' }, starts...)
})

// mayHaveCommonSuffix reports whether a name in text may hold one of commonSuffixes.
// Such a name has either the suffix letter for letter, or an escape.
func mayHaveCommonSuffix(text string) bool {
	for at := 0; ; at++ {
		at, _ = suffixMatcher().Find(text, at)
		if at == len(text) {
			return false
		}
		startsHere := func(suffix string) bool { return strings.HasPrefix(text[at:], suffix) }
		if text[at] == '\\' || slices.ContainsFunc(commonSuffixes, startsHere) {
			return true
		}
	}
}

// A suffixSearch holds the answer of mayHaveCommonSuffix for a body, once it is done.
type suffixSearch struct{ done, found bool }

// mayHaveSuffix reports whether the name of an instruction of the input may hold suffix.
func (b *Body) mayHaveSuffix(suffix string) bool {
	if !slices.Contains(commonSuffixes, suffix) {
		return true
	}
	if !b.suffixes.done {
		b.suffixes = suffixSearch{done: true, found: mayHaveCommonSuffix(b.Func.Text[b.start:])}
	}
	return b.suffixes.found
}
