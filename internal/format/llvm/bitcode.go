package llvm

import (
	"fmt"
	"io"

	"github.com/gyre/gyre/internal/format/llvm/bitcode"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

// readBitcode reads each module of a file by itself, since each numbers its own metadata.
func readBitcode(file *source.File, options ir.Options) (*ir.Module, error) {
	data, err := io.ReadAll(io.LimitReader(file.Raw(), bitcode.MaxSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > bitcode.MaxSize {
		return nil, fmt.Errorf("larger than the limit of %d MiB of bitcode", bitcode.MaxSize>>20)
	}
	modules, err := bitcode.Split(data)
	if err != nil {
		return nil, err
	}
	if options.Rewrite && len(modules) > 1 {
		return nil, fmt.Errorf("this bitcode holds %d modules, and a rewrite writes only one; take one out with llvm-modextract -n 0", len(modules))
	}
	all := new(ir.Module)
	var disassembler bitcode.Disassembler
	for _, m := range modules {
		var one *ir.Module
		warning, err := disassembler.Run(m, func(text io.Reader) (functions int, err error) {
			one, err = Read(source.New(file.Name, text), options)
			if err != nil {
				return 0, err
			}
			return len(one.Functions), nil
		})
		if err != nil {
			return nil, err
		}
		if warning != "" { // such as that it dropped the debug information
			all.Notes = append(all.Notes, &source.Error{File: file.Name, Message: warning})
		}
		all.Functions = append(all.Functions, one.Functions...)
		if len(modules) == 1 {
			all.Write = one.Write
		}
	}
	return all, nil
}
