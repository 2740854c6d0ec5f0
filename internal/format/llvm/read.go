// Package llvm reads and rewrites LLVM's textual IR, from LLVM 3.7 on. It is the
// adapter to package ir, over packages that each import only those before them:
//
//	syntax   tokens, names and the parts of one instruction
//	module   the skim, which finds functions, blocks and edges; tables; metadata
//	body     one function's instructions, parsed only when a command needs them
//	rewrite  edits for package canon, written as patches to the text
//	count    what the trip-count solver needs to know of a body
//	inspect  what blocks hold, and what the optimiser has done to loops
//
// Beside them, bitcode turns bitcode into text, and paste finds the IR in logs
// and in what people paste.
//
// The reader is no verifier. It checks what the graphs depend on, and what it
// must understand to rewrite a function.
package llvm

import (
	"io"

	"github.com/gyre/gyre/internal/format/llvm/count"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/rewrite"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

// Read skims a module.
func Read(file *source.File, options ir.Options) (*ir.Module, error) {
	m, err := module.Read(file, options, module.ChunkSize)
	if err != nil {
		return nil, err
	}
	return adapt(m), nil
}

func adapt(m *module.Module) *ir.Module {
	functions := make([]function, len(m.Functions))
	out := &ir.Module{Functions: make([]ir.Function, len(m.Functions)), Sources: m.Sources}
	out.Write = func(w io.Writer) error {
		results := make([]*rewrite.Result, len(functions))
		for i := range functions {
			results[i] = functions[i].rewritten
		}
		return rewrite.Write(w, m, results)
	}
	layout := count.NewLayout(m)
	for i, f := range m.Functions {
		functions[i] = function{Function: f, layout: layout}
		out.Functions[i] = &functions[i]
	}
	return out
}
