package source

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// releasePages cannot fail on pages that mapFile gave.
//
// It is work for this core and no wait, so the scheduler is not told of the call.
// If it were, it would pass the core to another thread, and for a while
// afterwards wake every 20 µs to do so again.
func releasePages(pages []byte) {
	_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, uintptr(unsafe.Pointer(&pages[0])), uintptr(len(pages)), unix.MADV_DONTNEED)
}
