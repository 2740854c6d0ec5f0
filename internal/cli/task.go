package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/input"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/ordered"
	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/render/view"
	"github.com/gyre/gyre/internal/render/words"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/internal/symbol"
)

// A task is what a command does with each function.
type task struct {
	needs        ir.Ability // of the format
	what         string     // the command or flag that needs it
	forPeople    bool       // so functions get short names
	wantsSources bool       // in the outcome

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
	entries  []*view.Entry // of the functions that have been put into a page
	copies   []*origin.Copy
	unlisted []origin.Unlisted
	dumps    []origin.Dump
	sources  []source.Location
	formats  input.Formats // of the inputs that were read
	errs     []error
}

func (o *outcome) add(more outcome) {
	o.Add(more.Tally)
	o.entries = append(o.entries, more.entries...)
	o.copies = append(o.copies, more.copies...)
	o.unlisted = append(o.unlisted, more.unlisted...)
	o.dumps = append(o.dumps, more.dumps...)
	o.sources = append(o.sources, more.sources...)
	for _, f := range more.formats {
		if !slices.Contains(o.formats, f) {
			o.formats = append(o.formats, f)
		}
	}
	for _, err := range more.errs {
		// A fault of the whole file comes up once for each function.
		if n := len(o.errs); n == 0 || o.errs[n-1].Error() != err.Error() {
			o.errs = append(o.errs, err)
		}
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
		total.formats = input.Formats{module.Format}
		if t.wantsSources && module.Sources != nil {
			for _, file := range module.Sources() {
				total.sources = append(total.sources, *file.Clone())
			}
		}
		return nil
	})
	if changed != nil {
		total.errs = []error{changed} // which explains any other
	}
	return total, err
}

func (a *app) eachUnguarded(module *input.Module, out io.Writer, t task) (outcome, error) {
	unsupported := a.unsupported(t, module.Format)
	options := a.report
	if t.forPeople {
		options.ShortNames = a.shortNames(module.Functions)
	}
	total, err := inBatches(a, module.Functions, options, out, func(k *worker, code ir.Function) error {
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
	more, err := inBatches(a, module.Seas, options, out, func(k *worker, sea ir.Sea) error {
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

// shortNames shortens the titles of the selected functions as far as they stay apart.
func (a *app) shortNames(functions []ir.Function) map[string]string {
	var titles []string
	for _, f := range functions {
		if title := f.Title(); title != f.Name() && a.selects(f) {
			titles = append(titles, title)
		}
	}
	return symbol.Distinct(titles)
}

// inBatches calls do for the selected units, in parallel.
func inBatches[U ir.Unit](a *app, units []U, options words.Options, out io.Writer, do func(*worker, U) error) (total outcome, err error) {
	size := min(max(len(units)/(8*a.read.Workers), 1), 128)
	batches := slices.Collect(slices.Chunk(units, size))
	job := func(i int, out io.Writer) (after func()) {
		k := workers.Get().(*worker)
		k.out.Reset(out)
		k.out.Options, k.outcome = options, outcome{}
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
		k.out.Options, k.outcome = words.Options{}, outcome{}
		workers.Put(k) // but not after a panic
		return func() { total.add(o) }
	}
	err = ordered.Run(len(batches), a.read.Workers, out, func() ordered.Job { return job })
	return total, err
}
