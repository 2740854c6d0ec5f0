package object

import (
	"debug/elf"
	"encoding/hex"
	"math"
)

// A Segment is a part of a file that the loader maps as code.
type Segment struct{ Offset, Size, Address uint64 }

// BuildID returns the build id, or Mach-O's UUID, in hexadecimal. It may be empty.
func (im *Image) BuildID() string { return hex.EncodeToString(im.buildID) }

// Segments lists the segments of an image that was opened from data. An object file
// has none.
func (im *Image) Segments(data []byte) (segments []Segment) {
	if !isELF(data) {
		// On macOS and Windows a profile counts from where the image starts in memory.
		if im.base == 0 && !isMachOLibrary(data) {
			return nil
		}
		return []Segment{{Size: math.MaxUint32, Address: im.base}}
	}
	header, err := readHeaders(elf.NewFile, data)
	if err != nil {
		return nil
	}
	for _, p := range header.Progs {
		if p.Type == elf.PT_LOAD && p.Flags&elf.PF_X != 0 {
			segments = append(segments, Segment{p.Off, p.Filesz, p.Vaddr})
		}
	}
	return segments
}

// isMachOLibrary tells a library, which is linked at 0, from an object file.
func isMachOLibrary(data []byte) bool {
	const typeField, objectType = 12, 1
	return isMachO(data) && len(data) > typeField && data[typeField] != objectType
}
