package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// softLimit is where garbage stops being cheap.
	softLimit = 864 << 20
	// leastGarbage is what any heap may gather between two collections, and
	// pageGarbage what that of view may, which makes many times more.
	leastGarbage, pageGarbage = 16 << 20, 64 << 20
)

// tuneCollector suits the collector to heaps of flat arrays; that of Go packages
// is not one. A collection costs only what holds pointers, so that, and not the
// size of the heap, sets how much garbage may gather. Reusing memory soon is also
// faster than faulting in new pages. Small runs are never collected. Near softLimit
// collections are frequent, and once the live heap itself nears it the limit moves
// ahead, or the collector would thrash.
func (a *app) tuneCollector() {
	if os.Getenv("GOMEMLIMIT") != "" || os.Getenv("GOGC") != "" {
		return
	}
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	maxPercent := 300 * max(a.garbage/leastGarbage, 1)
	var afterCollection func(struct{})
	watch := func() { runtime.AddCleanup(new(*int), afterCollection, struct{}{}) }
	afterCollection = func(struct{}) {
		metrics.Read(heap)
		live, scanned := int64(heap[0].Value.Uint64()), int64(heap[1].Value.Uint64())
		garbage := max(a.garbage, leastGarbage) + scanned/2
		debug.SetGCPercent(int(min(1+100*garbage/(live+1), maxPercent)))
		debug.SetMemoryLimit(softLimit + 2*max(0, live-softLimit/16*15))
		watch()
	}
	debug.SetGCPercent(1000) // until the first collection, at 40 MB
	debug.SetMemoryLimit(softLimit)
	watch()
}
