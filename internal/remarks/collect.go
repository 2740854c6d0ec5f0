package remarks

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A collector joins records into remarks. It relies on their order: a pass says all
// that it has to say of one loop before it turns to the next.
type collector struct {
	remarks []Remark
	// reasons are those that the vectoriser has given since its last verdict. Each is
	// at the instruction to blame; only the verdict is at the loop.
	reasons []record
	// replaced are the stores that have become a call. If nothing else was in their
	// loop, it is deleted soon after.
	replaced []record
}

var number = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+`) })

func firstNumber(message string) int {
	n, _ := strconv.Atoi(number().FindString(message))
	return n
}

func (c *collector) add(r record) {
	switch {
	case r.pass == "loop-vectorize":
		c.addVectorizer(r)
	case !r.passed:
	case r.pass == "loop-unroll" && strings.HasPrefix(r.message, "completely unrolled"):
		c.emit(r, Remark{Kind: FullyUnrolled, Count: firstNumber(r.message)})
	case r.pass == "loop-idiom":
		c.replaced = append(c.replaced[max(len(c.replaced)-8, 0):], r)
	case r.pass == "loop-delete":
		c.addDeleted(r)
	}
}

func (c *collector) emit(r record, remark Remark) {
	if r.at.Line > 0 {
		remark.At, remark.Function = r.at, r.function
		c.remarks = append(c.remarks, remark)
	}
}

func (c *collector) addDeleted(r record) {
	remark := Remark{Kind: Deleted}
	for _, store := range c.replaced {
		// A store comes after the start of its loop, if both are in one file.
		if store.function != r.function || store.at.File == r.at.File && store.at.Line < r.at.Line {
			continue
		}
		for _, callee := range []string{"memset_pattern", "memset", "memcpy", "memmove", "strlen", "wcslen"} {
			if strings.Contains(store.message, callee) && remark.Kind == Deleted {
				remark = Remark{Kind: Replaced, Callee: callee}
			}
		}
	}
	c.replaced = nil
	c.emit(r, remark)
}

const notVectorized = "loop not vectorized"

func (c *collector) addVectorizer(r record) {
	if len(c.reasons) > 0 && c.reasons[0].function != r.function {
		c.flush()
	}
	switch {
	case r.passed && strings.HasPrefix(r.message, "vectorized"):
		c.reasons = nil
		c.emit(r, Remark{Kind: Vectorized, Count: firstNumber(r.message)})
	case strings.Contains(r.message, "indicates that vectorization is not beneficial"): // a verdict of its own
		c.reasons = nil
		c.emit(r, Remark{Kind: NotVectorized, Reasons: []string{r.message}})
	case strings.HasPrefix(r.message, notVectorized+":"):
		c.reasons = append(c.reasons, r)
	case strings.HasPrefix(r.message, notVectorized):
		c.refuse(r)
	}
}

// flush ends reasons that no verdict has followed. They are taken to be at the loop.
func (c *collector) flush() {
	if len(c.reasons) > 0 {
		c.refuse(c.reasons[0])
	}
}

func (c *collector) refuse(verdict record) {
	remark := Remark{Kind: NotVectorized}
	for _, r := range c.reasons {
		reason, _, _ := strings.Cut(strings.TrimSpace(r.message[len(notVectorized)+1:]), "\n")
		if !slices.Contains(remark.Reasons, reason) {
			remark.Reasons = append(remark.Reasons, reason)
		}
	}
	slices.SortStableFunc(remark.Reasons, func(a, b string) int { return rank(a) - rank(b) })
	c.reasons = nil
	c.emit(verdict, remark)
}

// plainReasons are the vectoriser's usual ones, by a part of their text. Those that
// tell a programmer most come first.
var plainReasons = []struct{ part, plain string }{
	{"explicitly disabled", "it is disabled for this loop"},
	{"call instruction cannot", "a call cannot be vectorised"},
	{"library call cannot", "a library call cannot be vectorised; try -fno-math-errno"},
	{"reorder floating-point", "it would reorder floating-point operations; try -ffast-math"},
	{"unsafe dependent memory", "an iteration may depend on memory that another writes"},
	{"reorder memory operations", "its arrays may overlap, and checking would cost too much"},
	{"identify array bounds", "the bounds of an array are not known"},
	{"not beneficial", "it would not pay, by the cost model"},
	{"switch", "it has a switch"},
	{"early exit", "it can exit early"},
	{"number of loop iterations", "its trip count cannot be computed"},
	{"uncountable", "its trip count cannot be computed"},
	{"used outside the loop", "a value is carried between iterations, and is no reduction"},
	{"control flow", "its control flow is too complex"},
}

func rank(reason string) int {
	for i, known := range plainReasons {
		if strings.Contains(reason, known.part) {
			return i
		}
	}
	return len(plainReasons)
}

// Plain puts one of a remark's Reasons into few words, or returns it as it is.
func Plain(reason string) string {
	if i := rank(reason); i < len(plainReasons) {
		return plainReasons[i].plain
	}
	return reason
}
