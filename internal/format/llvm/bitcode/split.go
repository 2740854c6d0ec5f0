// Package bitcode turns LLVM's bitcode into text with llvm-dis. Of the format
// itself it knows only the blocks: enough to take a file's modules apart, and
// to tell whether llvm-dis has printed all the functions of one.
package bitcode

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

const (
	// MaxSize limits a file. Its text is several times as large.
	MaxSize = 512 << 20
	// maxModules limits a file too, since each takes a run of llvm-dis.
	maxModules = 4096

	magic        = "BC\xc0\xde"
	wrapperMagic = "\xde\xc0\x17\x0b"
)

// The kinds of blocks that matter here.
const (
	moduleBlock         = 8
	functionBlock       = 12
	identificationBlock = 13
	stringTableBlock    = 23
)

var (
	errCutShort = errors.New("the bitcode is cut short")
	errDamaged  = errors.New("the bitcode is damaged")
)

// HasMagic knows bare bitcode, and the wrapper that Apple's targets put around it.
func HasMagic(head []byte) bool {
	return bytes.HasPrefix(head, []byte(magic)) || bytes.HasPrefix(head, []byte(wrapperMagic))
}

// A Module is one of those in a file.
type Module struct {
	Functions int // that have a body

	blocks []byte // its identification, if any, and the module itself
	names  []byte // the next string table, which it may share; none before LLVM 5
}

// file returns bitcode that holds only m. Offsets within a module count from its
// identification block, so they stay right.
func (m Module) file() io.Reader {
	return io.MultiReader(bytes.NewReader([]byte(magic)), bytes.NewReader(m.blocks), bytes.NewReader(m.names))
}

// Split returns the modules of a file, of which there is at least one.
func Split(file []byte) ([]Module, error) {
	data, err := unwrap(file)
	if err != nil {
		return nil, err
	}
	var modules []Module
	named := 0       // how many of them have their string table
	identified := -1 // where an identification starts whose module is still to come
	for at := 0; !isPadding(data[at:]); {
		if bytes.HasPrefix(data[at:], []byte(magic)) { // again, if files were joined with cat
			at += len(magic)
			continue
		}
		b, err := topBlock(data[at:])
		if err != nil {
			return nil, err
		}
		end := at + b.size
		switch b.kind {
		case identificationBlock:
			identified = at
		case moduleBlock:
			if len(modules) == maxModules {
				return nil, fmt.Errorf("more than the limit of %d modules in one file", maxModules)
			}
			functions, err := b.count(functionBlock)
			if err != nil {
				return nil, err
			}
			if identified >= 0 {
				at = identified
			}
			modules = append(modules, Module{Functions: functions, blocks: data[at:end]})
			identified = -1
		case stringTableBlock:
			for ; named < len(modules); named++ {
				modules[named].names = data[at:end]
			}
		}
		at = end
	}
	if len(modules) == 0 || identified >= 0 {
		return nil, errCutShort
	}
	return modules, nil
}

func unwrap(file []byte) ([]byte, error) {
	if bytes.HasPrefix(file, []byte(wrapperMagic)) {
		if len(file) < 16 {
			return nil, errCutShort
		}
		offset, size := uint64(binary.LittleEndian.Uint32(file[8:])), uint64(binary.LittleEndian.Uint32(file[12:]))
		if offset+size > uint64(len(file)) {
			return nil, errCutShort
		}
		file = file[offset : offset+size]
	}
	if !bytes.HasPrefix(file, []byte(magic)) {
		return nil, errors.New("this is not LLVM bitcode; if it is IR as text, name it .ll")
	}
	return file, nil
}

// isPadding reports whether rest is only what a linker or an archiver adds to a file.
func isPadding(rest []byte) bool { return len(bytes.TrimLeft(rest, "\x00\n")) == 0 }
