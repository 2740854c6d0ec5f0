package cli

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gyre/gyre/internal/format/gosrc"
	"github.com/gyre/gyre/internal/ir"
)

// maxInput limits the text of one input, after decompression.
const maxInput = 2 << 30

var buffers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 128<<10) }}

// load reads an input.
func (a *app) load(in input) (module *ir.Module, err error) {
	if in.err != nil {
		return nil, in.err
	}
	if in.patterns != nil {
		return gosrc.Load(in.patterns, a.read)
	}
	a.tuned.Do(func() { tuneCollector(a.read.Instructions) })
	name, file := stdinName, os.Stdin
	if in.path != "-" {
		name = in.path
		if file, err = os.Open(name); err != nil {
			return nil, fileError(name, err)
		}
		defer file.Close()
	}
	if module, err = a.decode(in.kind, name, file); err != nil {
		return nil, fileError(name, err)
	}
	return module, nil
}

func (a *app) decode(k *kind, name string, raw io.Reader) (module *ir.Module, err error) {
	if strings.HasSuffix(strings.ToLower(name), ".gz") {
		if raw, err = gzip.NewReader(raw); err != nil {
			return nil, fmt.Errorf("not a gzip file, despite its name (%w)", err)
		}
	}
	if extension(name) == ".bc" && k.name == "llvm" {
		if raw, err = disassemble(raw); err != nil {
			return nil, err
		}
	}
	buffered := buffers.Get().(*bufio.Reader)
	defer buffers.Put(buffered)
	buffered.Reset(&limited{raw, maxInput})
	text := transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
	return k.read(ir.Source{Name: name, Text: text, Options: a.read})
}

// limited fails, rather than ends, when too much has been read.
type limited struct {
	io.Reader
	left int64
}

func (l *limited) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	if l.left -= int64(n); l.left < 0 {
		return 0, fmt.Errorf("larger than the limit of %d GiB of text; split it", maxInput>>30)
	}
	if err == io.ErrUnexpectedEOF {
		err = errors.New("the compressed data is cut short")
	}
	return n, err
}

// disassemble turns bitcode into text with llvm-dis. An LLVM cannot read the
// bitcode of a later one, so next it tries the newest llvm-dis-N that is installed.
func disassemble(raw io.Reader) (io.Reader, error) {
	bitcode, err := io.ReadAll(&limited{raw, maxInput})
	if err != nil {
		return nil, err
	}
	names := []string{"llvm-dis"}
	for version := 40; version >= 14 && len(names) == 1; version-- {
		if path, err := exec.LookPath(fmt.Sprint("llvm-dis-", version)); err == nil {
			names = append(names, path)
		}
	}
	failure := errors.New("reading bitcode needs llvm-dis on PATH; install LLVM, or have the compiler write text (clang -S -emit-llvm)")
	for _, name := range names {
		cmd := exec.Command(name, "-o", "-", "-")
		cmd.Stdin = bytes.NewReader(bitcode)
		text, err := cmd.Output()
		if err == nil {
			return bytes.NewReader(text), nil
		}
		if exit := new(exec.ExitError); errors.As(err, &exit) {
			failure = fmt.Errorf("%s failed: %s", name, bytes.TrimSpace(exit.Stderr))
		}
	}
	return nil, failure
}
