package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/internal/input"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/report"
	"github.com/gyre/gyre/internal/source"
)

// A rewrite is one of the commands that transform their input.
type rewrite struct {
	needsValues bool                      // it has no meaning without SSA values
	applies     func(report.Subject) bool // whether it may change the function
	transform   func(*canon.Transformer) canon.Result
}

func hasLoops(s report.Subject) bool { return s.Loops().Len() > 0 }

func (a *app) rewriteCommands() []*cobra.Command {
	var keepLCSSA bool
	simplify := a.rewriteCommand("simplify", "Rewrite loops into simplified form",
		`Give every loop a preheader, one back edge and dedicated exits, as LLVM's
loop-simplify does. The input is LLVM IR or DOT.`,
		rewrite{applies: hasLoops, transform: func(t *canon.Transformer) canon.Result {
			t.KeepLCSSA = keepLCSSA
			return t.Simplify()
		}})
	simplify.Flags().BoolVar(&keepLCSSA, "keep-lcssa", false, "preserve loop-closed SSA form, if the input has it")
	lcssa := a.rewriteCommand("lcssa", "Rewrite into loop-closed SSA form",
		"Pass every value that leaves a loop through a phi at the loop's exit. The input is\nLLVM IR.",
		rewrite{needsValues: true, applies: hasLoops, transform: (*canon.Transformer).CloseLoops})
	reducible := a.rewriteCommand("reducible", "Turn irreducible cycles into natural loops",
		`Route the entries of each irreducible region through one dispatch block, without
duplicating code. The input is LLVM IR or DOT.`,
		rewrite{
			applies:   func(s report.Subject) bool { return !s.Cycles().IsReducible() },
			transform: (*canon.Transformer).MakeReducible,
		})
	return []*cobra.Command{simplify, lcssa, reducible}
}

func (a *app) rewriteCommand(name, short, long string, r rewrite) *cobra.Command {
	cmd := &cobra.Command{
		Use:   name + " INPUT [-o OUT]",
		Short: short,
		Long:  long + "\n\nUntouched text stays as it is. What cannot be mended is explained on standard\nerror, and does not change the exit status.",
	}
	reads := "LLVM IR and DOT"
	if r.needsValues {
		reads = "LLVM IR"
	}
	wrongKind := name + " works on " + reads + " only"
	output := cmd.Flags().StringP("output", "o", "", "write to `file`, whole or not at all; it may be the input")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) > 1 {
			return fmt.Errorf("%s rewrites one file, but %d are named; name the output with -o", name, len(args))
		}
		inputs, err := a.inputs(args)
		switch {
		case err != nil:
			return err
		case len(inputs) != 1:
			return fmt.Errorf("%s rewrites one file, but %s holds %d inputs", name, args[0], len(inputs))
		case !inputs[0].IsFile():
			return &source.Error{File: args[0], Message: wrongKind}
		case input.Extension(*output) == ".bc":
			return errors.New("the output is text, not bitcode: name it .ll, or pipe it through llvm-as")
		}
		a.read.Instructions, a.read.Rewrite = true, true
		module, err := a.load(inputs[0])
		if err != nil {
			return err
		}
		if module.Write == nil {
			return &source.Error{File: inputs[0].Path, Message: wrongKind}
		}
		if in, out := inputs[0], a.OfPath(*output); out != nil && out != module.Format && out != a.OfPath(in.Path) {
			return fmt.Errorf("-o %s: the output has the format of the input, so name it %s", *output, module.Format.Extensions[0])
		}
		return a.rewrite(module.Module, r, *output)
	}
	return cmd
}

func (a *app) rewrite(module *ir.Module, r rewrite, output string) error {
	o, err := a.eachIn(module, os.Stderr, loaded(func(w *report.Writer, s report.Subject) error {
		if _, ok := s.Function.(ir.ValueTracker); r.needsValues && !ok {
			return errors.New("a bare graph has no values, so loop-closed form has no meaning for it")
		}
		if !r.applies(s) {
			return nil
		}
		err := s.Function.(ir.Rewriter).Rewrite(s.Analysis, func(t *canon.Transformer) {
			for _, p := range r.transform(t).Left {
				fmt.Fprintln(w, s.Violation(p))
			}
		})
		if err != nil {
			fmt.Fprintf(w, "%s; %s is left as it was\n", report.Printable(err.Error()), report.Printable(s.Title()))
		}
		return nil
	}))
	if err := errors.Join(append(o.errs, err)...); err != nil {
		return err
	}
	a.noteNoMatch(o.Tally)
	return writeOutput(output, module.Write)
}
