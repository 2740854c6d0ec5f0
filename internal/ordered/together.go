package ordered

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Together calls each of work on a goroutine of its own, the first on the
// caller's, and waits for all. If one panics, so does Together, afterwards.
//
// Use it in place of a go statement wherever an input is touched: a fault in a
// mapped file then reaches source.File.Guard, where it would else end the process.
func Together(work ...func()) {
	var first atomic.Pointer[relayed]
	call := func(do func()) {
		defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
		defer func() {
			if value := recover(); value != nil {
				first.CompareAndSwap(nil, &relayed{value, debug.Stack()})
			}
		}()
		do()
	}
	var others sync.WaitGroup
	for _, do := range work[1:] {
		others.Go(func() { call(do) })
	}
	call(work[0])
	others.Wait()
	if p := first.Load(); p != nil {
		panic(p)
	}
}

// Each does tasks 0 to n-1, in any order, on at most the given number of
// goroutines. It passes on a panic as Together does.
func Each(n, workers int, task func(i int)) {
	var next atomic.Int64
	Repeat(min(n, workers), func() {
		for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
			task(int(i))
		}
	})
}

// Repeat is Together for several calls of one function, and at least one.
func Repeat(workers int, work func()) {
	all := []func(){work}
	for len(all) < workers {
		all = append(all, work)
	}
	Together(all...)
}

// A relayed panic has the stack of the goroutine where it began.
type relayed struct {
	value any
	stack []byte
}

func (p *relayed) Error() string { return fmt.Sprintf("%v\n\n%s", p.value, p.stack) }

func (p *relayed) Unwrap() error {
	err, _ := p.value.(error)
	return err
}
