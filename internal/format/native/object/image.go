// Package object reads the containers of machine code: ELF, Mach-O, PE, and
// archives of them. It gives each as an Image, which knows no container.
package object

import (
	"cmp"
	"encoding/binary"
	"iter"
	"slices"
	"sort"
)

// An Arch is an instruction set that gyre reads.
type Arch uint8

const (
	AMD64 Arch = iota
	ARM64
)

// An Image is one program, library or object file as it would lie in memory.
// Its bytes are the file's own, but its strings are copies.
type Image struct {
	Arch     Arch
	Sections []Section // by address, without overlaps
	Symbols  []Symbol  // those in code
	Stripped bool      // Symbols may lack local functions
	Movable  bool      // every address in the data has a Slot, and none is in the code
	Frames   []Frame
	Entries  []uint64 // of other functions that the container knows
	// Imports name the addresses that stand for functions in other files.
	Imports map[uint64]string
	// UnreadHandlers counts the functions whose exception tables are in a form that
	// gyre does not read.
	UnreadHandlers int
	// DWARF returns a debug section by the end of its name, such as "info", or
	// nil. It is nil itself if the image has no debug information.
	DWARF func(name string) ([]byte, error)

	slots   []Slot // by address
	base    uint64 // what the container's relative addresses count from
	chained bool   // pointers are Mach-O's chained fixups
	buildID []byte // or Mach-O's UUID
	link    debugLink
}

// A Section is a range of memory whose contents are in the file.
type Section struct {
	Name    string
	Address uint64
	Data    []byte
	Kind    SectionKind
}

// A SectionKind says what a section holds.
type SectionKind uint8

const (
	Constant SectionKind = iota
	Writable
	Code
	Stubs // code that only leads to other functions, such as the PLT
)

// End is the address after s.
func (s *Section) End() uint64 { return s.Address + uint64(len(s.Data)) }

// A Symbol names an address in code.
type Symbol struct {
	Name    string
	Address uint64
	Size    uint64 // 0 if unknown
	// Scope is the same for the local symbols of one source file, and 0 for a
	// global symbol.
	Scope int32
	// Label is set if the symbol may be a place inside a function.
	Label bool
}

// A Frame is a range of code with one entry in the unwind tables.
type Frame struct {
	Start, End uint64
	// LSDA is the address of its table of call sites, or 0.
	LSDA uint64
	// Continues is set if the stack frame exists already at Start, so that this
	// is a part of some function rather than the beginning of one.
	Continues bool
	Parent    uint64 // the start of that function, if the table says
}

// A Slot is a pointer that the loader fills in.
type Slot struct {
	Address uint64
	Target  uint64 // 0 if it is in another file
	Name    string // of the target, if the loader looks it up
}

// Section returns the section that holds an address, or nil.
func (im *Image) Section(address uint64) *Section {
	i := sort.Search(len(im.Sections), func(i int) bool { return im.Sections[i].End() > address })
	if i == len(im.Sections) || im.Sections[i].Address > address {
		return nil
	}
	return &im.Sections[i]
}

// Named returns the first section of the given name, or nil.
func (im *Image) Named(name string) *Section {
	if i := slices.IndexFunc(im.Sections, func(s Section) bool { return s.Name == name }); i >= 0 {
		return &im.Sections[i]
	}
	return nil
}

// From returns the bytes from an address to the end of its section, or nil.
func (im *Image) From(address uint64) []byte {
	if s := im.Section(address); s != nil {
		return s.Data[address-s.Address:]
	}
	return nil
}

// IsCode reports whether an address is in a section of functions.
func (im *Image) IsCode(address uint64) bool {
	s := im.Section(address)
	return s != nil && s.Kind == Code
}

// Slot returns the slot at an address.
func (im *Image) Slot(address uint64) (slot Slot, ok bool) {
	i := sort.Search(len(im.slots), func(i int) bool { return im.slots[i].Address >= address })
	if i == len(im.slots) || im.slots[i].Address != address {
		return Slot{}, false
	}
	return im.slots[i], true
}

// Pointer returns the pointer at an address, as it is once the image is loaded
// where it was linked.
func (im *Image) Pointer(address uint64) (target uint64, ok bool) {
	if slot, ok := im.Slot(address); ok {
		return slot.Target, true
	}
	data := im.From(address)
	if len(data) < 8 {
		return 0, false
	}
	return im.unchain(binary.LittleEndian.Uint64(data)), true
}

// unchain returns the target of a pointer that Mach-O's chained fixups have
// packed with the distance to the next.
func (im *Image) unchain(pointer uint64) uint64 {
	if !im.chained {
		return pointer
	}
	target := pointer & (1<<36 - 1)
	if target < im.base {
		target += im.base
	}
	return target
}

// Pointers yields the address and the target of each pointer in the data. Unless the
// image is Movable, any aligned word passes for one.
func (im *Image) Pointers() iter.Seq2[uint64, uint64] {
	return func(yield func(address, target uint64) bool) {
		for _, slot := range im.slots {
			if !yield(slot.Address, slot.Target) {
				return
			}
		}
		for _, s := range im.Sections {
			if im.Movable || s.Kind >= Code {
				continue
			}
			for offset := int(-s.Address & 7); offset+8 <= len(s.Data); offset += 8 {
				if !yield(s.Address+uint64(offset), im.unchain(binary.LittleEndian.Uint64(s.Data[offset:]))) {
					return
				}
			}
		}
	}
}

// PointersTo yields the address of each pointer to target in writable data.
func (im *Image) PointersTo(target uint64) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for _, slot := range im.slots {
			if slot.Target == target && !yield(slot.Address) {
				return
			}
		}
		for _, s := range im.Sections {
			for offset := 0; s.Kind == Writable && offset+8 <= len(s.Data); offset += 8 {
				pointer := im.unchain(binary.LittleEndian.Uint64(s.Data[offset:]))
				if pointer == target && !yield(s.Address+uint64(offset)) {
					return
				}
			}
		}
	}
}

// sortSections establishes the order that Section relies on.
func (im *Image) sortSections() error {
	im.Sections = slices.DeleteFunc(im.Sections, func(s Section) bool { return len(s.Data) == 0 })
	slices.SortStableFunc(im.Sections, func(a, b Section) int { return cmp.Compare(a.Address, b.Address) })
	var end uint64
	for _, s := range im.Sections {
		if s.Address < end || s.End() < s.Address {
			return corrupt("section %q overlaps another", s.Name)
		}
		end = s.End()
	}
	return nil
}

func (im *Image) sortSlots() {
	slices.SortFunc(im.slots, func(a, b Slot) int { return cmp.Compare(a.Address, b.Address) })
}
