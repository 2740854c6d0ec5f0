package tree

// Grow adds detached nodes until the tree has n.
func (t *Tree) Grow(n int) {
	for len(t.nodes) < n {
		t.nodes = append(t.nodes, node{parent: Detached, start: int32(len(t.nodes)), size: 1})
		if len(t.paths) > 0 {
			t.paths = append(t.paths, splay{up: Detached + slot, size: 1})
		}
	}
}

// Move makes x, with its subtree, the last child of parent, or detaches it.
// parent must not be in that subtree.
func (t *Tree) Move(x, parent int32) { t.MoveBefore(x, parent, Root) }

// MoveBefore is Move, but puts x before next, a child of parent other than x.
func (t *Tree) MoveBefore(x, parent, next int32) {
	t.dirty.Store(true)
	t.debt.Store(0)
	if len(t.paths) > 0 {
		t.paths.move(x, parent)
	}
	t.unlink(x)
	n := &t.nodes[x]
	n.parent = parent
	if parent == Detached {
		return
	}
	p := &t.nodes[parent]
	n.prev, n.next = *t.before(next, p), next
	*t.after(n.prev, p), *t.before(next, p) = x, x
}

func (t *Tree) unlink(x int32) {
	if n := &t.nodes[x]; n.parent != Detached {
		p := &t.nodes[n.parent]
		*t.after(n.prev, p), *t.before(n.next, p) = n.next, n.prev
		n.prev, n.next = Root, Root
	}
}

// before returns the link to what comes before x among the children of p, where
// Root stands for both ends of the list.
func (t *Tree) before(x int32, p *node) *int32 {
	if x == Root {
		return &p.last
	}
	return &t.nodes[x].prev
}

// after is the opposite of before.
func (t *Tree) after(x int32, p *node) *int32 {
	if x == Root {
		return &p.first
	}
	return &t.nodes[x].next
}

// Dissolve detaches x and puts its children in its place.
func (t *Tree) Dissolve(x int32) {
	for child := t.First(x); child != Root; child = t.First(x) {
		t.MoveBefore(child, t.Parent(x), x)
	}
	t.Move(x, Detached)
}
