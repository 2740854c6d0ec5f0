package trips

import (
	"github.com/gyre/gyre"
	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// A solver works on one function, one loop at a time.
type solver struct {
	f        function
	graph    *graph.Graph
	dom      *dom.Tree
	forest   *loops.Forest
	sketches []sketch // by value: its inputs
	guards   []guard
	branches []branch
	spans    map[valueID]interval // of the counters of outer loops
	twins    map[valueID]twin     // likewise

	// These belong to the loop.
	algebra
	loop              loops.Loop
	entering, latches []graph.Edge
	exits             []exit
	given             int // how many facts hold whenever the loop is entered
	fixed             map[valueID]bool
	started           map[valueID]valueID // the phi that starts at each value
	aliases           []alias

	// These belong to one question about it.
	memo        map[reading]line
	claims      []claim
	why         string
	work, depth int
	usedFlags   bool // a value that may be poison has been read
	branchedOn  bool // the program is sure to branch on the test, in the first iteration
	goesOn      bool // no other exit test fires in the iteration: invariant 7
	mayBePoison bool // what is being read need not flow into that branch: invariant 3
}

type branch struct {
	condition valueID
	ok, known bool
}

func newSolver(a *gyre.Analysis, f function) *solver {
	s := &solver{
		f: f, graph: a.Graph(), dom: a.Dom(), forest: a.Loops(),
		spans: map[valueID]interval{}, twins: map[valueID]twin{}, memo: map[reading]line{},
		branches: make([]branch, a.Graph().Len()),
	}
	s.findGuards()
	return s
}

func (s *solver) instr(v valueID) *instr { return s.f.instr(v) }

func (s *solver) condition(n graph.Node) (valueID, bool) {
	b := &s.branches[n]
	if !b.known && len(s.graph.Succs(n)) == 2 {
		b.condition, b.ok = s.f.condition(n)
		b.known = true
	}
	return b.condition, b.ok
}

// enter turns to loop l.
func (s *solver) enter(l loops.Loop) {
	s.loop, s.given = l, 0
	s.fixed, s.started = map[valueID]bool{}, map[valueID]valueID{}
	s.facts, s.atoms, s.aliases = s.facts[:0], s.atoms[:0], s.aliases[:0]
	s.entering, s.latches = s.entering[:0], s.latches[:0]
	for e := range s.graph.InEdges(l.Header()) {
		if l.Contains(e.From) {
			s.latches = append(s.latches, e)
		} else if s.dom.Has(e.From) {
			s.entering = append(s.entering, e)
		}
	}
}

// begin starts a new question, and forgets what the last has assumed.
func (s *solver) begin() {
	clear(s.memo)
	s.facts, s.claims, s.why, s.work = s.facts[:s.given], s.claims[:0], "", 0
	s.usedFlags = false
}
