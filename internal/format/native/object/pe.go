package object

import (
	"bytes"
	"debug/pe"
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"

	"github.com/gyre/gyre/internal/format/native/cursor"
)

// isPE wants the offset of the PE header to be small, which it is not in a text
// that starts with MZ.
func isPE(head []byte) bool {
	return len(head) >= 64 && bytes.HasPrefix(head, []byte("MZ")) && binary.LittleEndian.Uint32(head[60:]) < 1<<16
}

// isCOFF recognises an object file, which has no magic number, by its machine
// and its lack of an optional header.
func isCOFF(head []byte) bool {
	if len(head) < 20 || binary.LittleEndian.Uint16(head[16:]) != 0 {
		return false
	}
	return !strings.HasPrefix(machineName(binary.LittleEndian.Uint16(head)), "machine")
}

func machineName(machine uint16) string {
	switch machine {
	case pe.IMAGE_FILE_MACHINE_AMD64:
		return "x86-64"
	case pe.IMAGE_FILE_MACHINE_ARM64:
		return "arm64"
	case pe.IMAGE_FILE_MACHINE_I386:
		return "32-bit x86 (i386)"
	case pe.IMAGE_FILE_MACHINE_ARMNT:
		return "32-bit arm"
	case pe.IMAGE_FILE_MACHINE_RISCV64:
		return "RISC-V (riscv)"
	}
	return fmt.Sprintf("machine %#x", machine)
}

// A peFile is an Image being read. It is parsed here because debug/pe reads
// every symbol and relocation by reflection, and refuses machines without naming them.
type peFile struct {
	*Image
	parts       extents
	directories []byte
	sections    []peSection
	symbols     []byte
	names       cursor.Strings
	nameBytes   int // copied by nameAt
}

type peSection struct {
	Section
	relocations []byte
}

func (s *peSection) isDebug() bool {
	return strings.HasPrefix(s.Name, ".debug") || strings.HasPrefix(s.Name, ".zdebug")
}

func openPE(data []byte) (*Image, error) {
	f := &peFile{Image: &Image{Stripped: true}, parts: extents{data: data}}
	if err := f.readHeaders(); err != nil {
		return nil, err
	}
	if !isPE(data) {
		if err := f.link(); err != nil {
			return nil, err
		}
	}
	for _, s := range f.sections {
		if !s.isDebug() {
			f.Sections = append(f.Sections, s.Section)
		} else if strings.HasSuffix(s.Name, "debug_info") {
			f.DWARF = f.debugSection
		}
	}
	if err := f.sortSections(); err != nil {
		return nil, err
	}
	f.loadSymbols()
	f.loadExports()
	f.loadImports()
	f.sortSlots()
	f.loadFrames()
	return f.Image, nil
}

func (f *peFile) readHeaders() (err error) {
	data := f.parts.data
	c := cursor.At(data, 0)
	if isPE(data) {
		c = cursor.At(data, uint64(binary.LittleEndian.Uint32(data[60:])))
		if string(c.Bytes(4)) != "PE\x00\x00" {
			return corrupt("no PE header follows the MS-DOS header")
		}
	}
	machine, sections, _, symbolsAt, symbols := c.U16(), c.U16(), c.U32(), uint64(c.U32()), uint64(c.U32())
	optionalSize, _ := c.U16(), c.U16()
	switch {
	case c.Failed():
		return corrupt("it ends inside the PE header")
	case machine == pe.IMAGE_FILE_MACHINE_ARM64:
		f.Arch = ARM64
	case machine != pe.IMAGE_FILE_MACHINE_AMD64:
		return unsupported(machineName(machine))
	}
	if optional := c.Bytes(uint64(optionalSize)); len(optional) >= 112 {
		f.base, f.directories = binary.LittleEndian.Uint64(optional[24:]), optional[112:]
		f.Entries = append(f.Entries, f.base+uint64(binary.LittleEndian.Uint32(optional[16:])))
	}
	if symbolsAt != 0 {
		if err := f.readSymbolTable(symbolsAt, symbols); err != nil {
			return err
		}
	}
	for range sections {
		if err := f.readSection(&c); err != nil {
			return err
		}
	}
	return nil
}

// readSymbolTable does not claim the table's bytes, as Go's linker makes them a section too.
func (f *peFile) readSymbolTable(offset, count uint64) (err error) {
	f.symbols, err = extent(f.parts.data, offset, count*pe.COFFSymbolSize, "symbol table")
	if err != nil {
		return err
	}
	offset += count * pe.COFFSymbolSize
	size := cursor.At(f.parts.data, offset)
	names, err := extent(f.parts.data, offset, uint64(size.U32()), "string table")
	f.names = cursor.Strings(names)
	return err
}

func (f *peFile) readSection(c *cursor.Cursor) (err error) {
	var s peSection
	s.Name = fixedName(c, 8)
	memorySize, address, size, offset, relocationsAt := c.U32(), c.U32(), c.U32(), c.U32(), c.U32()
	_, relocations, _, flags := c.U32(), uint32(c.U16()), c.U16(), c.U32()
	if c.Failed() {
		return corrupt("it ends inside the table of sections")
	}
	if at, err := strconv.ParseUint(strings.TrimPrefix(s.Name, "/"), 10, 32); err == nil {
		s.Name = f.names.At(uint32(at))
	}
	s.Address = f.base + uint64(address)
	switch {
	case flags&(pe.IMAGE_SCN_CNT_CODE|pe.IMAGE_SCN_MEM_EXECUTE) != 0:
		s.Kind = Code
	case flags&pe.IMAGE_SCN_MEM_WRITE != 0:
		s.Kind = Writable
	}
	if memorySize != 0 {
		size = min(size, memorySize) // the rest aligns the file
	}
	if offset != 0 {
		s.Data, err = f.parts.take(uint64(offset), uint64(size), s.Name)
		if err != nil {
			return err
		}
	}
	const manyRelocations = 0x01000000 // the first then holds their number
	if flags&manyRelocations != 0 {
		first := cursor.At(f.parts.data, uint64(relocationsAt))
		relocations = first.U32()
	}
	s.relocations, err = f.parts.take(uint64(relocationsAt), uint64(relocations)*coffRelocationSize, "relocations")
	f.sections = append(f.sections, s)
	return err
}

type coffSymbol struct {
	name       string
	section    *peSection // nil if it is undefined or absolute
	address    uint64
	isFunction bool
	isExternal bool
	auxiliary  uint8 // entries that follow
}

func (f *peFile) symbol(i uint64) (s coffSymbol) {
	c := cursor.At(f.symbols, i*pe.COFFSymbolSize)
	long := c
	s.name = fixedName(&c, 8)
	if long.U32() == 0 {
		s.name = f.names.At(long.U32())
	}
	value, section, kind, class := c.U32(), int(c.U16()), c.U16(), c.U8()
	s.isFunction, s.isExternal, s.auxiliary = kind>>4 == 2, class == 2, c.U8()
	if section > 0 && section <= len(f.sections) {
		s.section = &f.sections[section-1]
		s.address = s.section.Address + uint64(value)
	}
	return s
}

func (f *peFile) loadSymbols() {
	for i := uint64(0); i < uint64(len(f.symbols)/pe.COFFSymbolSize); i++ {
		s := f.symbol(i)
		i += uint64(s.auxiliary)
		if s.section == nil || s.section.Kind != Code || !s.isFunction && !s.isExternal {
			continue
		}
		symbol := Symbol{Name: s.name, Address: s.address, Label: !s.isFunction}
		if !s.isExternal {
			symbol.Scope = 1
		}
		f.Symbols = append(f.Symbols, symbol)
		f.Stripped = false
	}
}

// at returns a cursor at an address relative to the image's base.
func (f *peFile) at(relative uint32) cursor.Cursor {
	return cursor.At(f.From(f.base+uint64(relative)), 0)
}

// directory returns a cursor over one of the optional header's tables.
func (f *peFile) directory(index uint64) cursor.Cursor {
	entry := cursor.At(f.directories, 8*index)
	c := f.at(entry.U32())
	return cursor.At(c.Bytes(uint64(entry.U32())), 0)
}

// nameAt returns a name that a table points to. Names that shared their bytes
// would take quadratic memory, so all together are no longer than the file.
func (f *peFile) nameAt(relative uint32) string {
	if f.nameBytes > len(f.parts.data) {
		return ""
	}
	c := f.at(relative)
	name := c.CString()
	f.nameBytes += len(name)
	return string(name)
}

func (f *peFile) loadExports() {
	c := f.directory(pe.IMAGE_DIRECTORY_ENTRY_EXPORT)
	c.Bytes(24)
	count, addresses, names, ordinals := c.U32(), f.at(c.U32()), f.at(c.U32()), f.at(c.U32())
	for ; count > 0 && !names.Failed(); count-- {
		name, entry := f.nameAt(names.U32()), addresses
		entry.Bytes(4 * uint64(ordinals.U16()))
		if address := f.base + uint64(entry.U32()); f.IsCode(address) {
			f.Symbols = append(f.Symbols, Symbol{Name: name, Address: address})
		}
	}
}

func (f *peFile) loadImports() {
	const byOrdinal = 1 << 63
	for c := f.directory(pe.IMAGE_DIRECTORY_ENTRY_IMPORT); c.Left() > 0; {
		c.Bytes(16)
		first := c.U32()
		address := f.base + uint64(first)
		for entries := f.at(first); len(f.slots) < len(f.parts.data)/8; address += 8 {
			entry := entries.U64()
			if entry == 0 {
				break
			}
			slot := Slot{Address: address}
			if entry&byOrdinal == 0 {
				slot.Name = f.nameAt(uint32(entry) + 2) // after a hint
			}
			f.slots = append(f.slots, slot)
		}
	}
}

func (f *peFile) debugSection(name string) ([]byte, error) {
	for _, s := range f.sections {
		if s.Name == ".debug_"+name || s.Name == ".zdebug_"+name {
			return expandIfMarked(s.Data)
		}
	}
	return nil, nil
}
