package cli

import (
	"github.com/spf13/cobra"

	"github.com/gyre/gyre/internal/render/json"
	"github.com/gyre/gyre/internal/render/text"
)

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
			_, err := a.each(args, renderer(json.Cycles).task())
			return err
		}
		o, err := a.each(args, task{forPeople: true, do: func(k *worker) error {
			k.Add(k.facts.CycleTally())
			return text.Cycles(k.out, k.facts)
		}})
		if err != nil {
			return err
		}
		return a.summarise(o.Tally, text.CycleSummary(o.Tally))
	}
	return cmd
}
