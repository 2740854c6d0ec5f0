package object

import (
	"slices"

	"github.com/gyre/gyre/internal/format/native/cursor"
)

// An encoding is one of DWARF's DW_EH_PE forms of a pointer.
type encoding uint8

const (
	omitted    encoding = 0xff
	pcRelative encoding = 0x10
)

// value reads a number in the format of e.
func (e encoding) value(c *cursor.Cursor) uint64 {
	switch e & 0x0f {
	case 0x00, 0x04, 0x0c: // absptr, udata8 and sdata8
		return c.U64()
	case 0x01: // uleb128
		return c.Uleb()
	case 0x02: // udata2
		return uint64(c.U16())
	case 0x03: // udata4
		return uint64(c.U32())
	case 0x09: // sleb128
		return uint64(c.Sleb())
	case 0x0a: // sdata2
		return uint64(int16(c.U16()))
	case 0x0b: // sdata4
		return uint64(int32(c.U32()))
	}
	c.Fail()
	return 0
}

// pointer reads an address from data that starts at base.
func (e encoding) pointer(c *cursor.Cursor, base uint64) uint64 {
	place := base + c.Offset()
	value := e.value(c)
	if value != 0 && e&0x70 == pcRelative {
		value += place
	}
	return value
}

// A cie is what the entries of .eh_frame have in common.
type cie struct {
	augmented     bool
	address, lsda encoding
}

// loadEHFrame adds the frames in the named section, if there is one.
func (im *Image) loadEHFrame(name string) error {
	s := im.Named(name)
	if s == nil {
		return nil
	}
	const typicalEntrySize = 40
	im.Frames = slices.Grow(im.Frames, len(s.Data)/typicalEntrySize)
	common := map[uint64]cie{}
	for c := cursor.At(s.Data, 0); c.Left() >= 4; {
		offset := c.Offset()
		body := c.Bytes(uint64(c.U32()))
		if len(body) == 0 && !c.Failed() { // a terminator, which need not be the last
			continue
		}
		entry := cursor.At(body, 0)
		if distance := uint64(entry.U32()); distance == 0 {
			common[offset] = readCIE(&entry)
		} else if shared, ok := common[offset+4-distance]; ok {
			im.Frames = append(im.Frames, shared.readFDE(&entry, s.Address+offset+4))
		} else {
			entry.Fail()
		}
		if entry.Failed() {
			return corrupt("bad entry at offset %#x of %s", offset, name)
		}
	}
	return nil
}

func readCIE(c *cursor.Cursor) cie {
	common := cie{lsda: omitted}
	version := c.U8()
	augmentation := c.CString()
	if len(augmentation) == 0 || augmentation[0] != 'z' {
		return common
	}
	common.augmented = true
	c.Uleb() // code alignment
	c.Sleb() // data alignment
	if version == 1 {
		c.U8() // return address column
	} else {
		c.Uleb()
	}
	c.Uleb() // size of the augmentation
	for _, letter := range augmentation[1:] {
		switch letter {
		case 'P':
			encoding(c.U8()).value(c)
		case 'L':
			common.lsda = encoding(c.U8())
		case 'R':
			common.address = encoding(c.U8())
		}
	}
	return common
}

func (common cie) readFDE(c *cursor.Cursor, base uint64) Frame {
	frame := Frame{Start: common.address.pointer(c, base)}
	frame.End = frame.Start + common.address.value(c)
	if common.augmented {
		size := c.Uleb()
		if size > 0 && common.lsda != omitted {
			augmentation := *c
			frame.LSDA = common.lsda.pointer(&augmentation, base)
		}
		c.Bytes(size)
	}
	// The rules before the first advance hold at Start. At a function's entry
	// there are none, as the CIE has them all.
	if c.Left() > 0 {
		switch rule := c.U8(); rule {
		case 0x0c, 0x0d, 0x0e, 0x0f, 0x12, 0x13: // the forms of DW_CFA_def_cfa
			frame.Continues = true
		default:
			frame.Continues = rule&0xc0 == 0x80 // DW_CFA_offset
		}
	}
	return frame
}

// A CallSite is a range of code whose calls unwind to a landing pad.
type CallSite struct{ Start, End, Pad uint64 }

// CallSites appends those of a frame to sites, in rising order.
func (im *Image) CallSites(sites []CallSite, frame Frame) []CallSite {
	c := cursor.At(im.From(frame.LSDA), 0)
	pads := frame.Start
	if form := encoding(c.U8()); form != omitted {
		pads = form.pointer(&c, frame.LSDA)
	}
	if encoding(c.U8()) != omitted {
		c.Uleb() // where the types are
	}
	form := encoding(c.U8())
	c = cursor.At(c.Bytes(c.Uleb()), 0)
	// The table of a function in several sections runs on into that of the next
	// section, so a site that is out of place ends it.
	for end := frame.Start; c.Left() > 0; {
		start, size, pad := frame.Start+form.value(&c), form.value(&c), form.value(&c)
		c.Uleb() // the action
		if start < end || start >= frame.End || size > frame.End-start {
			break
		}
		end = start + max(size, 1)
		if pad != 0 {
			sites = append(sites, CallSite{start, end, pads + pad})
		}
	}
	return sites
}
