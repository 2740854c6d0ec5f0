package visa

import (
	"strconv"
	"strings"
	"sync"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/loops"
)

// A function is one routine or, if calls are followed, a whole unit.
type function struct {
	*unit
	routine   *routine
	own       []*block // by node; numbers rise
	succs     [][]graph.Node
	entering  map[graph.Node]*block // by header: a block that branches to it from outside
	places    []place               // by block number, for all functions of the unit
	variables func() (map[*function][]ir.Variable, error)
}

// A place says which node of which function a block is.
type place struct {
	*function
	node graph.Node
}

func (u *unit) functions() (all []ir.Function) {
	if u.FollowCalls {
		u.drop(func(b *block) bool { return b.reached != byExecution })
	}
	places, byRoutine := make([]place, len(u.blocks)), make(map[*routine]*function)
	variables := sync.OnceValues(func() (map[*function][]ir.Variable, error) { return u.references(places) })
	for i, r := range u.routines {
		if i > 0 && u.FollowCalls {
			byRoutine[r] = byRoutine[u.routines[0]]
			continue
		}
		byRoutine[r] = &function{unit: u, routine: r, places: places, variables: variables}
		all = append(all, byRoutine[r])
	}
	for i, b := range u.blocks {
		f := byRoutine[b.routine]
		places[i] = place{f, graph.Node(len(f.own))}
		f.own, f.succs = append(f.own, b), append(f.succs, nil)
	}
	u.addEdges(places)
	return all
}

// addEdges gives the functions their edges. Those of calls and returns come last,
// as in IGC.
func (u *unit) addEdges(places []place) {
	edge := func(from, to *block) {
		// A block that following calls has dropped is numbered after all that have a place.
		if from != nil && from.reached != never && max(from.number, to.number) < len(places) {
			p := places[from.number]
			p.succs[p.node] = append(p.succs[p.node], places[to.number].node)
		}
	}
	var calls []*block
	for _, b := range u.blocks {
		succs := b.succs
		if b.callee != nil && u.FollowCalls {
			succs, _ = b.afterCall()
			calls = append(calls, b)
		}
		for _, succ := range succs {
			edge(b, succ)
		}
	}
	for _, b := range calls {
		edge(b, b.callee.entry)
		if _, returnPoint := b.afterCall(); len(returnPoint) > 0 {
			edge(b.callee.exit, returnPoint[0])
		}
	}
}

func (f *function) File() string { return f.file.name }

// Name gives the entry routine the name of its unit: compilers call them all _main_0.
func (f *function) Name() string {
	if f.routine == f.routines[0] {
		return f.unit.name
	}
	return f.routine.name
}

func (f *function) Title() string {
	if f.routine != f.routines[0] {
		return f.routine.name + " (subroutine of " + f.unit.name + ")"
	} else if f.FollowCalls || f.routine.name == f.unit.name {
		return f.unit.name
	}
	return f.unit.name + " (" + f.routine.name + ")"
}

func (f *function) Features() ir.Features { return ir.Features{Variables: f, CallEdges: f} }

func (f *function) Load(a *gyre.Analysis) error {
	g := a.Graph()
	if err := g.Reset(f.succs); err != nil {
		return err
	}
	forest := a.Loops()
	if f.FollowCalls {
		repeats := make([]bool, len(f.own)) // without the help of a call or return
		for _, e := range f.OwnBackEdges() {
			repeats[e.To] = true
		}
		forest.Edit(func(e loops.Editor) {
			for l := range forest.All() {
				if !repeats[l.Header()] {
					e.Delete(l)
				}
			}
		})
	}
	f.markHeaders(g, forest)
	return nil
}

// markHeaders forbids a new preheader where a branch enters the loop. The mark
// is on the header and not on the branch, whose block may also fall into another
// loop, where a preheader does fit.
func (f *function) markHeaders(g *graph.Graph, forest *loops.Forest) {
	f.entering = make(map[graph.Node]*block)
	for n, b := range f.own {
		for _, target := range b.targets() {
			header := f.places[target.number].node
			if forest.IsHeader(header) && !forest.IsBackEdge(graph.Node(n), header) {
				f.entering[header] = b
			}
		}
	}
	for header := range f.entering {
		l, _ := forest.LoopOf(header)
		if _, ok := l.Preheader(); !ok {
			g.SetMarks(header, graph.NoSplit)
		}
	}
}

// OwnBackEdges searches each routine, stepping over calls.
func (f *function) OwnBackEdges() []graph.Edge {
	root := len(f.own)
	succs := make([][]graph.Node, root+1)
	for n, b := range f.own {
		if b == b.routine.entry {
			succs[root] = append(succs[root], graph.Node(n))
		}
		for _, succ := range b.succs {
			if succ.number < len(f.places) {
				succs[n] = append(succs[n], f.places[succ.number].node)
			}
		}
	}
	g, err := graph.FromSuccs(succs)
	if err != nil {
		return nil // Load has refused a graph of that size
	}
	g.SetEntry(graph.Node(root))
	return g.Search().BackEdges()
}

func (f *function) BlockName(n graph.Node) string  { return strconv.Itoa(f.own[n].number) }
func (f *function) BlockLabel(n graph.Node) string { return "BB" + f.BlockName(n) }
func (f *function) Line(n graph.Node) int          { return f.own[n].line }

func (f *function) BlockText(n graph.Node) (lines []string) {
	b := f.own[n]
	if b.label != "" {
		lines = append(lines, b.label+":")
	}
	for _, i := range b.code {
		if s := &f.statements[i]; !s.isDebug() {
			lines = append(lines, "$"+strconv.Itoa(i)+"  "+strings.Join(strings.Fields(s.text), " "))
		}
	}
	return lines
}

// Locate gives the position of the branch that repeats l, in a unit compiled with -g.
func (f *function) Locate(l loops.Loop) *source.Location {
	for latch := range l.Latches() {
		if code := f.own[latch].code; len(code) > 0 {
			return f.statements[code[len(code)-1]].source
		}
	}
	return nil
}

func (f *function) Explain(n graph.Node, _ graph.Mark) string {
	b := f.entering[n]
	branch := b.last.opcode()
	if branch == "goto" {
		branch = "per-lane goto"
	}
	return "is entered by the " + branch + " that ends BB" + strconv.Itoa(b.number)
}

func (f *function) Variables() ([]ir.Variable, error) {
	all, err := f.variables()
	return all[f], err
}
