// Package source is an input's text or bytes, and positions in it.
package source

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize limits every input, after decompression. A format may set a lower limit.
const MaxSize = 2 << 30

// headSize is how much of a file is looked at to tell its format.
const headSize = 4096

// A File is one input, already decompressed. It is read once, by one of Raw,
// Bytes, Text and ReadText.
type File struct {
	Name string // as the user gave it

	origin   io.Reader // as New got it
	head     []byte
	rest     io.Reader
	buffered *bufio.Reader // on loan from buffers
	unmapped *os.File      // what rest reads, until it has been tried for mapping
	mapping  mapping
}

// New returns the file whose contents r reads. Errors of r show when it is read.
// If r is an *os.File, Bytes and Mapped may map it; it can be closed after that.
func New(name string, r io.Reader) *File {
	rest := &limited{Reader: r, left: MaxSize}
	head, _ := io.ReadAll(io.LimitReader(rest, headSize)) // rest repeats the error
	file, _ := r.(*os.File)
	return &File{Name: name, origin: r, head: head, rest: rest, unmapped: file}
}

// FromString returns a file with the given contents.
func FromString(name, contents string) *File { return New(name, strings.NewReader(contents)) }

// Head returns the first bytes of f, before or after it is read.
func (f *File) Head() []byte { return f.head }

// Start returns Head as text, without the white space that it begins with.
func (f *File) Start() string {
	text, _, _ := transform.Bytes(decoder(), f.head) // which may end inside a character
	return string(bytes.TrimSpace(text))
}

// IsBlank reports whether f is short, and has nothing but white space.
func (f *File) IsBlank() bool { return len(f.head) < headSize && f.Start() == "" }

// Raw streams the bytes of f as they are.
func (f *File) Raw() io.Reader { return io.MultiReader(bytes.NewReader(f.head), f.rest) }

// Bytes returns all the bytes of f, which are valid until Close and must not be changed.
// Those of a large regular file are mapped, so they must be used under Guard.
func (f *File) Bytes() ([]byte, error) {
	if data := f.mapped(); data != nil {
		return data, nil
	}
	return io.ReadAll(f.Raw())
}

func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

var buffers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 128<<10) }}

// Text streams f as UTF-8 without a byte-order mark.
func (f *File) Text() io.Reader {
	f.buffered = buffers.Get().(*bufio.Reader)
	f.buffered.Reset(f.Raw())
	return transform.NewReader(f.buffered, decoder())
}

// ReadText returns all of Text, unless it has more than limit bytes.
func (f *File) ReadText(limit int64) (string, error) {
	var text strings.Builder
	size, err := io.Copy(&text, io.LimitReader(f.Text(), limit+1))
	if err == nil && size > limit {
		return "", tooLarge(limit)
	}
	return text.String(), err
}

// Close ends the use of f, and of all that has been read from it.
func (f *File) Close() {
	if f.buffered != nil {
		f.buffered.Reset(nil)
		buffers.Put(f.buffered)
		f.buffered = nil
	}
	if f.mapping.data != nil {
		unmapFile(f.mapping.data)
		f.mapping = mapping{}
	}
}

func tooLarge(limit int64) error {
	size := fmt.Sprintf("%d MiB", limit>>20)
	if limit%(1<<30) == 0 {
		size = fmt.Sprintf("%d GiB", limit>>30)
	}
	return fmt.Errorf("larger than the limit of %s of text; split it", size)
}

// limited fails, rather than ends, when too much has been read. Its first error
// is its last answer.
type limited struct {
	io.Reader
	left int64
	err  error
}

func (l *limited) Read(p []byte) (n int, err error) {
	if l.err != nil {
		return 0, l.err
	}
	n, l.err = l.Reader.Read(p)
	l.left -= int64(n)
	if l.left < 0 {
		n, l.err = 0, tooLarge(MaxSize)
	}
	return n, l.err
}
