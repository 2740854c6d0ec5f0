package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gyre/gyre/internal/input"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/render/view"
	"github.com/gyre/gyre/internal/report"
	"github.com/gyre/gyre/internal/source"
)

// A viewer is one run of the view command.
type viewer struct {
	*app
	output                   string
	simplified, instructions bool
	only                     ir.Function // the function of a picture
}

// errReported ends the writing of an output when the reason has been given.
var errReported = errors.New("reported")

func (a *app) viewCommand() *cobra.Command {
	v := &viewer{app: a}
	cmd := &cobra.Command{
		Use:   "view INPUT... -o OUT.html",
		Short: "Draw the loops, as a page to explore or as one picture",
		Long: `Draw each function with its loops as nested boxes.

-o OUT.html writes one page that holds all functions and works offline.
-o OUT.svg draws one function, which --function picks if there are several.`,
		Example: `  gyre view x.ll -o loops.html
  gyre view x.ll --function matmul --simplified -o matmul.svg`,
	}
	cmd.Flags().StringVarP(&v.output, "output", "o", "", "write to `file`, which ends in .html or .svg")
	cmd.Flags().BoolVar(&v.simplified, "simplified", false, "show each function before and after simplifying its loops")
	cmd.Flags().BoolVar(&v.instructions, "instructions", false, "draw the instructions inside the blocks")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		draw := v.page
		switch ext := input.Extension(v.output); {
		case v.output == "" && isTerminal(os.Stdout):
			return errors.New("say where to write: -o loops.html for a page, or -o NAME.svg for one function")
		case ext == ".svg":
			draw = v.picture
		case ext != "" && ext != ".html" && ext != ".htm":
			return fmt.Errorf("-o %s: view writes .html or .svg", v.output)
		}
		inputs, err := a.inputs(args)
		if err != nil {
			return err
		}
		a.read.Instructions = true
		if err := draw(inputs, strings.Join(args, " ")); !errors.Is(err, errReported) {
			return err
		}
		return nil
	}
	return cmd
}

// page writes the explorer. An input with a fault is named in it and left out.
func (v *viewer) page(inputs []input.Input, title string) error {
	return writeOutput(v.output, func(w io.Writer) error {
		return view.WritePage(w, title, func() error {
			drawn := 0
			for _, in := range inputs {
				module, err := v.load(in)
				faults := []error{err}
				if module != nil {
					o, err := v.draw(module, in, w, (*view.Picture).Embed)
					if err != nil {
						return err
					}
					drawn, faults = drawn+o.Functions, append(faults, o.errs...)
				}
				for _, fault := range slices.DeleteFunc(faults, func(err error) bool { return err == nil }) {
					v.fail(fault)
					if err := view.Notice(w, fault); err != nil {
						return err
					}
				}
			}
			if drawn == 0 && (v.status != 0 || v.selected != nil) {
				return v.nothingToDraw()
			}
			return nil
		})
	})
}

func (v *viewer) nothingToDraw() error {
	switch {
	case v.status != 0:
	case v.selected != nil:
		v.fail(fmt.Errorf("no function matches --function %q", v.function))
	default:
		v.fail(errors.New("the input holds no function with a body"))
	}
	return errReported
}

// picture writes the one function that is selected. Of several, that is the
// one whose whole name --function gives.
func (v *viewer) picture(inputs []input.Input, _ string) error {
	type match struct {
		ir.Function
		module *input.Module
		in     input.Input
	}
	var matches, exact []match
	for _, in := range inputs {
		module, err := v.load(in)
		if err != nil {
			v.fail(err)
			continue
		}
		for _, f := range module.Functions {
			if !v.selects(f) {
				continue
			}
			if matches = append(matches, match{f, module, in}); f.Name() == v.function || f.Title() == v.function {
				exact = append(exact, match{f, module, in})
			}
		}
	}
	if len(exact) > 0 {
		matches = exact
	}
	if len(matches) == 0 || v.status != 0 {
		return v.nothingToDraw()
	}
	if len(matches) > 1 {
		var names []string
		for _, m := range matches[:min(len(matches), 5)] {
			names = append(names, fmt.Sprintf("\n  %s (%s)", m.Name(), m.File()))
		}
		return fmt.Errorf("a picture shows one function, but there are %s; pick one with --function, such as:%s",
			report.Count(len(matches), "function"), strings.Join(names, ""))
	}
	m := matches[0]
	v.only = m.Function
	return writeOutput(v.output, func(w io.Writer) error {
		o, err := v.draw(m.module, m.in, w, (*view.Picture).WriteSVG)
		for _, fault := range o.errs {
			v.fail(fault)
			err = errReported
		}
		return err
	})
}

// draw writes the selected functions of a module. Its outcome counts only
// those that it could draw.
func (v *viewer) draw(module *input.Module, in input.Input, out io.Writer, write func(*view.Picture, io.Writer) error) (outcome, error) {
	chosen := module.Module
	if v.only != nil {
		chosen = &ir.Module{Functions: []ir.Function{v.only}}
	}
	add := func(p *view.Picture, s report.Subject) error { return p.Add(s, "", nil) }
	if v.simplified {
		var c view.Comparison
		_, _ = v.eachIn(chosen, io.Discard, func(_ *report.Writer, s report.Subject) error {
			c.Rewrite(s)
			return nil
		})
		err := c.Reread(module.Module, func(text *bytes.Buffer) (*ir.Module, error) {
			return module.Format.Read(source.New(module.Functions[0].File()+" (simplified)", text), v.read)
		})
		if err != nil {
			return outcome{errs: []error{err}}, nil
		}
		add = c.Add
	}
	return v.eachIn(chosen, out, func(w *report.Writer, s report.Subject) error {
		p := &view.Picture{Instructions: v.instructions}
		err := add(p, s)
		if err == nil {
			err = write(p, w)
		}
		if err != nil {
			w.Functions--
		}
		return err
	})
}
