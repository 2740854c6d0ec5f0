package object

import (
	"debug/pe"
	"strings"

	"github.com/gyre/gyre/internal/format/native/cursor"
)

// loadFrames reads .pdata, which lists every function but the leaves.
func (f *peFile) loadFrames() {
	tables := []cursor.Cursor{f.directory(pe.IMAGE_DIRECTORY_ENTRY_EXCEPTION)}
	if f.directories == nil {
		for _, s := range f.Sections {
			if strings.HasPrefix(s.Name, ".pdata") {
				tables = append(tables, cursor.At(s.Data, 0))
			}
		}
	}
	read := f.readFrameAMD64
	if f.Arch == ARM64 {
		read = f.readFrameARM64
	}
	for _, c := range tables {
		for c.Left() > 0 {
			frame, hasHandler := read(&c)
			f.Frames = append(f.Frames, frame)
			if hasHandler {
				f.UnreadHandlers++
			}
		}
	}
}

func (f *peFile) readFrameAMD64(c *cursor.Cursor) (frame Frame, hasHandler bool) {
	const handlerFlags, chainedFlag, maxChain = 3 << 3, 4 << 3, 32
	frame = Frame{Start: f.base + uint64(c.U32()), End: f.base + uint64(c.U32())}
	next := c.U32()
	for range maxChain {
		info := f.at(next)
		flags, _, codes, _ := info.U8(), info.U8(), uint64(info.U8()), info.U8()
		if flags&chainedFlag == 0 {
			return frame, flags&handlerFlags != 0 && !frame.Continues
		}
		info.Bytes(2 * (codes + codes&1))
		frame.Continues, frame.Parent = true, f.base+uint64(info.U32())
		info.U32()
		next = info.U32()
	}
	return frame, false
}

func (f *peFile) readFrameARM64(c *cursor.Cursor) (frame Frame, hasHandler bool) {
	const inXData, packedFragment = 0, 2
	frame.Start = f.base + uint64(c.U32())
	packed := c.U32()
	words := packed >> 2 & 0x7ff
	if packed&3 == inXData {
		info := f.at(packed)
		header := info.U32()
		words, hasHandler = header&0x3ffff, header>>20&1 != 0
	}
	frame.End, frame.Continues = frame.Start+4*uint64(words), packed&3 == packedFragment
	return frame, hasHandler
}
