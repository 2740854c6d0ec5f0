// Tinywasm is a small optimising compiler built on gyre. It takes a language of
// labels and gotos, through SSA with block parameters, to a WebAssembly module:
//
//	go run . sample.txt sample.wasm
//	node run.js sample.wasm 2 5
//
// The language is described in source.go, and the adapter is in adapter.go.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/gyre/gyre/canon"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: tinywasm SOURCE MODULE")
	}
	text, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	out, err := compile(string(text))
	if err != nil {
		log.Fatalf("%s: %v", os.Args[1], err)
	}
	if err := os.WriteFile(os.Args[2], out.Module, 0o666); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s%+v\n", out.Listing, out.Stats)
}

// An Output is a compiled program.
type Output struct {
	Module  []byte
	Listing string // of the optimised IR
	Stats   Stats
}

func compile(text string) (out Output, err error) {
	program, err := parse(text)
	if err != nil {
		return out, err
	}
	f, variables := lower(program)
	a, err := f.analyze()
	if err != nil {
		return out, err
	}
	t := canon.NewParamSSA(a, f)
	buildSSA(f, t, variables)
	out.Stats, err = optimize(f, a, t)
	if err != nil {
		return out, err
	}
	out.Listing = f.listing(a.Loops().Layout())
	out.Module, err = wasm(f, a.Graph())
	return out, err
}
