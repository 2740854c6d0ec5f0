package gossa

import (
	"go/token"
	"go/types"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre/internal/gofunc"
)

// Invariant reports whether v is sure to be the same in every iteration of l. It
// is if it comes from outside l, or is computed from such values without touching
// memory or allocating. It may still panic, so it is not always safe to hoist.
//
// A local variable that a range over a function or a closure uses lives in memory.
// A load of it is invariant if l does not assign to it, no function literal does,
// and its address is not taken. No other load is, and no call but of len, cap, min
// and max; nor is a value of a function literal that l merely calls.
func (l *Loop) Invariant(v ssa.Value) bool {
	l.invariants.Lock()
	defer l.invariants.Unlock()
	if l.invariants.known == nil {
		l.invariants.known = make(map[ssa.Value]bool)
	}
	known := l.invariants.known
	// No value needs itself, as a phi in l is never invariant.
	for stack := []ssa.Value{v}; len(stack) > 0; {
		top := stack[len(stack)-1]
		if _, done := known[top]; done {
			stack = stack[:len(stack)-1]
			continue
		}
		needs, possible := l.needs(top)
		ready := true
		for _, operand := range needs {
			invariant, done := known[operand]
			if !done {
				stack = append(stack, operand)
			}
			ready, possible = ready && done, possible && invariant
		}
		if ready {
			known[top] = possible
		}
	}
	return known[v]
}

// invariants are the answers that a loop has given.
type invariants struct {
	sync.Mutex
	known map[ssa.Value]bool
}

// needs returns the values that must be invariant in l for v to be, if it can be at all.
func (l *Loop) needs(v ssa.Value) (operands []ssa.Value, possible bool) {
	switch x := v.(type) {
	case *ssa.Const, *ssa.Global, *ssa.Function, *ssa.Builtin:
		return nil, true
	case gofunc.Len:
		return []ssa.Value{x.Of}, true
	}
	owner := l.f.family[v.Parent()]
	if owner == nil || owner.root() != l.f.root() {
		return nil, false
	}
	r := owner.bodyOf
	switch x := v.(type) {
	case *ssa.Parameter: // of a body, it is a loop variable
		return nil, r == nil || r.loop != l && !l.Contains(r.call)
	case *ssa.FreeVar:
		if r != nil {
			return []ssa.Value{r.binding(x)}, true
		}
		return nil, true
	case ssa.Instruction:
		if !l.Contains(x) {
			return nil, true
		}
		if load, ok := x.(*ssa.UnOp); ok && load.Op == token.MUL {
			return []ssa.Value{load.X}, l.preserves(load.X)
		}
		if !isPure(x) {
			return nil, false
		}
		for _, operand := range x.Operands(nil) {
			if *operand != nil {
				operands = append(operands, *operand)
			}
		}
		return operands, true
	}
	return nil, false
}

// root returns the declared function or the literal that f is part of.
func (f *Function) root() *Function {
	for f.bodyOf != nil {
		f = f.bodyOf.f
	}
	return f
}

// isPure reports whether the result of instr depends on its operands alone.
func isPure(instr ssa.Instruction) bool {
	switch x := instr.(type) {
	case *ssa.BinOp, *ssa.ChangeType, *ssa.ChangeInterface, *ssa.MakeInterface, *ssa.TypeAssert, *ssa.Extract,
		*ssa.Field, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Slice, *ssa.SliceToArrayPointer:
		return true
	case *ssa.Index: // a type parameter may be a string or a slice of bytes
		_, isParameter := types.Unalias(x.X.Type()).(*types.TypeParam)
		return !isParameter
	case *ssa.UnOp:
		return x.Op != token.MUL && x.Op != token.ARROW
	case *ssa.Convert: // to or from a slice, it allocates or reads
		_, fromBasic := x.X.Type().Underlying().(*types.Basic)
		_, toBasic := x.Type().Underlying().(*types.Basic)
		return fromBasic && toBasic
	case *ssa.Call:
		name := gofunc.Builtin(x)
		return name == "min" || name == "max" || (name == "len" || name == "cap") && gofunc.IsSequence(x.Call.Args[0].Type())
	}
	return false
}

// preserves reports whether address is that of a local variable which nothing
// assigns to while l runs.
func (l *Loop) preserves(address ssa.Value) bool {
	for {
		free, isFree := address.(*ssa.FreeVar)
		if !isFree {
			break
		}
		// What a literal has captured may be assigned by whoever it calls or waits for.
		r := l.f.family[free.Parent()].bodyOf
		if r == nil {
			return false
		}
		address = r.binding(free)
	}
	// A body runs only while its iterator is called, or else it panics. So a store
	// in one runs between two iterations of l only if l contains it.
	const maxStores = 256
	x := l.f.variables.at(address)
	return x.private && len(x.stores) <= maxStores && !slices.ContainsFunc(x.stores, l.Contains)
}
