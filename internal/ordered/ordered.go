// Package ordered runs jobs in parallel and writes their output in order, in
// bounded memory.
package ordered

import (
	"errors"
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
// It also stops at a panic, which it passes on as Together does.
func Run(n, workers int, w io.Writer, newWorker func() Job) error {
	workers = max(workers, 1)
	r := &run{out: w, tasks: n, window: 8 * workers, done: make(map[int]*output)}
	r.changed.L = &r.mu
	Repeat(min(workers, n), func() { r.work(newWorker()) })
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
	panicking := true
	defer func() {
		if panicking {
			r.abandon()
		}
	}()
	for o := r.start(); o != nil; o = r.start() {
		o.after = job(o.task, o)
		r.finish(o)
	}
	panicking = false
}

// abandon wakes the tasks that wait for the turn of one that will never finish.
func (r *run) abandon() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.err = errors.New("an earlier task has panicked")
	r.changed.Broadcast()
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
		r.write(o.held)
		if o.after != nil && r.err == nil {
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
	if err := r.writeUnlocked(p); err != nil {
		r.err = err
		r.changed.Broadcast()
	}
}

func (r *run) writeUnlocked(p []byte) error {
	r.mu.Unlock()
	defer r.mu.Lock() // after a panic too, since the caller will unlock
	_, err := r.out.Write(p)
	return err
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
	r.write(p)
	if r.err != nil {
		return 0, r.err
	}
	return len(p), nil
}
