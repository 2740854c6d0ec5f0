package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gyre/gyre/internal/input"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/output"
	"github.com/gyre/gyre/internal/render/text"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/internal/transform"
)

func (a *app) simplifyCommand() *cobra.Command {
	r := transform.Simplify
	cmd := a.rewriteCommand(&r, "simplify", "Rewrite loops into simplified form",
		"Give every loop a preheader, one back edge and dedicated exits, as LLVM's\nloop-simplify does.")
	cmd.Flags().BoolVar(&r.KeepLCSSA, "keep-lcssa", false, "preserve loop-closed SSA form, if the input has it")
	return cmd
}

func (a *app) lcssaCommand() *cobra.Command {
	return a.rewriteCommand(&transform.LCSSA, "lcssa", "Rewrite into loop-closed SSA form",
		"Pass every value that leaves a loop through a phi at the loop's exit.")
}

func (a *app) reducibleCommand() *cobra.Command {
	return a.rewriteCommand(&transform.Reducible, "reducible", "Turn irreducible cycles into natural loops",
		"Route the entries of each irreducible region through one dispatch block, without\nduplicating code.")
}

func (a *app) rewriteCommand(r *transform.Rewrite, name, short, long string) *cobra.Command {
	cmd := &cobra.Command{
		Use:   name + " INPUT [-o OUT]",
		Short: short,
		Long: long + "\n\nIt works on " + a.chooser.Offering(r.Needs) + `. Untouched text stays as it is.
What cannot be fixed is explained on standard error, and does not change the
exit status.`,
	}
	path := cmd.Flags().StringP("output", "o", "", "write to `file`, whole or not at all; it may be the input")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		t := task{needs: r.Needs, what: name, do: func(k *worker) error {
			if r.Needs&ir.Values != 0 && !k.facts.HasValues() {
				return errors.New("a bare graph has no values, so loop-closed form has no meaning for it")
			}
			left, err := r.Apply(k.facts)
			for _, p := range left {
				text.Unfixed(k.out, k.facts, p)
			}
			if err != nil {
				text.Untouched(k.out, k.facts, err)
			}
			return nil
		}}
		return a.rewrite(args, t, *path)
	}
	return cmd
}

// rewrite runs t on the one input that args name, and writes the result to path.
func (a *app) rewrite(args []string, t task, path string) error {
	in, err := a.onlyInput(args, t)
	if err != nil {
		return err
	}
	if input.Extension(path) == ".bc" {
		return errors.New("the output is text, not bitcode: name it .ll, or pipe it through llvm-as")
	}
	a.read.Instructions, a.read.Rewrite = true, true
	module, err := a.load(in)
	if err != nil {
		return err
	}
	defer module.Close()
	if module.Write == nil {
		return source.In(in.Path, fmt.Errorf("this is %s; %w", module.Format.Title, a.onlyFor(t.what, t.needs)))
	}
	if named := a.chooser.OfPath(path); named != nil && named != module.Format && named != a.chooser.OfPath(in.Path) {
		return fmt.Errorf("-o %s: the output has the format of the input, so name it %s", path, module.Format.Extensions[0])
	}
	a.noteOmissions(a.omissions(module))
	o, err := a.eachIn(module, a.Err, task{do: t.do})
	if err := errors.Join(append(o.errs, err)...); err != nil {
		return err
	}
	a.noteNoMatch(o)
	return output.Write(path, a.Out, module.Write)
}

func (a *app) onlyInput(args []string, t task) (in input.Input, err error) {
	if len(args) > 1 {
		return in, fmt.Errorf("%s rewrites one file, but %d are named; name the output with -o", t.what, len(args))
	}
	inputs, err := a.inputs(args)
	switch {
	case err != nil:
		return in, err
	case len(inputs) != 1:
		return in, fmt.Errorf("%s rewrites one file, but %s holds %d inputs", t.what, args[0], len(inputs))
	case !inputs[0].IsFile(): // refused before the slow work of a Loader
		return in, source.In(args[0], a.onlyFor(t.what, t.needs))
	}
	return inputs[0], nil
}
