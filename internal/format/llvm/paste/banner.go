package paste

import "strings"

const bannerStart = "*** IR "

// A Banner is the line with which LLVM announces a dump.
type Banner struct {
	Pass   string // "" at the start of the pipeline
	Before bool   // the pass has yet to run

	rest string // what follows it on its line
}

// parseBanner reads a line such as these, which may stand behind "; " or "# ":
//
//	*** IR Dump After LICMPass on loop %5 in function f ***
//	*** IR Dump Before 12-SROAPass on f ***
//	*** IR Dump After Canonicalize natural loops (loop-simplify) *** (function: f)
//	*** IR Dump After GVNPass on f omitted because no change ***
//	*** IR Pass PassManager<Function> on f ignored ***
func parseBanner(line string) (b Banner, ok bool) {
	if hasAnyPrefix(line, "; ", "# ") {
		line = line[2:]
	}
	line, ok = strings.CutPrefix(line, bannerStart)
	if !ok {
		return b, false
	}
	line, b.rest, _ = strings.Cut(line, " ***")
	if pass, ok := strings.CutPrefix(line, "Dump After "); ok {
		b.Pass = passName(pass)
	} else if pass, ok := strings.CutPrefix(line, "Dump Before "); ok {
		b.Pass, b.Before = passName(pass), true
	}
	return b, true
}

// passName drops the pass's number and what it ran on. The new pass manager names
// a class, and the old one gives some words and an option in parentheses.
func passName(text string) string {
	if number, rest, ok := strings.Cut(text, "-"); ok && strings.Trim(number, "0123456789") == "" {
		text = rest
	}
	if name, _, ok := strings.Cut(text, " on "); ok && (strings.Contains(name, "<") || !strings.ContainsAny(name, " -")) {
		return name
	}
	if name, _, ok := strings.Cut(text, ") on "); ok {
		return name + ")"
	}
	return text
}

// everyPass is how many different passes show that a log has a dump before every
// pass. A pipeline has more, and nobody lists as many for -print-before.
const everyPass = 16

// A History works out which pass each function of a log follows. It is told of
// every piece in order, by Follows or Skipped.
type History struct {
	complete bool              // the log has a dump before every pass
	last     map[string]string // by function, the pass of the last dump that held it
	current  string            // the function of the last dump
}

// NewHistory returns the History for a log with these banners.
func NewHistory(banners []Banner) *History {
	before := make(map[string]bool)
	for _, b := range banners {
		if b.Before && len(before) < everyPass {
			before[b.Pass] = true
		}
	}
	return &History{complete: len(before) == everyPass, last: make(map[string]string)}
}

// Follows returns the pass after which a function under the banner b was printed.
// A dump before a pass does not name that one. It is the pass of the function's
// previous dump if the log leaves none out, and otherwise can only be described.
func (h *History) Follows(b Banner, function string) string {
	previous := h.last[function]
	if h.complete {
		h.last[function], h.current = b.Pass, function
	}
	switch {
	case !b.Before:
		return b.Pass
	case previous != "":
		return previous
	}
	return "the passes before " + b.Pass
}

// Skipped takes note of a dump of only a loop. Loop passes run on the function
// that the pass before them has just put into loop-closed form.
func (h *History) Skipped(b Banner) {
	if h.complete {
		h.last[h.current] = b.Pass
	}
}
