package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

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
	explainer                          *explainer
	profiler                           *profiler
	output                             string
	simplified, instructions, noSource bool
	ownerMu                            sync.Mutex
}

// errReported ends the writing of an output when the reason has been given.
var errReported = errors.New("reported")

func (a *app) viewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "view INPUT... -o OUT.html",
		Short: "Draw the loops, as a page to explore or as one picture",
		Long: `Draw each function with its loops as nested boxes.

-o OUT.html writes one page that holds all functions and works offline. Beside
each loop it shows what explain says, and its source lines unless --no-source.
-o OUT.svg draws one function, which --function picks if there are several.`,
		Example: `  gyre view x.ll -o loops.html
  gyre view app --profile perf.data -o hot.html
  gyre view x.ll --function matmul --simplified -o matmul.svg`,
	}
	v := &viewer{app: a, explainer: a.newExplainer(cmd), profiler: a.profileFlag(cmd)}
	v.explainer.remarksFlag(cmd)
	cmd.Flags().StringVarP(&v.output, "output", "o", "", "write to `file`, which ends in .html or .svg")
	cmd.Flags().BoolVar(&v.simplified, "simplified", false, "show each function before and after simplifying its loops")
	cmd.Flags().BoolVar(&v.instructions, "instructions", false, "draw the instructions inside the blocks")
	cmd.Flags().BoolVar(&v.noSource, "no-source", false, "leave the lines of source files out of the page")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		draw := v.page
		ext := input.Extension(v.output)
		switch {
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
		err = v.profiler.open()
		if err != nil {
			return err
		}
		a.garbage = pageGarbage
		a.read.Instructions, v.explainer.owner.Folder = true, a.report.Folder
		err = draw(inputs, strings.Join(args, " "))
		if errors.Is(err, errReported) {
			return nil
		}
		return err
	}
	return cmd
}

// page writes the explorer. An input with a fault is named in it and left out.
func (v *viewer) page(inputs []input.Input, title string) error {
	return output.Write(v.output, v.Out, func(w io.Writer) error {
		page, err := view.NewPage(w, title, v.report, v.read.Workers)
		if err != nil {
			return err
		}
		drawn := 0
		for _, in := range inputs {
			count, err := v.embed(page, in)
			if err != nil {
				return err
			}
			drawn += count
		}
		if drawn == 0 && (v.status != 0 || v.selected != nil) {
			return v.nothingToDraw()
		}
		loops, err := v.explainer.group(page.Copies())
		if err != nil {
			return err
		}
		return page.Finish(loops)
	})
}

// embed adds the functions of one input to a page. Its error is that of the output.
func (v *viewer) embed(page *view.Page, in input.Input) (drawn int, err error) {
	var o outcome
	var notices []error
	module, fault := v.load(in)
	if module != nil {
		defer module.Close()
		o, err = v.draw(module, module, page.Records(), (*worker).embed)
		if err != nil {
			return 0, err
		}
		page.Add(o.entries)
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
		err := page.Notice(notice)
		if err != nil {
			return 0, err
		}
	}
	return len(o.entries), nil
}

func (k *worker) embed(p *view.Picture) error {
	entry, err := p.Embed(k.out)
	if err == nil {
		k.entries = append(k.entries, entry)
	}
	return err
}

// owns may be called by several workers at once.
func (v *viewer) owns(at source.Location) bool {
	v.ownerMu.Lock()
	defer v.ownerMu.Unlock()
	return v.explainer.owner.Owns(at)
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
	err := choose()
	if err != nil {
		return err
	}
	return output.Write(v.output, v.Out, func(w io.Writer) error {
		part := *chosen.module
		part.Module = &chosen.alone
		o, err := v.draw(chosen.module, &part, w, func(k *worker, p *view.Picture) error { return p.WriteSVG(k.out) })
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
func (v *viewer) draw(module, part *input.Module, out io.Writer, write func(*worker, *view.Picture) error) (outcome, error) {
	heat, err := v.profiler.heatOf(module)
	if err != nil {
		return outcome{errs: []error{err}}, nil
	}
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
		p := &view.Picture{Settings: view.Settings{
			Options: k.out.Options, Instructions: v.instructions, Source: !v.noSource, Owns: v.owns, Heat: heat.Function(k.facts),
		}}
		if v.simplified {
			p.AddBeforeAndAfter(k.facts, comparison.Advance)
		} else {
			p.Add(k.facts)
		}
		return write(k, p)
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
