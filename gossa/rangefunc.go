package gossa

import (
	"cmp"
	"go/constant"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A funcRange is a range over a function. go/ssa makes a closure of its body, and
// calls the iterator with that.
//
// The body returns true to go on. To leave, it stores a number and returns false;
// after the call, its caller branches on that number.
type funcRange struct {
	f    *Function // holds the call
	call *ssa.Call
	body *ssa.Function
	loop *Loop // nil if it never repeats
}

func (f *Function) findRanges() (ranges []*funcRange) {
	if !slices.ContainsFunc(f.fn.AnonFuncs, isRangeBody) {
		return nil
	}
	for _, b := range f.fn.Blocks {
		for _, instr := range b.Instrs {
			if call, body := iteratorCall(instr); call != nil {
				ranges = append(ranges, &funcRange{f: f, call: call, body: body})
			}
		}
	}
	return ranges
}

// repeats reports whether the body can ask for another iteration.
func (r *funcRange) repeats() bool { return slices.ContainsFunc(r.body.Blocks, goesOn) }

// goesOn reports whether b, a block of a body, ends by asking for another iteration.
func goesOn(b *ssa.BasicBlock) bool {
	ret, ok := b.Instrs[len(b.Instrs)-1].(*ssa.Return)
	if !ok {
		return false
	}
	c, isConstant := ret.Results[0].(*ssa.Const)
	return !isConstant || constant.BoolVal(c.Value)
}

// binding returns the value of the enclosing function that v, of the body, stands for.
func (r *funcRange) binding(v *ssa.FreeVar) ssa.Value {
	return r.call.Call.Args[0].(*ssa.MakeClosure).Bindings[slices.Index(r.body.FreeVars, v)]
}

// iteratorCall returns instr and the loop's body, if instr runs a range over a function.
func iteratorCall(instr ssa.Instruction) (*ssa.Call, *ssa.Function) {
	if call, ok := instr.(*ssa.Call); ok && len(call.Call.Args) == 1 {
		if closure, ok := call.Call.Args[0].(*ssa.MakeClosure); ok && isRangeBody(closure.Fn.(*ssa.Function)) {
			return call, closure.Fn.(*ssa.Function)
		}
	}
	return nil, nil
}

// placeBody gives each block of f, the body of r, the innermost loop outside f
// that can go round again after it.
func (f *Function) placeBody(r *funcRange) {
	type way struct {
		from   *ssa.BasicBlock
		within *Loop
	}
	var ways []way
	resume, around := r.resumeBlocks(), r.f.loopOf[r.call.Block().Index]
	for _, b := range f.fn.Blocks {
		if _, returns := b.Instrs[len(b.Instrs)-1].(*ssa.Return); !returns {
			continue
		}
		if goesOn(b) {
			ways = append(ways, way{b, r.loop})
		} else if target := resume[lastStored(b)]; target != nil {
			ways = append(ways, way{b, common(around, r.f.loopOf[target.Index])})
		}
	}
	slices.SortFunc(ways, func(a, b way) int { return cmp.Compare(depth(b.within), depth(a.within)) })
	for _, w := range ways {
		for stack := []*ssa.BasicBlock{w.from}; len(stack) > 0 && w.within != nil; {
			b := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if f.loopOf[b.Index] == nil {
				f.loopOf[b.Index] = w.within
				stack = append(stack, b.Preds...)
			}
		}
	}
}

// resumeBlocks maps each number with which the body of r can leave to the block
// where its caller then goes on.
func (r *funcRange) resumeBlocks() map[int64]*ssa.BasicBlock {
	resume := make(map[int64]*ssa.BasicBlock)
	instrs := r.call.Block().Instrs
	number, ok := instrs[slices.Index(instrs, ssa.Instruction(r.call))+1].(*ssa.UnOp)
	if !ok {
		return nil
	}
	for _, use := range *number.Referrers() {
		test, ok := use.(*ssa.BinOp)
		if !ok {
			continue
		}
		target := test.Block() // if both outcomes lead the same way, the branch is gone
		if branch, ok := target.Instrs[len(target.Instrs)-1].(*ssa.If); ok && branch.Cond == test {
			target = target.Succs[0]
		}
		if c, ok := test.Y.(*ssa.Const); ok {
			resume[c.Int64()] = target
		}
	}
	return resume
}

// lastStored returns the number that b stores just before it returns, or 0.
func lastStored(b *ssa.BasicBlock) int64 {
	for _, instr := range slices.Backward(b.Instrs) {
		if store, ok := instr.(*ssa.Store); ok {
			if c, ok := store.Val.(*ssa.Const); ok && c.Value != nil && c.Value.Kind() == constant.Int {
				return c.Int64()
			}
			break
		}
	}
	return 0
}
