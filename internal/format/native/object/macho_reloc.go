package object

import (
	"debug/macho"
	"slices"

	"github.com/gyre/gyre/internal/format/native/cursor"
)

// link applies the relocations of an object file, whose sections have addresses
// already.
func (f *machoFile) link() error {
	l := newLinker(f.Image)
	for _, s := range f.sections {
		l.next = max(l.next, s.Address+s.size)
	}
	l.allocate(0)
	for i := range f.sections {
		if err := f.relocate(l, &f.sections[i]); err != nil {
			return err
		}
	}
	return nil
}

func (f *machoFile) relocate(l *linker, s *machoSection) error {
	s.Data = slices.Clone(s.Data)
	addend, previous := uint64(0), added // from the relocation before
	for c := cursor.At(s.relocations, 0); c.Left() > 0; {
		offset, info := uint64(c.U32()), c.U32()
		index, isWide, isExternal, kind := uint64(info&0xffffff), info>>25&3 == 3, info>>27&1 != 0, info>>28
		if f.Arch == ARM64 && macho.RelocTypeARM64(kind) == macho.ARM64_RELOC_ADDEND {
			addend = uint64(int32(info<<8) >> 8)
			continue
		}
		fixup, use := f.fixup(kind)
		if fixup == ignored {
			continue
		}
		if isWide {
			fixup = absolute64
		}
		field, err := fixup.field(&s.Section, offset)
		if err != nil {
			return err
		}
		place := s.Address + offset
		if isExternal { // a reference to a section is right as it is
			target := f.target(l, f.symbol(index), use)
			if fixup == relative32 { // to the end of the field
				target -= 4
			}
			fixup.apply(field, place, target+addend+fixup.addend(field))
		}
		// Of a difference, the subtracted symbol comes first, and the pair is no pointer.
		isDefined := !isExternal || f.symbol(index).section != 0
		if use == added && previous != subtracted && isDefined && s.segment != "__DWARF" {
			l.notePointer(fixup, place, fixup.addend(field))
		}
		addend, previous = 0, use
	}
	return nil
}

// target returns the number that a relocation takes from its symbol.
func (f *machoFile) target(l *linker, symbol machoSymbol, use symbolUse) uint64 {
	address := symbol.value
	if symbol.section == 0 {
		address = l.external(symbol.name)
	}
	switch use {
	case throughSlot:
		return l.slotFor(address)
	case subtracted:
		return -address
	}
	return address
}

// A symbolUse says what a relocation takes of its symbol.
type symbolUse uint8

const (
	added symbolUse = iota
	subtracted
	throughSlot
)

func (f *machoFile) fixup(kind uint32) (fixup, symbolUse) {
	if f.Arch == AMD64 {
		switch macho.RelocTypeX86_64(kind) {
		case macho.X86_64_RELOC_UNSIGNED:
			return absolute32, added
		case macho.X86_64_RELOC_SUBTRACTOR:
			return absolute32, subtracted
		case macho.X86_64_RELOC_GOT, macho.X86_64_RELOC_GOT_LOAD:
			return relative32, throughSlot
		}
		return relative32, added
	}
	switch macho.RelocTypeARM64(kind) {
	case macho.ARM64_RELOC_UNSIGNED:
		return absolute32, added
	case macho.ARM64_RELOC_SUBTRACTOR:
		return absolute32, subtracted
	case macho.ARM64_RELOC_BRANCH26:
		return branch26, added
	case macho.ARM64_RELOC_PAGE21:
		return page21, added
	case macho.ARM64_RELOC_PAGEOFF12:
		return pageOffset12, added
	case macho.ARM64_RELOC_GOT_LOAD_PAGE21:
		return page21, throughSlot
	case macho.ARM64_RELOC_GOT_LOAD_PAGEOFF12:
		return pageOffset12, throughSlot
	}
	return ignored, added
}
