package canontest_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/canon/canontest"
	"github.com/gyre/gyre/graph"
	gt "github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/loops"
)

// This file tests the transforms of package canon themselves, on both IRs.

var seeds = flag.Int("seeds", 1500, "how many programs TestTransforms tries with each IR")

// A session is one function under transformation.
type session struct {
	*canon.Transformer
	t       testing.TB
	r       *rand.Rand
	f       *function
	a       *gyre.Analysis
	hasPhis bool
	counts  map[string]int // of the cases that a test must have met
}

func newSession(t testing.TB, p canontest.Program, hasPhis bool) *session {
	s := &session{t: t, a: gyre.New(p.Graph), hasPhis: hasPhis}
	if hasPhis {
		ir := withPhis(p)
		s.f, s.Transformer = ir.function, canon.NewSSA(s.a, ir)
	} else {
		ir := withParams(p)
		s.f, s.Transformer = ir.function, canon.NewParamSSA(s.a, ir)
	}
	return s
}

type transform struct {
	name       string
	keepsLoops bool // in simplified form
	apply      func(s *session, l loops.Loop)
}

var transforms = []transform{
	{"Simplify", true, func(s *session, _ loops.Loop) {
		s.counts["separated"] += s.Simplify().LoopsSeparated
		gt.Equal(s.t, len(canon.Problems(s.a)), 0, "problems")
	}},
	{"CloseLoops", true, func(s *session, _ loops.Loop) {
		s.counts["landings"] += s.CloseLoops().BlocksAdded
		s.KeepLCSSA = true
	}},
	{"MakeReducible", false, func(s *session, _ loops.Loop) {
		s.KeepLCSSA = false
		s.counts["dispatches"] += s.MakeReducible().Dispatches
		gt.Equal(s.t, s.a.Cycles().IsReducible(), true, "reducible")
	}},
	{"AddPreheaders", true, func(s *session, _ loops.Loop) {
		result := s.AddPreheaders()
		// Closed form may need a block on the edge of a table.
		gt.Equal(s.t, result.BlocksAdded == result.Preheaders || s.KeepLCSSA && !s.hasPhis, true, "only preheaders are added")
		for l := range s.a.Loops().All() {
			gt.Equal(s.t, gt.Maybe(l.Preheader()) != graph.None, true, l, "has a preheader")
		}
	}},
	{"SplitEdge", false, func(s *session, _ loops.Loop) {
		e, _ := gt.Edge(s.r, s.a.Graph())
		n, err := s.SplitEdge(e)
		gt.Equal(s.t, err, nil, "error")
		gt.SameList(s.t, s.a.Graph().Preds(n), []graph.Node{e.From}, "predecessors")
	}},
	{"SplitCriticalEdges", false, func(s *session, _ loops.Loop) {
		s.SplitCriticalEdges()
		g := s.a.Graph()
		for _, e := range gt.Edges(g) {
			gt.Equal(s.t, len(g.Succs(e.From)) > 1 && len(g.Preds(e.To)) > 1, false, e, "is critical")
		}
	}},
	{"SplitBlock", true, func(s *session, _ loops.Loop) {
		n := gt.Node(s.r, s.a.Graph())
		s.SplitBlock(n, func(tail graph.Node) { s.f.cut(n, tail, s.r.IntN(len(s.f.blocks[n].instrs)+1)) })
	}},
	{"Peel", true, (*session).peel},
	{"Rotate", true, (*session).rotate},
	{"Clone", true, (*session).clone},
	{"UnifyExits", false, (*session).unifyExits},
	{"Hoist", true, (*session).hoist},
	{"Variable", true, (*session).demote},
}

func (s *session) peel(l loops.Loop) {
	header, size, before := l.Header(), len(slices.Collect(l.Walk(loops.Preorder))), s.a.Loops().Len()
	copies, err := s.Peel(l)
	gt.Equal(s.t, err, nil, "error")
	gt.Equal(s.t, l.Header(), header, "header")
	gt.Equal(s.t, s.a.Loops().Len(), before+size-1, "loops")
	gt.Equal(s.t, s.a.Dom().Dominates(copies[header], header), true, "the copy comes first")
}

func (s *session) rotate(l loops.Loop) {
	header := l.Header()
	rotated, err := s.Rotate(l)
	gt.Equal(s.t, err, nil, "error")
	if rotated {
		s.counts["rotated"]++
		gt.Equal(s.t, gt.Maybe(l.Latch()), header, "latch")
		gt.Equal(s.t, l.IsExiting(header), true, "the latch exits")
	}
}

func (s *session) clone(l loops.Loop) {
	copies, err := s.Clone(l, func(e graph.Edge) {
		s.f.addEdge(e.From, e.To)
		s.f.blocks[e.From].branch.setOperands(s.f.add(e.From, canontest.Const, s.r.Int32N(2)))
	})
	gt.Equal(s.t, err, nil, "error")
	twin, _ := s.a.Loops().LoopOf(copies[l.Header()])
	gt.Equal(s.t, twin.NumBlocks(), l.NumBlocks(), "blocks of the twin")
	gt.Equal(s.t, twin.Depth(), l.Depth(), "depth of the twin")
}

func (s *session) unifyExits(l loops.Loop) {
	hasSwitch := slices.ContainsFunc(slices.Collect(l.ExitingBlocks()), func(n graph.Node) bool { return !s.f.blocks[n].canPass() })
	if s.UnifyExits(l).Changed() && !hasSwitch {
		s.counts["unified"]++
		gt.Equal(s.t, gt.Maybe(l.UniqueExit()) != graph.None, true, "has one exit")
	}
}

func (s *session) hoist(l loops.Loop) {
	var invariant func(v *value) bool
	invariant = func(v *value) bool {
		operands, speculatable := s.f.Speculatable(v)
		return !l.Contains(v.block) || speculatable && !slices.ContainsFunc(operands, func(v *value) bool { return !invariant(v) })
	}
	_, _ = s.Preheader(l)
	want := make(map[*value]bool)
	for n := range l.Blocks() {
		for _, v := range s.f.Values(n) {
			want[v] = invariant(v)
			gt.Equal(s.t, canon.IsInvariant(s.Transformer, l, v), want[v], v, "is invariant")
		}
	}
	s.counts["hoisted"] += s.Hoist(l).Hoisted
	for v, moves := range want {
		gt.Equal(s.t, !l.Contains(v.block), moves, v, "is hoisted")
	}
}

// demote gives a value further definitions, each a copy of it, and lets a Variable
// choose among them. It holds the phis to their definition.
func (s *session) demote(loops.Loop) {
	s.KeepLCSSA = false
	g, doms := s.a.Graph(), s.a.Dom()
	def := g.Search().Preorder()[s.r.IntN(len(g.Search().Preorder()))]
	original := s.f.add(def, canontest.Const, 5)
	x := canon.NewVariable(s.Transformer, original)
	defs := map[graph.Node]*value{def: original}
	for range s.r.IntN(4) {
		n := gt.Node(s.r, g)
		defs[n] = s.f.add(n, canontest.Const, 5)
	}
	var defining []graph.Node
	for n, v := range defs {
		x.Define(n, v)
		defining = append(defining, n)
	}
	size := graph.Node(g.Len())
	answers := make(map[graph.Node]*value)
	for range 4 {
		n := graph.Node(s.r.IntN(int(size)))
		answers[n] = x.AtStart(n)
	}
	joins := doms.IteratedFrontier(defining...)
	for n, v := range answers {
		if !doms.Has(n) {
			continue
		}
		gt.Equal(s.t, v.op != opPhi || slices.Contains(joins, v.block), true, v, "is at the frontier")
		gt.Equal(s.t, v.block == graph.None || doms.Dominates(v.block, n), true, v, "dominates", n)
		gt.SameBag(s.t, s.origins(v), s.reaching(defs, n), "the definitions that reach", n)
	}
}

// origins returns the blocks of the definitions that v is, or joins.
func (s *session) origins(v *value) (blocks []graph.Node) {
	for work, i := []*value{v}, 0; i < len(work); i++ {
		v := work[i]
		if v.op == canontest.Const && v.number == 5 {
			blocks = append(blocks, v.block)
		}
		if v.op != opPhi {
			continue
		}
		for e := range s.a.Graph().InEdges(v.block) {
			var next *value
			if s.hasPhis {
				next = phiAdapter{}.Incoming(v, e.From)
			} else {
				next = paramAdapter{s.f}.Args(e)[slices.Index(s.f.blocks[v.block].phis, v)]
			}
			if s.a.Dom().Has(e.From) && !slices.Contains(work, next) {
				work = append(work, next)
			}
		}
	}
	return blocks
}

// reaching returns the blocks whose definition reaches the start of n.
func (s *session) reaching(defs map[graph.Node]*value, n graph.Node) []graph.Node {
	g := s.a.Graph()
	back := func(m graph.Node) []graph.Node {
		if defs[m] != nil {
			return nil
		}
		return g.Preds(m)
	}
	reached := gt.Reach(g, back, graph.None, g.Preds(n)...).Nodes()
	return slices.DeleteFunc(reached, func(m graph.Node) bool { return defs[m] == nil || !s.a.Dom().Has(m) })
}

// verify holds the IR to the graph and to the rules of SSA form, and the analyses
// to fresh ones.
func (s *session) verify() {
	g := s.a.Graph()
	gt.Equal(s.t, s.a.Dom().Verify(), nil, "dominators")
	gt.Equal(s.t, s.a.Loops().Verify(), nil, "loops")
	gt.Equal(s.t, s.f.entry, g.Entry(), "entry")
	for n := range g.Nodes() {
		b := s.f.blocks[n]
		gt.SameList(s.t, b.succs, g.Succs(n), "successors of", n)
		for i, to := range b.succs {
			gt.Equal(s.t, s.hasPhis || len(b.passes[i].operands) == len(s.f.blocks[to].phis), true, "arguments of", n, "fit")
		}
		for _, phi := range b.phis {
			if s.hasPhis {
				gt.SameBag(s.t, phi.from, slices.Compact(slices.Sorted(slices.Values(g.Preds(n)))), "entries of", phi)
			}
		}
		for _, v := range s.f.Values(n) {
			for _, u := range (phiAdapter{}).Uses(v) {
				s.verifyUse(v, u)
			}
		}
	}
	gt.Equal(s.t, !s.KeepLCSSA || s.IsClosed(), true, "closed")
}

func (s *session) verifyUse(v *value, u canon.Use[*value]) {
	g, doms := s.a.Graph(), s.a.Dom()
	if !doms.Has(u.Block) {
		return
	}
	gt.Equal(s.t, doms.Dominates(v.block, u.Block), true, v, "dominates", u.Block)
	if l, ok := s.a.Loops().LoopOf(v.block); ok && s.KeepLCSSA && !l.Contains(u.Block) {
		isTable := func(n graph.Node) bool { return l.Contains(n) && !s.f.blocks[n].canPass() }
		passesOn := slices.Equal(s.f.blocks[u.Block].passes, []*value{u.User})
		gt.Equal(s.t, passesOn && slices.ContainsFunc(g.Preds(u.Block), isTable), true, v, "leaves its loop for", u.Block, "in a table's stead")
	}
}

// addSmallTables makes tables of some jumps and two-way branches that pass nothing.
func (s *session) addSmallTables() {
	for _, b := range s.f.blocks {
		passes := slices.ContainsFunc(b.passes, func(pass *value) bool { return len(pass.operands) > 0 })
		b.isTable = !passes && s.r.IntN(3) == 0
	}
}

// step applies one transform, and checks what all of them promise.
func (s *session) step(tr transform, l loops.Loop) {
	g := s.a.Graph()
	handles, size, simplified := slices.Collect(s.a.Loops().All()), graph.Node(g.Len()), len(canon.Problems(s.a)) == 0
	var heard, added []graph.Node
	s.OnBlockAdded = func(n graph.Node) { heard = append(heard, n) }
	tr.apply(s, l)
	s.verify()
	for n := size; int(n) < g.Len(); n++ {
		added = append(added, n)
	}
	gt.SameBag(s.t, heard, added, "blocks heard of")
	for _, l := range handles { // a dispatch block may take over a loop's back edges
		gt.Equal(s.t, l.Valid() || tr.name == "MakeReducible", true, "a handle lives")
	}
	if simplified && tr.keepsLoops {
		gt.SameList(s.t, canon.Problems(s.a), nil, "problems")
	}
}

func TestTransforms(t *testing.T) {
	count := *seeds
	if testing.Short() {
		count = 250
	}
	counts := make(map[string]int)
	for seed := range uint64(2 * count) {
		r, hasPhis := rand.New(rand.NewPCG(seed, 1)), seed%2 == 0
		p := canontest.Random(r, 3+int(seed)*10/count, !hasPhis)
		if last := len(p.Blocks) - 1; r.IntN(5) == 0 { // the entry heads a loop
			p.Graph.AddEdge(graph.Node(last), 0)
			p.Blocks[last].Args = [][]canontest.Value{nil}
		}
		text, input := p.String(), canontest.RandomInput(r)
		want := canontest.Interpret(p, input)
		s := newSession(t, p, hasPhis)
		s.r, s.counts = r, counts
		if !hasPhis {
			s.addSmallTables()
		}
		var done []string
		t.Cleanup(func() {
			if len(done) > 0 {
				t.Logf("seed %d, %v on\n%s", seed, done, text)
			}
		})
		for i := 0; i < 7 && s.a.Loops().Len() > 0; i++ {
			all, tr := slices.Collect(s.a.Loops().All()), transforms[r.IntN(len(transforms))]
			if i < 2 && r.IntN(2) == 0 {
				tr = transforms[i] // so that simplified and closed forms are common
			}
			l := all[r.IntN(len(all))]
			done = append(done, fmt.Sprintf("%s(%v)", tr.name, l))
			s.step(tr, l)
			gt.SameList(t, s.f.run(input), want, "output")
		}
		done = nil
	}
	for _, name := range []string{"separated", "landings", "dispatches", "rotated", "unified", "hoisted"} {
		if counts[name] == 0 {
			t.Errorf("no case was %s", name)
		}
	}
}
