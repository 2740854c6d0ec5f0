// Spin writes a profile of itself to its standard output.
package main

import (
	"os"
	"runtime/pprof"
	"slices"
)

type aTypeWhoseNameIsFarTooLongForTheList struct{ x uint64 }

//go:noinline
func (t *aTypeWhoseNameIsFarTooLongForTheList) warm(n int) {
	for range n {
		t.x = t.x*t.x + 3
	}
}

//go:noinline
func hot(x uint64, n int) uint64 {
	for range 4 {
		for range n {
			x = x*x + 3
		}
	}
	return x
}

func Shared() {}

func main() {
	pprof.StartCPUProfile(os.Stdout)
	defer pprof.StopCPUProfile()
	var t aTypeWhoseNameIsFarTooLongForTheList
	for n := range slices.Values([]int{1 << 25}) {
		for range 4 {
			t.warm(n / 2)
			t.x = hot(t.x, n)
		}
	}
}
