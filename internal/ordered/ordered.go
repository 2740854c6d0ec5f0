// Package ordered runs jobs in parallel and writes their output in order, in
// bounded memory.
package ordered

import (
	"io"
	"sync"
)

// holdLimit is how much a job may write ahead of its turn before it waits.
const holdLimit = 1 << 20

// A Job does task i, writing to w. It may return a function to be called in
// order too, after its output.
type Job func(i int, w io.Writer) (after func())

// Run does tasks 0 to n-1 on at most the given number of goroutines, each of
// which calls newWorker once. It stops at the first error of w, and returns it.
func Run(n, workers int, w io.Writer, newWorker func() Job) error {
	workers = max(workers, 1)
	r := &run{out: w, tasks: n, window: 8 * workers, done: make(map[int]*output)}
	r.changed.L = &r.mu
	var others sync.WaitGroup
	for range min(workers, n) - 1 {
		others.Go(func() { r.work(newWorker()) })
	}
	r.work(newWorker())
	others.Wait()
	return r.err
}

type run struct {
	out           io.Writer
	tasks, window int

	mu         sync.Mutex
	changed    sync.Cond
	next, turn int             // the next task to start, and the one that may write
	done       map[int]*output // finished ahead of their turn
	spare      [][]byte
	err        error
}

// An output holds what a task writes before its turn.
type output struct {
	r     *run
	task  int
	held  []byte
	after func()
}

func (r *run) work(job Job) {
	for o := r.start(); o != nil; o = r.start() {
		o.after = job(o.task, o)
		r.finish(o)
	}
}

func (r *run) start() *output {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.next >= r.turn+r.window && r.err == nil {
		r.changed.Wait()
	}
	if r.next >= r.tasks || r.err != nil {
		return nil
	}
	o := &output{r: r, task: r.next}
	if last := len(r.spare) - 1; last >= 0 {
		o.held, r.spare = r.spare[last], r.spare[:last]
	}
	r.next++
	return o
}

func (r *run) finish(o *output) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.done[o.task] = o
	for o = r.done[r.turn]; o != nil; o = r.done[r.turn] {
		delete(r.done, r.turn)
		if r.write(o.held); o.after != nil && r.err == nil {
			o.after()
		}
		r.spare = append(r.spare, o.held[:0])
		r.turn++
	}
	r.changed.Broadcast()
}

// write is called with the lock held, by the task whose turn it is. It lets
// the others go on meanwhile.
func (r *run) write(p []byte) {
	if len(p) == 0 || r.err != nil {
		return
	}
	r.mu.Unlock()
	_, err := r.out.Write(p)
	r.mu.Lock()
	if r.err = err; err != nil {
		r.changed.Broadcast()
	}
}

func (o *output) Write(p []byte) (int, error) {
	r := o.r
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.turn != o.task && r.err == nil {
		if len(o.held)+len(p) <= holdLimit {
			o.held = append(o.held, p...)
			return len(p), nil
		}
		r.changed.Wait()
	}
	r.write(o.held)
	o.held = o.held[:0]
	if r.write(p); r.err != nil {
		return 0, r.err
	}
	return len(p), nil
}
