// Package compat writes loops as other compilers print them, byte for byte.
package compat

import (
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/render/words"
	"github.com/gyre/gyre/loops"
)

// LLVM writes what opt -passes='print<loops>' does. f must have blocks.
func LLVM(w *words.Writer, f *facts.Function) error {
	isParallel, err := f.Parallel()
	if err != nil {
		return err
	}
	style := loops.Style{Block: f.BlockLabel}
	style.Prefix = func(l loops.Loop) string {
		if isParallel(l) {
			return "Parallel "
		}
		return ""
	}
	name := f.Name()
	if f.IsUnnamed() {
		name = ""
	}
	if w.Terminal {
		name = words.Printable(name)
		style.Block = func(n graph.Node) string { return words.Printable(f.BlockLabel(n)) }
	}
	w.Put("Loop info for function '", name, "':\n")
	_ = f.Analysis.Loops().Print(w, style) // Flush reports it
	return nil
}
