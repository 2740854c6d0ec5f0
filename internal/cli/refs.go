package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/report"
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
		write := (*report.Writer).RefsText
		if *format == "json" {
			write = (*report.Writer).RefsJSON
		}
		_, err := a.each(args, func(w *report.Writer, s report.Subject) error {
			f, ok := s.Function.(ir.Referrer)
			if !ok {
				return errors.New("refs works on vISA (.visaasm) only")
			}
			if err := s.Load(s.Analysis); err != nil {
				return err
			}
			variables, err := f.Variables()
			if err == nil {
				write(w, s, variables)
			}
			return err
		})
		return err
	}
	return cmd
}
