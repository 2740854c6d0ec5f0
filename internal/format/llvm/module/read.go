package module

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

const (
	ChunkSize = 256 << 10
	// maxEntity limits one function, so that offsets and numbers fit 32 bits.
	maxEntity = 512 << 20
	// maxFunctions keeps a module of tiny functions from taking many times its size.
	maxFunctions = 4_000_000
)

// A chunk is what the skim found in one piece of the text.
type chunk struct {
	lines                     int32
	functions                 []Function
	nodes                     []node
	hasLocations              bool
	aliases                   []definition
	usesAliases               bool // the skim has asked for one
	ordersUses, hasConvergent bool // somewhere between its functions

	// These are filled only if the text is kept.
	between      []Piece // the text around the functions: one more than those
	definitions  []definition
	declarations []string // each from after "declare" on
}

// A reading cuts the text into chunks, which workers skim in parallel.
//
// A cut is a guess: a line that looks like a top-level entity may lie inside a
// string or a function. The chunk before it then ends too soon, and is skimmed
// again together with what follows.
type reading struct {
	ir.Options
	name   string
	text   io.Reader
	size   int
	others sync.WaitGroup

	input sync.Mutex // guards the next three
	rest  []byte     // read, but after the last cut
	cuts  int
	ended bool

	output  sync.Mutex // guards all below
	turned  sync.Cond
	turn    int
	module  *Module
	lines   int32
	carried []byte // the chunks since one that ended too soon
	retryAt int
	aliases aliases
	err     error
}

// A workspace is the memory that a worker reuses.
type workspace struct {
	buffer []byte
	skimmer
}

var workspaces = sync.Pool{New: func() any {
	return &workspace{buffer: make([]byte, 0, 16*ChunkSize)} // only the pages that are used cost anything
}}

// Read skims a module in chunks of about size bytes.
func Read(file *source.File, options ir.Options, size int) (*Module, error) {
	r := &reading{Options: options, name: file.Name, text: file.Text(), size: size, module: &Module{File: file.Name}}
	r.turned.L = &r.output
	r.work()
	r.others.Wait()
	if r.err != nil {
		return nil, r.err
	}
	byID := func(a, b node) int { return cmp.Compare(a.id, b.id) }
	if !slices.IsSortedFunc(r.module.nodes, byID) {
		slices.SortFunc(r.module.nodes, byID)
	}
	return r.module, nil
}

// A piece is one cut of the text, with the outcome of its skim.
type piece struct {
	text  []byte
	index int
	last  bool
	err   error // of reading
	chunk *chunk
	fault *syntax.Fault
}

func (r *reading) work() {
	w := workspaces.Get().(*workspace)
	w.keep = r.Instructions
	for {
		p, ok := r.cut(w)
		if !ok {
			break
		}
		if p.index == 0 && !p.last {
			for range 2 * (r.Workers - 1) { // some will be waiting for their turn
				r.others.Go(r.work)
			}
		}
		if p.err == nil {
			p.chunk, p.fault = w.skimBytes(p.text)
		}
		if !r.commit(w, p) {
			r.input.Lock()
			r.ended = true
			r.input.Unlock()
		}
	}
	if cap(w.buffer) <= 16*ChunkSize {
		w.Src, w.out = "", nil
		workspaces.Put(w)
	}
}

func (w *workspace) skimBytes(text []byte) (*chunk, *syntax.Fault) {
	if w.keep {
		return w.skim(string(text))
	}
	// The buffer is not written during the skim, which copies all that it keeps.
	return w.skim(unsafe.String(unsafe.SliceData(text), len(text)))
}

// cut reads the next piece into w's buffer.
func (r *reading) cut(w *workspace) (p piece, ok bool) {
	r.input.Lock()
	defer r.input.Unlock()
	if r.ended {
		return p, false
	}
	p.index = r.cuts
	r.cuts++
	buffer, end := append(w.buffer[:0], r.rest...), 0
	for end == 0 && !p.last && p.err == nil {
		old := len(buffer)
		if cap(buffer)-old < r.size {
			buffer = slices.Grow(buffer, max(r.size, old))
		}
		n, err := io.ReadFull(r.text, buffer[old:old+r.size])
		buffer = buffer[:old+n]
		switch {
		case err == io.EOF || err == io.ErrUnexpectedEOF:
			p.last, end = true, len(buffer)
		case err != nil:
			p.err = err
		case len(buffer) > maxEntity:
			p.err = errTooLarge
		default:
			end = lastEntity(buffer, old)
		}
		if p.index == 0 && old == 0 && p.err == nil {
			p.err = r.wrongKind(buffer, p.last)
		}
	}
	r.ended = p.last || p.err != nil
	w.buffer, p.text, r.rest = buffer, buffer[:end], append(r.rest[:0], buffer[end:]...)
	return p, true
}

var errTooLarge = fmt.Errorf("a function or constant is larger than the limit of %d MiB", maxEntity>>20)

// lastEntity returns the start of the last line after from that looks like a
// top-level entity, or 0. It searches forward, which is much the faster, in ever
// earlier windows.
func lastEntity(text []byte, from int) (last int) {
	const window = 4 << 10
	for end := len(text); last == 0 && end > from; end -= window {
		if end < len(text) && bytes.IndexByte(text[max(from, end-window):end], '{') < 0 {
			continue // the middle of a function
		}
		for at := max(from, end-window); ; {
			n := bytes.IndexByte(text[at:end], '\n')
			if at += n + 1; n < 0 || at == len(text) {
				break
			}
			switch line := text[at:min(at+80, len(text))]; line[0] {
			case 'd':
				if bytes.HasPrefix(line, []byte("define ")) {
					last = at
				}
			case '!', '@':
				if _, rest, _ := bytes.Cut(line, []byte(" ")); bytes.HasPrefix(rest, []byte("= ")) {
					last = at
				}
			}
		}
	}
	return last
}

// commit adds p to the module when its turn comes, and reports whether to go on.
func (r *reading) commit(w *workspace, p piece) bool {
	r.output.Lock()
	defer r.output.Unlock()
	for r.turn != p.index {
		r.turned.Wait()
	}
	r.turn++
	r.turned.Broadcast()
	if r.err = cmp.Or(r.err, p.err); r.err != nil {
		return false
	}
	if r.carried != nil {
		r.carried = append(r.carried, p.text...)
		if len(r.carried) > maxEntity {
			r.err = errTooLarge
			return false
		}
		if len(r.carried) < r.retryAt && !p.last {
			return true
		}
		p.text, r.carried = r.carried, nil
		p.chunk, p.fault = w.skimBytes(p.text)
	}
	r.aliases.learn(p.chunk.aliases)
	if r.aliases != nil && p.chunk.usesAliases {
		w.aliases = r.aliases
		p.chunk, p.fault = w.skimBytes(p.text)
		w.aliases = nil
	}
	switch {
	case p.fault == nil && len(r.module.Functions)+len(p.chunk.functions) > maxFunctions:
		r.err = fmt.Errorf("more than the limit of %d functions; split the module", maxFunctions)
	case p.fault == nil:
		r.module.add(p.chunk, r.lines)
		r.lines += p.chunk.lines
	case p.fault.Short && !p.last:
		r.carried, r.retryAt = bytes.Clone(p.text), 2*len(p.text)
	default:
		r.err = faultError(p.fault, r.name, string(p.text[:p.fault.At]), r.lines+1)
	}
	return r.err == nil
}

// faultError returns f as an error, given the text before it and the line where that starts.
func faultError(f *syntax.Fault, file, before string, line int32) *source.Error {
	err := source.ErrorAt(file, before, len(before), f.Message)
	err.Line += int(line) - 1
	return err
}

// wrongKind says what to do if the text does not start like LLVM IR.
func (r *reading) wrongKind(start []byte, whole bool) error {
	l := syntax.Lexer{Src: string(start[:min(len(start), 4096)])}
	f := syntax.Catch(func() {
		l.Next()
		l.ExpectEntity()
	})
	if f == nil || f.Short || int(l.Tok.End) == len(l.Src) && (!whole || len(start) > len(l.Src)) {
		return nil
	}
	switch word := l.Text(); {
	case strings.Contains(l.Src, "\x00"):
		f.Message = "this is binary data such as an object file, not LLVM IR; have the compiler write IR, as clang -S -emit-llvm does"
	case word == "": // the message names a stray character
	default:
		f.Message = "this is not LLVM IR, which cannot start with '" + syntax.Brief(word) +
			"'; compile source code first (clang -S -emit-llvm), or name another kind with --from"
	}
	err := faultError(f, r.name, l.Src[:f.At], 1)
	err.Foreign = true
	return err
}
