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

	"github.com/gyre/gyre/internal/gosrc"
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
		var wait func(error) error
		if raw, wait, err = disassemble(raw); err != nil {
			return nil, err
		}
		defer func() { err = wait(err) }()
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

// disassemble starts llvm-dis on bitcode. wait ends it, and returns its
// complaint in place of the reader's if it failed of its own accord.
func disassemble(bitcode io.Reader) (text io.Reader, wait func(error) error, err error) {
	tool, err := exec.LookPath("llvm-dis")
	for version := 40; err != nil && version >= 14; version-- {
		tool, err = exec.LookPath(fmt.Sprintf("llvm-dis-%d", version))
	}
	if err != nil {
		return nil, nil, errors.New("reading bitcode needs llvm-dis on PATH; install LLVM, or have the compiler write text (clang -S -emit-llvm)")
	}
	var complaint bytes.Buffer
	cmd := exec.Command(tool, "-o", "-", "-")
	cmd.Stdin, cmd.Stderr = bitcode, &complaint
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	return out, func(readErr error) error {
		out.Close()
		if err := cmd.Wait(); err != nil && (readErr == nil || complaint.Len() > 0) {
			return fmt.Errorf("%s failed (%w): %s", tool, err, strings.TrimSpace(complaint.String()))
		}
		return readErr
	}, err
}
