package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// softLimit is where garbage stops being cheap.
const softLimit = 880 << 20

// tuneCollector suits the collector to heaps of flat arrays, which are quick to
// mark; that of Go packages is not one. Small runs are collected seldom. Near
// softLimit they are collected often, and once the live heap itself nears it
// the limit moves ahead, or the collector would thrash.
var tuneCollector = sync.OnceFunc(func() {
	if os.Getenv("GOMEMLIMIT") != "" || os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var afterCollection func(struct{})
	watch := func() { runtime.AddCleanup(new(*int), afterCollection, struct{}{}) }
	afterCollection = func(struct{}) {
		debug.SetGCPercent(300)
		metrics.Read(live)
		debug.SetMemoryLimit(softLimit + 2*max(0, int64(live[0].Value.Uint64())-softLimit/8*7))
		watch()
	}
	debug.SetGCPercent(1000) // until the first collection, at 40 MB
	debug.SetMemoryLimit(softLimit)
	watch()
})
