//go:build unix && !linux

package source

import "golang.org/x/sys/unix"

// releasePages cannot fail on pages that mapFile gave.
func releasePages(pages []byte) { _ = unix.Madvise(pages, unix.MADV_DONTNEED) }
