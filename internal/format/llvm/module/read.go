package module

import (
	"fmt"
	"strings"
	"sync"

	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/ordered"
	"github.com/gyre/gyre/internal/source"
)

const (
	ChunkSize = 512 << 10
	// releaseSize is how much mapped text is released at once. Each time interrupts
	// the other cores, which must forget the pages too.
	releaseSize = 4 << 20
	// startSize is how much of a text shows whether it is IR at all.
	startSize = 4096
	// maxEntity limits one function, so that offsets and numbers fit 32 bits.
	maxEntity = 512 << 20
	// These keep a module of tiny entities from taking many times its size.
	maxFunctions = 4_000_000
	maxNodes     = 40_000_000
	maxOthers    = 4_000_000
)

// A census counts the entities that take memory beyond their text.
type census struct {
	functions, nodes int
	others           int // types, attribute groups and declarations, where they are noted
}

// check returns an error if there are too many.
func (c census) check() error {
	switch {
	case c.functions > maxFunctions:
		return tooMany(maxFunctions, "functions")
	case c.nodes > maxNodes:
		return tooMany(maxNodes, "metadata nodes")
	case c.others > maxOthers:
		return tooMany(maxOthers, "types, attribute groups and declarations")
	}
	return nil
}

func tooMany(limit int, what string) error {
	return fmt.Errorf("more than the limit of %d %s; split the module", limit, what)
}

// A chunk is what the skim found in one piece of the text.
type chunk struct {
	count                     census
	lines                     int32
	functions                 []Function
	nodes                     []nodeRun
	hasLocations              bool
	hasParallelHints          bool
	aliases                   []definition
	usesAliases               bool // the skim has asked for one
	ordersUses, hasConvergent bool // somewhere between its functions

	// These are filled only if the text is kept.
	between      []Piece // the text around the functions: one more than those
	definitions  []definition
	declarations []string // each from after "declare" on
}

// A reading cuts the text into pieces, which workers skim in parallel.
//
// A cut is a guess: a line that looks like a top-level entity may lie inside a
// string or a function. The piece before it then ends too soon, and is skimmed
// again together with what follows.
type reading struct {
	ir.Options
	file   *source.File
	cutter cutter
	mapped bool
	// room has a place for each piece that is cut but not yet in the module.
	room    chan struct{}
	stopped chan struct{} // closed once no more pieces are wanted
	stop    func()

	input sync.Mutex // guards the next two, and the cutter's next
	cuts  int
	ended bool

	output  sync.Mutex // guards all below
	turn    int
	early   map[int]piece // skimmed ahead of their turn
	module  *Module
	lines   int32
	count   census
	carried string // the pieces since one that ended too soon
	retryAt int
	spent   string // mapped text that is in the module, and has yet to be released
	aliases aliases
	err     error
}

// Read skims a module in chunks of about size bytes. If the file is mapped, the
// module points into it, so both must be used under its Guard.
func Read(file *source.File, options ir.Options, size int) (*Module, error) {
	r := &reading{Options: options, file: file, module: &Module{File: file.Name}, early: make(map[int]piece)}
	r.room, r.stopped = make(chan struct{}, 4*max(r.Workers, 1)), make(chan struct{})
	r.stop = sync.OnceFunc(func() { close(r.stopped) })
	if text, ok := file.Mapped(); ok {
		r.cutter, r.mapped = &mappedCutter{rest: text, size: size}, true
	} else {
		r.cutter = &streamCutter{text: file.Text(), size: size, lends: !r.Instructions}
	}
	if err := r.wrongKind(r.cutter.start()); err != nil {
		return nil, err
	}
	first, _ := r.cut()
	work := []func(){func() { r.work(first, true) }}
	for !first.last && len(work) < r.Workers {
		work = append(work, func() { r.work(r.cut()) })
	}
	ordered.Together(work...)
	if r.err != nil {
		return nil, r.err
	}
	return r.module, nil
}

var skimmers = sync.Pool{New: func() any { return new(skimmer) }}

// work skims p, if there is one, and further pieces until none is left.
func (r *reading) work(p piece, ok bool) {
	defer r.stop() // after a panic too, when others would wait for room for ever
	s := skimmers.Get().(*skimmer)
	s.keep, s.lasting, s.workers = r.Instructions, r.Instructions || r.mapped, r.Workers
	s.onlyCycles = r.OnlyCycles && !r.Instructions
	for ok {
		if p.err == nil {
			p.chunk, p.fault = s.skim(p.text)
		}
		r.file.Release(r.commit(s, p))
		p, ok = r.cut()
	}
	s.forget()
	skimmers.Put(s)
}

// cut returns the next piece, if any is left.
func (r *reading) cut() (p piece, ok bool) {
	select {
	case r.room <- struct{}{}:
	case <-r.stopped:
		return p, false
	}
	r.input.Lock()
	defer r.input.Unlock()
	if r.ended {
		return p, false
	}
	r.ended = true // if next panics
	p = r.cutter.next()
	p.index = r.cuts
	r.cuts++
	r.ended = p.last || p.err != nil
	return p, true
}

// commit adds p to the module if it is its turn, and then the pieces that were
// waiting for it. Otherwise p waits, but its worker does not. Now and then it
// returns some mapped text that is no longer needed.
func (r *reading) commit(s *skimmer, p piece) (spent string) {
	r.output.Lock()
	defer r.output.Unlock()
	r.early[p.index] = p
	for r.err == nil {
		p, ok := r.early[r.turn]
		if !ok {
			return r.takeSpent()
		}
		delete(r.early, r.turn)
		r.err = r.add(s, p)
		r.noteSpent(p.text)
		p.giveBack()
		r.turn++
		<-r.room
	}
	r.stop()
	return ""
}

// noteSpent takes the text of each piece in turn, once it is in the module.
func (r *reading) noteSpent(text string) {
	switch {
	case !r.mapped || r.Instructions:
	case r.spent == "":
		r.spent = text
	default:
		r.spent = r.cutter.join(r.spent, text)
	}
}

// takeSpent returns the spent text once it is worth releasing.
func (r *reading) takeSpent() (spent string) {
	if len(r.spent) >= releaseSize {
		spent, r.spent = r.spent, ""
	}
	return spent
}

// add adds the next piece to the module, or carries it over to the one after.
func (r *reading) add(s *skimmer, p piece) error {
	if p.err != nil {
		return p.err
	}
	if r.carried != "" {
		if len(r.carried)+len(p.text) > maxEntity {
			return errTooLarge
		}
		r.carried = r.cutter.join(r.carried, p.text)
		if len(r.carried) < r.retryAt && !p.last {
			return nil
		}
		p.text, p.buffer, r.carried = r.carried, nil, ""
		p.chunk, p.fault = s.skim(p.text)
	}
	r.aliases.learn(p.chunk.aliases)
	if r.aliases != nil && p.chunk.usesAliases {
		s.aliases = r.aliases
		p.chunk, p.fault = s.skim(p.text)
		s.aliases = nil
	}
	more := p.chunk.count
	count := census{r.count.functions + more.functions, r.count.nodes + more.nodes, r.count.others + more.others}
	if err := count.check(); err != nil {
		return err
	}
	switch {
	case p.fault == nil:
		r.count = count
		r.module.add(p.chunk, r.lines)
		r.lines += p.chunk.lines
	case p.fault.Short && !p.last:
		r.carried, r.retryAt = p.text, 2*len(p.text) // doubling keeps the retries linear
		if p.buffer != nil {
			r.carried = strings.Clone(p.text)
		}
	default:
		return faultError(p.fault, r.file.Name, p.text[:p.fault.At], r.lines+1)
	}
	return nil
}

// faultError returns f as an error, given the text before it and the line where that starts.
func faultError(f *syntax.Fault, file, before string, line int32) *source.Error {
	err := source.ErrorAt(file, before, len(before), f.Message)
	err.Line += int(line) - 1
	return err
}

// wrongKind says what to do if the text does not start like LLVM IR.
func (r *reading) wrongKind(start string, whole bool) error {
	l := syntax.Lexer{Src: start[:min(len(start), startSize)]}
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
	err := faultError(f, r.file.Name, l.Src[:f.At], 1)
	err.Foreign = true
	return err
}
