package sea

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gyre/gyre/graph"
)

// A program builds graphs as a compiler would: a chain of control, one
// variable, and constants that all loops share.
type program struct {
	ops
	control, value graph.Node
	markers        bool
	open           [][2]graph.Node // headers and their phis
	ends           []graph.Node
}

func newProgram(markers bool) *program { return &program{ops: ops{{}, {}}, value: 1, markers: markers} }

func (p *program) begin() {
	p.control = p.add(Role{Kind: Header}, p.control, graph.None)
	p.value = p.add(Role{Kind: Phi, Anchor: 2}, p.value, graph.None, p.control)
	p.open, p.ends = append(p.open, [2]graph.Node{p.control, p.value}), append(p.ends, p.add(Role{}, p.control))
}

// end closes a loop that tests at its bottom, so that each node of an inner loop
// has the marks of all outer ones.
func (p *program) end() {
	header, phi := p.open[len(p.open)-1][0], p.open[len(p.open)-1][1]
	p.open = p.open[:len(p.open)-1]
	p.value = p.add(Role{}, p.value, phi, 1)
	branch := p.add(Role{}, p.value, p.control)
	p.ops[header].inputs[1], p.ops[phi].inputs[1] = p.add(Role{}, branch), p.value
	p.control = p.add(Role{}, branch)
	if p.markers {
		p.control = p.add(Role{Kind: Exit, Anchor: 1}, p.control, header)
		p.value = p.add(Role{Kind: ExitValue, Anchor: 1}, p.value, p.control)
	}
}

func (p *program) finish() (ops, graph.Node) {
	for len(p.open) > 0 {
		p.end()
	}
	end := p.add(Role{}, append(p.ends, p.add(Role{}, p.value, p.control))...)
	return p.ops, end
}

// structured nests loops at random, with values that reach across levels.
func structured(r *rand.Rand, steps int) (ops, graph.Node) {
	p := newProgram(r.IntN(2) == 0)
	for range steps {
		switch choice := r.IntN(7); {
		case choice < 3:
			p.begin()
		case choice < 5 && len(p.open) > 0:
			p.end()
		default:
			p.value = p.add(Role{}, graph.Node(r.IntN(len(p.ops))), graph.Node(len(p.ops)-1))
		}
	}
	return p.finish()
}

// tangled obeys no rule but that only back edges close cycles. Its loops
// overlap, its anchors miss, and its entries are anywhere.
func tangled(r *rand.Rand, size int) (ops, graph.Node) {
	g := ops{{}}
	earlier := func(want Kind) graph.Node {
		n := len(g) - 1 - r.IntN(min(len(g), 1+r.IntN(size)))
		for want != Plain && n > 0 && g[n].role.Kind != want && r.IntN(20) > 0 {
			n--
		}
		return graph.Node(n)
	}
	for len(g) < size {
		inputs := make([]graph.Node, 1+r.IntN(3))
		for i := range inputs {
			inputs[i] = earlier(Plain)
		}
		role := Role{Kind(max(r.IntN(7)-2, 0)), r.IntN(len(inputs)), r.IntN(len(inputs))}
		inputs[role.Anchor] = earlier([]Kind{Plain, Plain, Header, Header, Exit}[role.Kind])
		if role.Kind != Header && r.IntN(10) == 0 {
			inputs = append(inputs, graph.None)
		}
		n := g.add(role, inputs...)
		for i := range inputs {
			if g.isBackEdge(n, i) {
				inputs[i] = graph.Node(r.IntN(size))
			}
		}
	}
	end := g.add(Role{}, earlier(Plain), earlier(Plain), earlier(Header), graph.Node(size-1))
	return g, end
}

// shuffled renumbers the nodes.
func shuffled(r *rand.Rand, g ops, end graph.Node) (ops, graph.Node) {
	to, out := r.Perm(len(g)), make(ops, len(g))
	for n, o := range g {
		for i, in := range o.inputs {
			if in != graph.None {
				o.inputs[i] = graph.Node(to[in])
			}
		}
		out[to[n]] = o
	}
	return out, graph.Node(to[end])
}

func TestAgainstLiteralSteps(t *testing.T) {
	loops, deepest := 0, 0
	seeds := uint64(1500)
	if testing.Short() {
		seeds = 250
	}
	for seed := range seeds {
		r, size := rand.New(rand.NewPCG(seed, 0)), 2+int(seed%60)
		if seed%300 < 2 { // past one word of marks, and two
			size = 400 + 900*int(seed%2)
		}
		g, end := []func(*rand.Rand, int) (ops, graph.Node){structured, tangled}[seed%2](r, size)
		g, end = shuffled(r, g, end)
		tree, err := Find(g, end)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		want := findLiterally(g, end)
		cramped := newForest(tree.shape, tree.shape.spread(r.IntN(size)))
		if err := errors.Join(want.compare(tree), want.compare(cramped)); err != nil {
			t.Fatalf("seed %d: %v\n%v", seed, err, g)
		}
		for l := range tree.All() {
			loops, deepest = loops+1, max(deepest, l.Depth())
		}
	}
	if loops < 4*int(seeds) || deepest < 33 {
		t.Errorf("the graphs are too tame: %d loops, at most %d deep", loops, deepest)
	}
}

func (x *literal) compare(tree *Forest) error {
	if tree.Len() != len(x.headers) {
		return fmt.Errorf("%d loops, want %d", tree.Len(), len(x.headers))
	}
	number := func(l Loop, ok bool) int {
		if !ok {
			return -1
		}
		return l.Number()
	}
	depths, parts := make(map[int]int), make([][3][]graph.Node, len(x.headers))
	for n := graph.Node(len(x.ops) - 1); n >= 0; n-- {
		k := x.deepest(n, -1, depths)
		if got := number(tree.LoopOf(n)); got != k || tree.Reached(n) != slices.Contains(x.reached, n) {
			return fmt.Errorf("node %d: in loop %d, want %d; reached %v", n, got, k, tree.Reached(n))
		}
		if k >= 0 {
			part := &parts[k][x.seeded(n, x.headers[k])]
			*part = append(*part, n)
		}
	}
	for l := range tree.All() {
		k := l.Number()
		got := fmt.Sprint(l.Header(), number(l.Parent()), l.Depth(), l.OwnBody(), l.HeaderNodes(), l.ExitNodes())
		want := fmt.Sprint(x.headers[k], x.deepest(x.headers[k], k, depths), x.depth(k, depths), parts[k][body], parts[k][headers], parts[k][exits])
		if got != want {
			return fmt.Errorf("loop %d is %s, want %s", k, got, want)
		}
		whole := slices.Clone(l.OwnBody())
		for child := range l.Children() {
			if parent, _ := child.Parent(); parent != l || !l.ContainsLoop(child) || child.ContainsLoop(l) {
				return fmt.Errorf("loop %d is not the parent of its child %d", k, child.Number())
			}
			whole = append(whole, child.Nodes()...)
		}
		if !slices.Equal(whole, l.Body()) || !slices.Equal(l.Nodes(), slices.Concat(l.HeaderNodes(), whole, l.ExitNodes())) {
			return fmt.Errorf("the intervals of loop %d do not nest", k)
		}
		marks, listed := maps.Collect(l.Marks()), make([]bool, len(x.ops))
		for _, n := range l.Nodes() {
			listed[n] = true
		}
		for n := range graph.Node(len(x.ops)) {
			if forward, backward := marks[n]; backward != x.backward[k][n] || forward != x.forward[k][n] || l.Contains(n) != listed[n] {
				return fmt.Errorf("loop %d, node %d: marks %v and %v, contained %v", k, n, backward, forward, l.Contains(n))
			}
		}
	}
	return nil
}

func TestCycleWithoutHeader(t *testing.T) {
	for name, g := range map[string]ops{
		"plain":       {{inputs: []graph.Node{1}}, {inputs: []graph.Node{2}}, {inputs: []graph.Node{1}}},
		"merge's phi": {{inputs: []graph.Node{1}}, {Role{Kind: Phi, Anchor: 2}, []graph.Node{3, 2, 3}}, {inputs: []graph.Node{1}}, {}},
		"entry edge":  {{inputs: []graph.Node{1}}, {Role{Kind: Header}, []graph.Node{2, 1}}, {inputs: []graph.Node{1}}},
	} {
		var cycle *CycleError
		if _, err := Find(g, 0); !errors.As(err, &cycle) || !slices.Equal(cycle.Nodes, []graph.Node{1, 2}) {
			t.Errorf("%s: got %v, want the cycle of 1 and 2", name, err)
		}
	}
}

func TestBadGraphs(t *testing.T) {
	for want, g := range map[string]ops{
		"the end is node 0":    {},
		"has input 7":          {{inputs: []graph.Node{7}}},
		"the entry of node 0":  {{role: Role{Kind: Header}}},
		"the anchor of node 1": {{Role{Kind: ExitValue}, []graph.Node{1}}, {role: Role{Kind: Exit, Anchor: -1}}},
		"unknown kind":         {{role: Role{Kind: 9}}},
	} {
		if _, err := Find(g, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// shapes make programs of n loops.
var shapes = []struct {
	name string
	step func(*program)
}{
	{"row", func(p *program) { p.begin(); p.end() }},
	{"nest", (*program).begin},
	{"comb", func(p *program) { // a small loop beside each level of a nest
		p.begin()
		if len(p.ends)%2 == 0 {
			p.end()
		}
	}},
}

func generate(step func(*program), loops int, markers bool) (ops, graph.Node) {
	p := newProgram(markers)
	for range loops {
		step(p)
	}
	return p.finish()
}

// All loops must fit in one batch, or time would not be near-linear.
func TestMarksOfManyLoopsStaySmall(t *testing.T) {
	for _, shape := range shapes {
		s, err := survey(generate(shape.step, 10_000, true))
		if err != nil {
			t.Fatal(err)
		}
		x, sets := s.spread(1<<30), newSets(0, 10_000, 2*len(s.inputs))
		if !x.markBackward(sets) || !x.markForward(sets) {
			t.Errorf("%s: the marks need more than two cells for each edge", shape.name)
		}
		if want := map[string]int32{"row": 1, "nest": 10_000, "comb": 5001}[shape.name]; slices.Max(x.depth) != want {
			t.Errorf("%s: depth %d, want %d", shape.name, slices.Max(x.depth), want)
		}
	}
}

func BenchmarkFind(b *testing.B) {
	for _, shape := range shapes {
		for _, loops := range []int{1000, 10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", shape.name, loops), func(b *testing.B) {
				g, end := generate(shape.step, loops, true)
				b.ReportAllocs()
				for b.Loop() {
					if _, err := Find(g, end); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*loops), "ns/loop")
			})
		}
	}
}
