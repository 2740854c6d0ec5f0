package body

import (
	"errors"
	"slices"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/loops"
)

// Parallel tells which loops of f are declared parallel: those whose llvm.loop
// node covers every instruction in them that may touch memory.
func Parallel(f *module.Function, a *gyre.Analysis) (func(loops.Loop) bool, error) {
	if f.Text == "" {
		return nil, errors.New("the instructions have not been kept")
	}
	parallel := make(map[loops.Loop]bool)
	var err error
	if f.HasLoopNodes() {
		err = With(f, a.Graph(), func(b *Body) {
			for l := range a.Loops().All() {
				parallel[l] = b.isParallel(l)
			}
		})
	}
	return func(l loops.Loop) bool { return parallel[l] }, err
}

func (b *Body) isParallel(l loops.Loop) bool {
	m, latches := b.Func.Module, slices.Collect(l.Latches())
	id := b.Func.LoopNode(latches[0])
	members := m.Tuple(b.Func.Spell(id))
	if len(members) == 0 || members[0] != b.Func.Spell(id) ||
		slices.ContainsFunc(latches, func(n graph.Node) bool { return b.Func.LoopNode(n) != id }) {
		return false
	}
	groups, _ := accessGroups(m, members)
	for n := range l.Blocks() {
		for _, v := range b.Instructions(n) {
			if !b.TouchesMemory(v) {
				continue
			}
			p := b.Reparse(v)
			group := p.Attachment("!llvm.access.group")
			inGroup := slices.ContainsFunc(append(m.Tuple(group), group), func(g string) bool { return slices.Contains(groups, g) })
			if !inGroup && !slices.Contains(m.Tuple(p.Attachment("!llvm.mem.parallel_loop_access")), members[0]) {
				return false
			}
		}
	}
	return true
}

// accessGroups returns those that the members of an llvm.loop node declare parallel.
func accessGroups(m *module.Module, members []string) (groups []string, declared bool) {
	for _, member := range members {
		if hint := m.Tuple(member); len(hint) > 0 && hint[0] == `!"llvm.loop.parallel_accesses"` {
			return hint[1:], true
		}
	}
	return nil, false
}

// IsAnnotated reports whether a latch of l declares some accesses parallel.
func IsAnnotated(f *module.Function, l loops.Loop) bool {
	return f.Module.HasParallelHints && hasAnnotatedLatch(f, l)
}

func hasAnnotatedLatch(f *module.Function, l loops.Loop) bool {
	for latch := range l.Latches() {
		if _, declared := accessGroups(f.Module, f.Module.Tuple(f.Spell(f.LoopNode(latch)))); declared {
			return true
		}
	}
	return false
}
