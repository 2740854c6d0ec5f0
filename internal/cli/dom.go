package cli

import (
	"github.com/spf13/cobra"

	"github.com/gyre/gyre/internal/render/json"
	"github.com/gyre/gyre/internal/render/text"
)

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
		t := map[string]renderer{"text": text.Dom, "json": json.Dom}[*format].task()
		t.forPeople = *format == "text"
		_, err := a.each(args, t)
		return err
	}
	return cmd
}
