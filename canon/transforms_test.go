package canon_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	gt "github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/loops"
)

// The transforms are tested on whole programs in package canontest. This file has
// what those lack: marks, removed nodes and any entry.

func firstLeft(r canon.Result) error {
	if len(r.Left) == 0 {
		return nil
	}
	return r.Left[0]
}

var loopTransforms = map[string]func(*canon.Transformer, loops.Loop) error{
	"Peel": func(t *canon.Transformer, l loops.Loop) error {
		_, err := t.Peel(l)
		return err
	},
	"Clone": func(t *canon.Transformer, l loops.Loop) error {
		_, err := t.Clone(l, nil)
		return err
	},
	"Rotate": func(t *canon.Transformer, l loops.Loop) error {
		_, err := t.Rotate(l)
		return err
	},
	"SplitEdge": func(t *canon.Transformer, l loops.Loop) error {
		_, err := t.SplitEdge(slices.Collect(l.BackEdges())[0])
		return err
	},
	"UnifyExits": func(t *canon.Transformer, l loops.Loop) error { return firstLeft(t.UnifyExits(l)) },
}

// fixedEdges returns the edges that the marks of g forbid to change.
func fixedEdges(g *graph.Graph) []graph.Edge {
	return slices.DeleteFunc(gt.Edges(g), func(e graph.Edge) bool {
		return g.Marks(e.From)&graph.NoRedirect == 0 && g.Marks(e.To)&graph.NoSplit == 0
	})
}

func TestTransformsHeedMarksOrChangeNothing(t *testing.T) {
	for name, apply := range loopTransforms {
		t.Run(name, func(t *testing.T) {
			done, refused := 0, 0
			gt.ForAll(t, 600, 16, func(r *rand.Rand, g *graph.Graph) {
				mark(r, g)
				a := gyre.New(g)
				tr := canon.New(a, nil)
				for l := range a.Loops().All() {
					version, fixed := g.Version(), fixedEdges(g)
					var p canon.Problem
					if err := apply(tr, l); errors.As(err, &p) {
						refused++
						gt.Equal(t, g.Version(), version, "version after", err)
						gt.Equal(t, g.Marks(p.Obstacle)&p.Mark != 0, true, "the obstacle has its mark")
					} else if g.Version() != version {
						done++
					}
					gt.SameList(t, fixedEdges(g), fixed, "marked edges")
					gt.Equal(t, errors.Join(a.Dom().Verify(), a.Loops().Verify()), nil, "analyses")
				}
			})
			if done < 10 || refused < 3 {
				t.Errorf("only %d were done and %d refused", done, refused)
			}
		})
	}
}

func TestWholeFunctionSplitsSayWhatIsLeft(t *testing.T) {
	gt.ForAll(t, 1000, 16, func(r *rand.Rand, g *graph.Graph) {
		mark(r, g)
		a := gyre.New(g)
		left := transform(t, a, (*canon.Transformer).AddPreheaders).Left
		missing := slices.DeleteFunc(canon.Problems(a), func(p canon.Problem) bool { return p.Kind != canon.NoPreheader })
		gt.SameList(t, left, missing, "loops without a preheader")

		left = transform(t, a, (*canon.Transformer).SplitCriticalEdges).Left
		for _, e := range gt.Edges(g) {
			reported := slices.ContainsFunc(left, func(p canon.Problem) bool { return p.Block == e.To && !p.Fixable() })
			gt.Equal(t, len(g.Succs(e.From)) > 1 && len(g.Preds(e.To)) > 1 && !reported, false, e, "is critical")
		}
	})
}

func TestMissingAbilitiesAreNamed(t *testing.T) {
	g := gt.Parse("0>1 1>2,3 2>1,4")
	a := gyre.New(g)
	l, _ := a.Loops().LoopOf(1)
	tr := canon.New(a, struct{ canon.IR }{newMirror(g)})
	gt.Panics(t, "Peel needs an IR that is a Cloner", func() { _, _ = tr.Peel(l) })
	gt.Panics(t, "UnifyExits needs an IR that is a Dispatcher", func() { tr.UnifyExits(l) })
	gt.Panics(t, "Hoister", func() { tr.Hoist(l) })
	gt.Panics(t, "no values of type int", func() { canon.NewVariable(tr, 0) })
}

// BenchmarkShapes transforms each loop of the shapes that have many: ten
// times the nodes should take about ten times as long.
func BenchmarkShapes(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(loopTransforms)) {
		for _, shape := range []string{"siblings", "carried", "endless", "traps"} {
			for _, size := range []int{5_000, 50_000} {
				b.Run(fmt.Sprintf("%s/%s/%d", name, shape, size), func(b *testing.B) {
					for b.Loop() {
						a := gyre.New(gt.ShapeNamed(shape, size))
						tr := canon.New(a, nil)
						for l := range a.Loops().All() {
							if err := loopTransforms[name](tr, l); err != nil {
								b.Fatal(err)
							}
						}
					}
				})
			}
		}
	}
}
