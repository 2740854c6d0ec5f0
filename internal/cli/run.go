package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/ordered"
	"github.com/gyre/gyre/internal/report"
	"github.com/gyre/gyre/internal/source"
)

// A task writes what a command has to say about one function, which has not
// been loaded yet. Several run at once, each with its own w and s.Analysis.
type task func(w *report.Writer, s report.Subject) error

// loaded returns a task that loads the function first.
func loaded(do task) task {
	return func(w *report.Writer, s report.Subject) error {
		if err := s.Load(s.Analysis); err != nil {
			return err
		}
		return do(w, s)
	}
}

// An outcome is what came of some functions, apart from their output.
type outcome struct {
	report.Tally
	errs []error
}

func (o *outcome) add(more outcome) {
	o.Add(more.Tally)
	for _, err := range more.errs {
		// A fault of the whole file comes up once for each function.
		if n := len(o.errs); n == 0 || o.errs[n-1].Error() != err.Error() {
			o.errs = append(o.errs, err)
		}
	}
}

// each runs do on the selected functions of all inputs, with the output in
// input order. It reports faults of inputs and goes on; its own error means
// that the run could not.
func (a *app) each(args []string, do task) (total report.Tally, err error) {
	inputs, err := a.inputs(args)
	if err != nil {
		return total, err
	}
	job := func(i int, w io.Writer) (after func()) {
		var o outcome
		module, err := a.load(inputs[i])
		if module != nil { // Go packages may load in part
			o, _ = a.eachIn(module.Module, w, do) // an error of w ends the outer run too
		}
		if err != nil {
			o.errs = append(o.errs, err)
		}
		return func() {
			total.Add(o.Tally)
			for _, err := range o.errs {
				a.fail(err)
			}
		}
	}
	if err := ordered.Run(len(inputs), a.read.Workers, os.Stdout, func() ordered.Job { return job }); err != nil {
		return total, err
	}
	a.noteNoMatch(total)
	return total, nil
}

func (a *app) noteNoMatch(total report.Tally) {
	if a.selected != nil && total.Functions == 0 && a.status == 0 {
		fmt.Fprintf(os.Stderr, "gyre: no function matches --function %q\n", a.function)
	}
}

// A worker holds the memory that one goroutine reuses from function to function.
type worker struct {
	analysis *gyre.Analysis
	writer   *report.Writer
}

var workers = sync.Pool{New: func() any {
	return &worker{gyre.New(new(graph.Graph)), report.NewWriter(nil, report.Options{})}
}}

// eachIn runs do on the selected functions of one module, in batches.
func (a *app) eachIn(module *ir.Module, out io.Writer, do task) (total outcome, err error) {
	size := min(max(len(module.Functions)/(8*a.read.Workers), 1), 128)
	batches := slices.Collect(slices.Chunk(module.Functions, size))
	job := func(i int, out io.Writer) (after func()) {
		wk := workers.Get().(*worker)
		defer workers.Put(wk)
		w := wk.writer
		w.Reset(out)
		w.Options, w.Tally = a.report, report.Tally{}
		var o outcome
		for _, f := range batches[i] {
			if a.selects(f) {
				w.Functions++
				if err := do(w, report.Subject{Function: f, Analysis: wk.analysis}); err != nil {
					o.errs = append(o.errs, source.In(f.File(), err))
				}
			}
		}
		_ = w.Flush() // Run returns the error of out
		o.Tally = w.Tally
		return func() { total.add(o) }
	}
	err = ordered.Run(len(batches), a.read.Workers, out, func() ordered.Job { return job })
	return total, err
}

// summarise ends a text report, unless no input could be read at all.
func (a *app) summarise(total report.Tally, summary string) error {
	if total.Functions == 0 && (a.status != 0 || a.selected != nil) || total.Loops == 0 && a.status != 0 {
		return nil
	}
	_, err := fmt.Println(summary)
	return err
}
