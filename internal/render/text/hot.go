package text

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/render/words"
)

// Hot writes a row for each source loop, after its shares.
func Hot(w *words.Writer, loops []origin.HotLoop, s *origin.Summary) {
	rows, shares := make([]row, len(loops)), make([]origin.Share, len(loops))
	for i, l := range loops {
		rows[i], shares[i] = rowOf(w, l.Loop, w.HotFate(l, s.IsTime())), l.Share
		if l.Location == nil { // a profile has many files, and the function has its own column
			c := l.Places[0].Copies[0]
			rows[i].place = filepath.Base(c.In.File) + ":" + c.Label
		}
		rows[i].place = strings.Repeat("  ", l.Depth) + rows[i].place
	}
	shareTable(w, rows, shares)
}

// HotFunctions writes a row for each function, after its shares.
func HotFunctions(w *words.Writer, functions []origin.HotFunction) {
	rows, shares := make([]row, len(functions)), make([]origin.Share, len(functions))
	for i, f := range functions {
		rows[i], shares[i] = row{place: words.Clip(words.Name(f.Title), maxColumn), function: filepath.Base(f.File), text: "none in its loops"}, f.Share
		if f.InLoops > 0 {
			rows[i].text = words.Percent(f.InLoops) + " in its loops"
		}
	}
	shareTable(w, rows, shares)
}

func shareTable(w *words.Writer, rows []row, shares []origin.Share) {
	if len(rows) == 0 {
		return
	}
	width := 0
	for _, s := range shares {
		width = max(width, utf8.RuneCountInString(bar(s)))
	}
	for i, s := range shares {
		rows[i].lead = fmt.Sprintf("%6s %6s  %-*s  ", words.Percent(s.Self), words.Percent(s.Total), width, bar(s))
	}
	w.Put(w.Faint("  self  total"), "\n")
	table(w, rows)
	w.WriteByte('\n')
}

// bar draws Self solid and the rest of Total shaded, in a cell for each tenth.
func bar(s origin.Share) string {
	const cells = 10
	partial := [8]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}
	eighths := int(math.Round(8 * cells * s.Self))
	solid := strings.Repeat("█", eighths/8) + partial[eighths%8]
	shaded := int(math.Round(cells*s.Total)) - utf8.RuneCountInString(solid)
	return solid + strings.Repeat("░", max(shaded, 0))
}

// HotCount says how many rows there are to show.
func HotCount(shown, all int, noun string) string {
	switch {
	case all == 0:
		return "No " + noun + " has samples."
	case shown < all:
		return words.Grouped(shown) + " of " + words.Count(all, noun) + " with samples; --top 0 shows all."
	}
	return words.Count(all, noun) + " with samples."
}

// Accounts says where all the samples of a profile are.
func Accounts(w *words.Writer, s *origin.Summary) {
	w.Put(words.Printable(measured(s)), ":\n")
	line := func(share float64, text string) {
		if share > 0 {
			fmt.Fprintf(w, "%6s  %s\n", words.Percent(share), words.Printable(text))
		}
	}
	inLoops := "in loops"
	if s.HasCallers {
		inLoops += "; " + words.Percent(s.WithCallees) + " with what they call"
	}
	fmt.Fprintf(w, "%6s  %s\n", words.Percent(s.InLoops), inLoops)
	line(s.Outside, "outside any loop"+mostIn(s, func(f origin.HotFunction) float64 { return f.Outside }))
	line(s.Irreducible, "in irreducible regions, which are not loops"+mostIn(s, func(f origin.HotFunction) float64 { return f.Irreducible }))
	line(s.Unreached, "in code that no known edge leads to, which may hold loops"+mostIn(s, func(f origin.HotFunction) float64 { return f.Unreached }))
	line(s.Skipped, "in functions that were left out")
	line(s.Kernel, "in the kernel")
	line(s.NoFile, "in no file: in generated code, or at an unknown address")
	const shown = 5
	rest := 0.0
	for i, file := range s.Unread {
		if i < shown || len(s.Unread) == shown+1 {
			line(file.Share, "in "+file.Path+", which "+obstacles[file.Why])
		} else {
			rest += file.Share
		}
	}
	line(rest, "in "+words.Grouped(len(s.Unread)-shown)+" more files that were not read")
}

var obstacles = [...]string{origin.NotAsked: "is not an input", origin.NotFound: "was not found", origin.Unusable: "could not be used"}

// measured gives "2,841 samples of cpu-clock, 710 ms".
func measured(s *origin.Summary) string {
	text := "All " + s.Type
	if s.Samples > 0 {
		text = words.Count(int(s.Samples), "sample")
	}
	if s.Samples > 0 && s.Type != "samples" {
		text += " of " + s.Type
	}
	amount := float64(s.Weight)
	switch {
	case s.Unit == "nanoseconds" && amount >= 1e9:
		return fmt.Sprintf("%s, %.2f s", text, amount/1e9)
	case s.Unit == "nanoseconds":
		return fmt.Sprintf("%s, %.1f ms", text, amount/1e6)
	case s.Unit == "bytes" && amount >= 1<<20:
		return fmt.Sprintf("%s, %.1f MiB", text, amount/(1<<20))
	case s.Unit == "bytes":
		return text + ", " + words.Count(int(s.Weight), "byte")
	case s.Samples > 0:
		return text
	}
	return fmt.Sprintf("%s, %d", text, s.Weight)
}

// mostIn names the functions that have the most of some kind of sample.
func mostIn(s *origin.Summary, share func(origin.HotFunction) float64) string {
	const shown, least = 3, 0.005
	functions := slices.DeleteFunc(slices.Clone(s.Functions), func(f origin.HotFunction) bool { return share(f) < least })
	slices.SortStableFunc(functions, func(a, b origin.HotFunction) int { return cmp.Compare(share(b), share(a)) })
	var parts []string
	for _, f := range functions[:min(len(functions), shown)] {
		parts = append(parts, words.Name(f.Title)+" "+words.Percent(share(f)))
	}
	if len(parts) == 0 {
		return ""
	}
	return " (" + strings.Join(parts, ", ") + ")"
}

// ProfileHints say how to record or read a profile so that there is more to tell.
func ProfileHints(s *origin.Summary) (hints []string) {
	const fewSamples = 100
	if s.Samples > 0 && s.Samples < fewSamples {
		hints = append(hints, "With so few samples the shares are rough; let the program run for longer.")
	}
	switch {
	case !s.HasCallers:
		hints = append(hints, "The profile has no call stacks, so totals leave out callees; record with 'perf record -g'.")
	case s.Orphans > 0.5:
		hints = append(hints, "Most call stacks are cut short, so totals miss callees; compile with frame pointers, or record with 'perf record --call-graph dwarf'.")
	}
	// In a CPU profile of Go, "samples" gives the same shares again.
	if others := slices.DeleteFunc(slices.Clone(s.Others), func(name string) bool { return name == "samples" }); len(others) > 0 {
		hints = append(hints, "--sample-type also takes "+strings.Join(others, ", ")+".")
	}
	return hints
}
