package sea

import (
	"slices"

	"github.com/gyre/gyre/graph"
)

// An op is a node of a test graph.
type op struct {
	role   Role
	inputs []graph.Node
}

type ops []op

func (g ops) Len() int                         { return len(g) }
func (g ops) Inputs(n graph.Node) []graph.Node { return g[n].inputs }
func (g ops) Role(n graph.Node) Role           { return g[n].role }

func (g *ops) add(role Role, inputs ...graph.Node) graph.Node {
	*g = append(*g, op{role, inputs})
	return graph.Node(len(*g) - 1)
}

// A literal is the outcome of V8's algorithm done step by step, with a table of
// nodes times loops. Loops are known by number.
type literal struct {
	ops
	reached           []graph.Node
	headers           []graph.Node
	backward, forward [][]bool // by loop, then node
}

// loopNode returns the Header whose header or exit node n is.
func (g ops) loopNode(n graph.Node) (header graph.Node, part group) {
	anchor := func(n graph.Node, want Kind) graph.Node {
		if n != graph.None {
			if a := g[n].inputs[g[n].role.Anchor]; a != graph.None && g[a].role.Kind == want {
				return a
			}
		}
		return graph.None
	}
	switch g[n].role.Kind {
	case Header:
		return n, headers
	case Phi:
		return anchor(n, Header), headers
	case Exit:
		return anchor(n, Header), exits
	case ExitValue:
		return anchor(anchor(n, Exit), Header), exits
	}
	return graph.None, body
}

// seeded says as what step 2 marks n for the loop of header, if at all.
func (g ops) seeded(n, header graph.Node) group {
	if h, part := g.loopNode(n); h == header && (part == headers || len(g[header].inputs) > 1) {
		return part
	}
	return body
}

func (g ops) isBackEdge(n graph.Node, i int) bool {
	h, part := g.loopNode(n)
	return h != graph.None && part == headers && i != g[n].role.Entry && (h == n || i != g[n].role.Anchor)
}

func findLiterally(g ops, end graph.Node) *literal {
	// 1. Number the loops, breadth first.
	x, seen := &literal{ops: g, reached: []graph.Node{end}}, map[graph.Node]bool{end: true, graph.None: true}
	for i := 0; i < len(x.reached); i++ {
		if h, _ := g.loopNode(x.reached[i]); h != graph.None && !slices.Contains(x.headers, h) {
			x.headers = append(x.headers, h)
		}
		for _, in := range g[x.reached[i]].inputs {
			if !seen[in] {
				seen[in], x.reached = true, append(x.reached, in)
			}
		}
	}
	for _, header := range x.headers {
		// 2. Put the backward mark on header and exit nodes.
		backward, forward := make([]bool, len(g)), make([]bool, len(g))
		for _, n := range x.reached {
			backward[n] = g.seeded(n, header) != body
		}
		// 3. Spread it from users to inputs.
		x.untilSettled(slices.All(x.reached), func(n, in graph.Node, isBack bool) *bool {
			if backward[n] && isBack == (g.seeded(n, header) == headers) {
				return &backward[in]
			}
			return nil
		})
		// 4. Spread the forward mark from inputs to users.
		forward[header] = true
		x.untilSettled(slices.Backward(x.reached), func(n, in graph.Node, isBack bool) *bool {
			if forward[in] && !isBack && backward[n] {
				return &forward[n]
			}
			return nil
		})
		x.backward, x.forward = append(x.backward, backward), append(x.forward, forward)
	}
	return x
}

// untilSettled sets the mark that rule gives for each edge, until none is new.
func (x *literal) untilSettled(nodes func(func(int, graph.Node) bool), rule func(n, in graph.Node, isBack bool) *bool) {
	for changed := true; changed; {
		changed = false
		for _, n := range nodes {
			for i, in := range x.ops[n].inputs {
				if in == graph.None {
					continue
				}
				if mark := rule(n, in, x.isBackEdge(n, i)); mark != nil && !*mark {
					*mark, changed = true, true
				}
			}
		}
	}
}

// deepest is step 5: the deepest loop, other than except, that has both marks
// on n, or -1. depths remembers the depth of each loop.
func (x *literal) deepest(n graph.Node, except int, depths map[int]int) int {
	best := -1
	for k := range x.headers {
		if k != except && x.backward[k][n] && x.forward[k][n] && x.depth(k, depths) > x.depth(best, depths) {
			best = k
		}
	}
	return best
}

func (x *literal) depth(k int, depths map[int]int) int {
	if k >= 0 && depths[k] == 0 {
		depths[k] = 1 + x.depth(x.deepest(x.headers[k], k, depths), depths)
	}
	return depths[k]
}
