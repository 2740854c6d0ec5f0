package input

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

const stdinName = "<stdin>"

// A Module is an input that has been read.
type Module struct {
	*ir.Module
	Format *ir.Format
	file   *source.File // nil for what a Loader has found
}

// IsBlank reports whether the input held nothing but white space, as the output of a
// failed compiler does.
func (m *Module) IsBlank() bool {
	return m.file != nil && len(m.Functions)+len(m.Seas) == 0 && m.file.IsBlank()
}

// Name returns that of the file, as errors give it.
func (m *Module) Name() string { return m.file.Name }

// Close ends the use of m and of all its functions.
func (m *Module) Close() {
	if m.file != nil {
		m.file.Close()
	}
}

// Guard calls use, which uses m. If the file is written to meanwhile, that is its error.
func (m *Module) Guard(use func() error) error {
	if m.file == nil {
		return use()
	}
	return m.file.Guard(use)
}

// Load reads in. It may return the part that could be read beside an error.
func (in Input) Load(options ir.Options) (*Module, error) {
	if in.err != nil {
		return nil, in.err
	}
	if !in.IsFile() {
		module, err := in.format.Loader.Load(in.patterns, options)
		if module == nil {
			return nil, err
		}
		return &Module{Module: module, Format: in.format}, err
	}
	name, raw := stdinName, in.chooser.Stdin
	if in.Path != "-" {
		file, err := os.Open(in.Path)
		if err != nil {
			return nil, source.In(in.Path, err)
		}
		defer file.Close()
		name, raw = in.Path, file
	}
	module, err := in.read(name, raw, options)
	if err != nil {
		return nil, source.In(name, err)
	}
	return module, nil
}

func (in Input) read(name string, raw io.Reader, options ir.Options) (*Module, error) {
	raw, err := decompress(name, raw)
	if err != nil {
		return nil, err
	}
	file := source.New(name, raw)
	format := cmp.Or(in.chooser.Forced, in.chooser.withMagic(file.Head()), in.format)
	if format == nil {
		return nil, in.chooser.unknownKind(name)
	}
	var module *ir.Module
	err = file.Guard(func() (err error) {
		module, err = format.Read(file, options)
		return err
	})
	if fault, ok := errors.AsType[*source.Error](err); ok && fault.Unsupported && in.byChance {
		fault.Message = "left out: " + fault.Message
		module, err = &ir.Module{Notes: []*source.Error{fault}}, nil
	}
	if err != nil {
		file.Close()
		return nil, in.chooser.identify(file, format, err)
	}
	if write := module.Write; write != nil {
		module.Write = func(w io.Writer) error { return file.Guard(func() error { return write(w) }) }
	}
	return &Module{Module: module, Format: format, file: file}, nil
}

// identify improves the error of a reader that was given another kind of file.
func (all Formats) identify(file *source.File, tried *ir.Format, err error) error {
	fault, ok := errors.AsType[*source.Error](err)
	if !ok || !fault.Foreign {
		return err
	}
	if strings.HasPrefix(string(file.Head()), "\x1f\x8b") {
		fault.Message = "this is gzip data; name the file .gz, or pipe it through gunzip"
	} else if other := all.resembling(file); other != nil && other != tried {
		fault.Message = fmt.Sprintf(other.Mistaken, tried.Title)
	}
	return fault
}
