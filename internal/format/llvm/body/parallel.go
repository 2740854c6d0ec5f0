package body

import (
	"slices"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/loops"
)

// Parallel tells which loops of f are declared parallel: those whose llvm.loop
// node covers every instruction in them that may touch memory.
func Parallel(f *module.Function, a *gyre.Analysis) (func(loops.Loop) bool, error) {
	parallel := make(map[loops.Loop]bool)
	var err error
	if slices.ContainsFunc(f.Blocks, func(b module.Block) bool { return b.Loop != 0 }) {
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
	id := b.Func.Blocks[latches[0]].Loop
	members := m.Tuple(b.Func.Spell(id))
	if len(members) == 0 || members[0] != b.Func.Spell(id) ||
		slices.ContainsFunc(latches, func(n graph.Node) bool { return b.Func.Blocks[n].Loop != id }) {
		return false
	}
	var groups []string
	for _, member := range members[1:] {
		if hint := m.Tuple(member); len(hint) > 0 && hint[0] == `!"llvm.loop.parallel_accesses"` && groups == nil {
			groups = hint[1:]
		}
	}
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
