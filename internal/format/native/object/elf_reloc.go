package object

import (
	"debug/elf"
	"iter"
	"math/bits"
	"slices"

	"github.com/gyre/gyre/internal/format/native/cursor"
)

type elfRelocation struct {
	offset       uint64
	kind, symbol uint32
	addend       uint64
}

func elfRelocations(data []byte) iter.Seq[elfRelocation] {
	return func(yield func(elfRelocation) bool) {
		for c := cursor.At(data, 0); c.Left() >= elfEntrySize; {
			if !yield(elfRelocation{c.U64(), c.U32(), c.U32(), c.U64()}) {
				return
			}
		}
	}
}

// loadDynamicRelocations finds the slots of a linked file.
func (f *elfFile) loadDynamicRelocations() {
	relative, named := uint32(elf.R_X86_64_RELATIVE), []uint32{uint32(elf.R_X86_64_64), uint32(elf.R_X86_64_GLOB_DAT), uint32(elf.R_X86_64_JMP_SLOT)}
	if f.Arch == ARM64 {
		relative, named = uint32(elf.R_AARCH64_RELATIVE), []uint32{uint32(elf.R_AARCH64_ABS64), uint32(elf.R_AARCH64_GLOB_DAT), uint32(elf.R_AARCH64_JUMP_SLOT)}
	}
	for i, s := range f.header.Sections {
		if s.Type == packedRelocations {
			f.loadPackedRelocations(f.contents[i])
		}
		if s.Type != elf.SHT_RELA || !isLoaded(s) {
			continue
		}
		table := f.symbols(int(s.Link))
		f.slots = slices.Grow(f.slots, len(f.contents[i])/elfEntrySize)
		for r := range elfRelocations(f.contents[i]) {
			slot := Slot{Address: r.offset}
			if r.kind == relative {
				slot.Target = r.addend
			} else if slices.Contains(named, r.kind) {
				symbol := f.symbol(table, uint64(r.symbol))
				slot.Name = table.names.At(symbol.name)
				if symbol.section > 0 && symbol.kind != elf.STT_GNU_IFUNC {
					slot.Target = symbol.value + r.addend
				}
			}
			f.slots = append(f.slots, slot)
		}
	}
}

const packedRelocations elf.SectionType = 19 // SHT_RELR

// loadPackedRelocations reads a list of addresses, each followed by bitmaps, which are
// odd, for the words after it. The targets are in place.
func (f *elfFile) loadPackedRelocations(list []byte) {
	room := 0 // no more slots than the data has words
	for _, s := range f.Sections {
		room += len(s.Data) / 8
	}
	var next uint64
	for c := cursor.At(list, 0); c.Left() >= 8; {
		entry := c.U64()
		bitmap, words := entry>>1, uint64(63)
		if entry&1 == 0 {
			next, bitmap, words = entry, 1, 1
		}
		for ; bitmap != 0 && len(f.slots) < room; bitmap &= bitmap - 1 {
			address := next + 8*uint64(bits.TrailingZeros64(bitmap))
			word := cursor.At(f.From(address), 0)
			f.slots = append(f.slots, Slot{Address: address, Target: word.U64()})
		}
		next += 8 * words
	}
}

// layOut gives addresses to the sections of an object file: code first, from 0.
func (f *elfFile) layOut() {
	f.linker = newLinker(f.Image)
	f.relocations = map[int]int{}
	for i, s := range f.header.Sections {
		if isExecutable(s) && s.Size > 0 {
			f.address[i] = f.linker.allocate(s.Size)
		}
	}
	f.linker.allocate(0) // no data is at 0, even if there is no code
	for i, s := range f.header.Sections {
		if isLoaded(s) && (!isExecutable(s) || s.Size == 0) {
			f.address[i] = f.linker.allocate(uint64(len(f.contents[i])))
		}
		if s.Type == elf.SHT_RELA {
			f.relocations[int(s.Info)] = i
		}
	}
}

// relocate replaces the data of an object file's section with a relocated copy.
func (f *elfFile) relocate(section *Section, index int) error {
	source, ok := f.relocations[index]
	if !ok {
		return nil
	}
	section.Data = slices.Clone(section.Data)
	table := f.symbols(int(f.header.Sections[source].Link))
	for r := range elfRelocations(f.contents[source]) {
		fixup, indirect := f.fixup(r.kind)
		if fixup == ignored {
			continue
		}
		field, err := fixup.field(section, r.offset)
		if err != nil {
			return err
		}
		symbol := f.symbol(table, uint64(r.symbol))
		target := symbol.value
		if isLoaded(f.header.Sections[index]) { // debug sections come later, when the image must not change
			if symbol.section == 0 {
				target = f.linker.external(table.names.At(symbol.name))
			}
			if indirect {
				target = f.linker.slotFor(target)
			}
		}
		fixup.apply(field, section.Address+r.offset, target+r.addend)
		if isLoaded(f.header.Sections[index]) && symbol.section > 0 {
			f.linker.notePointer(fixup, section.Address+r.offset, target+r.addend)
		}
	}
	return nil
}

// fixup says how to apply a relocation, and whether it refers to its target
// through a slot.
func (f *elfFile) fixup(kind uint32) (_ fixup, indirect bool) {
	if f.Arch == AMD64 {
		switch elf.R_X86_64(kind) {
		case elf.R_X86_64_64:
			return absolute64, false
		case elf.R_X86_64_32, elf.R_X86_64_32S:
			return absolute32, false
		case elf.R_X86_64_PC64:
			return relative64, false
		case elf.R_X86_64_PC32, elf.R_X86_64_PLT32:
			return relative32, false
		case elf.R_X86_64_GOTPCREL, elf.R_X86_64_GOTPCRELX, elf.R_X86_64_REX_GOTPCRELX:
			return relative32, true
		}
		return ignored, false
	}
	switch elf.R_AARCH64(kind) {
	case elf.R_AARCH64_ABS64:
		return absolute64, false
	case elf.R_AARCH64_ABS32:
		return absolute32, false
	case elf.R_AARCH64_PREL64:
		return relative64, false
	case elf.R_AARCH64_PREL32:
		return relative32, false
	case elf.R_AARCH64_CALL26, elf.R_AARCH64_JUMP26:
		return branch26, false
	case elf.R_AARCH64_CONDBR19, elf.R_AARCH64_LD_PREL_LO19:
		return branch19, false
	case elf.R_AARCH64_TSTBR14:
		return branch14, false
	case elf.R_AARCH64_ADR_PREL_LO21:
		return near21, false
	case elf.R_AARCH64_ADR_PREL_PG_HI21, elf.R_AARCH64_ADR_PREL_PG_HI21_NC:
		return page21, false
	case elf.R_AARCH64_ADR_GOT_PAGE:
		return page21, true
	case elf.R_AARCH64_LD64_GOT_LO12_NC:
		return pageOffset12, true
	case elf.R_AARCH64_ADD_ABS_LO12_NC, elf.R_AARCH64_LDST8_ABS_LO12_NC, elf.R_AARCH64_LDST16_ABS_LO12_NC,
		elf.R_AARCH64_LDST32_ABS_LO12_NC, elf.R_AARCH64_LDST64_ABS_LO12_NC, elf.R_AARCH64_LDST128_ABS_LO12_NC:
		return pageOffset12, false
	}
	return ignored, false
}
