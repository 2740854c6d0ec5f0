//go:build unix

package scan

import (
	"os"
	"strings"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A mapped file may start and end at pages that cannot be read.
func TestFindStaysInsideItsText(t *testing.T) {
	size := os.Getpagesize()
	pages, err := unix.Mmap(-1, 0, 3*size, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		t.Fatal(err)
	}
	defer unix.Munmap(pages)
	page := pages[size : 2*size]
	if err := unix.Mprotect(page, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	copy(page, strings.Repeat("x", size))
	text := unsafe.String(&page[0], size)
	m := New(likeIR.isStop, likeIR.words...)
	likeIR.compare(t, m, text[:200])
	likeIR.compare(t, m, text[size-200:])
}
