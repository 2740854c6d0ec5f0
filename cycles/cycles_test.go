package cycles_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gyre/gyre/cycles"
	"github.com/gyre/gyre/graph"
	gt "github.com/gyre/gyre/internal/graphtest"
)

// A cycle is what the models say of one.
type cycle struct {
	blocks, entries []graph.Node // each with the header first
	parent          *cycle
}

// search returns the preorder of a search that takes the last successor first,
// and each node's descendants.
func search(g *graph.Graph) (preorder []graph.Node, below map[graph.Node][]graph.Node) {
	below = map[graph.Node][]graph.Node{}
	var visit func(graph.Node)
	visit = func(n graph.Node) {
		start := len(preorder)
		preorder = append(preorder, n)
		for _, to := range slices.Backward(g.Succs(n)) {
			if !slices.Contains(preorder, to) {
				visit(to)
			}
		}
		below[n] = preorder[start:]
	}
	if g.Len() > 0 {
		visit(g.Entry())
	}
	return preorder, below
}

// likeLLVM finds the cycles, by header, step by step as LLVM's CycleInfo does.
func likeLLVM(g *graph.Graph) map[graph.Node]*cycle {
	preorder, below := search(g)
	found, top := map[graph.Node]*cycle{}, map[graph.Node]*cycle{}
	for _, header := range slices.Backward(preorder) {
		c := &cycle{blocks: []graph.Node{header}, entries: []graph.Node{header}}
		var work []graph.Node
		examine := func(n graph.Node) {
			for _, pred := range g.Preds(n) {
				if slices.Contains(below[header], pred) {
					work = append(work, pred)
				} else if below[pred] != nil && !slices.Contains(c.entries, n) {
					c.entries = append(c.entries, n)
				}
			}
		}
		examine(header)
		if len(work) == 0 {
			continue
		}
		found[header], top[header] = c, c
		for ; len(work) > 0; work = work[1:] {
			switch n, child := work[0], top[work[0]]; child {
			case c:
			case nil:
				c.blocks, top[n] = append(c.blocks, n), c
				examine(n)
			default:
				c.blocks, child.parent = append(c.blocks, child.blocks...), c
				for _, n := range child.blocks {
					top[n] = c
				}
				for _, n := range child.entries {
					examine(n)
				}
			}
		}
	}
	return found
}

// byDefinition adds the strongly connected components among nodes, which are
// in preorder, and then those that remain in each without its header.
func byDefinition(g *graph.Graph, nodes []graph.Node, parent *cycle, found map[graph.Node]*cycle) {
	within := func(next func(graph.Node) []graph.Node) func(graph.Node) []graph.Node {
		return func(n graph.Node) []graph.Node {
			return slices.DeleteFunc(slices.Clone(next(n)), func(x graph.Node) bool { return !slices.Contains(nodes, x) })
		}
	}
	reachable, done := gt.Reach(g, g.Succs, graph.None, g.Entry()), make(gt.Set, g.Len())
	for _, header := range nodes {
		if done[header] {
			continue
		}
		ahead := gt.Reach(g, within(g.Succs), graph.None, within(g.Succs)(header)...)
		if !ahead[header] {
			continue
		}
		behind, c := gt.Reach(g, within(g.Preds), graph.None, header), &cycle{parent: parent}
		outside := func(n graph.Node) bool { return reachable[n] && !(ahead[n] && behind[n]) }
		for _, n := range nodes {
			if !outside(n) {
				c.blocks, done[n] = append(c.blocks, n), true
				if n == header || slices.ContainsFunc(g.Preds(n), outside) {
					c.entries = append(c.entries, n)
				}
			}
		}
		found[header] = c
		byDefinition(g, c.blocks[1:], c, found)
	}
}

func headers(list []cycles.Cycle) (nodes []graph.Node) {
	for _, c := range list {
		nodes = append(nodes, c.Header())
	}
	return nodes
}

func check(t *testing.T, g *graph.Graph, f *cycles.Forest, model map[graph.Node]*cycle) {
	children, innermost := map[*cycle][]graph.Node{}, map[graph.Node]*cycle{}
	for header, c := range model {
		children[c.parent] = append(children[c.parent], header)
		for _, n := range c.blocks {
			if old := innermost[n]; old == nil || len(c.blocks) < len(old.blocks) {
				innermost[n] = c
			}
		}
	}
	gt.Equal(t, f.Len(), len(model), "Len")
	gt.Equal(t, len(gt.List(f.All())), len(model), "length of All")
	gt.SameBag(t, headers(gt.List(f.TopLevel())), children[nil], "TopLevel")
	var regions []graph.Node
	seen := map[*cycle]bool{nil: true}
	for c := range f.All() {
		h := c.Header()
		want := model[h]
		gt.Equal(t, want != nil && !seen[want] && seen[want.parent], true, "comes once, after its parent", h)
		seen[want] = true
		parent, ok := c.Parent()
		gt.Equal(t, ok, want.parent != nil, "Parent", h)
		gt.Equal(t, !ok || model[parent.Header()] == want.parent, true, "Parent", h)
		depth, isRegion := 1, len(want.entries) > 1
		for p := want.parent; p != nil; p = p.parent {
			depth, isRegion = depth+1, isRegion && len(p.entries) == 1
		}
		if isRegion {
			regions = append(regions, h)
		}
		entries := gt.List(c.Entries())
		own := slices.DeleteFunc(slices.Clone(want.blocks), func(n graph.Node) bool { return innermost[n] != want })
		gt.Equal(t, c.Depth(), depth, "Depth", h)
		gt.Equal(t, c.IsReducible(), len(want.entries) == 1, "IsReducible", h)
		gt.SameBag(t, headers(gt.List(c.Children())), children[want], "Children", h)
		gt.SameBag(t, c.Blocks(), want.blocks, "Blocks", h)
		gt.SameBag(t, c.OwnBlocks(), own, "OwnBlocks", h)
		gt.SameBag(t, entries, want.entries, "Entries", h)
		gt.Equal(t, [...]graph.Node{c.Blocks()[0], c.OwnBlocks()[0], entries[0]}, [...]graph.Node{h, h, h}, "the header comes first")
		for n := range graph.Node(g.Len()) {
			if c.Contains(n) != slices.Contains(want.blocks, n) {
				t.Fatalf("cycle at %d: Contains(%d) is wrong", h, n)
			}
		}
	}
	gt.SameList(t, headers(gt.List(f.Regions())), regions, "Regions")
	gt.Equal(t, f.IsReducible(), len(regions) == 0, "IsReducible")
	for n := range graph.Node(g.Len()) {
		c, ok := f.CycleOf(n)
		gt.Equal(t, ok, innermost[n] != nil, "CycleOf", n)
		around := slices.DeleteFunc(slices.Collect(f.All()), func(c cycles.Cycle) bool { return !slices.Contains(c.Blocks(), n) })
		gt.Equal(t, f.Depth(n), len(around), "Depth of node", n)
		gt.Equal(t, !ok || model[c.Header()] == innermost[n], true, "CycleOf", n)
	}
}

func TestQueriesMatchDefinitions(t *testing.T) {
	both := func(_ *rand.Rand, g *graph.Graph) {
		f, defined := cycles.New(g), map[graph.Node]*cycle{}
		preorder, _ := search(g)
		byDefinition(g, preorder, nil, defined)
		check(t, g, f, defined)
		check(t, g, f, likeLLVM(g))
	}
	gt.ForAll(t, 3000, 20, both)
	gt.ForAll(t, 60, 130, both)
	for _, shape := range gt.Shapes {
		both(nil, gt.Build(shape.Succs(70)))
	}
}

func TestForestFollowsTheGraph(t *testing.T) {
	g := new(graph.Graph)
	f := cycles.New(g)
	gt.ForAll(t, 300, 20, func(r *rand.Rand, _ *graph.Graph) {
		if err := g.Reset(gt.RandomSuccs(r, 1+r.IntN(30))); err != nil {
			t.Fatal(err)
		}
		check(t, g, f, likeLLVM(g))
		old := slices.Collect(f.All())
		g.AddEdge(gt.Node(r, g), gt.Node(r, g))
		check(t, g, f, likeLLVM(g))
		for _, c := range append(old, cycles.Cycle{}) {
			gt.Panics(t, "its graph has changed", func() { c.Header() })
		}
	})
}

func TestNodeOutsideTheGraphIsInNoCycle(t *testing.T) {
	g, _ := graph.FromSuccs([][]graph.Node{{0}})
	f := cycles.New(g)
	c, _ := f.CycleOf(0)
	gt.Equal(t, c.String(), "cycle at 0")
	for _, n := range []graph.Node{graph.None, 1} {
		none, ok := f.CycleOf(n)
		gt.Equal(t, ok || c.Contains(n), false, n)
		gt.Equal(t, none.String(), "invalid cycle")
	}
}
