package object

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/format/native/cursor"
)

func isELF(head []byte) bool { return bytes.HasPrefix(head, []byte(elf.ELFMAG)) }

// An elfFile is an Image being read. Symbols and relocations are read from the
// bytes, as debug/elf would allocate for each.
type elfFile struct {
	*Image
	header   *elf.File
	contents [][]byte // by section index
	address  []uint64 // by section index
	linker   *linker  // for an object file
	tables   map[int]*elfSymbols
	// relocations holds the index of each section's relocations, in an object file.
	relocations map[int]int
}

func openELF(data []byte) (*Image, error) {
	f, err := newELF(data)
	if err != nil {
		return nil, err
	}
	if f.header.Type == elf.ET_REL {
		f.layOut()
	}
	if err := f.loadSections(); err != nil {
		return nil, err
	}
	f.Movable = f.header.Type != elf.ET_EXEC
	if f.isSlimLTO() {
		return nil, errors.New("this holds only GCC's IR for link-time optimisation; give gyre the linked program, or compile with -ffat-lto-objects")
	}
	f.loadSymbols()
	f.loadDynamicRelocations()
	f.sortSlots()
	if f.header.Entry != 0 {
		f.Entries = append(f.Entries, f.header.Entry)
	}
	if err := f.loadEHFrame(".eh_frame"); err != nil {
		return nil, err
	}
	f.findDebugInformation()
	return f.Image, nil
}

func newELF(data []byte) (*elfFile, error) {
	arch, err := elfArch(data)
	if err != nil {
		return nil, err
	}
	header, err := readHeaders(elf.NewFile, data)
	if err != nil {
		return nil, err
	}
	if header.Type == elf.ET_CORE {
		return nil, errors.New("this is a core dump; give gyre the program")
	}
	if len(header.Sections) == 0 {
		return nil, errors.New("this ELF file has no section headers, which gyre needs; it may be packed")
	}
	f := &elfFile{Image: &Image{Arch: arch}, header: header, tables: map[int]*elfSymbols{}}
	sections := extents{data: data}
	for _, s := range header.Sections {
		var contents []byte
		if s.Type != elf.SHT_NOBITS && s.Type != elf.SHT_NULL {
			contents, err = sections.take(s.Offset, s.FileSize, s.Name)
			if err != nil {
				return nil, err
			}
		}
		f.contents = append(f.contents, contents)
		f.address = append(f.address, s.Addr)
	}
	return f, nil
}

func elfArch(data []byte) (Arch, error) {
	if len(data) < 20 {
		return 0, corrupt("it ends inside the ELF header")
	}
	machine := elf.Machine(binary.LittleEndian.Uint16(data[18:]))
	variant := ""
	if elf.Class(data[elf.EI_CLASS]) == elf.ELFCLASS32 {
		variant = "32-bit "
	}
	if elf.Data(data[elf.EI_DATA]) == elf.ELFDATA2MSB {
		machine = elf.Machine(binary.BigEndian.Uint16(data[18:]))
		variant += "big-endian "
	}
	name := strings.ToLower(strings.TrimPrefix(machine.String(), "EM_"))
	switch {
	case machine == elf.EM_X86_64 && variant == "":
		return AMD64, nil
	case machine == elf.EM_AARCH64 && variant == "":
		return ARM64, nil
	case machine == elf.EM_386:
		name = "x86 (i386)"
	case machine == elf.EM_RISCV:
		name = "RISC-V (riscv)"
	}
	return 0, unsupported(variant + name)
}

// isSlimLTO reports whether GCC has left the generation of code to the linker.
func (f *elfFile) isSlimLTO() bool {
	index, ok := f.sectionOfType(elf.SHT_SYMTAB)
	return ok && f.linker != nil && strings.Contains(string(f.symbols(index).names), "\x00__gnu_lto_slim\x00")
}

func isLoaded(s *elf.Section) bool { return s.Flags&elf.SHF_ALLOC != 0 }

func isExecutable(s *elf.Section) bool { return isLoaded(s) && s.Flags&elf.SHF_EXECINSTR != 0 }

func (f *elfFile) loadSections() error {
	for i, s := range f.header.Sections {
		if !isLoaded(s) {
			continue
		}
		if isExecutable(s) && s.Type == elf.SHT_NOBITS && s.Name == ".text" {
			return errors.New("this file holds only debug information; give gyre the program that it belongs to")
		}
		section := Section{Name: s.Name, Address: f.address[i], Data: f.contents[i]}
		switch {
		case isExecutable(s) && (strings.HasPrefix(s.Name, ".plt") || s.Name == ".iplt"):
			section.Kind = Stubs
		case isExecutable(s):
			section.Kind = Code
		case s.Flags&elf.SHF_WRITE != 0:
			section.Kind = Writable
		}
		if err := f.relocate(&section, i); err != nil {
			return err
		}
		f.Sections = append(f.Sections, section)
	}
	return f.sortSections()
}

// elfSymbols is a symbol table.
type elfSymbols struct {
	entries  []byte
	names    cursor.Strings
	sections []byte // the indices that do not fit into an entry
}

type elfSymbol struct {
	name        uint32
	kind        elf.SymType
	local       bool
	section     int // 0 if it is undefined, and -1 if it is in none
	value, size uint64
}

const elfEntrySize = 24 // of a symbol, and of a relocation

// symbols returns the table in the section of the given index, which may be none.
func (f *elfFile) symbols(index int) *elfSymbols {
	table := f.tables[index]
	if table != nil {
		return table
	}
	table = &elfSymbols{}
	const maxTables = 4 // a file has two, and each costs a copy of its names
	if index >= len(f.contents) || len(f.tables) == maxTables {
		return table
	}
	table.entries = f.contents[index]
	for i, s := range f.header.Sections {
		if i == int(f.header.Sections[index].Link) {
			table.names = cursor.Strings(f.contents[i])
		}
		if s.Type == elf.SHT_SYMTAB_SHNDX && int(s.Link) == index {
			table.sections = f.contents[i]
		}
	}
	f.tables[index] = table
	return table
}

func (t *elfSymbols) len() uint64 { return uint64(len(t.entries) / elfEntrySize) }

// symbol returns entry i of a table, with its value as an address.
func (f *elfFile) symbol(t *elfSymbols, i uint64) elfSymbol {
	c := cursor.At(t.entries, i*elfEntrySize)
	name, info, _, section := c.U32(), c.U8(), c.U8(), elf.SectionIndex(c.U16())
	s := elfSymbol{name, elf.ST_TYPE(info), elf.ST_BIND(info) == elf.STB_LOCAL, int(section), c.U64(), c.U64()}
	if section == elf.SHN_XINDEX {
		c = cursor.At(t.sections, 4*i)
		s.section = int(c.U32())
	} else if section >= elf.SHN_LORESERVE {
		s.section = -1
	}
	if s.section >= len(f.address) {
		s.section = -1
	}
	if f.linker != nil && s.section > 0 {
		s.value += f.address[s.section]
	}
	return s
}

func (f *elfFile) sectionOfType(kind elf.SectionType) (index int, ok bool) {
	for i, s := range f.header.Sections {
		if s.Type == kind {
			return i, true
		}
	}
	return 0, false
}

func (f *elfFile) loadSymbols() {
	f.Stripped = true
	for _, kind := range []elf.SectionType{elf.SHT_SYMTAB, elf.SHT_DYNSYM} {
		if index, ok := f.sectionOfType(kind); ok {
			f.addSymbols(f.symbols(index))
		}
	}
}

func (f *elfFile) addSymbols(table *elfSymbols) {
	scope := int32(1)
	f.Symbols = slices.Grow(f.Symbols, int(table.len()))
	for i := range table.len() {
		s := f.symbol(table, i)
		if s.kind == elf.STT_FILE {
			scope++
		}
		isFunction := s.kind == elf.STT_FUNC || s.kind == elf.STT_GNU_IFUNC
		if s.section <= 0 || !isExecutable(f.header.Sections[s.section]) || !isFunction && s.kind != elf.STT_NOTYPE {
			continue
		}
		name, _, _ := strings.Cut(table.names.At(s.name), "@") // and its version
		if name == "" || !isFunction && (name[0] == '$' || name[0] == '.') {
			continue
		}
		symbol := Symbol{Name: name, Address: s.value, Size: s.size, Label: !isFunction && s.size == 0}
		if s.local {
			symbol.Scope = scope
		}
		f.Stripped = f.Stripped && !s.local && f.linker == nil
		f.Symbols = append(f.Symbols, symbol)
	}
}

func (f *elfFile) findDebugInformation() {
	for i, s := range f.header.Sections {
		c := cursor.At(f.contents[i], 0)
		switch s.Name {
		case ".debug_info", ".zdebug_info":
			f.DWARF = f.debugSection
		case ".note.gnu.build-id":
			nameSize, size, _ := c.U32(), c.U32(), c.U32()
			c.Bytes(uint64(nameSize))
			f.buildID = c.Bytes(uint64(size))
		case ".gnu_debuglink":
			f.link.name = string(c.CString())
			c.Bytes(-c.Offset() & 3)
			f.link.checksum = c.U32()
		}
	}
}

func (f *elfFile) debugSection(name string) ([]byte, error) {
	for i, s := range f.header.Sections {
		// Type units lie in groups, in sections of the same name.
		if s.Name != ".debug_"+name && s.Name != ".zdebug_"+name || s.Flags&elf.SHF_GROUP != 0 {
			continue
		}
		section := Section{Name: s.Name, Data: f.contents[i]}
		if s.Flags&elf.SHF_COMPRESSED != 0 || s.Name[1] == 'z' {
			contents := s.Open() // which may set the size
			var err error
			section.Data, err = expand(contents, s.Size, s.FileSize)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", s.Name, err)
			}
		}
		err := f.relocate(&section, i)
		return section.Data, err
	}
	return nil, nil
}

// expand reads a compressed section that claims the given size.
func expand(r io.Reader, size, compressedSize uint64) ([]byte, error) {
	const maxRatio, maxSize = 1100, 4 << 30 // deflate cannot do better than 1032
	if size > maxSize || size/maxRatio > compressedSize {
		return nil, corrupt("%d bytes cannot expand to %d", compressedSize, size)
	}
	data := make([]byte, size)
	_, err := io.ReadFull(r, data)
	return data, err
}
