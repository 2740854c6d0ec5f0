package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"math/bits"
	"os"
	"runtime/debug"
	"unsafe"
)

// minMapped is the size from which mapping a file costs less than copying it.
const minMapped = 256 << 10

// A mapping is a regular file that appears in memory. Its pages are the system's
// own cache of the file, so whoever writes to the file changes them, and touching
// one past the end of a file that has shrunk is a fault. See [File.Guard].
type mapping struct {
	data []byte
	path string
	info fs.FileInfo // from before it was mapped
}

// mapped returns the bytes of f in place, or nil if f can only be streamed.
func (f *File) mapped() []byte {
	if f.unmapped != nil {
		f.mapping = newMapping(f.unmapped, int64(len(f.head)))
		f.unmapped = nil
	}
	return f.mapping.data
}

// newMapping maps a file of which only the first read bytes are behind its
// offset. It returns the zero mapping if it cannot, or if that would not pay.
func newMapping(file *os.File, read int64) mapping {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() || info.Size() < minMapped || info.Size() > MaxSize {
		return mapping{}
	}
	offset, err := file.Seek(0, io.SeekCurrent)
	if err != nil || offset != read || bits.UintSize < 64 { // 32 bits have too few addresses to spare
		return mapping{}
	}
	return mapping{data: mapFile(file, int(info.Size())), path: file.Name(), info: info}
}

// Mapped returns all that Text would stream, without copying it, if f is a large
// regular file in UTF-8. The text is valid until Close, and must be used under
// Guard. Whatever the answer, f can still be read in any other way.
func (f *File) Mapped() (text string, ok bool) {
	if bytes.HasPrefix(f.head, []byte("\xff\xfe")) || bytes.HasPrefix(f.head, []byte("\xfe\xff")) {
		return "", false
	}
	data := f.mapped()
	if data == nil {
		return "", false
	}
	if mark := "\ufeff"; bytes.HasPrefix(f.head, []byte(mark)) {
		data = data[len(mark):]
	}
	return unsafe.String(unsafe.SliceData(data), len(data)), true
}

// Release says that part of the Mapped text will not be needed soon, so that its
// pages stop counting as the memory of this process. The text stays valid.
func (f *File) Release(part string) {
	start, ok := f.mapping.offset(uintptr(unsafe.Pointer(unsafe.StringData(part))))
	if !ok {
		return
	}
	page := os.Getpagesize()
	first, end := start/page*page, (start+len(part))/page*page
	if first < end {
		releasePages(f.mapping.data[first:end])
	}
}

// offset returns the place in the file of an address, if it is in the mapping.
func (m *mapping) offset(address uintptr) (int, bool) {
	offset := address - uintptr(unsafe.Pointer(unsafe.SliceData(m.data)))
	return int(offset), offset < uintptr(len(m.data))
}

// changed reports whether the file has been written to since it was mapped.
// Replacing or removing it leaves the mapped bytes as they were.
func (m *mapping) changed() bool {
	if m.data == nil {
		return false
	}
	now, err := os.Stat(m.path)
	return err == nil && os.SameFile(now, m.info) && (now.Size() != m.info.Size() || !now.ModTime().Equal(m.info.ModTime()))
}

// An addressFault is the runtime's panic for an address that cannot be read.
type addressFault interface {
	error
	Addr() uintptr
}

// Guard calls use, which reads f or what was made of it, and returns its error.
// But if f is mapped and has changed meanwhile, nothing that use found can be
// trusted: Guard returns an error that says so, even if use panicked.
//
// It covers the calling goroutine, and those that package ordered starts for it.
func (f *File) Guard(use func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		panicked := recover()
		cause, _ := panicked.(error)
		unreadable := false
		if fault, ok := errors.AsType[addressFault](cause); ok {
			_, unreadable = f.mapping.offset(fault.Addr())
		}
		switch {
		case f.mapping.changed():
			err = &Error{File: f.Name, Message: "the file changed while it was being read; try again once it is written"}
		case unreadable:
			err = &Error{File: f.Name, Message: "the file was cut short while it was being read, or its disk failed"}
		case panicked != nil:
			panic(panicked)
		}
	}()
	return use()
}
