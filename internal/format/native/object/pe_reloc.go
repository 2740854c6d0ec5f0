package object

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/format/native/cursor"
)

const coffRelocationSize = 10

// link lays out the sections of an object file, code first, and relocates them.
// Debug sections stay at 0, so an address in one is an offset.
func (f *peFile) link() error {
	l := newLinker(f.Image)
	for i := range f.sections {
		if s := &f.sections[i]; s.Kind == Code && len(s.Data) > 0 {
			s.Address = l.allocate(uint64(len(s.Data)))
		}
	}
	for i := range f.sections {
		if s := &f.sections[i]; s.Kind != Code && !s.isDebug() {
			s.Address = l.allocate(uint64(len(s.Data)))
		}
	}
	for i := range f.sections {
		if err := f.relocate(l, &f.sections[i]); err != nil {
			return err
		}
	}
	return nil
}

func (f *peFile) relocate(l *linker, s *peSection) error {
	s.Data = slices.Clone(s.Data)
	for c := cursor.At(s.relocations, 0); c.Left() > 0; {
		offset, symbol, kind := uint64(c.U32()), f.symbol(uint64(c.U32())), c.U16()
		fixup, bias := f.fixup(kind)
		if fixup == ignored {
			continue
		}
		field, err := fixup.field(&s.Section, offset)
		if err != nil {
			return err
		}
		target := symbol.address
		if symbol.section == nil {
			name, isSlot := strings.CutPrefix(symbol.name, "__imp_")
			target = l.external(name)
			if isSlot {
				target = l.slotFor(target)
			}
		}
		target += fixup.addend(field)
		fixup.apply(field, s.Address+offset, target-bias)
		if symbol.section != nil && !s.isDebug() {
			l.notePointer(fixup, s.Address+offset, target)
		}
	}
	return nil
}

// fixup says how to apply a relocation, and how far after the start of its field
// the instruction ends. The image's base is 0.
func (f *peFile) fixup(kind uint16) (_ fixup, bias uint64) {
	if f.Arch == AMD64 {
		switch kind {
		case 0x01: // ADDR64
			return absolute64, 0
		case 0x02, 0x03, 0x0b: // ADDR32, ADDR32NB and SECREL
			return absolute32, 0
		case 0x04, 0x05, 0x06, 0x07, 0x08, 0x09: // REL32 to REL32_5
			return relative32, uint64(kind)
		}
		return ignored, 0
	}
	switch kind {
	case 0x01, 0x02, 0x08: // ADDR32, ADDR32NB and SECREL
		return absolute32, 0
	case 0x03: // BRANCH26
		return branch26, 0
	case 0x04: // PAGEBASE_REL21
		return page21, 0
	case 0x05: // REL21
		return near21, 0
	case 0x06, 0x07: // PAGEOFFSET_12A and PAGEOFFSET_12L
		return pageOffset12, 0
	case 0x0e: // ADDR64
		return absolute64, 0
	case 0x0f: // BRANCH19
		return branch19, 0
	case 0x10: // BRANCH14
		return branch14, 0
	case 0x11: // REL32
		return relative32, 4
	}
	return ignored, 0
}
