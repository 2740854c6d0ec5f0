package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// softLimit is where garbage stops being cheap.
const softLimit = 864 << 20

// tuneCollector suits the collector to heaps of flat arrays, which are quick to
// mark; that of Go packages is not one. Small runs are collected seldom. Near
// softLimit they are collected often, and once the live heap itself nears it
// the limit moves ahead, or the collector would thrash.
func tuneCollector(keepsText bool) {
	if os.Getenv("GOMEMLIMIT") != "" || os.Getenv("GOGC") != "" {
		return
	}
	most := int64(50) // percent of garbage
	if keepsText {    // then little is garbage, and looking for it is wasted
		most = 300
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var afterCollection func(struct{})
	watch := func() { runtime.AddCleanup(new(*int), afterCollection, struct{}{}) }
	afterCollection = func(struct{}) {
		metrics.Read(live)
		size := int64(live[0].Value.Uint64())
		debug.SetGCPercent(int(min(max(100*(160<<20)/(size+1), 30), most))) // at most about 160 MB
		debug.SetMemoryLimit(softLimit + 2*max(0, size-softLimit/16*15))
		watch()
	}
	debug.SetGCPercent(1000) // until the first collection, at 40 MB
	debug.SetMemoryLimit(softLimit)
	watch()
}
