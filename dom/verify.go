package dom

import (
	"fmt"

	"github.com/gyre/gyre/graph"
)

// Verify checks a tree that has been edited against a fresh one. It returns an
// error that names the lowest node that differs. The order of children does not count.
func (t *Tree) Verify() error {
	fresh := (&Tree{g: t.g, post: t.post}).Refresh()
	for n := range graph.Node(t.g.Len()) {
		got, _ := t.Idom(n)
		want, _ := fresh.Idom(n)
		if got != want || t.Has(n) != fresh.Has(n) {
			return fmt.Errorf("dom: node %d is %s, but should be %s", n, t.place(n), fresh.place(n))
		}
	}
	return nil
}

func (t *Tree) place(n graph.Node) string {
	if idom, ok := t.Idom(n); ok {
		return fmt.Sprint("a child of ", idom)
	}
	if t.Has(n) {
		return "a root"
	}
	return "outside the tree"
}
