package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// softLimit is where the heap stops doubling between collections.
const softLimit = 768 << 20

// limitGarbage trades time for memory only on huge functions. By default Go lets
// garbage grow as large as the live heap; past softLimit it gets an eighth of
// that. A fixed limit would make the collector thrash on larger inputs still.
func limitGarbage() {
	if os.Getenv("GOMEMLIMIT") != "" || os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var afterCollection func(struct{})
	watch := func() { runtime.AddCleanup(new(*int), afterCollection, struct{}{}) }
	afterCollection = func(struct{}) {
		metrics.Read(live)
		debug.SetMemoryLimit(max(softLimit, int64(live[0].Value.Uint64())/8*9))
		watch()
	}
	debug.SetMemoryLimit(softLimit)
	watch()
}
