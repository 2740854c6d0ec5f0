package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/render/compat"
	"github.com/gyre/gyre/internal/render/dot"
	"github.com/gyre/gyre/internal/render/json"
	"github.com/gyre/gyre/internal/render/text"
)

func (a *app) loopsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "loops INPUT...",
		Short: "Show each function's loop forest and irreducible regions",
		Long: `Show each function's natural loops as a tree, and its irreducible regions. A tag
in brackets says how a loop falls short of simplified form.

--format llvm is the text of opt -passes='print<loops>', v8 that of node
--trace-turbo-loop, and dot draws loops as nested Graphviz clusters.`,
	}
	format := formatFlag(cmd, "llvm", "v8", "dot")
	cmd.Flags().BoolVar(&a.report.Trips, "trips", false, "say how many times each loop runs ("+a.chooser.Offering(ir.Counting)+")")
	cmd.Flags().BoolVar(&a.report.PerBackEdge, "per-back-edge", false, "list the body that belongs to each back edge, as IGC does")
	cmd.Flags().BoolVar(&a.report.Why, "why", false, "say in sentences why a loop is not in simplified form")
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.loops(args, *format) }
	return cmd
}

func (a *app) loops(args []string, format string) error {
	switch {
	case a.report.Trips && (format == "llvm" || format == "v8"):
		return fmt.Errorf("--format %s has no place for --trips; choose text, json or dot", format)
	case a.report.PerBackEdge && format != "text" && format != "json":
		return fmt.Errorf("--format %s has no place for --per-back-edge; choose text or json", format)
	}
	a.read.Instructions = a.report.Trips || format == "llvm" || format == "dot"
	a.read.OnlyCycles = format == "text" || format == "json"
	render := map[string]renderer{"text": text.Loops, "json": json.Loops, "llvm": compat.LLVM, "v8": compat.V8, "dot": dot.Loops}[format]

	t := task{forPeople: format == "text"}
	if a.report.Trips {
		t.needs, t.what = ir.Counting, "--trips"
	}
	t.openSea = func(k *worker, sea ir.Sea) error {
		if a.report.Trips || a.report.PerBackEdge || format == "llvm" {
			return errors.New("--trips, --per-back-edge and --format llvm have no meaning for a sea of nodes")
		}
		return k.facts.OpenSea(sea)
	}
	t.do = func(k *worker) error {
		if a.report.Trips {
			if err := k.facts.CountTrips(); err != nil {
				return err
			}
		}
		if format == "text" {
			k.Add(k.facts.LoopTally())
		}
		return render(k.out, k.facts)
	}
	o, err := a.each(args, t)
	if err != nil || format != "text" {
		return err
	}
	return a.summarise(o.Tally, text.LoopSummary(o.Tally))
}
