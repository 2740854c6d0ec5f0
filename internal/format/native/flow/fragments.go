package flow

import (
	"cmp"
	"slices"
	"strings"
)

// maxParts bounds the time of Function.PartAt. A further part stays a function of its own.
const maxParts = 256

// A fragment is a function that is really a part of another.
type fragment struct{ part, owner *Function }

// adopt moves each fragment to its owner. The first owner of a fragment counts.
func (p *Program) adopt(fragments []fragment) {
	moved := map[*Function]*Function{}
	for _, f := range fragments {
		owner := f.owner
		if moved[owner] != nil {
			owner = moved[owner]
		}
		if moved[f.part] == nil && f.part != owner && len(f.part.Parts) == 1 && len(owner.Parts) < maxParts {
			owner.Parts = append(owner.Parts, f.part.Parts[0])
			moved[f.part] = owner
		}
	}
	if len(moved) > 0 {
		p.Functions = slices.DeleteFunc(p.Functions, func(f *Function) bool { return moved[f] != nil })
		for f, owner := range moved {
			p.pieces[p.pieceAt(f.Entry())].function = owner
		}
	}
}

// ownerName returns the function that a symbol such as f.cold is a part of.
//
// GCC 8 numbered its parts, but so does LLVM the cold functions that it outlines
// and calls; only the former continue a stack frame.
func (s *start) ownerName() (name string, ok bool) {
	if s.isGo {
		return "", false
	}
	if name, ok := strings.CutSuffix(s.name, ".cold"); ok {
		return name, true
	}
	if name, ok := strings.CutSuffix(s.name, ".eh"); ok {
		return name, true
	}
	if name, _, ok := strings.Cut(s.name, ".__part."); ok {
		return name, true
	}
	name, _, ok = strings.Cut(s.name, ".cold.")
	return name, ok && s.Continues
}

// listedFragments returns those whose name or unwind entry says whose they are.
func (p *Program) listedFragments(starts []start) (fragments []fragment) {
	type scoped struct {
		name  string
		scope int32
	}
	const anyScope = -1
	owners := map[scoped]*Function{}
	for i := range starts {
		if name, ok := starts[i].ownerName(); ok {
			owners[scoped{name, anyScope}] = nil
		}
	}
	for _, s := range p.Image.Symbols {
		if len(owners) == 0 {
			break
		}
		if _, wanted := owners[scoped{s.Name, anyScope}]; wanted {
			f := p.functionFrom(s.Address)
			owners[scoped{s.Name, s.Scope}], owners[scoped{s.Name, anyScope}] = f, f
		}
	}
	for i := range starts {
		s := &starts[i]
		var owner *Function
		if name, ok := s.ownerName(); ok {
			// A static function is in its part's source file; any other may not be.
			owner = cmp.Or(owners[scoped{name, s.scope}], owners[scoped{name, 0}], owners[scoped{name, anyScope}])
		} else if s.Parent != 0 {
			owner = p.functionFrom(s.Parent)
		}
		if part := p.functionFrom(s.Start); owner != nil && part != nil {
			fragments = append(fragments, fragment{part, owner})
		}
	}
	return fragments
}

// evidentFragments returns those of a stripped file. A nameless function that
// nothing calls is a part of one that jumps to it, if it starts with a stack frame
// or jumps back. Otherwise the jump is a tail call.
func (p *Program) evidentFragments() (fragments []fragment) {
	s := p.survey()
	jumpsBack := map[fragment]bool{}
	for _, jump := range s.crossings {
		if to := p.FunctionAt(jump.to); to != nil && to.Entry() != jump.to {
			jumpsBack[fragment{p.FunctionAt(jump.from), to}] = true
		}
	}
	mayBePart := func(f *Function) bool { return f != nil && f.Name == "" && !f.isCalled.Load() }
	for _, jump := range s.crossings {
		from, to := p.FunctionAt(jump.from), p.FunctionAt(jump.to)
		if from.Parts[0].Continues || !mayBePart(to) {
			continue
		}
		if to.Parts[0].Continues || to.Entry() == jump.to && jumpsBack[fragment{to, from}] {
			fragments = append(fragments, fragment{to, from})
		}
	}
	// A part that only a table or an exception leads to is known by its way back.
	var candidates []fragment
	for _, jump := range s.crossings {
		f := fragment{p.FunctionAt(jump.from), p.FunctionAt(jump.to)}
		switch {
		case !mayBePart(f.part) || !jumpsBack[f] || f.owner.Parts[0].Continues:
		case f.part.Parts[0].Continues:
			fragments = append(fragments, f)
		default:
			candidates = append(candidates, f)
		}
	}
	return append(fragments, p.reachedFragments(candidates)...)
}

// reachedFragments returns those that control gets to from their owner's entry.
// Functions in assembly may also jump into each other, and stay apart.
func (p *Program) reachedFragments(candidates []fragment) (reached []fragment) {
	var owners []*Function
	parts := map[*Function][]*Function{}
	for _, f := range candidates {
		if parts[f.owner] == nil {
			owners = append(owners, f.owner)
		}
		if len(parts[f.owner]) < maxParts && !slices.Contains(parts[f.owner], f.part) {
			parts[f.owner] = append(parts[f.owner], f.part)
		}
	}
	var builder Builder
	for _, owner := range owners {
		whole := &Function{Name: owner.Name, Parts: slices.Clone(owner.Parts), isGo: owner.isGo}
		for _, part := range parts[owner] {
			whole.Parts = append(whole.Parts, part.Parts[0])
		}
		blocks := builder.Build(p, whole).Blocks
		for _, part := range parts[owner] {
			if slices.ContainsFunc(blocks, func(b Block) bool { return b.Start == part.Entry() }) {
				reached = append(reached, fragment{part, owner})
			}
		}
	}
	return reached
}
