package facts

import (
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/cycles"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

// A Form is something that the check command can require. Its value is its name.
type Form string

const (
	Reducible  Form = "reducible"
	Simplified Form = "simplified"
	LCSSA      Form = "lcssa"
	Shallow    Form = "max-depth"
)

// Requirements are what a function is checked for.
type Requirements struct {
	Reducible, Simplified, LCSSA bool
	Depth                        bool // no loop is deeper than MaxDepth
	MaxDepth                     int
}

// A Violation is one way in which a function falls short. Its Form says which of
// the later fields describes it.
type Violation struct {
	Form Form
	At   source.Location // in the input; its Line may be 0

	Region  cycles.Cycle
	Problem canon.Problem
	Escape  ir.Escape
	Loop    Loop
}

// HasValues reports whether f has SSA values, and so can be in loop-closed form or not.
func (f *Function) HasValues() bool { return f.features.Values != nil }

// Check reports each violation of r. LCSSA counts only if f HasValues.
func (f *Function) Check(r Requirements, report func(Violation)) error {
	if r.Reducible {
		for _, c := range f.Regions() {
			report(Violation{Form: Reducible, At: f.place(c.Header()), Region: c})
		}
	}
	if r.Simplified {
		for _, p := range f.allProblems() {
			report(Violation{Form: Simplified, At: f.place(p.Header), Problem: p})
		}
	}
	if r.Depth {
		for l := range f.Loops() {
			if l.Depth() > r.MaxDepth {
				report(Violation{Form: Shallow, At: f.place(l.Header), Loop: l})
			}
		}
	}
	if !r.LCSSA || !f.HasValues() {
		return nil
	}
	escapes, err := f.features.Values.Escapes(f.Analysis)
	for _, e := range escapes {
		report(Violation{Form: LCSSA, At: source.Location{File: f.File(), Line: e.Line}, Escape: e})
	}
	return err
}
