// Gyre finds, explains and canonicalises the loops in machine code, LLVM IR, Go
// packages, DOT graphs, V8 traces and Intel vISA.
//
// Usage:
//
//	gyre explain ./app
//	gyre hot perf.data
//	gyre loops matmul.ll
//	gyre simplify matmul.ll -o simplified.ll
//	gyre view ./... -o loops.html
//
// Run gyre --help for all commands.
package main

import (
	"os"

	"github.com/gyre/gyre/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
