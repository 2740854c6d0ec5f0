package cli

import (
	"github.com/spf13/cobra"

	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/render/json"
	"github.com/gyre/gyre/internal/render/text"
)

func (a *app) refsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "refs INPUT...",
		Short: "Show the definitions and uses of each variable (vISA)",
		Long: `Show where each variable of a vISA unit is written, with the bytes written and
the loop around, and where it is read. An alias counts as its root. A definition
is unique if no other in the unit overlaps it.`,
		Example: "  gyre refs kernel.visaasm\n  gyre refs --grf-bytes 64 --format json pvc.visaasm",
	}
	format := formatFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		t := map[string]renderer{"text": text.Refs, "json": json.Refs}[*format].task()
		t.needs, t.what = ir.Referring, "refs"
		_, err := a.each(args, t)
		return err
	}
	return cmd
}
