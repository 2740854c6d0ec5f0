//go:build !linux

package bitcode

// confine does nothing: only Linux can set the limits of another process.
func confine(pid int, memory uint64) {}
