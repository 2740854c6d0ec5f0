package sea

import (
	"fmt"
	"math"
	"slices"

	"github.com/gyre/gyre/graph"
)

// A rank numbers the loops so that a header comes after all that it depends
// on, and so after the header of every loop that holds it.
type rank int32

const noLoop rank = -1

// A group is one of the three parts of a loop.
type group uint8

const (
	body group = iota
	headers
	exits
)

// A shape is a graph with its back edges set apart, which leaves it acyclic.
type shape struct {
	nodes  []node
	inputs []graph.Node
	order  []graph.Node // the nodes reached, each after its forward inputs
	loops  []head       // by rank
}

type node struct {
	start, back, end int32 // in inputs: the forward ones, then the back edges
	loop             rank  // the loop whose header or exit node it is, unless group is body
	latest           rank  // the last header that it depends on, itself included
	group            group
	reached          bool
}

type head struct {
	node   graph.Node
	number int32 // in the order of discovery
}

func (s *shape) forward(n graph.Node) []graph.Node { return s.inputs[s.nodes[n].start:s.nodes[n].back] }
func (s *shape) back(n graph.Node) []graph.Node    { return s.inputs[s.nodes[n].back:s.nodes[n].end] }

// survey reads what end reaches of g.
func survey(g Graph, end graph.Node) (*shape, error) {
	size := g.Len()
	if end < 0 || int(end) >= size {
		return nil, fmt.Errorf("sea: the end is node %d, but the nodes are 0 to %d", end, size-1)
	}
	s := &shape{nodes: make([]node, size)}
	headerOf := make([]graph.Node, size)
	numbers := make([]int32, size) // by header, from 1
	count := int32(0)
	queue := append(make([]graph.Node, 0, size), end)
	s.nodes[end].reached = true
	var inputs []graph.Node
	for i := 0; i < len(queue); i++ {
		n := queue[i]
		inputs = append(inputs[:0], g.Inputs(n)...)
		for _, in := range inputs {
			if in < graph.None || int(in) >= size {
				return nil, fmt.Errorf("sea: node %d has input %d, but the nodes are 0 to %d", n, in, size-1)
			}
			if in != graph.None && !s.nodes[in].reached {
				s.nodes[in].reached = true
				queue = append(queue, in)
			}
		}
		role := g.Role(n)
		header := headerBehind(g, n, role, inputs)
		if err := s.add(n, role, inputs, header != graph.None); err != nil {
			return nil, err
		}
		headerOf[n] = header
		if header != graph.None && numbers[header] == 0 {
			count++
			numbers[header] = count
		}
	}
	if err := s.sort(queue); err != nil {
		return nil, err
	}
	s.rankLoops(headerOf, numbers)
	return s, nil
}

// headerBehind follows anchors from n to a Header, or returns graph.None.
func headerBehind(g Graph, n graph.Node, role Role, inputs []graph.Node) graph.Node {
	for role.Kind != Header {
		want := Header
		if role.Kind == ExitValue {
			want = Exit
		}
		if role.Kind == Plain || uint(role.Anchor) >= uint(len(inputs)) {
			return graph.None
		}
		n = inputs[role.Anchor]
		if n < 0 || int(n) >= g.Len() {
			return graph.None
		}
		role = g.Role(n)
		if role.Kind != want {
			return graph.None
		}
		if want == Exit {
			inputs = g.Inputs(n)
		}
	}
	return n
}

// add records the inputs of n, back edges last.
func (s *shape) add(n graph.Node, role Role, inputs []graph.Node, ofLoop bool) error {
	v := &s.nodes[n]
	if ofLoop && (role.Kind == Header || role.Kind == Phi) {
		v.group = headers
	} else if ofLoop {
		v.group = exits
	}
	switch {
	case role.Kind > ExitValue:
		return fmt.Errorf("sea: node %d is of the unknown kind %d", n, role.Kind)
	case role.Kind > Header && uint(role.Anchor) >= uint(len(inputs)):
		return fmt.Errorf("sea: the anchor of node %d is input %d, but it has %d inputs", n, role.Anchor, len(inputs))
	case v.group == headers && uint(role.Entry) >= uint(len(inputs)):
		return fmt.Errorf("sea: the entry of node %d is input %d, but it has %d inputs", n, role.Entry, len(inputs))
	case len(inputs) > math.MaxInt32/8-len(s.inputs):
		return fmt.Errorf("sea: more than the limit of %d inputs", math.MaxInt32/8)
	}
	collect := func(back bool) int32 {
		for i, in := range inputs {
			isBack := v.group == headers && i != role.Entry && (role.Kind == Header || i != role.Anchor)
			if in != graph.None && isBack == back {
				s.inputs = append(s.inputs, in)
			}
		}
		return int32(len(s.inputs))
	}
	v.start = int32(len(s.inputs))
	v.back = collect(false)
	v.end = collect(true)
	return nil
}

// sort orders the nodes by a depth-first search through forward inputs.
func (s *shape) sort(reached []graph.Node) error {
	const open, done = 1, 2
	state := make([]uint8, len(s.nodes))
	s.order = make([]graph.Node, 0, len(reached))
	var path []graph.Node
	var taken []int32 // beside path: how many of its inputs have been searched
	for _, root := range reached {
		if state[root] == 0 {
			state[root], path, taken = open, append(path, root), append(taken, 0)
		}
		for top := len(path) - 1; top >= 0; top = len(path) - 1 {
			n := path[top]
			rest := s.forward(n)[taken[top]:]
			if len(rest) == 0 {
				state[n], s.order = done, append(s.order, n)
				path, taken = path[:top], taken[:top]
				continue
			}
			taken[top]++
			if in := rest[0]; state[in] == open {
				return &CycleError{path[slices.Index(path, in):]}
			} else if state[in] == 0 {
				state[in], path, taken = open, append(path, in), append(taken, 0)
			}
		}
	}
	return nil
}

// rankLoops lists the loops, and ties each node to them.
func (s *shape) rankLoops(headerOf []graph.Node, numbers []int32) {
	for _, n := range s.order {
		v, header := &s.nodes[n], headerOf[n]
		v.loop, v.latest = noLoop, noLoop
		for _, in := range s.forward(n) {
			v.latest = max(v.latest, s.nodes[in].latest)
		}
		switch {
		case header == n:
			v.loop, v.latest = rank(len(s.loops)), rank(len(s.loops))
			s.loops = append(s.loops, head{n, numbers[n] - 1})
		case v.group == exits && len(s.back(header)) == 0:
			v.group = body // nothing leaves a loop that cannot repeat
		case v.group != body:
			v.loop = s.nodes[header].loop
		}
	}
}
