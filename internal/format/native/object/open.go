package object

import (
	"bytes"
	"errors"
	"fmt"
	"io"
)

// A Member is one image of a file, not yet read.
type Member struct {
	Name string // in an archive or a universal file; otherwise ""
	Data []byte
}

// Recognises reports whether a file that starts with head is machine code, or
// an archive.
func Recognises(head []byte) bool {
	return isELF(head) || isMachO(head) || isUniversal(head) || isPE(head) || isCOFF(head) || isArchive(head)
}

// Members lists the images of a file.
func Members(data []byte) ([]Member, error) {
	if !isUniversal(data) {
		return archiveMembers(Member{Data: data})
	}
	slices, err := universalSlices(data)
	if err != nil {
		return nil, err
	}
	var all []Member
	for _, slice := range slices {
		members, err := archiveMembers(slice)
		if err != nil {
			return nil, err
		}
		all = append(all, members...)
	}
	return all, nil
}

// Open reads one image.
func Open(data []byte) (im *Image, err error) {
	switch {
	case isELF(data):
		return openELF(data)
	case isMachO(data):
		return openMachO(data)
	case isPE(data), isCOFF(data):
		return openPE(data)
	case bytes.HasPrefix(data, []byte("BC\xc0\xde")), bytes.HasPrefix(data, []byte("\xde\xc0\x17\x0b")):
		return nil, errors.New("this is LLVM bitcode, not machine code; give it to gyre as a file of its own")
	}
	return nil, errors.New("this is not an ELF, Mach-O or PE file")
}

// ErrCorrupt is wrapped by the errors for a damaged file, as against one of a
// kind that gyre does not read.
var ErrCorrupt = errors.New("the file is truncated or corrupt")

func corrupt(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrCorrupt, fmt.Sprintf(format, args...))
}

func unsupported(architecture string) error {
	return fmt.Errorf("this is code for %s; gyre reads only x86-64 and arm64", architecture)
}

// readHeaders calls a parser of the standard library, which may panic on a
// corrupt file.
func readHeaders[F any](parse func(io.ReaderAt) (F, error), data []byte) (file F, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = corrupt("%v", fault)
		}
	}()
	file, err = parse(bytes.NewReader(data))
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return file, corrupt("its headers reach past its end, at offset %#x", len(data))
	}
	if err != nil {
		return file, corrupt("%v", err)
	}
	return file, nil
}

// extent returns a part of the file, which what names.
func extent(data []byte, offset, size uint64, what string) ([]byte, error) {
	if size == 0 {
		return nil, nil
	}
	if offset > uint64(len(data)) || size > uint64(len(data))-offset {
		return nil, corrupt("%q, at offset %#x, reaches past the end", what, offset)
	}
	return data[offset : offset+size : offset+size], nil
}

// extents hands out parts of a file that together are no larger than it, so that
// reading them all takes time in proportion to the file.
type extents struct {
	data  []byte
	taken int
}

func (e *extents) take(offset, size uint64, what string) ([]byte, error) {
	part, err := extent(e.data, offset, size, what)
	e.taken += len(part)
	if e.taken > len(e.data) {
		return nil, corrupt("%q overlaps another part", what)
	}
	return part, err
}
