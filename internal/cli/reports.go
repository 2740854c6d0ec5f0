package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/report"
	"github.com/gyre/gyre/internal/source"
)

// A choice is a flag whose value is one of a few words, by default the first.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("choose one of %s", strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}

// formatFlag gives cmd a --format of text, json or one of more.
func formatFlag(cmd *cobra.Command, more ...string) *string {
	c := &choice{"text", append([]string{"text", "json"}, more...)}
	cmd.Flags().Var(c, "format", "the form of the output")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(c.allowed, cobra.ShellCompDirectiveNoFileComp))
	return &c.value
}

func (a *app) loopsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "loops INPUT...",
		Short: "Show each function's loop forest and irreducible regions",
		Long: `Show each function's natural loops as a tree, why any is not in simplified
form, and its irreducible regions.

--format llvm is the text of opt -passes='print<loops>', v8 that of node
--trace-turbo-loop, and dot draws loops as nested Graphviz clusters.`,
	}
	format := formatFlag(cmd, "llvm", "v8", "dot")
	cmd.Flags().BoolVar(&a.report.Trips, "trips", false, "say how many times each loop runs (LLVM IR and Go)")
	cmd.Flags().BoolVar(&a.report.PerBackEdge, "per-back-edge", false, "list the body that belongs to each back edge, as IGC does")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		switch {
		case a.report.Trips && (*format == "llvm" || *format == "v8"):
			return fmt.Errorf("--format %s has no place for --trips; choose text, json or dot", *format)
		case a.report.PerBackEdge && *format != "text" && *format != "json":
			return fmt.Errorf("--format %s has no place for --per-back-edge; choose text or json", *format)
		}
		a.read.Instructions = a.report.Trips || *format == "llvm" || *format == "dot"
		withBlocks := loaded(map[string]task{
			"text": (*report.Writer).LoopsText,
			"json": (*report.Writer).LoopsJSON,
			"llvm": (*report.Writer).LoopsLLVM,
			"dot":  (*report.Writer).LoopsDOT,
			"v8": func(_ *report.Writer, s report.Subject) error {
				return &source.Error{File: s.File(), Message: "--format v8 is for the sea of nodes of a TurboFan trace"}
			},
		}[*format])
		total, err := a.each(args, func(w *report.Writer, s report.Subject) error {
			if f, ok := s.Function.(ir.Blockless); ok {
				return w.SeaLoops(f, *format)
			}
			return withBlocks(w, s)
		})
		if err != nil || *format != "text" {
			return err
		}
		return a.summarise(total, total.LoopSummary())
	}
	return cmd
}

func (a *app) cyclesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cycles INPUT...",
		Short: "Show the forest of all cycles, irreducible ones too",
		Long: `Show how each function's cycles nest, as LLVM's CycleInfo finds them. A cycle
with one entry is a natural loop; one with several is irreducible.`,
	}
	format := formatFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if *format == "json" {
			_, err := a.each(args, loaded((*report.Writer).CyclesJSON))
			return err
		}
		total, err := a.each(args, loaded((*report.Writer).CyclesText))
		if err != nil {
			return err
		}
		return a.summarise(total, total.CycleSummary())
	}
	return cmd
}

func (a *app) domCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "dom INPUT...",
		Short: "Show dominators and post-dominators",
		Long: `Show each function's dominator and post-dominator trees. Unreachable blocks are
only in the second, which has a root for each way out and each endless loop.`,
	}
	format := formatFlag(cmd)
	cmd.Flags().BoolVar(&a.report.Frontiers, "frontiers", false, "add dominance frontiers and control dependence")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		write := (*report.Writer).DomText
		if *format == "json" {
			write = (*report.Writer).DomJSON
		}
		_, err := a.each(args, loaded(write))
		return err
	}
	return cmd
}

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "check --require FORM,... INPUT...",
		Short:   "Fail unless every function is in the required forms",
		Long:    "Print one line for each violation of the required forms, and exit with 1 if\nthere is any. The form lcssa is for LLVM IR only.",
		Example: "  gyre check --require reducible,simplified kernel.ll",
	}
	format := formatFlag(cmd)
	required := cmd.Flags().StringSlice("require", nil, "the `forms`: any of reducible, simplified, lcssa")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		var forms report.Forms
		flags := map[string]*bool{"reducible": &forms.Reducible, "simplified": &forms.Simplified, "lcssa": &forms.LCSSA}
		for _, name := range *required {
			flag := flags[strings.TrimSpace(name)]
			if flag == nil {
				return fmt.Errorf("--require %q: choose among reducible, simplified, lcssa", name)
			}
			*flag = true
		}
		if forms == (report.Forms{}) {
			return fmt.Errorf("say what to check: --require takes any of reducible, simplified, lcssa")
		}
		a.read.Instructions = forms.LCSSA
		total, err := a.each(args, loaded(func(w *report.Writer, s report.Subject) error {
			return w.Check(s, forms, *format == "json")
		}))
		if total.Violations > 0 {
			a.status = max(a.status, statusViolation)
		}
		return err
	}
	return cmd
}
