package ordered

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

// write gives task i some output of its own, now and then more than may be held.
func write(i int, w io.Writer) {
	r := rand.New(rand.NewPCG(uint64(i), 1))
	for range r.IntN(4) {
		size := r.IntN(10)
		if r.IntN(20) == 0 {
			size = holdLimit / 2
		}
		io.WriteString(w, strings.Repeat(fmt.Sprint(i), size))
		runtime.Gosched()
	}
}

func TestOutputIsThatOfOneWorker(t *testing.T) {
	for _, tasks := range []int{0, 1, 3, 120} {
		var want bytes.Buffer
		for i := range tasks {
			write(i, &want)
			fmt.Fprintln(&want, "after", i)
		}
		for _, workers := range []int{0, 1, 2, 7} {
			var got bytes.Buffer
			err := Run(tasks, workers, &got, func() Job {
				return func(i int, w io.Writer) func() {
					write(i, w)
					return func() { fmt.Fprintln(&got, "after", i) }
				}
			})
			if err != nil || !bytes.Equal(got.Bytes(), want.Bytes()) {
				t.Errorf("%d tasks, %d workers: other output, or error %v", tasks, workers, err)
			}
		}
	}
}

func TestWorkAheadOfASlowTaskIsBounded(t *testing.T) {
	const workers, tasks = 3, 1000
	for _, test := range []struct{ size, mostDone int }{{1, 8 * workers}, {holdLimit + 1, 0}} {
		synctest.Test(t, func(t *testing.T) {
			var done atomic.Int32
			text := make([]byte, test.size)
			err := Run(tasks, workers, io.Discard, func() Job {
				return func(i int, w io.Writer) func() {
					if i == 0 {
						synctest.Wait()
						if int(done.Load()) > test.mostDone {
							t.Errorf("%d tasks wrote %d bytes each before the first ended", done.Load(), test.size)
						}
					}
					w.Write(text)
					done.Add(1)
					return nil
				}
			})
			if err != nil || done.Load() != tasks {
				t.Errorf("%d tasks done, error %v", done.Load(), err)
			}
		})
	}
}

func TestAWriteErrorEndsTheRun(t *testing.T) {
	r, closed := io.Pipe()
	r.Close()
	var started atomic.Int32
	err := Run(10_000, 4, closed, func() Job {
		return func(i int, w io.Writer) func() {
			started.Add(1)
			w.Write(make([]byte, 1+i%2*holdLimit))
			return func() { t.Error("a task was completed after the error") }
		}
	})
	if !errors.Is(err, io.ErrClosedPipe) || started.Load() > 100 {
		t.Errorf("%d tasks started, error %v", started.Load(), err)
	}
}

type panickingWriter struct{}

func (panickingWriter) Write([]byte) (int, error) { panic(io.ErrNoProgress) }

// Tasks that wait for their turn must not wait for ever.
func TestAPanicReachesTheCaller(t *testing.T) {
	for _, out := range []io.Writer{io.Discard, panickingWriter{}} {
		func() {
			defer func() {
				err, _ := recover().(error)
				if !errors.Is(err, io.ErrNoProgress) || !strings.Contains(err.Error(), "ordered_test.go") {
					t.Errorf("got %v, want the panic and its stack", err)
				}
			}()
			Run(1000, 4, out, func() Job {
				return func(i int, w io.Writer) func() {
					if i == 5 {
						panic(io.ErrNoProgress)
					}
					w.Write(make([]byte, holdLimit+1))
					return nil
				}
			})
		}()
	}
}

func TestEachDoesEveryTaskOnce(t *testing.T) {
	for _, tasks := range []int{0, 1, 100} {
		for _, workers := range []int{0, 1, 3} {
			done := make([]atomic.Int32, tasks)
			Each(tasks, workers, func(i int) { done[i].Add(1) })
			for i := range done {
				if n := done[i].Load(); n != 1 {
					t.Errorf("%d tasks, %d workers: task %d was done %d times", tasks, workers, i, n)
				}
			}
		}
	}
}
