package tree

import (
	"math/rand/v2"
	"slices"
	"testing"

	gt "github.com/gyre/gyre/internal/graphtest"
)

// A model is a tree as plain lists, indexed by node.
type model struct {
	parent   []int32
	children [][]int32
}

func (m *model) grow() { m.parent, m.children = append(m.parent, Detached), append(m.children, nil) }

// path returns x and its ancestors, upwards.
func (m *model) path(x int32) (path []int32) {
	for ; x != Detached; x = m.parent[x] {
		path = append(path, x)
	}
	return path
}

func (m *model) preorder(list []int32, x int32) []int32 {
	list = append(list, x)
	for _, child := range m.children[x] {
		list = m.preorder(list, child)
	}
	return list
}

func (m *model) move(x, parent, next int32) {
	if old := m.parent[x]; old != Detached {
		m.children[old] = slices.DeleteFunc(m.children[old], func(y int32) bool { return y == x })
	}
	m.parent[x] = parent
	if parent != Detached {
		list := m.children[parent]
		m.children[parent] = slices.Insert(list, slices.Index(append(slices.Clip(list), Root), next), x)
	}
}

// build makes a random tree in both m and tree. The less the spread, the deeper it is.
func build(r *rand.Rand, tree *Tree, size, spread int) *model {
	m, order, parents := new(model), []int32{Root}, []int32{0}
	for range size {
		m.grow()
	}
	for _, x := range r.Perm(size - 1)[r.IntN(2):] {
		parent := max(0, len(order)-1-r.IntN(spread))
		order, parents = append(order, int32(x+1)), append(parents, int32(parent))
		m.move(int32(x+1), order[parent], Root)
	}
	tree.Build(size, order, parents)
	return m
}

func (m *model) edit(r *rand.Rand, tree *Tree) {
	x, parent, next := 1+r.Int32N(int32(len(m.parent)-1)), r.Int32N(int32(len(m.parent))), Root
	switch kind := r.IntN(12); {
	case kind == 0:
		m.grow()
		tree.Grow(len(m.parent))
	case kind == 1:
		m.move(x, Detached, Root)
		tree.Move(x, Detached)
	case kind == 2:
		for _, child := range slices.Clone(m.children[x]) {
			m.move(child, m.parent[x], x)
		}
		m.move(x, Detached, Root)
		tree.Dissolve(x)
	case !slices.Contains(m.path(parent), x):
		if list := m.children[parent]; len(list) > 0 && kind%2 == 0 && !slices.Contains(list, x) {
			next = list[r.IntN(len(list))]
		}
		m.move(x, parent, next)
		tree.MoveBefore(x, parent, next)
	}
}

func (m *model) ask(t *testing.T, r *rand.Rand, tree *Tree) {
	a, b := r.Int32N(int32(len(m.parent))), r.Int32N(int32(len(m.parent)))
	above, common := m.path(b), Detached
	for _, x := range slices.Backward(m.path(a)) {
		if slices.Contains(above, x) {
			common = x
		}
	}
	gt.Equal(t, tree.Common(a, b), common, "Common", a, b)
	gt.Equal(t, tree.Contains(a, b), common == a, "Contains", a, b)
	gt.Equal(t, tree.Depth(b), len(above)-1, "Depth", b)
	gt.Equal(t, tree.Parent(b), m.parent[b], "Parent", b)
	above = slices.DeleteFunc(above, func(x int32) bool { return x == Root })
	if b != Root {
		gt.Equal(t, tree.Top(b), above[len(above)-1], "Top", b)
	}
	walk := []int32{a}
	for x := tree.After(a, a); x != Root; x = tree.After(x, a) {
		walk = append(walk, x)
	}
	gt.SameList(t, walk, m.preorder(nil, a), "After", a)
	if r.IntN(20) == 0 {
		start, end := tree.Span(a)
		gt.Equal(t, int(end-start), len(walk), "size of Span", a)
		for i, x := range walk {
			at, _ := tree.Span(x)
			gt.Equal(t, at, start+int32(i), "Span", x)
		}
	}
}

func TestEditsAndQueriesMatchPlainLists(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var tree Tree
	for range 200 {
		m := build(r, &tree, 3+r.IntN(200), 1+r.IntN(4))
		for range 30 {
			for range r.IntN(1 << r.IntN(6)) {
				m.ask(t, r, &tree)
			}
			m.edit(r, &tree)
		}
	}
}
