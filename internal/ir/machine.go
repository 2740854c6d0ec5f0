package ir

import "github.com/gyre/gyre/graph"

// Machine is what only a function of machine code has. Addresses are as linked.
type Machine interface {
	Address() uint64
	// Unresolved lists the addresses of the indirect jumps whose targets were not
	// found. Each may hide a loop.
	Unresolved() []uint64
	// Range gives the bytes of a block.
	Range(n graph.Node) Range
	// Addresses lists where the instructions of a block start: one for each line
	// of its BlockText, rising.
	Addresses(n graph.Node) []uint64
	// Place names the start of a block without debug information, as function+0x1a.
	Place(n graph.Node) string
}

// A Range is the addresses from Start up to End, which is excluded.
type Range struct{ Start, End uint64 }
