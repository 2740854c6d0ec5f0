// Package native reads machine code: ELF, Mach-O and PE files for x86-64 and arm64.
//
// This package adapts these to ir:
//
//	object     containers, as an Image of sections, symbols and unwind entries
//	gotab      the table of functions in a Go program
//	isa        what the others know of an instruction; x86 and arm64 implement it
//	flow       functions, and their blocks and edges
//	debuginfo  source positions
//	inspect    what blocks hold, and what an optimiser has done to loops
package native

import (
	"github.com/gyre/gyre/internal/format/native/object"
	"github.com/gyre/gyre/internal/ir"
)

// Format is machine code. It has no extensions, so a folder never stands for the
// objects that lie in it beside their sources or their IR.
func Format() *ir.Format {
	const notMachineCode = "this is not an ELF, Mach-O or PE file, nor an archive of them"
	advice := map[string]string{".s": "this is assembly; give gyre the object file: cc -g -c FILE"}
	for _, extension := range []string{".o", ".obj", ".a", ".lib", ".so", ".dylib", ".dll", ".exe"} {
		advice[extension] = notMachineCode
	}
	return &ir.Format{
		Name: "native", Title: "machine code", Magic: object.Recognises, Advice: advice, Read: Read,
		ForPositions: "Compile with -g, and do not strip; libraries that were linked in may lack positions all the same.",
		ForRemarks:   "To learn why, and of loops that are gone, add --remarks: compile with clang's -fsave-optimization-record (rustc: -C remark=all).",
	}
}
