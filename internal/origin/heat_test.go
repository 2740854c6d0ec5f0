package origin

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/profile"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/loops"
)

// A toy is a program of one function, in which block n has the two instructions
// at 2n and 2n+1. Methods that the tests do not reach are left nil.
type toy struct {
	ir.Function
	ir.Program
	ir.Machine
	g     *graph.Graph
	lines []int // by block
}

type toyFunction struct{ *toy }
type toyProgram struct{ *toy }

func (t toyProgram) Address(offset uint64) (uint64, bool) { return offset, true }
func (t toyProgram) FunctionAt(uint64) ir.Function        { return toyFunction(t) }

func (t toyFunction) Address() uint64 { return 0 }
func (t *toy) File() string           { return "toy" }
func (t *toy) Name() string           { return "f" }
func (t *toy) Title() string          { return "f" }

func (t *toy) BlockName(n graph.Node) string  { return fmt.Sprint(n) }
func (t *toy) BlockLabel(n graph.Node) string { return fmt.Sprint(n) }
func (t *toy) Place(n graph.Node) string      { return fmt.Sprint(n) }

func (t *toy) Range(n graph.Node) ir.Range {
	return ir.Range{Start: 2 * uint64(n), End: 2*uint64(n) + 2}
}

func (t *toy) Addresses(n graph.Node) []uint64 { return []uint64{2 * uint64(n), 2*uint64(n) + 1} }

func (t toyFunction) Features() ir.Features { return ir.Features{Machine: t, Instructions: t} }

func (t *toy) Load(a *gyre.Analysis) error {
	succs := make([][]graph.Node, t.g.Len())
	for n := range t.g.Nodes() {
		succs[n] = t.g.Succs(n)
	}
	err := a.Graph().Reset(succs)
	a.Graph().SetEntry(t.g.Entry())
	return err
}

func (t *toy) LocateInstructions(n graph.Node) []*source.Location {
	return []*source.Location{{File: "toy.c", Line: t.lines[n]}, nil}
}

// Locate gives the first line of a loop.
func (t *toy) Locate(l loops.Loop) *source.Location {
	first := t.lines[l.Header()]
	for n := range l.OwnBlocks() {
		first = min(first, t.lines[n])
	}
	return &source.Location{File: "toy.c", Line: first}
}

// newProfile has a site for each instruction of t, whose number is its address.
func (t *toy) newProfile(stacks []profile.Stack) *profile.Profile {
	p := &profile.Profile{Objects: []*profile.Object{{}}, Stacks: stacks}
	for address := range uint64(2 * t.g.Len()) {
		p.Sites = append(p.Sites, profile.Site{Object: p.Objects[0], Offset: address})
	}
	if err := p.Index(); err != nil {
		panic(err)
	}
	return p
}

func (t *toy) heat(test *testing.T, p *profile.Profile) (*FunctionHeat, []*Copy) {
	program, err := PlaceSamples(p, p.Objects, toyProgram{t})
	if err != nil {
		test.Fatal(err)
	}
	f := facts.New()
	if err := f.Open(toyFunction{t}); err != nil {
		test.Fatal(err)
	}
	copies, err := Collect(f)
	if err != nil {
		test.Fatal(err)
	}
	return program.Function(f), copies
}

// slowShare follows the definition, sample by sample.
func slowShare(p *profile.Profile, isOwn, isInside func(profile.SiteID) bool) Share {
	var self, total int64
	for _, s := range p.Stacks {
		if isOwn(s.Sites[0]) {
			self += s.Weight
		}
		if slices.ContainsFunc(s.Sites, isInside) {
			total += s.Weight
		}
	}
	return Share{float64(self) / float64(p.Total), float64(total) / float64(p.Total)}
}

func TestSharesFollowTheirDefinition(t *testing.T) {
	graphtest.ForAll(t, 300, 24, func(r *rand.Rand, g *graph.Graph) {
		if g.Len() == 0 {
			return
		}
		code := &toy{g: g, lines: make([]int, g.Len())}
		for n := range code.lines {
			code.lines[n] = 1 + r.IntN(3) // so that source loops have several copies, also nested ones
		}
		stacks := make([]profile.Stack, 1+r.IntN(150))
		for i := range stacks {
			stacks[i].Weight = 1 + r.Int64N(9)
			for range 1 + r.IntN(4) {
				stacks[i].Sites = append(stacks[i].Sites, profile.SiteID(r.IntN(2*g.Len())))
			}
		}
		p := code.newProfile(stacks)
		heat, copies := code.heat(t, p)
		forest := gyre.New(g).Loops()
		in := func(copies ...*Copy) Share {
			isOwn := func(site profile.SiteID) bool {
				l, ok := forest.LoopOf(graph.Node(site / 2))
				return ok && slices.ContainsFunc(copies, func(c *Copy) bool { return c.Node == l.Header() })
			}
			return slowShare(p, isOwn, func(site profile.SiteID) bool {
				return slices.ContainsFunc(copies, func(c *Copy) bool {
					l, _ := forest.LoopOf(c.Node)
					return l.Contains(graph.Node(site / 2))
				})
			})
		}

		graphtest.Equal(t, heat.Whole(), Share{1, 1}, "function")
		for n := range g.Nodes() {
			inBlock := func(site profile.SiteID) bool { return graph.Node(site/2) == n }
			graphtest.Equal(t, heat.Block(n), slowShare(p, inBlock, inBlock), "block", n)
			for i, share := range heat.Instructions(n) {
				isIt := func(site profile.SiteID) bool { return int(site) == 2*int(n)+i }
				graphtest.Equal(t, share, slowShare(p, isIt, isIt), "instruction", n, i)
			}
		}
		for _, c := range copies {
			graphtest.Equal(t, heat.Loop(c.Node), in(c), "loop", c.Node)
			c.Location.Line = 1 + r.IntN(3)
			c.sites, c.Share = heat.loops[c.Node], heat.Loop(c.Node)
		}
		grouped := Group(copies, new(Owner))
		for _, l := range Weigh(p, grouped) {
			graphtest.Equal(t, l.Share, in(l.Copies()...), "line", l.Location.Line)
		}
		wantNested(t, p, grouped, in(copies...).Self)
	})
}

// wantNested wants a tree to hold each sample in a loop once, below totals that are no less.
func wantNested(t *testing.T, p *profile.Profile, loops []*Loop, self float64) {
	rows, all := Nests(p, loops, 1000)
	graphtest.Equal(t, len(rows), all, "rows")
	var around []float64
	for _, row := range rows {
		self -= row.Self
		if row.Depth > len(around) || row.Depth > 0 && row.Total > around[row.Depth-1] {
			t.Fatalf("a total of %v at depth %d, below %v", row.Total, row.Depth, around)
		}
		around = append(around[:row.Depth], row.Total)
	}
	graphtest.Equal(t, -1e-9 < self && self < 1e-9, true, "the rest of self is", self)
	some, _ := Nests(p, loops, 2)
	graphtest.Equal(t, len(some), min(all, 2), "rows within a limit")
}

// Block 1 is the header, and blocks 2 and 3 both lead back to it.
func TestLoopsThatShareAHeader(t *testing.T) {
	for name, c := range map[string]struct {
		lines []int
		want  string
	}{
		"a nest":     {[]int{1, 12, 11, 10, 20}, "[10: {0.4 1} 11: {0.6 0.6}]"},
		"a continue": {[]int{1, 10, 11, 12, 20}, "[10: {1 1}]"},
	} {
		code := &toy{g: graphtest.Parse("0>1 1>2 2>1,3 3>1,4"), lines: c.lines}
		p := code.newProfile([]profile.Stack{{Sites: []profile.SiteID{2}, Weight: 1}, {Sites: []profile.SiteID{4}, Weight: 5}, {Sites: []profile.SiteID{6}, Weight: 4}})
		heat, copies := code.heat(t, p)
		var got []string
		for _, l := range Weigh(p, Group(heat.Heat(copies), new(Owner))) {
			got = append(got, fmt.Sprint(l.Location.Line, ": ", l.Share))
		}
		graphtest.Equal(t, fmt.Sprint(got), c.want, name)
	}
}
