package llvm

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/paste"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

// maxKept is how much of a pipe is kept in case it turns out not to be plain IR.
const maxKept = 8 << 20

// readAnyText reads plain IR, or else a log or a paste. What does not show at
// the start is found out by the plain reader, so that plain IR pays nothing for it.
func readAnyText(file *source.File, options ir.Options) (*ir.Module, error) {
	start := startOf(file.Head())
	if paste.IsPasted(start) {
		m, _, err := readPasted(file, options)
		return m, err
	}
	replay := file.Replay(maxKept)
	plain, plainErr := module.Read(file, options, module.ChunkSize)
	fault, isFault := errors.AsType[*source.Error](plainErr)
	switch {
	case plainErr == nil && !seemsPasted(plain, options):
		if plain.HasParallelHints && !options.Instructions {
			return rereadWhole(plain, replay(), options)
		}
		return adapt(plain), nil
	case plainErr != nil && (!isFault || paste.IsForeign(start)):
		return nil, plainErr
	}

	again := replay()
	if again == nil {
		advice := fmt.Sprintf("past the first %d MiB of a pipe or of gzip data only plain IR is read, so save a log or a paste as a file", maxKept>>20)
		if plainErr == nil {
			return nil, errors.New("this is not one module of LLVM IR; " + advice)
		}
		fault.Message += " (" + advice + ")"
		return nil, fault
	}
	defer again.Close()
	m, departure, err := readPasted(again, options)
	switch {
	case plainErr == nil && departure == nil:
		return adapt(plain), nil
	case plainErr != nil && (departure == nil || errors.Is(err, paste.ErrNoIR) || !isFurther(err, fault, departure)):
		return nil, plainErr
	}
	return m, err
}

// rereadWhole reads a module again with its instructions, which tell whether a loop that
// is declared parallel still is. Such modules are rare, so the others need not keep theirs.
func rereadWhole(skimmed *module.Module, again *source.File, options ir.Options) (*ir.Module, error) {
	if again == nil {
		return adapt(skimmed), nil
	}
	defer again.Close()
	options.Instructions = true
	return Read(source.New(again.Name, again.Raw()), options) // as a stream, which outlives its file
}

// seemsPasted looks for signs, in a text that the skim has accepted, that it is
// not one module. Then metadata of one part could be taken for another's.
func seemsPasted(m *module.Module, options ir.Options) bool {
	if last := len(m.Functions) - 1; last > 0 {
		symbol := m.Functions[last].Symbol
		if slices.ContainsFunc(m.Functions[:last], func(f *module.Function) bool { return f.Symbol == symbol }) {
			return true
		}
	}
	return m.RedefinesMetadata() || options.Rewrite && len(m.Pieces) > 0 && paste.EndsInNoise(m.Pieces[len(m.Pieces)-1].Text)
}

// isFurther reports whether the second reading, which ended in err, was of more
// use than the first: it succeeded, got past the first one's fault, or refused a rewrite.
func isFurther(err error, first, departure *source.Error) bool {
	second, ok := errors.AsType[*source.Error](err)
	return !ok || second.Line > first.Line || second == departure
}

// A dump is a piece of a log or a paste, as it was read.
type dump struct {
	paste.Banner
	module *module.Module // nil for a loop fragment
	err    error
}

// readPasted reads each piece of a file as a module of its own. Even beside an
// error it returns the first line that is not plain IR, if there is one.
func readPasted(file *source.File, options ir.Options) (m *ir.Module, departure *source.Error, err error) {
	dumps, summary, err := readDumps(file, options)
	departure = summary.Departure()
	switch {
	case err != nil:
		return nil, departure, err
	case options.Rewrite && departure != nil:
		departure.Message += "; a rewrite needs one module of plain IR, though reports can read this"
		return nil, departure, departure
	case options.Rewrite && len(dumps) == 1:
		return adapt(dumps[0].module), nil, nil
	case options.Rewrite:
		return nil, nil, errors.New("this log holds no IR")
	}
	m = &ir.Module{Functions: functionsOf(dumps), Notes: summary.Notes()}
	return m, departure, nil
}

// readDumps reads the pieces of a file in parallel, and returns the first error in the text.
func readDumps(file *source.File, options ir.Options) ([]*dump, *paste.Summary, error) {
	type job struct {
		piece  paste.Piece
		result *dump
	}
	workers := max(options.Workers, 1)
	jobs := make(chan job, 4*workers)
	var readers sync.WaitGroup
	for range workers {
		readers.Go(func() {
			for j := range jobs {
				j.result.module, j.result.err = readPiece(file.Name, j.piece, options)
			}
		})
	}
	var dumps []*dump
	summary, err := paste.Divide(file.Name, file.Text(), func(piece paste.Piece) {
		d := &dump{Banner: piece.Banner}
		dumps = append(dumps, d)
		if piece.Text != "" {
			jobs <- job{piece, d}
		}
	})
	close(jobs)
	readers.Wait()
	for _, d := range dumps {
		if d.err != nil {
			return nil, summary, d.err
		}
	}
	return dumps, summary, err
}

// readPiece gives all positions as lines of the whole input.
func readPiece(name string, piece paste.Piece, options ir.Options) (*module.Module, error) {
	if options.Rewrite {
		piece.Layout = ""
	}
	options.Instructions = options.Instructions || strings.Contains(piece.Text, "llvm.loop.parallel_accesses")
	file := source.New(name, io.MultiReader(strings.NewReader(piece.Layout), strings.NewReader(piece.Text)))
	defer file.Close() // the module has its own copy of what is streamed
	m, err := module.Read(file, options, module.ChunkSize)
	if fault, ok := errors.AsType[*source.Error](err); ok && fault.Line > 0 {
		fault.Line += piece.Line - 1
		fault.Foreign = false
	}
	if err != nil {
		return nil, err
	}
	for _, f := range m.Functions {
		f.StartLine += int32(piece.Line - 1)
	}
	return m, nil
}

// A dumped function knows the pass that it follows.
type dumped struct {
	*function
	pass   string
	unseen int
}

func (f *dumped) Features() ir.Features {
	features := f.function.Features()
	features.Pass, features.Unseen = f.pass, f.unseen
	return features
}

func functionsOf(dumps []*dump) (functions []ir.Function) {
	banners := make([]paste.Banner, len(dumps))
	for i, d := range dumps {
		banners[i] = d.Banner
	}
	history := paste.NewHistory(banners)
	fragments := 0 // since the last whole dump
	for _, d := range dumps {
		if d.module == nil {
			history.Skipped(d.Banner)
			fragments++
			continue
		}
		for _, f := range adapt(d.module).Functions {
			functions = append(functions, &dumped{f.(*function), history.Follows(d.Banner, f.Name()), fragments})
		}
		fragments = 0
	}
	return functions
}
