package gossa

import (
	"sync"

	"golang.org/x/tools/go/ssa"
)

// A variable is a local one that lives in memory.
type variable struct {
	private bool // stores has all that can change it
	stores  []ssa.Instruction
}

// variables are those that have been looked at, by each of their addresses.
type variables struct {
	sync.Mutex
	known map[ssa.Value]*variable
}

// at returns the variable that address points to. It is not private if address is
// anything but an Alloc, or a phi of those: a loop variable has one for each iteration.
func (vs *variables) at(address ssa.Value) *variable {
	vs.Lock()
	defer vs.Unlock()
	if x := vs.known[address]; x != nil {
		return x
	}
	if vs.known == nil {
		vs.known = make(map[ssa.Value]*variable)
	}
	type alias struct {
		address   ssa.Value
		inLiteral bool
	}
	x := &variable{private: true}
	var pending []alias
	add := func(address ssa.Value, inLiteral bool) {
		if other := vs.known[address]; other == nil {
			vs.known[address] = x
			pending = append(pending, alias{address, inLiteral})
		} else if other != x { // whose search has given up
			x.private = false
		}
	}
	add(address, false)
	for i := 0; i < len(pending) && x.private; i++ {
		a := pending[i]
		switch v := a.address.(type) {
		case *ssa.Alloc:
		case *ssa.Phi:
			for _, edge := range v.Edges {
				_, isFree := edge.(*ssa.FreeVar)
				x.private = x.private && !isFree
				add(edge, a.inLiteral)
			}
		case *ssa.FreeVar: // reached from its binding
		default:
			x.private = false
			continue
		}
		for _, use := range *a.address.Referrers() {
			switch use := use.(type) {
			case *ssa.UnOp, *ssa.DebugRef:
			case *ssa.Store:
				x.private = x.private && use.Val != a.address && !a.inLiteral
				x.stores = append(x.stores, use)
			case *ssa.Phi:
				add(use, a.inLiteral)
			case *ssa.MakeClosure:
				fn := use.Fn.(*ssa.Function)
				x.private = x.private && fn.Parent() != nil // a bound method takes its receiver this way
				for j, binding := range use.Bindings {
					if binding == a.address {
						add(fn.FreeVars[j], a.inLiteral || !isRangeBody(fn))
					}
				}
			default:
				x.private = false
			}
		}
	}
	return x
}
