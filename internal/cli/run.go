package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/input"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/mangled"
	"github.com/gyre/gyre/internal/ordered"
	"github.com/gyre/gyre/internal/source"
)

func (a *app) inputs(args []string) ([]input.Input, error) {
	if len(args) == 0 {
		if isTerminal(a.In) {
			return nil, errors.New("name a file, a folder or a Go package, or pipe in LLVM IR; see 'gyre --help'")
		}
		args = []string{"-"}
	}
	return a.chooser.Expand(args), nil
}

// load reads an input. It may return the part that could be read beside an error.
func (a *app) load(in input.Input) (*input.Module, error) {
	if a.ownsProcess && in.IsFile() {
		a.tuned.Do(a.tuneCollector)
	}
	return in.Load(a.read)
}

// each runs t on the selected functions of all inputs, with the output in input
// order. It reports faults of inputs and goes on; its own error means that the run
// could not.
func (a *app) each(args []string, t task) (total outcome, err error) {
	inputs, err := a.inputs(args)
	if err != nil {
		return total, err
	}
	job := func(i int, out io.Writer) (after func()) {
		var o outcome
		var notes []*source.Error
		module, err := a.load(inputs[i])
		if module != nil {
			defer module.Close()
			notes = a.omissions(module)
			o, _ = a.eachIn(module, out, t) // an error of out ends the outer run too
			if a.strict && module.IsBlank() {
				o.errs = append(o.errs, blank(module))
			}
		}
		if err != nil {
			o.errs = append(o.errs, err)
		}
		return func() {
			a.noteOmissions(notes)
			for _, err := range o.errs {
				a.fail(err)
			}
			o.errs = nil
			total.add(o)
		}
	}
	err = ordered.Run(len(inputs), a.read.Workers, a.Out, func() ordered.Job { return job })
	if err == nil {
		a.noteNoMatch(total)
	}
	return total, err
}

// selects reports whether --function takes in a function.
func (a *app) selects(u ir.Unit) bool {
	return a.selected == nil || a.selected.MatchString(u.Name()) || a.selected.MatchString(u.Title())
}

func (a *app) noMatch() error { return fmt.Errorf("no function matches --function %q", a.function) }

// selectsSymbol is selects for a function that is known only by its name.
func (a *app) selectsSymbol(name string) bool {
	return a.selected.MatchString(name) || a.selected.MatchString(mangled.Readable(name))
}

// noteNoMatch says so if a run has had no function to look at.
func (a *app) noteNoMatch(total outcome) {
	switch {
	case total.Functions > 0 || a.status != 0:
	case a.selected != nil && a.strict:
		a.fail(a.noMatch())
	case a.selected != nil:
		a.note(a.noMatch())
	case a.strict:
		a.note(errors.New("the input holds no function with a body"))
	}
}

// summarise ends a text report, unless no input could be read at all.
func (a *app) summarise(total facts.Tally, summary string) error {
	if total.Functions == 0 && (a.status != 0 || a.selected != nil) || total.Loops == 0 && a.status != 0 {
		return nil
	}
	_, err := fmt.Fprintln(a.Out, summary)
	return err
}
