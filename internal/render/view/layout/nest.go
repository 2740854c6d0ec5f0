package layout

import (
	"github.com/gyre/gyre"
	"github.com/gyre/gyre/cycles"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// A Group is what a box stands for: a loop, or else an irreducible region.
type Group struct {
	Loop   loops.Loop
	Region cycles.Cycle
}

// Nest returns an Input with a box for each loop and each of regions, in the
// order of flow, and says which is which. Sizes and titles are left to the caller.
func Nest(a *gyre.Analysis, regions []cycles.Cycle) (Input, []Group) {
	g, forest := a.Graph(), a.Loops()
	in := Input{Graph: g, Boxes: []Box{{Header: graph.None}}, BoxOf: make([]int, g.Len()), Sizes: make([]Size, g.Len())}
	groups := []Group{{}}
	regionOf := make([]cycles.Cycle, g.Len())
	for _, region := range regions {
		for _, n := range region.Blocks() {
			regionOf[n] = region
		}
	}
	boxes := map[Group]int{{}: 0}
	open := func(group Group, parent int, header graph.Node) int {
		if _, ok := boxes[group]; !ok {
			boxes[group] = len(groups)
			groups, in.Boxes = append(groups, group), append(in.Boxes, Box{Parent: parent, Header: header})
		}
		return boxes[group]
	}
	// A header comes before the rest of its loop, and a loop lies wholly inside a
	// region if its header does.
	for n := range g.Search().ReversePostorder() {
		l, _ := forest.LoopOf(n)
		around := l
		if forest.IsHeader(n) {
			around, _ = l.Parent()
		}
		box := boxes[Group{Loop: around}]
		if region := regionOf[n]; region.Valid() && !(around.Valid() && region.Contains(around.Header())) {
			box = open(Group{Region: region}, box, graph.None)
		}
		if forest.IsHeader(n) {
			box = open(Group{Loop: l}, box, n)
		}
		in.BoxOf[n] = box
	}
	return in, groups
}
