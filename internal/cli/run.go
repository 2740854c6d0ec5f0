package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/input"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/ordered"
	"github.com/gyre/gyre/internal/render/words"
	"github.com/gyre/gyre/internal/source"
)

// A task is what a command does with each function.
type task struct {
	needs ir.Ability // of the format
	what  string     // the command or flag that needs it

	// do writes what there is to say about k.facts. Several run at once.
	do func(k *worker) error
	// openSea makes k.facts those of a sea of nodes. It is nil if the task needs blocks.
	openSea func(k *worker, sea ir.Sea) error
}

// A renderer writes a report on one function.
type renderer func(*words.Writer, *facts.Function) error

func (render renderer) task() task {
	return task{do: func(k *worker) error { return render(k.out, k.facts) }}
}

// A worker holds the memory that one goroutine reuses from function to function.
type worker struct {
	out   *words.Writer
	facts *facts.Function
	outcome
}

var workers = sync.Pool{New: func() any {
	return &worker{out: words.NewWriter(nil, words.Options{}), facts: facts.New()}
}}

// An outcome is what came of some functions, apart from their output.
type outcome struct {
	facts.Tally
	drawn int // functions that have a picture
	errs  []error
}

func (o *outcome) add(more outcome) {
	o.Add(more.Tally)
	o.drawn += more.drawn
	for _, err := range more.errs {
		// A fault of the whole file comes up once for each function.
		if n := len(o.errs); n == 0 || o.errs[n-1].Error() != err.Error() {
			o.errs = append(o.errs, err)
		}
	}
}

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
		a.tuned.Do(func() { tuneCollector(a.read.Instructions) })
	}
	return in.Load(a.read)
}

// noteOmissions says what a reader has left out.
func (a *app) noteOmissions(notes []*source.Error) {
	for _, note := range notes {
		a.note(note)
	}
}

// each runs t on the selected functions of all inputs, with the output in input
// order. It reports faults of inputs and goes on; its own error means that the run
// could not.
func (a *app) each(args []string, t task) (total facts.Tally, err error) {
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
			notes = module.Notes
			o, _ = a.eachIn(module, out, t) // an error of out ends the outer run too
		}
		if err != nil {
			o.errs = append(o.errs, err)
		}
		return func() {
			total.Add(o.Tally)
			a.noteOmissions(notes)
			for _, err := range o.errs {
				a.fail(err)
			}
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

func (a *app) noteNoMatch(total facts.Tally) {
	if a.selected != nil && total.Functions == 0 && a.status == 0 {
		a.note(a.noMatch())
	}
}

// unsupported returns the error for a format that lacks what t needs, or nil.
func (a *app) unsupported(t task, format *ir.Format) error {
	if format.Offers&t.needs == t.needs {
		return nil
	}
	return a.onlyFor(t.what, t.needs)
}

func (a *app) onlyFor(what string, needs ir.Ability) error {
	return fmt.Errorf("%s works on %s only", what, a.chooser.Offering(needs))
}

// eachIn runs t on the selected functions of one module. Its error is that of out.
func (a *app) eachIn(module *input.Module, out io.Writer, t task) (total outcome, err error) {
	changed := module.Guard(func() error {
		total, err = a.eachUnguarded(module, out, t)
		return nil
	})
	if changed != nil {
		total.errs = []error{changed} // which explains any other
	}
	return total, err
}

func (a *app) eachUnguarded(module *input.Module, out io.Writer, t task) (outcome, error) {
	unsupported := a.unsupported(t, module.Format)
	total, err := inBatches(a, module.Functions, out, func(k *worker, code ir.Function) error {
		if unsupported != nil {
			return unsupported
		}
		if err := k.facts.Open(code); err != nil {
			return err
		}
		return t.do(k)
	})
	if err != nil || len(module.Seas) == 0 {
		return total, err
	}
	more, err := inBatches(a, module.Seas, out, func(k *worker, sea ir.Sea) error {
		if t.openSea == nil {
			return cmp.Or(unsupported, sea.Refusal())
		}
		if err := t.openSea(k, sea); err != nil {
			return err
		}
		return t.do(k)
	})
	total.add(more)
	return total, err
}

// inBatches calls do for the selected units, in parallel.
func inBatches[U ir.Unit](a *app, units []U, out io.Writer, do func(*worker, U) error) (total outcome, err error) {
	size := min(max(len(units)/(8*a.read.Workers), 1), 128)
	batches := slices.Collect(slices.Chunk(units, size))
	job := func(i int, out io.Writer) (after func()) {
		k := workers.Get().(*worker)
		k.out.Reset(out)
		k.out.Options, k.outcome = a.report, outcome{}
		for _, u := range batches[i] {
			if !a.selects(u) {
				continue
			}
			k.Functions++
			if err := do(k, u); err != nil {
				k.errs = append(k.errs, source.In(u.File(), err))
			}
		}
		_ = k.out.Flush() // Run returns the error of out
		k.facts.Close()
		o := k.outcome
		workers.Put(k) // but not after a panic
		return func() { total.add(o) }
	}
	err = ordered.Run(len(batches), a.read.Workers, out, func() ordered.Job { return job })
	return total, err
}

// summarise ends a text report, unless no input could be read at all.
func (a *app) summarise(total facts.Tally, summary string) error {
	if total.Functions == 0 && (a.status != 0 || a.selected != nil) || total.Loops == 0 && a.status != 0 {
		return nil
	}
	_, err := fmt.Fprintln(a.Out, summary)
	return err
}
