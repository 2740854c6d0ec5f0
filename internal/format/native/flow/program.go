// Package flow recovers functions and their control-flow graphs from an image.
//
// NewProgram finds the functions, and decodes no more than it must for that. The
// graph of each is built when it is asked for, by following control from the
// entry, so that data and padding in the text are never taken for instructions.
package flow

import (
	"sort"
	"sync"
	"sync/atomic"

	"github.com/gyre/gyre/internal/format/native/gotab"
	"github.com/gyre/gyre/internal/format/native/isa"
	"github.com/gyre/gyre/internal/format/native/object"
)

// A Program is an image with its functions. It may be used concurrently.
type Program struct {
	Image     *object.Image
	Set       isa.Set
	Functions []*Function // by entry
	// Unclaimed lists the code that belongs to no function, yet has a backward branch.
	Unclaimed []Range

	workers int
	pieces  []piece // of all functions, by start
	index   addressIndex
	stubs   sync.Map // from an address to its Callee

	// These are worked out when they are first needed.
	survey        func() *survey
	innerPointers func() []object.Slot
	lastCallees   func() map[uint64]bool
}

// A Range is the addresses from Start up to End, which is excluded.
type Range struct{ Start, End uint64 }

// Holds reports whether an address is in r.
func (r Range) Holds(address uint64) bool { return r.Start <= address && address < r.End }

// A Function is the code that one entry point owns.
type Function struct {
	Name string // "" if it has none
	// Parts are the ranges of its code. The first starts at the entry; the others
	// are what the compiler has moved away as cold.
	Parts []Part

	isGo     bool
	open     bool          // its end is only the start of what follows
	isCalled atomic.Bool   // directly; known after the survey
	returns  atomic.Uint32 // a verdict
}

// A Part is one range of a function.
type Part struct {
	object.Frame
	Name string // of its symbol
}

func (p *Part) holds(address uint64) bool { return p.Start <= address && address < p.End }

// Entry is the address at which f is called.
func (f *Function) Entry() uint64 { return f.Parts[0].Start }

// PartAt returns the part of f that holds an address, or nil.
func (f *Function) PartAt(address uint64) *Part {
	for i := range f.Parts {
		if f.Parts[i].holds(address) {
			return &f.Parts[i]
		}
	}
	return nil
}

// A piece is a part with its function.
type piece struct {
	Range
	function *Function
}

// NewProgram finds the functions of an image. table is nil unless it is a Go program.
func NewProgram(im *object.Image, set isa.Set, table *gotab.Table, workers int) *Program {
	p := &Program{Image: im, Set: set, workers: workers}
	p.survey = sync.OnceValue(p.takeSurvey)
	p.innerPointers = func() []object.Slot { return nil } // until the functions are known
	p.lastCallees = func() map[uint64]bool { return nil }
	p.discover(table)
	p.lastCallees = sync.OnceValue(p.findLastCallees)
	p.innerPointers = sync.OnceValue(p.findInnerPointers)
	return p
}

// FunctionAt returns the function that holds an address, or nil.
func (p *Program) FunctionAt(address uint64) *Function {
	if i := p.pieceAt(address); i >= 0 {
		return p.pieces[i].function
	}
	return nil
}

// functionFrom returns the function whose entry is at an address, or nil.
func (p *Program) functionFrom(address uint64) *Function {
	if f := p.FunctionAt(address); f != nil && f.Entry() == address {
		return f
	}
	return nil
}

// piecesFrom returns the pieces that start at an address or after it.
func (p *Program) piecesFrom(address uint64) []piece {
	return p.pieces[sort.Search(len(p.pieces), func(i int) bool { return p.pieces[i].Start >= address }):]
}

// pieceAt returns the index of the piece that holds an address, or -1.
func (p *Program) pieceAt(address uint64) int {
	low, high := p.index.candidates(address)
	for low < high {
		if middle := (low + high) / 2; p.pieces[middle].Start > address {
			high = middle
		} else {
			low = middle + 1
		}
	}
	if low == 0 || !p.pieces[low-1].Holds(address) {
		return -1
	}
	return low - 1
}

// An addressIndex narrows a search of the pieces, which every call needs, to a few.
type addressIndex struct {
	low    uint64
	shift  uint
	before []int32 // by bucket of addresses: how many pieces start before it
}

func newAddressIndex(pieces []piece) (x addressIndex) {
	if len(pieces) == 0 {
		return x
	}
	x.low = pieces[0].Start
	span := pieces[len(pieces)-1].End - x.low
	for span>>x.shift > uint64(2*len(pieces)) {
		x.shift++
	}
	x.before = make([]int32, span>>x.shift+2)
	for _, p := range pieces {
		x.before[(p.Start-x.low)>>x.shift+1]++
	}
	for i := 1; i < len(x.before); i++ {
		x.before[i] += x.before[i-1]
	}
	return x
}

// candidates returns the range of the pieces that start in the bucket of an address.
func (x *addressIndex) candidates(address uint64) (low, high int) {
	bucket := (address - x.low) >> x.shift
	if address < x.low || bucket >= uint64(max(len(x.before)-1, 0)) {
		return 0, 0
	}
	return int(x.before[bucket]), int(x.before[bucket+1])
}

// Code returns the bytes of a range, which lies in one section.
func (p *Program) Code(r Range) []byte { return p.Image.From(r.Start)[:r.End-r.Start] }

// Sweep calls visit with each instruction of a range in turn, and its address.
func (p *Program) Sweep(r Range, visit func(address uint64, in isa.Inst)) {
	code := p.Image.From(r.Start)
	for address := r.Start; address < r.End; {
		in := p.Set.Decode(code[address-r.Start:], address)
		visit(address, in)
		address += uint64(in.Len)
	}
}
