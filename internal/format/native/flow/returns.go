package flow

import (
	"bytes"

	"github.com/gyre/gyre/internal/format/native/isa"
	"github.com/gyre/gyre/internal/format/native/object"
)

// The values of Function.returns.
const (
	undecided = iota
	mayReturn
	doesNotReturn
)

// An inference decides whether functions can return. A function can if a path
// from its entry reaches a return, passing only calls that can. This is a least
// fixed point, so every goroutine finds the same answers, in whatever order they
// ask, and they may share them without locks.
//
// The search stops at the first return, which is seldom far from the entry. When
// it meets a call of an undecided function, the path waits for that to be decided.
type inference struct {
	work    []place
	seen    map[uint64]bool       // the addresses that have been in work
	waiting map[*Function][]place // for each function under way, what its return resumes
	sites   []object.CallSite
}

// A place is where a path through a function has got to.
type place struct {
	function *Function
	address  uint64
	isReturn bool // the path has returned, by a tail call
}

// verdict is what is known of a callee without a search.
func (c Callee) verdict() uint32 {
	f := c.Function
	if f != nil && f.returns.Load() != undecided {
		return f.returns.Load()
	}
	verdict := uint32(undecided)
	switch {
	case f != nil && (c.Name == "err" || c.Name == "verr"): // which may be the program's own
	case neverReturns(c.Name):
		verdict = doesNotReturn
	case f == nil, f.isGo:
		// Go's compiler infers nothing, and its runtime returns from functions,
		// such as mcall, that have no return instruction.
		verdict = mayReturn
	}
	if f != nil && verdict != undecided {
		f.returns.Store(verdict)
	}
	return verdict
}

// returns reports whether control can come back from a call of c.
func (x *inference) returns(p *Program, c Callee) bool {
	if verdict := c.verdict(); verdict != undecided {
		return verdict == mayReturn
	}
	x.seen, x.waiting = emptied(x.seen), emptied(x.waiting)
	x.begin(p, c.Function)
	for len(x.work) > 0 {
		next := x.work[len(x.work)-1]
		x.work = x.work[:len(x.work)-1]
		if next.function.returns.Load() != mayReturn && (next.isReturn || x.follow(p, next)) {
			next.function.returns.Store(mayReturn)
		}
		// Another goroutine may have found the return, so resume in either case.
		if next.function.returns.Load() == mayReturn {
			x.work = append(x.work, x.waiting[next.function]...)
			x.waiting[next.function] = nil
		}
	}
	for f := range x.waiting {
		f.returns.CompareAndSwap(undecided, doesNotReturn)
	}
	return c.Function.returns.Load() == mayReturn
}

// emptied returns an empty map. Clearing takes time in proportion to the most that
// a map has held, so a large one is dropped.
func emptied[K comparable, V any](m map[K]V) map[K]V {
	if m == nil || len(m) > 64 {
		return map[K]V{}
	}
	clear(m)
	return m
}

func (x *inference) begin(p *Program, f *Function) {
	x.waiting[f] = nil
	for _, part := range f.Parts {
		if part.LSDA != 0 { // a handler may return though nothing else does
			x.sites = p.Image.CallSites(x.sites[:0], part.Frame)
			for _, site := range x.sites {
				x.work = append(x.work, place{function: f, address: site.Pad})
			}
		}
	}
	x.work = append(x.work, place{function: f, address: f.Entry()})
}

// follow goes along one path, and reports whether it returns. What cannot be
// followed is taken to return, which at worst keeps an edge that is never taken.
func (x *inference) follow(p *Program, at place) bool {
	f := at.function
	part := f.PartAt(at.address)
	if part == nil || x.seen[at.address] {
		return part == nil
	}
	x.seen[at.address] = true
	code := p.Image.From(part.Start)
	for address := at.address; address < part.End; {
		in := p.Set.Decode(code[address-part.Start:], address)
		address += uint64(in.Len)
		switch in.Flow {
		case isa.Next:
		case isa.Breakpoint, isa.Trap:
			return in.Flow == isa.Breakpoint
		case isa.Call, isa.IndirectCall:
			callsOwnLabel := in.Target != f.Entry() && part.holds(in.Target) // and so plays with the stack
			if in.Flow == isa.Call && (callsOwnLabel || isRetpoline(code[address-part.Start:])) {
				return true
			}
			if part.endsAt(p, code, address) || !x.pass(p, p.Callee(in), place{function: f, address: address}) {
				return false
			}
		case isa.Branch, isa.Jump, isa.IndirectJump:
			if in.Flow.IsDirect() && f.PartAt(in.Target) != nil {
				x.work = append(x.work, place{function: f, address: in.Target})
			} else if x.pass(p, p.Callee(in), place{function: f, isReturn: true}) {
				return true
			}
			if in.Flow == isa.Branch {
				x.work = append(x.work, place{function: f, address: address})
			}
			return false
		default:
			return true
		}
	}
	return true // into the next function
}

// isRetpoline recognises the trap for speculation that follows the call in a retpoline.
// That call never comes back, yet the thunk returns if its real target does.
func isRetpoline(after []byte) bool {
	const pauseAndLfence = "\xf3\x90\x0f\xae\xe8"
	return bytes.HasPrefix(after, []byte(pauseAndLfence))
}

// x86MayPad has the first bytes of padding and of breakpoints. It spares most calls a
// second decoding of what follows them.
var x86MayPad = [256]bool{0x00: true, 0x0f: true, 0x2e: true, 0x66: true, 0x90: true, 0xcc: true, 0xf1: true, 0xf4: true}

// endsAt reports whether the code of a part cannot go on at the address after a
// call, which shows that the compiler knew that call not to return.
func (part *Part) endsAt(p *Program, code []byte, address uint64) bool {
	if address >= part.End {
		return true
	}
	if p.Image.Arch == object.AMD64 && !x86MayPad[code[address-part.Start]] {
		return false
	}
	in := p.Set.Decode(code[address-part.Start:], address)
	return in.Flow == isa.Breakpoint || in.Padding && p.skipPadding(Range{address, part.End}) == part.End
}

// findLastCallees returns the targets of the calls that end a cold part.
func (p *Program) findLastCallees() map[uint64]bool {
	callSize := uint64(5)
	if p.Image.Arch == object.ARM64 {
		callSize = 4
	}
	callees := map[uint64]bool{}
	for _, piece := range p.pieces {
		if last := piece.End - callSize; piece.Holds(last) && piece.Start != piece.function.Entry() {
			if in := p.Set.Decode(p.Image.From(last), last); in.Flow == isa.Call {
				callees[in.Target] = true
			}
		}
	}
	return callees
}

// pass reports whether c is known to return. If that is undecided, it arranges
// for the search to go on at then once c is found to.
func (x *inference) pass(p *Program, c Callee, then place) bool {
	verdict := c.verdict()
	if verdict == undecided {
		if _, begun := x.waiting[c.Function]; !begun {
			x.begin(p, c.Function)
		}
		x.waiting[c.Function] = append(x.waiting[c.Function], then)
	}
	return verdict == mayReturn
}
