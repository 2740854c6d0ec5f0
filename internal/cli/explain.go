package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gyre/gyre/internal/input"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/remarks"
	"github.com/gyre/gyre/internal/render/json"
	"github.com/gyre/gyre/internal/render/text"
	"github.com/gyre/gyre/internal/render/words"
)

// An explainer finds the source loops of inputs, for each command that is about those.
type explainer struct {
	*app
	owner       origin.Owner
	remarkPaths []string
}

func (a *app) newExplainer(cmd *cobra.Command) *explainer {
	x := &explainer{app: a}
	cmd.Flags().StringArrayVar(&x.owner.Own, "own", nil, "count the code at or below `path` as your own, though it looks like a library's")
	return x
}

func (x *explainer) remarksFlag(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&x.remarkPaths, "remarks", nil, "add the compiler's remarks from `path`: a file, or a folder of .opt.yaml files")
}

// collect adds the loops of k.facts to its outcome.
func (k *worker) collect() error {
	copies, err := origin.Collect(k.facts)
	k.copies = append(k.copies, copies...)
	k.unlisted = append(k.unlisted, origin.CollectUnlisted(k.facts, copies)...)
	k.Unresolved += min(len(k.facts.Unresolved()), 1)
	return err
}

func (k *worker) openSea(sea ir.Sea) error { return k.facts.OpenSea(sea) }

// read returns the source loops of the inputs, and what else came of reading them.
func (x *explainer) read(args []string) ([]*origin.Loop, outcome, error) {
	x.app.read.Instructions = true
	o, err := x.each(args, task{do: (*worker).collect, openSea: (*worker).openSea, wantsSources: len(x.remarkPaths) > 0})
	if err != nil {
		return nil, o, err
	}
	loops, err := x.group(o.copies)
	return origin.InSources(loops, o.sources), o, err
}

func (x *explainer) group(copies []*origin.Copy) ([]*origin.Loop, error) {
	x.owner.Folder = x.report.Folder
	loops := origin.Group(copies, &x.owner)
	if len(x.remarkPaths) == 0 {
		return loops, nil
	}
	var all []remarks.Remark
	for _, path := range x.remarkPaths {
		found, err := remarks.Read(path)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	if x.selected != nil {
		all = slices.DeleteFunc(all, func(r remarks.Remark) bool { return r.Function != "" && !x.selectsSymbol(r.Function) })
	}
	loops, matched := origin.AddRemarks(loops, all, &x.owner)
	if matched == 0 && len(copies) > 0 {
		x.note(errors.New("no remark is about a loop of this input; are both from the same build, with debug information?"))
	}
	return loops, nil
}

func (a *app) explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain INPUT...",
		Short: "Say what the compiler made of each loop in the source",
		Long: `Give one row for each source loop, with all its compiled copies taken together:
whether it was vectorised or unrolled, and what is left in it. Compile with -g.

Loops in the toolchain, system headers and dependencies are shown where your own
code calls them, and otherwise only with --all.`,
		Example: `  clang -O3 -g -S -emit-llvm -fsave-optimization-record k.c
  gyre explain k.ll --remarks k.opt.yaml
  gyre explain build/...
  gyre explain app --profile perf.data`,
	}
	format := formatFlag(cmd)
	x := a.newExplainer(cmd)
	x.remarksFlag(cmd)
	all := cmd.Flags().Bool("all", false, "show the loops of other people's code too")
	profiler := a.profileFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if err := profiler.open(); err != nil {
			return err
		}
		if profiler.profile != nil {
			return newHeater(x, profiler).explain(args, *format, *all)
		}
		loops, o, err := x.read(args)
		if err != nil {
			return err
		}
		w := words.NewWriter(a.Out, a.report)
		if *format == "json" {
			json.Explain(w, loops)
		} else if len(loops) > 0 || a.status == 0 {
			x.writeText(w, loops, *all, o)
		}
		return w.Flush()
	}
	return cmd
}

func (x *explainer) writeText(w *words.Writer, loops []*origin.Loop, all bool, o outcome) {
	shown := loops
	if !all {
		shown = origin.Shown(loops)
	}
	text.Explain(w, shown)
	if len(shown) > 0 {
		w.WriteByte('\n')
	}
	w.Put(text.ExplainSummary(shown, loops), text.Hidden(o.Tally), "\n")
	unlisted := o.unlisted
	if !all && len(shown) > 0 && shown[0].Own {
		unlisted = origin.OwnUnlisted(unlisted, &x.owner)
	}
	if len(unlisted) > 0 {
		w.Put("Not listed: ", words.Count(len(unlisted), "cycle"), " with several entries, the first in ", words.Printable(words.Name(unlisted[0].Function)), "; see gyre loops.\n")
	}
	writeHints(w, x.hints(loops, o.formats))
}

// explain is the command with --profile: all loops of the inputs, hottest first.
func (h *heater) explain(args []string, format string, all bool) error {
	if len(args) == 0 {
		return fmt.Errorf("name the program that was profiled; the samples are in %s", h.profiler.profile.ListFiles())
	}
	h.coldToo = true
	h.readNamed(args)
	if h.status != 0 {
		return nil
	}
	h.noteNoMatch(h.outcome)
	loops, err := h.group(h.outcome.copies)
	if err != nil {
		return err
	}
	shown := loops
	if format == "text" && !all {
		shown = origin.Shown(loops)
	}
	hot := origin.Weigh(h.profiler.profile, shown)
	slices.SortStableFunc(hot, func(a, b origin.HotLoop) int { return origin.BySelf(a.Share, b.Share) })
	w := words.NewWriter(h.Out, h.report)
	if format == "json" {
		json.Hot(w, hot, false)
		return w.Flush()
	}
	summary := h.summary()
	text.Hot(w, hot, summary)
	w.Put(text.ExplainSummary(shown, loops), text.Hidden(h.outcome.Tally), "\n")
	text.Accounts(w, summary)
	writeHints(w, append(text.ProfileHints(summary), h.hints(loops, h.outcome.formats)...))
	return w.Flush()
}

func writeHints(w *words.Writer, hints []string) {
	for _, hint := range hints {
		w.Put(w.Faint(hint), "\n")
	}
}

// hints say how to compile so that there is more to tell.
func (x *explainer) hints(loops []*origin.Loop, formats input.Formats) (hints []string) {
	unplaced := 0
	for _, l := range loops {
		if l.Location == nil {
			unplaced++
		}
	}
	wantsRemarks := len(x.remarkPaths) == 0 && (len(loops) == 0 || slices.ContainsFunc(origin.Shown(loops), mayHaveRemarks))
	for _, f := range formats {
		if unplaced > 0 && f.ForPositions != "" {
			hints = append(hints, fmt.Sprintf("Without a source position: %s. %s", words.Count(unplaced, "loop"), f.ForPositions))
			unplaced = 0
		}
		if wantsRemarks && f.ForRemarks != "" {
			hints = append(hints, f.ForRemarks)
			wantsRemarks = false
		}
	}
	return hints
}

// mayHaveRemarks is false for the loops of Go programs, whose compiler writes none.
func mayHaveRemarks(l *origin.Loop) bool {
	return l.Location == nil || !strings.HasSuffix(l.Location.File, ".go") && !strings.HasSuffix(l.Location.File, ".s")
}
