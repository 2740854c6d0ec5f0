//go:build unix

package source

import (
	"os"

	"golang.org/x/sys/unix"
)

// mapFile returns nil if the file system or a limit on memory does not allow it.
func mapFile(file *os.File, size int) []byte {
	data, err := unix.Mmap(int(file.Fd()), 0, size, unix.PROT_READ, unix.MAP_PRIVATE)
	if err != nil {
		return nil
	}
	return data
}

// unmapFile cannot fail on pages that mapFile gave.
func unmapFile(data []byte) { _ = unix.Munmap(data) }
