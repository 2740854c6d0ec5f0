package tree

// linkCut mirrors a Tree as a link-cut tree (Sleator and Tarjan, "Self-Adjusting
// Binary Search Trees", 1985): downward paths are splay trees ordered by depth.
// Tree node x is element x+slot. Element 0 is nil, and element 1 stands for
// Detached, which joins all parts into one tree.
type linkCut []splay

const slot = 2

type splay struct {
	up    int32 // the splay parent or, at a splay root, the node above the path
	child [2]int32
	size  int32
}

func (t linkCut) isTop(x int32) bool {
	c := &t[t[x].up].child
	return c[0] != x && c[1] != x
}

func (t linkCut) side(x int32) int {
	if t[t[x].up].child[1] == x {
		return 1
	}
	return 0
}

func (t linkCut) resize(x int32) {
	t[x].size = 1 + t[t[x].child[0]].size + t[t[x].child[1]].size
}

func (t linkCut) rotate(x int32) {
	p, s := t[x].up, t.side(x)
	if !t.isTop(p) {
		t[t[p].up].child[t.side(p)] = x
	}
	t[x].up = t[p].up
	inner := t[x].child[1-s]
	t[p].child[s] = inner
	if inner != 0 {
		t[inner].up = p
	}
	t[x].child[1-s], t[p].up = p, x
	t[x].size = t[p].size
	t.resize(p)
}

func (t linkCut) splay(x int32) {
	for !t.isTop(x) {
		if p := t[x].up; !t.isTop(p) {
			if t.side(p) == t.side(x) {
				t.rotate(p)
			} else {
				t.rotate(x)
			}
		}
		t.rotate(x)
	}
}

// expose makes x the top of a splay tree that holds exactly x and its
// ancestors. It returns where that path met the one exposed before.
func (t linkCut) expose(x int32) (met int32) {
	for y := x; y != 0; y = t[y].up {
		t.splay(y)
		t[y].child[1] = met
		t.resize(y)
		met = y
	}
	t.splay(x)
	return met
}

func (t linkCut) common(a, b int32) int32 {
	t.expose(a + slot)
	return t.expose(b+slot) - slot
}

func (t linkCut) depth(x int32) int {
	t.expose(x + slot)
	return int(t[x+slot].size) - 2
}

// ancestor returns the node at the given depth that contains x.
func (t linkCut) ancestor(x, depth int32) int32 {
	x += slot
	t.expose(x)
	for above := depth + 1; ; { // the path starts with Detached
		switch left := t[t[x].child[0]].size; {
		case above < left:
			x = t[x].child[0]
		case above > left:
			x, above = t[x].child[1], above-left-1
		default:
			t.splay(x)
			return x - slot
		}
	}
}

func (t linkCut) move(x, parent int32) {
	x, parent = x+slot, parent+slot
	t.expose(x)
	t[t[x].child[0]].up, t[x].child[0] = 0, 0
	t.resize(x)
	t.expose(parent)
	t[x].up = parent
}
