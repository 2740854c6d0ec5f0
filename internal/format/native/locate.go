package native

import (
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/debuginfo"
	"github.com/gyre/gyre/internal/format/native/flow"
	"github.com/gyre/gyre/internal/format/native/isa"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/loops"
)

// positions returns nil if there are none.
func (f *function) positions() *debuginfo.Unit {
	if f.debug == nil {
		f.debug = f.image.debug.Unit(f.code.Entry())
	}
	return f.debug
}

// LocateBlock returns the first position in n that has a line.
func (f *function) LocateBlock(n graph.Node) *source.Location {
	u := f.positions()
	if u == nil {
		return nil
	}
	var first debuginfo.Position
	f.image.program.Sweep(f.blocks[n].Range(), func(address uint64, _ isa.Inst) {
		if first.Line == 0 {
			first = u.At(address)
		}
	})
	return u.Location(first)
}

// Locate finds the statement of a loop, which debug information does not mark.
//
// It first finds the function, perhaps an inlined one, that the loop was written
// in. Seen from there, the branches that repeat or leave the loop come from its
// statement or from its body, and the statement is before the body.
func (f *function) Locate(l loops.Loop) *source.Location {
	u := f.positions()
	if u == nil {
		return nil
	}
	var controls, all []debuginfo.Position
	for n := range l.OwnBlocks() {
		block := f.blocks[n]
		var last debuginfo.Position
		f.image.program.Sweep(block.Range(), func(address uint64, in isa.Inst) {
			if p := u.At(address); p.Line != 0 && !in.Padding {
				all, last = append(all, p), p
			}
		})
		isControl := block.Flow == isa.Branch && l.IsExiting(n) || !block.Flow.IsCall() && block.Flow != isa.Next && l.IsLatch(n)
		if last.Line != 0 && isControl {
			controls = append(controls, last)
		}
	}
	if len(controls) == 0 {
		controls = all
	}
	if len(controls) == 0 {
		return f.LocateBlock(l.Header())
	}
	first := earliest(u, controls, homeScope(u, controls, all))
	if f.image.isGo {
		return u.Location(f.goStatement(l, first))
	}
	return u.Location(f.markedStatement(l, first))
}

// markedStatement finds a statement without instructions, such as do or for (;;), by
// GCC's marks. first is the earliest position of the loop's controls.
func (f *function) markedStatement(l loops.Loop, first debuginfo.Position) debuginfo.Position {
	statement := first
	for n := range l.OwnBlocks() {
		r := f.blocks[n].Range()
		if n == l.Header() && f.sharesMarks(l) {
			r.Start++
		}
		for mark := range f.debug.Marks(r.Start, r.End, first) {
			if mark.Line < statement.Line {
				statement = mark
			}
		}
	}
	return statement
}

// sharesMarks reports whether the code before a loop runs into its header without
// padding, so that the marks at that address may be of earlier statements.
func (f *function) sharesMarks(l loops.Loop) bool {
	header := l.Header()
	if header == 0 {
		return true
	}
	before := f.blocks[header-1]
	runsOn := before.Range().End == f.blocks[header].Start && before.Flow < isa.Jump
	return runsOn && !l.Contains(header-1) && !f.lastOf(before).Padding
}

func (f *function) lastOf(block flow.Block) isa.Inst {
	program := f.image.program
	return program.Set.Decode(program.Image.From(block.Last()), block.Last())
}

// goStatement finds a for statement without a condition. Go's compiler gives its line
// to the jump into the loop, or to a no-op in place of that. Such a jump may also
// have the line of any earlier statement, so it counts only if the loop does not start
// with its first control, as one with a condition does.
func (f *function) goStatement(l loops.Loop, first debuginfo.Position) debuginfo.Position {
	preheader, ok := l.Preheader()
	if !ok {
		return first
	}
	block := f.blocks[preheader]
	if last := f.lastOf(block); last.Flow != isa.Jump && !last.Padding {
		return first
	}
	p := f.debug.At(block.Last())
	top, _ := f.debug.Within(f.debug.At(f.blocks[l.Header()].Start), first.Scope)
	isInOrder := 0 < p.Line && p.Line < top.Line && top.Line < first.Line
	if !isInOrder || p.Scope != first.Scope || top.Scope != first.Scope || p.File != first.File {
		return first
	}
	return p
}

// homeScope returns the innermost scope that holds a loop's controls and nearly
// all of its instructions. The controls alone may lie in an iterator's next
// method, while a few instructions may have been moved in from a caller.
func homeScope(u *debuginfo.Unit, controls, all []debuginfo.Position) debuginfo.Scope {
	outside := func(positions []debuginfo.Position, s debuginfo.Scope) (count int) {
		for _, p := range positions {
			if _, ok := u.Within(p, s); !ok {
				count++
			}
		}
		return count
	}
	s := controls[0].Scope
	for u.Depth(s) > 1 && (outside(controls, s) > 0 || 5*outside(all, s) > len(all)) {
		s = u.Parent(s)
	}
	return s
}

// earliest returns the first of some positions in the text of a scope.
func earliest(u *debuginfo.Unit, positions []debuginfo.Position, s debuginfo.Scope) debuginfo.Position {
	first, _ := u.Within(positions[0], s)
	for _, p := range positions[1:] {
		p, ok := u.Within(p, s)
		isBefore := p.Line < first.Line || p.Line == first.Line && p.Column < first.Column
		if ok && p.Line != 0 && (first.Line == 0 || p.File == first.File && isBefore) {
			first = p
		}
	}
	return first
}
