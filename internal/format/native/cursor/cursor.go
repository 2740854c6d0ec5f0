// Package cursor reads little-endian fields from bytes that may be corrupt.
package cursor

import (
	"bytes"
	"encoding/binary"
)

// A Cursor reads fields in order. Once one lies outside the data, it and all
// later ones are zero, so that a caller need check only once.
type Cursor struct {
	data   []byte
	offset uint64
	failed bool
}

// At returns a cursor at an offset in data.
func At(data []byte, offset uint64) Cursor {
	if offset > uint64(len(data)) {
		return Cursor{failed: true}
	}
	return Cursor{data: data, offset: offset}
}

// Failed reports whether a read went past the end.
func (c *Cursor) Failed() bool { return c.failed }

// Offset is that of the next field.
func (c *Cursor) Offset() uint64 { return c.offset }

// Left is the number of bytes that have not been read.
func (c *Cursor) Left() uint64 { return uint64(len(c.data)) - c.offset }

// Fail makes c act as if a read had gone past the end.
func (c *Cursor) Fail() { *c = Cursor{failed: true} }

// Bytes returns the next n bytes, or nil.
func (c *Cursor) Bytes(n uint64) []byte {
	if n > c.Left() {
		c.Fail()
		return nil
	}
	c.offset += n
	return c.data[c.offset-n : c.offset : c.offset]
}

// U8 reads a byte.
func (c *Cursor) U8() uint8 {
	if b := c.Bytes(1); b != nil {
		return b[0]
	}
	return 0
}

// U16 reads two bytes.
func (c *Cursor) U16() uint16 {
	if b := c.Bytes(2); b != nil {
		return binary.LittleEndian.Uint16(b)
	}
	return 0
}

// U32 reads four bytes.
func (c *Cursor) U32() uint32 {
	if b := c.Bytes(4); b != nil {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

// U64 reads eight bytes.
func (c *Cursor) U64() uint64 {
	if b := c.Bytes(8); b != nil {
		return binary.LittleEndian.Uint64(b)
	}
	return 0
}

// Uleb reads an unsigned LEB128 number.
func (c *Cursor) Uleb() uint64 {
	value, n := binary.Uvarint(c.data[c.offset:])
	if n <= 0 {
		c.Fail()
		return 0
	}
	c.offset += uint64(n)
	return value
}

// Sleb reads a signed LEB128 number.
func (c *Cursor) Sleb() int64 {
	start := c.offset
	value := c.Uleb()
	unused := 64 - min(7*(c.offset-start), 64)
	return int64(value) << unused >> unused
}

// maxString cuts a string, as many may share the bytes of a long one.
const maxString = 1 << 16

// CString reads bytes up to a zero, which it leaves out.
func (c *Cursor) CString() []byte {
	rest := c.data[c.offset:]
	text, _, _ := bytes.Cut(rest[:min(len(rest), maxString)], []byte{0})
	c.Bytes(uint64(len(text)) + 1)
	return text
}
