package turbofan

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/loops"
	"github.com/gyre/gyre/sea"
)

// A seaGraph is a phase of TurboFan proper: a sea of nodes.
type seaGraph struct {
	*trace
	*data
	inputs [][]graph.Node
	flow   [][2]graph.Node // the control edges, in the direction of execution
	end    graph.Node
}

func newSeaGraph(t *trace, s *scanner, d *data) *seaGraph {
	g := &seaGraph{trace: t, data: d, inputs: make([][]graph.Node, len(d.nodes)), end: graph.None}
	for i, n := range d.nodes {
		switch {
		case n.opcode == "":
			s.failAt(n.at, "node #%d has no opcode", n.id)
		case n.opcode != "End" || n.dead: // inlining leaves dead ones
		case g.end != graph.None:
			s.failAt(n.at, "a second live End node")
		default:
			g.end = graph.Node(i)
		}
	}
	if g.end == graph.None {
		s.failAt(d.at, "the graph of %s has no live End node", t.name)
	}
	g.connect(s)
	return g
}

// connect gives each live node its inputs. V8 erases some of a dead node's.
func (g *seaGraph) connect(s *scanner) {
	for i := range g.edges {
		e := &g.edges[i]
		for _, end := range []*int{&e.source, &e.target} {
			index, ok := g.node(*end)
			if !ok {
				s.failAt(e.at, "there is no node #%d", *end)
				return
			}
			*end = index
		}
		if !g.nodes[e.target].dead {
			g.inputs[e.target] = append(g.inputs[e.target], graph.None)
		}
	}
	for _, e := range g.edges {
		target, inputs := &g.nodes[e.target], g.inputs[e.target]
		if target.dead {
			continue
		}
		if e.index < 0 || e.index >= len(inputs) || inputs[e.index] != graph.None {
			s.failAt(e.at, "the edges into node #%d must have each index from 0 to %d once", target.id, len(inputs)-1)
			return
		}
		inputs[e.index] = graph.Node(e.source)
		if e.control {
			g.nodes[e.source].control = true
			if target.opcode != "LoopExit" || e.index == 0 {
				g.flow = append(g.flow, [2]graph.Node{graph.Node(e.source), graph.Node(e.target)})
			}
		}
	}
	for i, n := range g.nodes {
		if role := g.Role(graph.Node(i)); !n.dead && role.Kind != sea.Plain && uint(role.Anchor) >= uint(len(g.inputs[i])) {
			s.failAt(n.at, "node #%d has too few inputs for a %s", n.id, n.opcode)
		}
	}
	g.edges = nil
}

func (g *seaGraph) Len() int                         { return len(g.nodes) }
func (g *seaGraph) Inputs(n graph.Node) []graph.Node { return g.inputs[n] }

func (g *seaGraph) Role(n graph.Node) sea.Role {
	switch g.nodes[n].opcode {
	case "Loop":
		return sea.Role{Kind: sea.Header}
	case "Phi", "EffectPhi":
		return sea.Role{Kind: sea.Phi, Anchor: len(g.inputs[n]) - 1}
	case "LoopExit":
		return sea.Role{Kind: sea.Exit, Anchor: 1}
	case "LoopExitValue", "LoopExitEffect":
		return sea.Role{Kind: sea.ExitValue, Anchor: 1}
	}
	return sea.Role{}
}

func (g *seaGraph) Find() (*ir.SeaLoops, error) {
	forest, err := sea.Find(g, g.end)
	if cycle, ok := errors.AsType[*sea.CycleError](err); ok {
		return nil, g.explain(cycle.Nodes)
	} else if err != nil {
		return nil, err
	}
	type place struct {
		*source.Location
		excerpt string
	}
	nodes, places := make([]ir.SeaNode, len(g.nodes)), make(map[position]place)
	for i, n := range g.nodes {
		p, ok := places[n.position]
		if !ok {
			p.Location, p.excerpt = g.locate(n.position)
			places[n.position] = p
		}
		inputs := make([]int, len(g.inputs[i]))
		for j, in := range g.inputs[i] {
			inputs[j] = g.nodes[in].id
		}
		nodes[i] = ir.SeaNode{ID: n.id, Line: n.line, Opcode: n.opcode, Label: n.label, Inputs: inputs, Control: n.control, Location: p.Location, Source: p.excerpt}
	}
	return &ir.SeaLoops{Forest: forest, Nodes: nodes, Note: g.note}, nil
}

func (g *seaGraph) explain(cycle []graph.Node) error {
	const shown = 8
	var names []string
	for _, n := range cycle[:min(len(cycle), shown)] {
		names = append(names, g.BlockLabel(n))
	}
	if len(cycle) > shown {
		names = append(names, "…")
	}
	return &source.Error{File: g.file, Line: g.Line(cycle[0]), Message: fmt.Sprintf(
		"a cycle passes through no back edge of a loop header: %s ← %s", strings.Join(names, " ← "), names[0])}
}

func (g *seaGraph) Refusal() error {
	return &source.Error{File: g.file, Message: "this command has no meaning for a sea of nodes, which " + g.name +
		" is; use 'gyre loops' or 'gyre view', or choose a Turboshaft graph with --phase"}
}

func (g *seaGraph) BlockName(n graph.Node) string { return strconv.Itoa(g.nodes[n].id) }
func (g *seaGraph) Line(n graph.Node) int         { return g.nodes[n].line }

func (g *seaGraph) BlockLabel(n graph.Node) string {
	return "#" + g.BlockName(n) + " " + g.nodes[n].opcode
}

func (g *seaGraph) BlockText(n graph.Node) []string {
	var inputs []int
	for _, in := range g.inputs[n] {
		inputs = append(inputs, g.nodes[in].id)
	}
	return []string{g.nodes[n].text(inputs)}
}

// text gives n as "#7 Phi(#1, #9, #5)".
func (n *node) text(inputs []int) string {
	var names []string
	for _, id := range inputs {
		names = append(names, "#"+strconv.Itoa(id))
	}
	return fmt.Sprintf("#%d %s(%s)", n.id, n.label, strings.Join(names, ", "))
}

// A skeleton is the control nodes of a seaGraph, numbered afresh.
type skeleton struct {
	*trace
	whole *seaGraph
	sea   *ir.SeaLoops
	nodes []graph.Node // of whole, Start first
	succs [][]graph.Node
}

func (g *seaGraph) Skeleton() (ir.Function, error) {
	found, err := g.Find()
	if err != nil {
		return nil, err
	}
	k := &skeleton{trace: g.trace, whole: g, sea: found}
	// A Terminate only keeps its loop alive, and would look like a way out of it.
	flows := func(n graph.Node) bool {
		return g.nodes[n].opcode == "Loop" || g.nodes[n].control && g.nodes[n].opcode != "Terminate"
	}
	for n := range graph.Node(len(g.nodes)) {
		if found.Reached(n) && (n != g.end && flows(n) || n == g.end && slices.ContainsFunc(g.inputs[n], flows)) {
			k.nodes = append(k.nodes, n)
		}
	}
	if i := slices.IndexFunc(k.nodes, func(n graph.Node) bool { return g.nodes[n].opcode == "Start" }); i > 0 {
		k.nodes[0], k.nodes[i] = k.nodes[i], k.nodes[0]
	}
	index := slices.Repeat([]graph.Node{graph.None}, len(g.nodes))
	for i, n := range k.nodes {
		index[n] = graph.Node(i)
	}
	k.succs = make([][]graph.Node, len(k.nodes))
	for _, e := range g.flow {
		if from, to := index[e[0]], index[e[1]]; from != graph.None && to != graph.None {
			k.succs[from] = append(k.succs[from], to)
		}
	}
	return k, nil
}

func (k *skeleton) Features() ir.Features { return ir.Features{Phase: k.name, Skeleton: k} }

func (k *skeleton) Load(a *gyre.Analysis) error {
	if err := a.Graph().Reset(k.succs); err != nil {
		return err
	}
	header := make(map[sea.Loop]graph.Node)
	for i, n := range k.nodes {
		if l, ok := k.sea.LoopOf(n); ok && l.Header() == n {
			header[l] = graph.Node(i)
		}
	}
	forest := a.Loops()
	forest.Edit(func(e loops.Editor) {
		for n := range a.Graph().Nodes() {
			e.RemoveBlock(n)
		}
		for l := range forest.Walk(loops.InnerFirst) {
			e.Delete(l)
		}
		twins := make(map[sea.Loop]loops.Loop)
		for l := range k.sea.All() {
			parent, _ := l.Parent()
			twins[l] = e.NewLoop(twins[parent], header[l])
		}
		for i, n := range k.nodes {
			l, _ := k.sea.LoopOf(n)
			e.MoveBlock(graph.Node(i), twins[l])
		}
	})
	return nil
}

func (k *skeleton) BlockName(n graph.Node) string        { return k.whole.BlockName(k.nodes[n]) }
func (k *skeleton) BlockLabel(n graph.Node) string       { return k.whole.BlockLabel(k.nodes[n]) }
func (k *skeleton) BlockText(n graph.Node) []string      { return k.whole.BlockText(k.nodes[n]) }
func (k *skeleton) Line(n graph.Node) int                { return k.whole.Line(k.nodes[n]) }
func (k *skeleton) Node(n graph.Node) ir.SeaNode         { return k.sea.Nodes[k.nodes[n]] }
func (k *skeleton) Locate(l loops.Loop) *source.Location { return k.Node(l.Header()).Location }

func (k *skeleton) Members(l loops.Loop) (members []ir.SeaNode) {
	twin, _ := k.sea.LoopOf(k.nodes[l.Header()])
	for _, part := range [][]graph.Node{twin.HeaderNodes(), twin.OwnBody(), twin.ExitNodes()} {
		for _, n := range slices.Backward(part) {
			if !k.sea.Nodes[n].Control && n != twin.Header() {
				members = append(members, k.sea.Nodes[n])
			}
		}
	}
	return members
}
