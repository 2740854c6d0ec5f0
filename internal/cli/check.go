package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/render/json"
	"github.com/gyre/gyre/internal/render/text"
)

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check --require FORM,... INPUT...",
		Short: "Fail unless every function is in the required forms",
		Long: `Print one line for each violation of the required forms, and exit with 1 if
there is any. The form lcssa is for ` + a.chooser.Offering(ir.Values) + ` only.`,
		Example: "  gyre check --require reducible,simplified kernel.ll",
	}
	format := formatFlag(cmd)
	forms := cmd.Flags().StringSlice("require", nil, "the `forms`: any of reducible, simplified, lcssa")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		required, err := parseForms(*forms)
		if err != nil {
			return err
		}
		return a.check(args, required, *format)
	}
	return cmd
}

func parseForms(names []string) (r facts.Requirements, err error) {
	for _, name := range names {
		switch facts.Form(strings.TrimSpace(name)) {
		case facts.Reducible:
			r.Reducible = true
		case facts.Simplified:
			r.Simplified = true
		case facts.LCSSA:
			r.LCSSA = true
		default:
			return r, fmt.Errorf("--require %q: choose among reducible, simplified, lcssa", name)
		}
	}
	if r == (facts.Requirements{}) {
		return r, errors.New("say what to check: --require takes any of reducible, simplified, lcssa")
	}
	return r, nil
}

func (a *app) check(args []string, required facts.Requirements, format string) error {
	write := text.Violation
	if format == "json" {
		write = json.Violation
	}
	t := task{do: func(k *worker) error {
		err := k.facts.Check(required, func(v facts.Violation) {
			k.Violations++
			write(k.out, k.facts, v)
		})
		if required.LCSSA && !k.facts.HasValues() {
			return a.onlyFor("--require lcssa", ir.Values)
		}
		return err
	}}
	a.read.Instructions = required.LCSSA
	total, err := a.each(args, t)
	if total.Violations > 0 {
		a.status = max(a.status, statusViolation)
	}
	return err
}
