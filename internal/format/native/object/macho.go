package object

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"debug/macho"
	"encoding/binary"
	"errors"
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/format/native/cursor"
)

func isMachO(head []byte) bool {
	return len(head) >= 4 &&
		(binary.LittleEndian.Uint32(head)&^1 == macho.Magic32 || binary.BigEndian.Uint32(head)&^1 == macho.Magic32)
}

// isUniversal tells a universal file from a Java class, which has the same magic
// number, and then a version of at least 45.
func isUniversal(head []byte) bool {
	return len(head) >= 8 && binary.BigEndian.Uint32(head)&^1 == macho.MagicFat && binary.BigEndian.Uint32(head[4:]) < 45
}

func universalSlices(data []byte) (members []Member, err error) {
	order := binary.BigEndian
	wide := order.Uint32(data) != macho.MagicFat
	entrySize := uint64(20)
	if wide {
		entrySize = 32
	}
	table, err := extent(data, 8, uint64(order.Uint32(data[4:]))*entrySize, "table of architectures")
	if err != nil {
		return nil, err
	}
	parts := extents{data: data}
	for entry := range slices.Chunk(table, int(entrySize)) {
		offset, size := uint64(order.Uint32(entry[8:])), uint64(order.Uint32(entry[12:]))
		if wide {
			offset, size = order.Uint64(entry[8:]), order.Uint64(entry[16:])
		}
		name := cpuName(macho.Cpu(order.Uint32(entry)), order.Uint32(entry[4:]))
		slice, err := parts.take(offset, size, name)
		if err != nil {
			return nil, err
		}
		members = append(members, Member{name, slice})
	}
	return members, nil
}

// cpuName is the name that Apple's tools use.
func cpuName(cpu macho.Cpu, subtype uint32) string {
	switch {
	case cpu == macho.CpuAmd64 && uint8(subtype) == 8:
		return "x86_64h"
	case cpu == macho.CpuAmd64:
		return "x86_64"
	case cpu == macho.CpuArm64 && uint8(subtype) == 2:
		return "arm64e"
	case cpu == macho.Cpu386:
		return "i386"
	}
	return strings.ToLower(strings.TrimPrefix(cpu.String(), "Cpu"))
}

// The load commands that gyre reads. It walks them itself, since debug/macho
// leaves out most of them, and the fields that name stubs.
const (
	loadSymtab         = 0x02
	loadDysymtab       = 0x0b
	loadSegment        = 0x19
	loadUUID           = 0x1b
	loadFunctionStarts = 0x26
	loadEncryption     = 0x2c
	loadChainedFixups  = 0x80000034
)

// A machoFile is an Image being read.
type machoFile struct {
	*Image
	parts    extents
	sections []machoSection
	symbols  []byte
	names    cursor.Strings
	indirect []byte // the symbols of stubs and slots
	starts   []byte // of functions
}

type machoSection struct {
	Section
	segment       string
	size          uint64
	flags         uint32
	firstIndirect uint32
	stubSize      uint32
	relocations   []byte
}

type machoSymbol struct {
	name    string
	kind    uint8
	section uint8 // from 1, or 0 if it is undefined
	value   uint64
}

const machoSymbolSize = 16

func openMachO(data []byte) (*Image, error) {
	c := cursor.At(data, 0)
	magic, cpu, subtype, kind, count := c.U32(), macho.Cpu(c.U32()), c.U32(), macho.Type(c.U32()), c.U32()
	f := &machoFile{Image: &Image{Imports: map[uint64]string{}}, parts: extents{data: data}}
	switch {
	case c.Failed():
		return nil, corrupt("it ends inside the Mach-O header")
	case magic&^1 != macho.Magic32:
		return nil, unsupported(cpuName(macho.Cpu(binary.BigEndian.Uint32(data[4:])), 0))
	case cpu == macho.CpuArm64:
		f.Arch = ARM64
	case cpu != macho.CpuAmd64:
		return nil, unsupported(cpuName(cpu, subtype))
	}
	if err := f.readCommands(count); err != nil {
		return nil, err
	}
	if kind == macho.TypeObj {
		if err := f.link(); err != nil {
			return nil, err
		}
	}
	if err := f.loadSections(); err != nil {
		return nil, err
	}
	f.loadSymbols()
	f.sortSlots()
	return f.Image, f.loadFrames()
}

func (f *machoFile) readCommands(count uint32) error {
	const headerSize = 32
	commands := cursor.At(f.parts.data, headerSize)
	for range count {
		offset := commands.Offset()
		kind, size := commands.U32(), commands.U32()
		c := cursor.At(commands.Bytes(uint64(size)-8), 0)
		if err := f.readCommand(kind, &c); err != nil {
			return err
		}
		if commands.Failed() || c.Failed() {
			return corrupt("bad load command at offset %#x", offset)
		}
	}
	return nil
}

func (f *machoFile) readCommand(kind uint32, c *cursor.Cursor) (err error) {
	table := func(entrySize uint64, what string) []byte {
		part, fault := f.parts.take(uint64(c.U32()), uint64(c.U32())*entrySize, what)
		err = cmp.Or(err, fault)
		return part
	}
	switch kind {
	case loadSegment:
		return f.readSegment(c)
	case loadSymtab:
		f.symbols = table(machoSymbolSize, "symbol table")
		f.names = cursor.Strings(table(1, "string table"))
	case loadDysymtab:
		c.Bytes(48)
		f.indirect = table(4, "indirect symbol table")
	case loadFunctionStarts:
		f.starts = table(1, "function starts")
	case loadChainedFixups:
		f.chained = true
	case loadUUID:
		f.buildID = c.Bytes(16)
	case loadEncryption:
		c.Bytes(8)
		if c.U32() != 0 {
			return errors.New("the code in this file is encrypted")
		}
	}
	return err
}

func fixedName(c *cursor.Cursor, size uint64) string {
	name, _, _ := bytes.Cut(c.Bytes(size), []byte{0})
	return string(name)
}

func (f *machoFile) readSegment(c *cursor.Cursor) (err error) {
	name, address, _, _, fileSize := fixedName(c, 16), c.U64(), c.U64(), c.U64(), c.U64()
	if name == "__TEXT" {
		f.base = address
	}
	_, _, count, _ := c.U32(), c.U32(), c.U32(), c.U32()
	for ; count > 0 && !c.Failed(); count-- {
		var s machoSection
		s.Name, s.segment, s.Address, s.size = fixedName(c, 16), fixedName(c, 16), c.U64(), c.U64()
		offset, _, relocationsAt, relocations := c.U32(), c.U32(), c.U32(), c.U32()
		s.flags, s.firstIndirect, s.stubSize, _ = c.U32(), c.U32(), c.U32(), c.U32()
		s.relocations, err = f.parts.take(uint64(relocationsAt), 8*uint64(relocations), "relocations")
		if err != nil {
			return err
		}
		if offset != 0 && fileSize != 0 && !s.isZeroFilled() {
			s.Data, err = f.parts.take(uint64(offset), s.size, s.Name)
			if err != nil {
				return err
			}
		}
		f.sections = append(f.sections, s)
	}
	return nil
}

// The types of sections.
const (
	zeroFill       = 0x01
	pointers       = 0x06
	lazyPointers   = 0x07
	symbolStubs    = 0x08
	largeZeroFill  = 0x0c
	threadZeroFill = 0x12
)

func (s *machoSection) isZeroFilled() bool {
	kind := uint8(s.flags)
	return kind == zeroFill || kind == largeZeroFill || kind == threadZeroFill
}

func (s *machoSection) kind() SectionKind {
	const instructions = 0x80000400
	switch {
	case uint8(s.flags) == symbolStubs, s.Name == "__stub_helper", s.Name == "__objc_stubs":
		return Stubs
	case s.flags&instructions != 0:
		return Code
	case s.segment == "__TEXT":
		return Constant
	}
	return Writable
}

func (f *machoFile) loadSections() error {
	for _, s := range f.sections {
		if s.segment == "__DWARF" {
			f.DWARF = f.debugSection
			continue
		}
		s.Kind = s.kind()
		f.Sections = append(f.Sections, s.Section)
		f.nameIndirect(s)
	}
	return f.sortSections()
}

// nameIndirect finds what the stubs or pointers in s lead to.
func (f *machoFile) nameIndirect(s machoSection) {
	kind, size := uint8(s.flags), uint64(8)
	if kind == symbolStubs {
		size = uint64(s.stubSize)
	} else if kind != pointers && kind != lazyPointers {
		return
	}
	c := cursor.At(f.indirect, 4*uint64(s.firstIndirect))
	for address := s.Address; size > 0 && address < s.End() && c.Left() > 0; address += size {
		symbol := f.symbol(uint64(c.U32()))
		switch {
		case symbol.name == "":
		case kind != symbolStubs:
			f.slots = append(f.slots, Slot{address, symbol.value, symbol.name})
		case symbol.section == 0:
			f.Imports[address] = symbol.name
		}
	}
}

func (f *machoFile) symbol(i uint64) machoSymbol {
	c := cursor.At(f.symbols, i*machoSymbolSize)
	name, kind, section, _, value := c.U32(), c.U8(), c.U8(), c.U16(), c.U64()
	if c.Failed() {
		return machoSymbol{}
	}
	text := f.names.At(name)
	if strings.HasPrefix(text, "ltmp") || strings.HasPrefix(text, "L") { // the assembler's own labels
		text = ""
	}
	return machoSymbol{strings.TrimPrefix(text, "_"), kind, section, value}
}

func (f *machoFile) loadSymbols() {
	const debugging, external = 0xe0, 0x01
	for i := range uint64(len(f.symbols) / machoSymbolSize) {
		s := f.symbol(i)
		if s.kind&debugging == 0 && s.section != 0 && s.name != "" && f.IsCode(s.value) {
			symbol := Symbol{Name: s.name, Address: s.value}
			if s.kind&external == 0 {
				symbol.Scope = 1
			}
			f.Symbols = append(f.Symbols, symbol)
		}
	}
}

// loadFrames makes a frame from each function's start to the next. An object
// file has no list of starts, but a symbol for each.
func (f *machoFile) loadFrames() error {
	if err := f.loadEHFrame("__eh_frame"); err != nil {
		return err
	}
	lsda := f.compactLSDAs()
	var starts []uint64
	for _, frame := range f.Frames {
		starts = append(starts, frame.Start)
		lsda[frame.Start] = cmp.Or(frame.LSDA, lsda[frame.Start])
	}
	address := f.base
	for c := cursor.At(f.starts, 0); c.Left() > 0; {
		address += c.Uleb()
		starts = append(starts, address)
	}
	for _, s := range f.Symbols {
		starts = append(starts, s.Address)
	}
	slices.Sort(starts)
	starts = slices.Compact(starts)
	f.Frames = f.Frames[:0]
	for i, start := range starts {
		if s := f.Section(start); s != nil {
			frame := Frame{Start: start, End: s.End(), LSDA: lsda[start]}
			if i+1 < len(starts) {
				frame.End = min(frame.End, starts[i+1])
			}
			f.Frames = append(f.Frames, frame)
		}
	}
	return nil
}

// compactLSDAs reads the addresses of call-site tables, by function, from the
// compact unwind information of an object file or a linked one.
func (f *machoFile) compactLSDAs() map[uint64]uint64 {
	lsda := map[uint64]uint64{}
	if s := f.Named("__compact_unwind"); s != nil {
		for c := cursor.At(s.Data, 0); c.Left() > 0; {
			start, _, _, table := c.U64(), c.U64(), c.U64(), c.U64()
			lsda[start] = table
		}
	}
	if s := f.Named("__unwind_info"); s != nil {
		// The first and last entries of the index bound one array of pairs.
		header := cursor.At(s.Data, 20)
		index, count := uint64(header.U32()), uint64(header.U32())
		first, last := cursor.At(s.Data, index+8), cursor.At(s.Data, index+12*count-4)
		end := uint64(last.U32())
		for c := cursor.At(s.Data, uint64(first.U32())); c.Offset() < end && !c.Failed(); {
			start, table := c.U32(), c.U32()
			lsda[f.base+uint64(start)] = f.base + uint64(table)
		}
	}
	return lsda
}

func (f *machoFile) debugSection(name string) ([]byte, error) {
	for _, s := range f.sections {
		for _, full := range []string{"__debug_" + name, "__zdebug_" + name} {
			if s.Name == full[:min(len(full), 16)] {
				return expandIfMarked(s.Data)
			}
		}
	}
	return nil, nil
}

// expandIfMarked undoes the compression that Go's linker uses in Mach-O and PE.
func expandIfMarked(data []byte) ([]byte, error) {
	if len(data) < 12 || string(data[:4]) != "ZLIB" {
		return data, nil
	}
	r, err := zlib.NewReader(bytes.NewReader(data[12:]))
	if err != nil {
		return nil, err
	}
	return expand(r, binary.BigEndian.Uint64(data[4:]), uint64(len(data)))
}
