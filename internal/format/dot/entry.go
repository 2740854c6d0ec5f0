package dot

import (
	"slices"

	"github.com/gyre/gyre/graph"
)

// DOT has no word for an entry. This file chooses one, and finds what it misses.

// find returns the node that --entry names.
func (f *function) find(name string) (graph.Node, bool) {
	if name == "" {
		return graph.None, false
	}
	if n := slices.IndexFunc(f.nodes, func(n int32) bool { return f.g.nodes[n].id == name }); n >= 0 {
		return graph.Node(n), true
	}
	for n := range graph.Node(len(f.nodes)) {
		if f.BlockName(n) == name || f.BlockLabel(n) == name {
			return n, true
		}
	}
	return graph.None, false
}

// defaultEntry returns the entry that the graph's compiler has marked. Otherwise
// it is the only node without predecessors, or else the first. If that misses a
// cycle, it may well be a legend or dead code, and the candidate that reaches
// most takes its place.
func (f *function) defaultEntry() graph.Node {
	if n, ok := f.markedEntry(); ok || len(f.succs) == 0 {
		return n
	}
	roots, entry := f.roots(), graph.Node(0)
	if len(roots) == 1 {
		entry = roots[0]
	}
	if _, missed := f.unreachedCycle(entry); !missed {
		return entry
	}
	return f.reachesMost(slices.Concat([]graph.Node{entry, 0}, roots))
}

// roots returns the nodes without predecessors.
func (f *function) roots() (roots []graph.Node) {
	hasPred := make([]bool, len(f.succs))
	for _, succs := range f.succs {
		for _, n := range succs {
			hasPred[n] = true
		}
	}
	for n, has := range hasPred {
		if !has {
			roots = append(roots, graph.Node(n))
		}
	}
	return roots
}

// reachesMost returns the first of the candidates that reach the most nodes.
//
// A search from each is quadratic if very many lead into one large part, so the
// comparison ends after the work of a few searches of the whole graph. No loop is
// lost silently by that, since a cycle that the winner misses gets a note.
func (f *function) reachesMost(candidates []graph.Node) (best graph.Node) {
	const searches = 32
	budget := len(f.succs)
	for _, succs := range f.succs {
		budget += len(succs)
	}
	budget *= searches

	seen := make([]bool, len(f.succs))
	var reached []graph.Node
	most := 0
	for _, start := range candidates {
		reached, seen[start] = append(reached[:0], start), true
		for i := 0; i < len(reached); i++ {
			succs := f.succs[reached[i]]
			budget -= 1 + len(succs)
			for _, succ := range succs {
				if !seen[succ] {
					reached, seen[succ] = append(reached, succ), true
				}
			}
		}
		if len(reached) > most {
			best, most = start, len(reached)
		}
		if budget < 0 {
			break
		}
		for _, n := range reached {
			seen[n] = false
		}
	}
	return best
}

// unreachedCycle returns a node on some cycle that entry does not reach.
func (f *function) unreachedCycle(entry graph.Node) (graph.Node, bool) {
	const (
		unseen = iota
		onPath
		done
	)
	state := make([]uint8, len(f.succs))
	state[entry] = done
	for work := []graph.Node{entry}; len(work) > 0; {
		n := work[len(work)-1]
		work = work[:len(work)-1]
		for _, succ := range f.succs[n] {
			if state[succ] == unseen {
				work, state[succ] = append(work, succ), done
			}
		}
	}

	// Search the rest depth first, for an edge back into the path.
	type step struct {
		node graph.Node
		next int32 // the successor to try
	}
	var path []step
	for start := range graph.Node(len(f.succs)) {
		if state[start] == unseen {
			path, state[start] = append(path, step{node: start}), onPath
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			if int(top.next) == len(f.succs[top.node]) {
				path, state[top.node] = path[:len(path)-1], done
				continue
			}
			succ := f.succs[top.node][top.next]
			top.next++
			switch state[succ] {
			case onPath:
				return succ, true
			case unseen:
				path, state[succ] = append(path, step{node: succ}), onPath
			}
		}
	}
	return graph.None, false
}
