// Package gotab reads the table of functions and lines that Go's runtime keeps
// in every program, stripped or not, in the layouts of Go 1.18 and later.
//
// debug/gosym reads the same table, but all of it at once, and without inlining.
package gotab

import (
	"bytes"
	"encoding/binary"
	"iter"
	"sort"
	"strings"

	"github.com/gyre/gyre/internal/format/native/cursor"
	"github.com/gyre/gyre/internal/format/native/object"
)

const (
	magic118 = 0xfffffff0
	magic120 = 0xfffffff1
)

// A Table is one program's table.
type Table struct {
	image     *object.Image
	magic     uint32
	quantum   uint64 // instructions are multiples of this
	count     int
	text      uint64 // function addresses count from here
	funcData  uint64 // and the addresses of their other data, from here
	names     cursor.Strings
	fileNames cursor.Strings
	unitFiles []byte
	values    []byte
	functions []byte
}

// Find returns the table of an image, or nil.
func Find(im *object.Image) *Table {
	isGo := im.Named(".go.buildinfo") != nil || im.Named("__go_buildinfo") != nil || hasBuildInfo(im.Named(".data"))
	if !isGo {
		return nil
	}
	for _, name := range []string{".gopclntab", "__gopclntab", ".data.rel.ro.gopclntab", ".data.rel.ro", ".rdata"} {
		s := im.Named(name)
		if s == nil {
			continue
		}
		tries := 0
		for offset := 0; offset+8 < len(s.Data) && tries < 16; offset += 8 {
			if isHeader(s.Data[offset:]) {
				if t := open(im, s.Address+uint64(offset)); t != nil {
					return t
				}
				tries++
			}
		}
	}
	return nil
}

// hasBuildInfo is for PE, where it has no section but is near the start of the data.
func hasBuildInfo(s *object.Section) bool {
	return s != nil && bytes.Contains(s.Data[:min(len(s.Data), 1<<16)], []byte("\xff Go buildinf:"))
}

// isHeader wants the magic number, two bytes of padding, the size of the shortest
// instruction, and that of a pointer.
func isHeader(data []byte) bool {
	magic, quantum, pointerSize := binary.LittleEndian.Uint32(data), data[6], data[7]
	return (magic == magic118 || magic == magic120) && data[4]|data[5] == 0 && (quantum == 1 || quantum == 4) && pointerSize == 8
}

func open(im *object.Image, address uint64) *Table {
	data := im.From(address)
	c := cursor.At(data, 0)
	t := &Table{image: im, magic: c.U32()}
	_, quantum, _, count, _, _ := c.U16(), c.U8(), c.U8(), c.U64(), c.U64(), c.U64()
	parts := cursor.At(data, c.U64())
	next := func() []byte { return parts.Bytes(c.U64() - parts.Offset()) }
	t.names, t.unitFiles, t.fileNames, t.values = cursor.Strings(next()), next(), cursor.Strings(next()), next()
	t.functions = parts.Bytes(parts.Left())
	if c.Failed() || parts.Failed() || count >= uint64(len(t.functions)/8) || !t.readModule(address) {
		return nil
	}
	t.quantum, t.count = uint64(quantum), int(count)
	return t
}

// readModule finds the runtime's moduledata, which starts with a pointer to the
// table at the given address.
func (t *Table) readModule(table uint64) bool {
	const namesWord, textWord = 1, 22
	funcDataWord := uint64(40)
	if t.magic == magic118 {
		funcDataWord = 38
	}
	for module := range t.image.PointersTo(table) {
		names, _ := t.image.Pointer(module + 8*namesWord)
		t.text, _ = t.image.Pointer(module + 8*textWord)
		t.funcData, _ = t.image.Pointer(module + 8*funcDataWord)
		if names-table < 4096 && t.image.IsCode(t.text) {
			return true
		}
	}
	return false
}

// Files yields the name of each source file.
func (t *Table) Files() iter.Seq[string] {
	return strings.FieldsFuncSeq(string(t.fileNames), func(c rune) bool { return c == 0 })
}

// Len is the number of functions.
func (t *Table) Len() int { return t.count }

func (t *Table) entry(i int) uint64 {
	return t.text + uint64(binary.LittleEndian.Uint32(t.functions[8*i:]))
}

// A Func is one function of a Table.
type Func struct {
	Name       string
	Start, End uint64

	table  *Table
	record []byte
}

// The offsets of the fields in a function's record.
const (
	nameField       = 4
	fileField       = 20
	lineField       = 24
	tableCountField = 28
	unitField       = 32
)

// Func returns function i, in the order of their addresses.
func (t *Table) Func(i int) Func {
	c := cursor.At(t.functions, uint64(binary.LittleEndian.Uint32(t.functions[8*i+4:])))
	f := Func{Start: t.entry(i), End: t.entry(i + 1), table: t, record: c.Bytes(c.Left())}
	f.Name = t.names.At(f.field(nameField))
	return f
}

// FuncAt returns the function that holds an address.
func (t *Table) FuncAt(address uint64) (f Func, ok bool) {
	i := sort.Search(t.count, func(i int) bool { return t.entry(i+1) > address })
	if i == t.count || t.entry(i) > address {
		return Func{}, false
	}
	return t.Func(i), true
}

func (f Func) field(offset uint64) uint32 {
	c := cursor.At(f.record, offset)
	return c.U32()
}

// fixedSize is that of a record, without the offsets of its tables and data.
func (f Func) fixedSize() uint64 {
	if f.table.magic == magic118 {
		return 40
	}
	return 44
}

// steps yields each address at which a table's value changes, with the new value.
func (f Func) steps(offset uint32) iter.Seq2[uint64, int32] {
	return func(yield func(uint64, int32) bool) {
		c := cursor.At(f.table.values, uint64(offset))
		value := int32(-1)
		for address := f.Start; offset != 0 && address < f.End; {
			change, size := uint32(c.Uleb()), c.Uleb()*f.table.quantum
			if change == 0 && address != f.Start || size == 0 || size > f.End-address {
				return
			}
			value += int32(change>>1) ^ -int32(change&1)
			if !yield(address, value) {
				return
			}
			address += size
		}
	}
}

// Lines yields each address at which the line changes.
func (f Func) Lines() iter.Seq2[uint64, int32] { return f.steps(f.field(lineField)) }

// Files yields each address at which the file changes, for File.
func (f Func) Files() iter.Seq2[uint64, int32] { return f.steps(f.field(fileField)) }

// File returns the name of a file that Files has yielded.
func (f Func) File(index int32) string {
	c := cursor.At(f.table.unitFiles, 4*uint64(f.field(unitField)+uint32(index)))
	offset := c.U32()
	if c.Failed() {
		return ""
	}
	return f.table.fileNames.At(offset)
}

// Calls yields each address at which the innermost inlined call changes, for
// Call; it is -1 in the function's own code.
func (f Func) Calls() iter.Seq2[uint64, int32] {
	const inlineTable = 2
	if f.field(tableCountField) <= inlineTable {
		return f.steps(0)
	}
	return f.steps(f.field(f.fixedSize() + 4*inlineTable))
}

// Call returns the callee of an inlined call, and an address whose position is
// that of the call.
func (f Func) Call(index int32) (callee string, site uint64, ok bool) {
	const inlineTree = 3
	offset := f.field(f.fixedSize() + 4*(uint64(f.field(tableCountField))+inlineTree))
	size, nameAt := uint64(16), uint64(4)
	if f.table.magic == magic118 {
		size, nameAt = 20, 12
	}
	c := cursor.At(f.table.image.From(f.table.funcData+uint64(offset)), size*uint64(uint32(index))+nameAt)
	callee, site = f.table.names.At(c.U32()), f.Start+uint64(c.U32())
	return callee, site, !c.Failed()
}
