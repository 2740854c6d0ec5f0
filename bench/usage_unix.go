//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
	"time"
)

// busy returns the processor time that f takes. On a loaded machine, wall time
// would favour the shorter of two passes, which is less often interrupted.
func busy(f func()) time.Duration {
	used := func() time.Duration {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for bad arguments
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	start := used()
	f()
	return used() - start
}

func peakMemory(state *os.ProcessState) (bytes int64) {
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak * 1024
}
