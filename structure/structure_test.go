package structure_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/gyre/gyre/cycles"
	"github.com/gyre/gyre/graph"
	gt "github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/structure"
)

// A machine gives steps the meaning that they have in Wasm.
type machine struct {
	t       *testing.T
	steps   []structure.Step
	around  [][]int     // by step: the open constructs, innermost first
	end     map[int]int // by the step that opens a construct
	second  map[int]int // by If: its Else
	targets map[int]bool
}

func newMachine(t *testing.T, steps []structure.Step) *machine {
	m := &machine{t, steps, nil, map[int]int{}, map[int]int{}, map[int]bool{}}
	var open []int
	for i, s := range steps {
		m.around = append(m.around, open)
		switch s.Op {
		case structure.Block, structure.Loop, structure.If:
			open = append([]int{i}, open...)
		case structure.Else:
			gt.Equal(t, steps[open[0]], structure.Step{Op: structure.If, Node: s.Node}, "what Else belongs to")
			m.second[open[0]] = i
		case structure.End:
			m.end[open[0]] = i
			open = open[1:]
		}
	}
	gt.Equal(t, len(open), 0, "constructs left open")
	return m
}

// branch returns the step to which a branch of the given depth goes from step i.
func (m *machine) branch(i, depth int) int {
	target := m.around[i][depth]
	m.targets[target] = true
	if m.steps[target].Op == structure.Loop {
		return target
	}
	gt.Equal(m.t, m.steps[target].Op, structure.Block, "target of step", i)
	return m.end[target]
}

// run returns the first step from i on that is not mere control.
func (m *machine) run(i int) structure.Step {
	for {
		switch s := m.steps[i]; s.Op {
		case structure.Block, structure.Loop, structure.End:
			i++
		case structure.Else:
			i = m.end[m.around[i][0]]
		case structure.Br:
			i = m.branch(i, s.Depth)
		default:
			return s
		}
	}
}

// check follows every edge of g through the steps, which proves that every path is the same.
func check(t *testing.T, g *graph.Graph, steps []structure.Step) {
	m, loops := newMachine(t, steps), gt.NaturalLoops(g)
	code := func(n graph.Node) structure.Step { return structure.Step{Op: structure.Code, Node: n} }
	gt.Equal(t, m.run(0), code(g.Entry()), "start")
	var nodes []graph.Node
	edges := 0
	for i, s := range steps {
		switch s.Op {
		case structure.Code:
			nodes = append(nodes, s.Node)
			edges += len(g.Succs(s.Node))
			m.checkTerminator(g, i)
			for header, blocks := range loops {
				isOpen := func(at int) bool { return steps[at] == structure.Step{Op: structure.Loop, Node: graph.Node(header)} }
				gt.Equal(t, slices.ContainsFunc(m.around[i], isOpen), blocks != nil && blocks[s.Node], s, "in loop", header)
			}
		case structure.Edge:
			edges--
			gt.Equal(t, m.run(i+1), code(s.Edge.To), "after", s)
		case structure.Br:
			gt.Equal(t, m.run(i), code(s.Node), "after step", i)
		}
	}
	gt.SameBag(t, nodes, g.Search().Preorder(), "nodes")
	gt.Equal(t, edges, 0, "edges without a step")
	for i, s := range steps {
		if s.Op == structure.Block || s.Op == structure.Loop {
			gt.Equal(t, m.targets[i], true, "something branches to step", i)
		}
	}
}

func (m *machine) checkTerminator(g *graph.Graph, i int) {
	n := m.steps[i].Node
	want := structure.Step{Op: structure.Switch, Node: n}
	var ways []int // by successor: where control goes
	switch len(g.Succs(n)) {
	case 0:
		want.Op = structure.Return
	case 1:
		want, ways = m.run(i+1), []int{i + 1}
	case 2:
		want.Op, ways = structure.If, []int{i + 2, m.second[i+1] + 1}
	default:
		for depth := range g.Succs(n) {
			ways = append(ways, m.branch(i+1, depth))
		}
	}
	gt.Equal(m.t, m.steps[i+1], want, "terminator of", n)
	for e := range g.OutEdges(n) {
		gt.Equal(m.t, m.run(ways[e.Index]), structure.Step{Op: structure.Edge, Node: graph.None, Edge: e}, "way out of", n)
	}
}

func TestStepsTakeTheSamePaths(t *testing.T) {
	try := func(_ *rand.Rand, g *graph.Graph) {
		steps, err := structure.Steps(g)
		gt.Equal(t, errors.Is(err, structure.ErrIrreducible), !cycles.New(g).IsReducible(), "error", err)
		if err == nil && g.Len() > 0 {
			check(t, g, steps)
		}
	}
	gt.ForAll(t, 3000, 16, try)
	gt.ForAll(t, 200, 100, try)
	for _, shape := range gt.Shapes {
		try(nil, gt.Build(shape.Succs(50)))
	}
}

func TestPlainCodeStaysPlain(t *testing.T) {
	for text, want := range map[string]string{
		"":                  "[]",
		"0>1,2 1>3 2>3":     "[code 0 if 0 edge 0->1 code 1 edge 1->3 else edge 0->2 code 2 edge 2->3 end code 3 return 3]",
		"0>0,1 1>1,2":       "[loop 0 code 0 if 0 edge 0->0 br 1 else edge 0->1 end end loop 1 code 1 if 1 edge 1->1 br 1 else edge 1->2 end end code 2 return 2]",
		"0>1,1,1":           "[block block block block code 0 switch 0 end edge 0->1 br 2 end edge 0->1 br 1 end edge 0->1 end code 1 return 1]",
		"0>1,2 1>2 2>1 3>0": "structure: the graph is irreducible: edge 2->1 closes a cycle with several entries",
	} {
		steps, err := structure.Steps(gt.Parse(text))
		got := fmt.Sprint(steps)
		if err != nil {
			got = err.Error()
		}
		gt.Equal(t, got, want, text)
	}
}

func TestDeepGraphsNeedNoStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 18))
	for _, name := range []string{"chain", "nest", "breaks", "dispatch", "ladder"} {
		if _, err := structure.Steps(gt.ShapeNamed(name, 30_000)); err != nil {
			t.Error(name, err)
		}
	}
}

func BenchmarkSteps(b *testing.B) {
	for _, shape := range gt.Shapes {
		for _, size := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprint(shape.Name, "/", size), func(b *testing.B) {
				g := gt.Build(shape.Succs(size))
				for b.Loop() {
					if _, err := structure.Steps(g); err != nil {
						b.Skip(err)
					}
				}
			})
		}
	}
}
