package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/render/json"
	"github.com/gyre/gyre/internal/render/text"
	"github.com/gyre/gyre/internal/render/words"
)

// A ranker is one run of the hot command.
type ranker struct {
	*heater
	format          *string
	order           choice
	top             int
	tree, functions bool
}

func (a *app) hotCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hot PROFILE [PROGRAM...]",
		Short: "Rank the loops of a program by a profile of it",
		Long: `Give the source loops that have samples in perf.data or in a pprof profile, hottest
first, with what the compiler made of each. Compile with -g.

"self" is the share of all samples that were taken in a loop's own blocks. "total"
adds its inner loops and, if the profile has call stacks, what it calls.

Programs and libraries are looked for where the profile names them. Name those that
have moved.`,
		Example: `  perf record -g ./app && gyre hot perf.data
  go test -bench . -cpuprofile cpu.pprof && gyre hot cpu.pprof pkg.test
  gyre hot mem.pprof --sample-type alloc_objects --tree`,
	}
	r := &ranker{format: formatFlag(cmd), order: choice{"self", []string{"self", "total"}}}
	r.heater = newHeater(a.newExplainer(cmd), a.newProfiler(cmd))
	r.remarksFlag(cmd)
	cmd.Flags().IntVar(&r.top, "top", 20, "show `n` rows, or all for 0; JSON has all unless this is given")
	cmd.Flags().Var(&r.order, "sort", "the share that orders the rows")
	cmd.Flags().BoolVar(&r.tree, "tree", false, "show each loop below the one around it, by total")
	cmd.Flags().BoolVar(&r.functions, "functions", false, "show functions, not loops")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) == 0 || args[0] == "":
			return errors.New("name a profile, such as perf.data from 'perf record -g PROGRAM'; see 'gyre hot --help'")
		case r.top < 0:
			return fmt.Errorf("--top %d: give a number of rows, or 0 for all", r.top)
		case r.tree && r.functions:
			return errors.New("--tree is a tree of loops, so it does not go with --functions")
		case r.tree && r.order.value == "self" && cmd.Flags().Changed("sort"):
			return errors.New("--tree is sorted by total, so it does not go with --sort self")
		case r.top == 0 || *r.format == "json" && !cmd.Flags().Changed("top"):
			r.top = math.MaxInt
		}
		r.profiler.path = args[0]
		return r.rank(args[1:])
	}
	return cmd
}

func (r *ranker) rank(programs []string) error {
	if err := r.profiler.open(); err != nil {
		return err
	}
	r.readNamed(programs)
	if r.status == 0 {
		r.readOthers(len(programs) > 0)
	}
	if r.status != 0 { // shares of the wrong build, or of hardly anything, are worse than none
		return nil
	}
	r.noteNoMatch(r.outcome)
	loops, err := r.group(r.outcome.copies)
	if err != nil {
		return err
	}
	w, summary := words.NewWriter(r.Out, r.report), r.summary()
	if r.functions {
		r.writeFunctions(w, summary)
	} else {
		r.writeLoops(w, loops, summary)
	}
	return w.Flush()
}

func (r *ranker) compare(a, b origin.Share) int {
	if r.order.value == "total" {
		return origin.ByTotal(a, b)
	}
	return origin.BySelf(a, b)
}

// rows returns the loops to show, and how many have samples.
func (r *ranker) rows(loops []*origin.Loop) (shown []origin.HotLoop, all int) {
	if r.tree {
		return origin.Nests(r.profiler.profile, loops, r.top)
	}
	hot := slices.DeleteFunc(origin.Weigh(r.profiler.profile, loops), func(l origin.HotLoop) bool { return l.Total == 0 })
	slices.SortStableFunc(hot, func(a, b origin.HotLoop) int { return r.compare(a.Share, b.Share) })
	return hot[:min(r.top, len(hot))], len(hot)
}

func (r *ranker) writeLoops(w *words.Writer, loops []*origin.Loop, summary *origin.Summary) {
	shown, all := r.rows(loops)
	if *r.format == "json" {
		json.Hot(w, shown, r.tree)
		return
	}
	text.Hot(w, shown, summary)
	w.Put(text.HotCount(len(shown), all, "loop"), "\n")
	text.Accounts(w, summary)
	hints := text.ProfileHints(summary)
	// The system's libraries seldom have positions, and the user does not compile them.
	if len(shown) > 0 && !slices.ContainsFunc(loops, func(l *origin.Loop) bool { return l.Location != nil }) {
		hints = append(hints, "No loop has a source position; compile with -g.")
	}
	writeHints(w, hints)
}

func (r *ranker) writeFunctions(w *words.Writer, summary *origin.Summary) {
	all := slices.Clone(summary.Functions)
	slices.SortStableFunc(all, func(a, b origin.HotFunction) int { return r.compare(a.Share, b.Share) })
	shown := all[:min(r.top, len(all))]
	if *r.format == "json" {
		json.HotFunctions(w, shown)
		return
	}
	text.HotFunctions(w, shown)
	w.Put(text.HotCount(len(shown), len(all), "function"), "\n")
	text.Accounts(w, summary)
	writeHints(w, text.ProfileHints(summary))
}
