package canon

import (
	"fmt"
	"slices"

	"github.com/gyre/gyre/graph"
)

// A paramForm shows the parameters of a [ParamSSA] as phis with an entry for each edge.
type paramForm[V comparable] struct {
	s *ssa[V]
	ParamSSA[V]

	carried [][]V    // what some edges passed, before they were redirected
	last    int      // where a parameter was last found
	uses    []Use[V] // scratch
}

func (f *paramForm[V]) Phis(n graph.Node) []V     { return f.Params(n) }
func (f *paramForm[V]) Undefined(like V) V        { return f.Placeholder(like) }
func (f *paramForm[V]) canPass(e graph.Edge) bool { return f.CanPass(e) }

// Arguments go with their edge, when it is removed or copied.
func (f *paramForm[V]) dropEntries(_, _ graph.Node) {}
func (f *paramForm[V]) copyEntries(region)          {}

func (f *paramForm[V]) passOn(_, tail graph.Node) { f.s.recheck(tail) }

// Uses keeps v itself in each User, for SetUse.
func (f *paramForm[V]) Uses(v V) []Use[V] {
	f.uses = f.uses[:0]
	for _, n := range f.Users(v) {
		f.uses = append(f.uses, Use[V]{User: v, Block: n})
	}
	return f.uses
}

// SetUse changes the value's other uses in the block too. Every caller gives them
// all one value, before it passes the old one along any new edge.
func (f *paramForm[V]) SetUse(u Use[V], v V) { f.Replace(u.Block, u.User, v) }

func (f *paramForm[V]) AddPhi(n graph.Node, like V, role Role) V {
	if len(f.Params(n)) == 0 {
		f.makeRoom(n)
	}
	return f.AddParam(n, like, role)
}

// makeRoom splits the edges into n that cannot pass arguments. If n is a dedicated
// exit it splits the others too, as the new blocks would otherwise make it a shared one.
func (f *paramForm[V]) makeRoom(n graph.Node) {
	s := f.s
	in := slices.Collect(s.g.InEdges(n))
	edges := slices.DeleteFunc(slices.Clone(in), f.CanPass)
	if len(edges) == 0 {
		return
	}
	l, inLoop := s.a.Loops().LoopOf(edges[0].From)
	isOutside := func(e graph.Edge) bool { return !l.Contains(e.From) }
	if inLoop && !l.Contains(n) && !slices.ContainsFunc(in, isOutside) && s.mayBeSplit(in) {
		edges = in
	}
	if !s.mayBeSplit(edges) {
		panic(fmt.Sprintf("canon: node %d needs a parameter, but an edge to it can neither pass arguments nor be split", n))
	}
	var groups []group
	for _, same := range runs(edges, sourceOf) {
		groups = append(groups, group{edges: same, role: OnEdge, after: graph.None})
	}
	s.splitLater(n, groups)
}

func (f *paramForm[V]) ReplacePhi(param, with V) {
	n, _ := f.BlockOf(param)
	i := f.indexOf(n, param)
	for _, user := range distinct(nil, f.Users(param)) {
		f.Replace(user, param, with)
	}
	for e := range f.s.g.InEdges(n) {
		f.SetArgs(e, slices.Delete(slices.Clone(f.argsOf(e)), i, i+1))
	}
	f.RemoveParam(n, i)
}

func (f *paramForm[V]) indexOf(n graph.Node, param V) int {
	params := f.Params(n)
	if f.last >= len(params) || params[f.last] != param {
		f.last = slices.Index(params, param)
	}
	if f.last < 0 {
		f.last = 0
		panic(fmt.Sprintf("canon: a parameter of node %d is not among its Params", n))
	}
	return f.last
}

// argsOf returns the arguments of e, which must be as many as its target takes.
func (f *paramForm[V]) argsOf(e graph.Edge) []V {
	want := len(f.Params(e.To))
	args := f.Args(e)
	if len(args) != want {
		panic(fmt.Sprintf("canon: edge %v passes %d arguments to %d parameters", e, len(args), want))
	}
	return args
}

func (f *paramForm[V]) incoming(param V, e graph.Edge) V {
	i := f.indexOf(e.To, param)
	return f.argsOf(e)[i]
}

// setIncoming serves a new parameter, which is the first for which e has no argument.
func (f *paramForm[V]) setIncoming(_ V, e graph.Edge, v V) {
	f.SetArgs(e, append(slices.Clip(f.Args(e)), v))
}

func (f *paramForm[V]) enter(header, entry graph.Node) {
	var args []V
	for _, param := range f.s.phisOf(header) {
		args = append(args, f.s.addPhi(entry, param, Preheader))
	}
	f.SetArgs(graph.Edge{From: entry, To: header}, args)
}

func (f *paramForm[V]) readEntries(edges []graph.Edge) {
	f.carried = f.carried[:0]
	for _, e := range edges {
		f.carried = append(f.carried, slices.Clone(f.argsOf(e)))
	}
}

// moveEntries gives the new block a parameter wherever its edges pass different values.
func (f *paramForm[V]) moveEntries(target graph.Node, g *group) {
	s := f.s
	s.recheck(target)
	s.recheck(g.node)
	params := s.phisOf(target)
	if len(params) == 0 {
		return
	}
	closes := s.mustClose(g.edges)
	onward, kept := slices.Clone(f.carried[0]), make([][]V, len(g.edges))
	for i, param := range params {
		differs := func(args []V) bool { return args[i] != onward[i] }
		if !closes && !slices.ContainsFunc(f.carried, differs) {
			continue
		}
		s.result.PhisAdded++
		onward[i] = f.AddParam(g.node, param, g.role)
		for j, args := range f.carried {
			kept[j] = append(kept[j], args[i])
		}
	}
	for j, e := range g.edges {
		e.To = g.node
		f.SetArgs(e, kept[j])
	}
	f.SetArgs(graph.Edge{From: g.node, To: target}, onward)
}

func (f *paramForm[V]) readRoutes(d *dispatch) {
	f.readEntries(d.edges)
	for _, e := range d.edges {
		f.SetArgs(e, nil)
	}
}

// dispatchPhis lets the targets share the dispatch block's parameters, type by
// type, as [phiForm.dispatchPhis] does.
func (f *paramForm[V]) dispatchPhis(d *dispatch) {
	selectors := make([][]V, len(d.edges))
	for i, e := range d.edges {
		e.To = d.node
		selectors[i] = slices.Clone(f.argsOf(e))
	}
	var slots, padding []V
	places := make(map[graph.Node][]int, len(d.targets)) // by target: the slot of each parameter
	for i, target := range d.targets {
		var onward []V
		taken := make(map[int]bool)
		for _, param := range f.s.phisOf(target) {
			slot := 0
			for slot < len(slots) && (taken[slot] || !f.SameType(slots[slot], param)) {
				slot++
			}
			if slot == len(slots) {
				f.s.result.PhisAdded++
				slots = append(slots, f.AddParam(d.node, param, Dispatch))
				padding = append(padding, f.Placeholder(param))
			}
			taken[slot] = true
			places[target], onward = append(places[target], slot), append(onward, slots[slot])
		}
		f.passFromDispatch(graph.Edge{From: d.node, To: target, Index: i}, onward)
	}
	for i, e := range d.edges {
		args := slices.Clone(padding)
		for j, slot := range places[e.To] {
			args[slot] = f.carried[i][j]
		}
		e.To = d.node
		f.SetArgs(e, append(selectors[i], args...))
	}
}

// passFromDispatch sets the arguments of e, through a new block if need be.
func (f *paramForm[V]) passFromDispatch(e graph.Edge, args []V) {
	if len(args) == 0 {
		return
	}
	if !f.CanPass(e) {
		g := group{edges: []graph.Edge{e}, role: OnEdge, after: e.From}
		f.s.insert(e.To, &g)
		f.s.added = append(f.s.added, g.node)
		e = graph.Edge{From: g.node, To: e.To}
	}
	f.SetArgs(e, args)
}
