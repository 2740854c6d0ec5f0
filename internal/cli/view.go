package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gyre/gyre/internal/input"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/output"
	"github.com/gyre/gyre/internal/render/view"
	"github.com/gyre/gyre/internal/render/words"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/internal/transform"
)

// A viewer is one run of the view command.
type viewer struct {
	*app
	output                   string
	simplified, instructions bool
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
		case v.output == "" && isTerminal(a.Out):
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
	return output.Write(v.output, v.Out, func(w io.Writer) error {
		return view.WritePage(w, title, func() error {
			drawn := 0
			for _, in := range inputs {
				count, err := v.embed(w, in)
				if err != nil {
					return err
				}
				drawn += count
			}
			if drawn == 0 && (v.status != 0 || v.selected != nil) {
				return v.nothingToDraw()
			}
			return nil
		})
	})
}

// embed adds the functions of one input to a page. Its error is that of w.
func (v *viewer) embed(w io.Writer, in input.Input) (drawn int, err error) {
	var o outcome
	var notices []error
	module, fault := v.load(in)
	if module != nil {
		defer module.Close()
		o, err = v.draw(module, module, w, (*view.Picture).Embed)
		if err != nil {
			return 0, err
		}
		v.noteOmissions(v.omissions(module))
		for _, note := range module.Notes {
			notices = append(notices, note)
		}
	}
	if fault != nil {
		o.errs = slices.Insert(o.errs, 0, fault)
	}
	for _, fault := range o.errs {
		v.fail(fault)
	}
	for _, notice := range append(notices, o.errs...) {
		if err := view.Notice(w, notice); err != nil {
			return 0, err
		}
	}
	return o.drawn, nil
}

func (v *viewer) nothingToDraw() error {
	switch {
	case v.status != 0:
	case v.selected != nil:
		v.fail(v.noMatch())
	default:
		v.fail(errors.New("the input holds no function with a body"))
	}
	return errReported
}

// A candidate is a function that a picture may show.
type candidate struct {
	ir.Unit
	module *input.Module
	alone  ir.Module // holds only this function
}

// picture writes the one function that is selected. Of several, that is the
// one whose whole name --function gives.
func (v *viewer) picture(inputs []input.Input, _ string) error {
	var all []candidate
	var chosen candidate
	choose := func() (err error) {
		chosen, err = v.choose(all)
		return err
	}
	for _, in := range inputs {
		module, err := v.load(in)
		if err != nil {
			v.fail(err)
			continue
		}
		defer module.Close()
		unguarded := choose // it reads names, which may lie in a mapped file
		choose = func() error { return module.Guard(unguarded) }
		v.noteOmissions(v.omissions(module))
		for i, code := range module.Functions {
			all = append(all, candidate{code, module, ir.Module{Functions: module.Functions[i : i+1]}})
		}
		for i, sea := range module.Seas {
			all = append(all, candidate{sea, module, ir.Module{Seas: module.Seas[i : i+1]}})
		}
	}
	if err := choose(); err != nil {
		return err
	}
	return output.Write(v.output, v.Out, func(w io.Writer) error {
		part := *chosen.module
		part.Module = &chosen.alone
		o, err := v.draw(chosen.module, &part, w, (*view.Picture).WriteSVG)
		for _, fault := range o.errs {
			v.fail(fault)
			err = errReported
		}
		return err
	})
}

func (v *viewer) choose(all []candidate) (candidate, error) {
	const shown = 5
	matches := slices.DeleteFunc(all, func(c candidate) bool { return !v.selects(c) })
	isExact := func(c candidate) bool { return c.Name() == v.function || c.Title() == v.function }
	if slices.ContainsFunc(matches, isExact) {
		matches = slices.DeleteFunc(matches, func(c candidate) bool { return !isExact(c) })
	}
	if len(matches) == 0 || v.status != 0 {
		return candidate{}, v.nothingToDraw()
	}
	if len(matches) == 1 {
		return matches[0], nil
	}
	var names strings.Builder
	for _, c := range matches[:min(len(matches), shown)] {
		fmt.Fprintf(&names, "\n  %s (%s)", c.Name(), c.File())
	}
	return candidate{}, fmt.Errorf("a picture shows one function, but there are %s; pick one with --function, such as:%s",
		words.Count(len(matches), "function"), &names)
}

// draw writes the selected functions of part, which is a module or some of it.
func (v *viewer) draw(module, part *input.Module, out io.Writer, write func(*view.Picture, io.Writer) error) (outcome, error) {
	var comparison transform.Comparison
	if v.simplified {
		_, _ = v.eachIn(part, io.Discard, task{do: func(k *worker) error { // a fault comes up again below
			comparison.Rewrite(k.facts)
			return nil
		}})
		err := comparison.Reread(module.Module, func(text io.Reader) (*ir.Module, error) {
			return module.Format.Read(source.New(module.Functions[0].File()+" (simplified)", text), v.read)
		})
		if err != nil {
			return outcome{errs: []error{err}}, nil
		}
	}
	return v.eachIn(part, out, task{openSea: v.openSkeleton, do: func(k *worker) error {
		p := &view.Picture{Instructions: v.instructions, Options: k.out.Options}
		if v.simplified {
			p.AddBeforeAndAfter(k.facts, comparison.Advance)
		} else {
			p.Add(k.facts)
		}
		if err := write(p, k.out); err != nil {
			return err
		}
		k.drawn++
		return nil
	}})
}

func (v *viewer) openSkeleton(k *worker, sea ir.Sea) error {
	if v.simplified {
		return errors.New("--simplified has no meaning for a sea of nodes")
	}
	skeleton, err := sea.Skeleton()
	if err != nil {
		return err
	}
	return k.facts.Open(skeleton)
}
