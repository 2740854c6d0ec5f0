package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/render/json"
	"github.com/gyre/gyre/internal/render/text"
	"github.com/gyre/gyre/internal/render/words"
)

func (a *app) passesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "passes LOG",
		Short: "Show which of LLVM's passes changed each function's loops",
		Long: `Read a log of -print-after-all, -print-changed or their kin, and show for each
function only the passes that changed its loops. With -print-module-scope every
dump has source positions, and loop passes are told apart.`,
		Example: `  clang -O3 -g -c k.c -mllvm -print-changed -mllvm -print-module-scope 2> k.log
  gyre passes k.log`,
	}
	format := formatFlag(cmd)
	x := a.newExplainer(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error { return x.passes(args, *format) }
	return cmd
}

func (x *explainer) passes(args []string, format string) error {
	x.app.read.Instructions = true
	o, err := x.each(args, task{do: func(k *worker) error {
		dump, err := origin.DumpOf(k.facts)
		k.dumps = append(k.dumps, dump)
		return err
	}})
	if err != nil || x.status != 0 { // a missing dump would put its changes down to another pass
		return err
	}
	if !slices.ContainsFunc(o.dumps, func(d origin.Dump) bool { return d.Pass != "" }) {
		return errors.New("the input has no function from after a pass; compile with -mllvm -print-after-all, and save standard error")
	}
	x.owner.Folder = x.report.Folder
	histories := origin.Histories(o.dumps, &x.owner)
	w := words.NewWriter(x.Out, x.report)
	if format == "json" {
		json.Passes(w, histories)
	} else {
		text.Passes(w, histories, len(o.dumps))
	}
	return w.Flush()
}
