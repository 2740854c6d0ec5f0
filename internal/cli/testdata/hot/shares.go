// Every marked loop does the same work in an iteration, so its share is known.
// With two arguments, the program writes its CPU and heap profiles to them.
package main

import (
	"os"
	"runtime"
	"runtime/pprof"
)

var unit, sink, kept = 10000, uint64(1), []byte(nil)

func mix(x uint64) uint64 { return (x ^ x>>29) * 0x9e3779b97f4a7c15 }

func inlined(x uint64, n int) uint64 {
	for range n { // self 30, total 30
		x = mix(x)
	}
	return x
}

//go:noinline
func callee(x uint64, n int) uint64 {
	for range n { // self 50, total 50
		x = mix(x)
	}
	return x
}

//go:noinline
func work(rounds int) {
	for range rounds { // self 0, total 100
		x := callee(inlined(sink, unit), 5*unit)
		for range 2 * unit { // self 20, total 20
			x = mix(x)
		}
		sink = inlined(x, 2*unit)
	}
}

//go:noinline
func allocate() {
	for range unit / 100 { // allocates 75
		kept = make([]byte, 3<<20)
	}
	for range unit / 100 { // allocates 25
		kept = make([]byte, 1<<20)
	}
}

func main() {
	if len(os.Args) < 3 {
		work(unit / 5)
		return
	}
	pprof.StartCPUProfile(create(os.Args[1]))
	work(2 * unit)
	pprof.StopCPUProfile()
	allocate()
	runtime.GC()
	pprof.Lookup("allocs").WriteTo(create(os.Args[2]), 0)
}

func create(path string) *os.File {
	file, err := os.Create(path)
	if err != nil {
		panic(err)
	}
	return file
}
