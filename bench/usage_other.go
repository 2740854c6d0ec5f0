//go:build !unix

package main

import (
	"os"
	"time"
)

// busy returns wall time here, for want of a fine processor clock.
func busy(f func()) time.Duration { return timed(f) }

// peakMemory returns 0, for not measured.
func peakMemory(*os.ProcessState) (bytes int64) { return 0 }
