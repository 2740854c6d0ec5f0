package text

import (
	"strconv"

	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/render/words"
)

// LoopSummary closes a report on loops.
func LoopSummary(t facts.Tally) string {
	text := found(t, "loop")
	switch {
	case t.Stuck > 0:
		text += " " + words.Grouped(t.Unsimplified) + " not in simplified form, of which " + words.Grouped(t.Stuck) + " cannot be fixed."
	case t.Unsimplified > 0:
		text += " " + words.Grouped(t.Unsimplified) + " not in simplified form, which can be fixed."
	}
	if t.Regions > 0 {
		text += " " + words.Count(t.Regions, "irreducible region") + "."
	}
	return text + Hidden(t)
}

// CycleSummary closes a report on cycles.
func CycleSummary(t facts.Tally) string {
	text := found(t, "cycle")
	if t.Regions > 0 {
		text += " " + words.Grouped(t.Regions) + " irreducible."
	}
	return text + Hidden(t)
}

func found(t facts.Tally, noun string) string {
	if t.Loops == 0 {
		return "No " + noun + "s in " + words.Count(t.Functions, "function") + "."
	}
	text := words.Count(t.Loops, noun) + " in "
	if t.WithLoops < t.Functions {
		text += words.Grouped(t.WithLoops) + " of "
	}
	text += words.Count(t.Functions, "function")
	if t.MaxDepth > 1 {
		text += ", nested up to " + strconv.Itoa(t.MaxDepth) + " deep"
	}
	return text + "."
}

// Hidden is a sentence to follow others, on loops that may have been missed. It may be empty.
func Hidden(t facts.Tally) string {
	if t.Unresolved == 0 {
		return ""
	}
	return " Indirect jumps with unknown targets may hide loops in " + words.Count(t.Unresolved, "function") + "."
}
