package dom_test

import (
	"fmt"
	"testing"

	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	gt "github.com/gyre/gyre/internal/graphtest"
)

func TestVerifyNamesTheMistake(t *testing.T) {
	for want, edit := range map[string]func(*graph.Graph, dom.Editor){
		"<nil>": func(g *graph.Graph, d dom.Editor) { d.Update([]graph.Edge{g.AddEdge(0, 2)}, nil) },
		"dom: node 2 is a child of 1, but should be a child of 0":     func(g *graph.Graph, _ dom.Editor) { g.AddEdge(0, 2) },
		"dom: node 3 is outside the tree, but should be a child of 2": func(g *graph.Graph, _ dom.Editor) { g.AddEdge(2, g.AddNode()) },
		"dom: node 2 is a child of 1, but should be outside the tree": func(g *graph.Graph, _ dom.Editor) { g.RemoveNode(2) },
		"dom: node 1 is a root, but should be a child of 0":           func(_ *graph.Graph, d dom.Editor) { d.SetIdom(1, graph.None) },
		"dom: node 0 is outside the tree, but should be a root":       func(_ *graph.Graph, d dom.Editor) { d.Erase(0) },
	} {
		g := gt.Parse("0>1 1>2")
		tree := dom.New(g)
		tree.Edit(func(d dom.Editor) { edit(g, d) })
		gt.Equal(t, fmt.Sprint(tree.Verify()), want)
	}
}
