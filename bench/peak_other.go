//go:build !unix

package main

import "os"

// peakMemory returns 0, for not measured.
func peakMemory(*os.ProcessState) (bytes int64) { return 0 }
