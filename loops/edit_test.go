package loops_test

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gyre/gyre/graph"
	gt "github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/loops"
)

func loopOf(f *loops.Forest, n graph.Node) loops.Loop {
	l, _ := f.LoopOf(n)
	return l
}

// updateByHand makes f the forest of g with the Editor's small steps, taking
// detours at random.
func updateByHand(r *rand.Rand, g *graph.Graph, f *loops.Forest, e loops.Editor) {
	fresh, old := loops.New(g), slices.Collect(f.All())
	twins := map[loops.Loop]loops.Loop{}
	for want := range fresh.All() {
		parent, _ := want.Parent()
		switch pick := r.IntN(len(old) + 1); {
		case pick == len(old):
			twins[want] = e.NewLoop(twins[parent], want.Header())
		case r.IntN(2) == 0:
			place := e.NewLoop(twins[parent], want.Header())
			e.Replace(place, old[pick])
			e.Delete(place)
			fallthrough
		default:
			twins[want] = old[pick]
			old = slices.Delete(old, pick, pick+1)
			if r.IntN(2) == 0 {
				e.Detach(twins[want])
			}
			if got, _ := twins[want].Parent(); got != twins[parent] || got == (loops.Loop{}) {
				e.Attach(twins[want], twins[parent])
			}
		}
	}
	for _, l := range old {
		e.Delete(l)
	}
	for _, i := range r.Perm(g.Len()) {
		if n := graph.Node(i); fresh.Depth(n) == 0 && r.IntN(2) == 0 {
			e.RemoveBlock(n)
		} else {
			e.MoveBlock(n, twins[loopOf(fresh, n)])
		}
	}
	for want := range fresh.All() {
		e.SetHeader(twins[want], want.Header())
	}
}

func TestEditorKeepsEveryQueryRight(t *testing.T) {
	run := func(r *rand.Rand, g *graph.Graph) {
		f := loops.New(g)
		for i := 0; i < 3 && g.Len() > 0; i++ {
			old := slices.Collect(f.All())
			f.Edit(func(e loops.Editor) {
				if edge, ok := gt.Edge(r, g); ok {
					g.Redirect(edge, gt.Node(r, g))
				}
				g.AddEdge(g.AddEdge(gt.Node(r, g), g.AddNode()).To, gt.Node(r, g))
				if r.IntN(3) == 0 {
					e.Rediscover()
				} else {
					updateByHand(r, g, f, e)
				}
			})
			checkBothWays(t, r, g, f, true)
			now := slices.Collect(f.All())
			for _, l := range old {
				gt.Equal(t, l.Valid(), slices.Contains(now, l), "Valid", l)
			}
		}
	}
	gt.ForAll(t, 600, 16, run)
	gt.ForAll(t, 15, 120, run)
}

// outline writes each loop as its own blocks and then its children.
func outline(list []loops.Loop) string {
	var parts []string
	for _, l := range list {
		own := strings.Trim(fmt.Sprint(slices.Collect(l.OwnBlocks())), "[]")
		parts = append(parts, "("+own+outline(slices.Collect(l.Children()))+")")
	}
	return strings.Join(parts, "")
}

// sample has a loop at 1 around one at 2, around one at 3; and others at 6 and 8.
const sample = "0>1 1>2 2>3 3>3,4 4>2,5 5>6 6>6,7 7>1,8 8>8,9 10>4"

func TestEachStepAndWhatVerifySays(t *testing.T) {
	type at = func(graph.Node) loops.Loop
	for _, test := range []struct {
		name            string
		edit            func(*graph.Graph, loops.Editor, at)
		outline, verify string
	}{
		{"nothing", func(_ *graph.Graph, e loops.Editor, l at) { e.Replace(l(2), l(2)); e.MoveBlock(1, l(1)) },
			"(1 5 7(2 4(3))(6))(8)", "<nil>"},
		{"move a block in", func(_ *graph.Graph, e loops.Editor, l at) { e.MoveBlock(9, l(8)) },
			"(1 5 7(2 4(3))(6))(8 9)", "block 9 is in the loop at 8, but belongs in no loop"},
		{"move a dead block in", func(_ *graph.Graph, e loops.Editor, l at) { e.MoveBlock(10, l(8)) },
			"(1 5 7(2 4(3))(6))(8 10)", "loop at 8: block 10 is unreachable"},
		{"remove a node", func(g *graph.Graph, _ loops.Editor, _ at) { g.RemoveNode(8) },
			"(1 5 7(2 4(3))(6))(8)", "loop at 8: block 8 is not in the graph"},
		{"move a latch out", func(_ *graph.Graph, e loops.Editor, l at) { e.MoveBlock(4, l(1)) },
			"(1 5 7 4(2(3))(6))(8)", "loop at 2: has no back edge"},
		{"remove a header", func(_ *graph.Graph, e loops.Editor, _ at) { e.RemoveBlock(8) },
			"(1 5 7(2 4(3))(6))()", "has no header"},
		{"set the header", func(_ *graph.Graph, e loops.Editor, l at) { e.SetHeader(l(1), 7) },
			"(7 1 5(2 4(3))(6))(8)", "loop at 7: edge 0->1 enters it elsewhere than at its header"},
		{"attach", func(_ *graph.Graph, e loops.Editor, l at) { e.Attach(l(8), l(6)) },
			"(1 5 7(2 4(3))(6(8)))", "loop at 8: its parent is the loop at 6, but should be no loop"},
		{"detach", func(_ *graph.Graph, e loops.Editor, l at) { e.Detach(l(8)) },
			"(1 5 7(2 4(3))(6))", "loop at 8: is detached but still has blocks"},
		{"leave an empty loop detached", func(_ *graph.Graph, e loops.Editor, l at) {
			old := l(6)
			e.Replace(old, e.NewLoop(loops.Loop{}, 6))
		}, "(1 5 7(2 4(3))(6))(8)", "<nil>"},
		{"replace", func(_ *graph.Graph, e loops.Editor, l at) { e.Replace(l(2), l(3)) },
			"(1 5 7(3)(6))(8)", "loop at 1: edge 4->5 enters it elsewhere"},
		{"delete", func(_ *graph.Graph, e loops.Editor, l at) { e.Delete(l(2)) },
			"(1 5 7 2 4(3)(6))(8)", "block 2 is in the loop at 1, but belongs in the loop at 2"},
		{"delete at top level", func(_ *graph.Graph, e loops.Editor, l at) { e.Delete(l(1)) },
			"(2 4(3))(6)(8)", "block 1 is in no loop, but belongs in the loop at 1"},
		{"create", func(g *graph.Graph, e loops.Editor, _ at) { g.AddEdge(9, 9); e.NewLoop(loops.Loop{}, 9) },
			"(1 5 7(2 4(3))(6))(8)(9)", "<nil>"},
	} {
		g := gt.Parse(sample)
		f := loops.New(g)
		f.Edit(func(e loops.Editor) { test.edit(g, e, func(n graph.Node) loops.Loop { return loopOf(f, n) }) })
		gt.Equal(t, outline(slices.Collect(f.TopLevel())), test.outline, test.name)
		if got := fmt.Sprint(f.Verify()); !strings.Contains(got, test.verify) {
			t.Errorf("%s: Verify says %q, want %q", test.name, got, test.verify)
		}
	}
}

func TestDetachedLoopsStillAnswer(t *testing.T) {
	f := loops.New(gt.Parse(sample))
	outer, l, inner := loopOf(f, 1), loopOf(f, 2), loopOf(f, 3)
	f.Edit(func(e loops.Editor) { e.Detach(l) })
	for range 2 {
		gt.Equal(t, f.Len(), 3, "Len")
		gt.Equal(t, inner.Outermost(), l, "Outermost")
		gt.Equal(t, headerOf(f.Common(inner, outer)), graph.None, "Common")
		gt.SameList(t, []int{outer.NumBlocks(), l.NumBlocks()}, []int{4, 3}, "NumBlocks")
		gt.SameList(t, slices.Collect(l.SharedExits()), nil, "SharedExits")
		gt.SameList(t, slices.Collect(l.Exits()), []graph.Node{5}, "Exits")
		gt.SameList(t, slices.Collect(outer.Exits()), []graph.Node{2, 8}, "Exits")
		f.ForceIndex()
	}
}

func TestHandles(t *testing.T) {
	g := gt.Parse(sample)
	f := loops.New(g)
	deleted := loopOf(f, 6)
	var seen []graph.Node
	var kept loops.Editor
	for l := range f.All() {
		seen = append(seen, l.Header())
		if l.Header() == 2 {
			f.Edit(func(e loops.Editor) {
				parent, _ := deleted.Parent()
				e.Delete(deleted)
				e.NewLoop(parent, 6)
				kept = e
				gt.Panics(t, "cannot go inside itself", func() { e.Attach(l, loopOf(f, 3)) })
			})
		}
	}
	gt.SameList(t, seen, []graph.Node{1, 2, 3, 8}, "a range skips deleted and new loops")
	gt.Equal(t, deleted.Valid() || deleted == loopOf(f, 6), false, "a deleted handle lives on")
	gt.Equal(t, deleted.String(), "invalid loop")
	gt.Panics(t, "deleted", func() { deleted.Header() })
	gt.Panics(t, "zero", func() { loops.Loop{}.Depth() })
	gt.Panics(t, "used after Edit returned", func() { kept.RemoveBlock(1) })
	gt.Panics(t, "another Forest", func() { f.Common(loopOf(f, 1), loopOf(loops.New(g), 1)) })
	gt.Panics(t, "changed while ranging", func() {
		for range f.All() {
			g.AddNode()
		}
	})
}

func TestPrintReportsAWriteError(t *testing.T) {
	r, w := io.Pipe()
	r.Close()
	for _, size := range []int{6, 600} {
		if err := loops.New(gt.ShapeNamed("nest", size)).Print(w, loops.Style{}); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%d nodes: got %v", size, err)
		}
	}
}

// The text is what opt-22 prints for this graph.
func TestPrint(t *testing.T) {
	var b strings.Builder
	err := loops.New(gt.Parse("0>0")).Print(&b, loops.Style{Prefix: func(loops.Loop) string { return "Parallel " }})
	gt.Equal(t, b.String(), "Parallel Loop at depth 1 containing: 0<header><latch>\n", err)
	gt.Equal(t, loops.New(gt.Parse("0>1")).String(), "")
	gt.Equal(t, loops.New(gt.Parse(sample)).String(), `Loop at depth 1 containing: 8<header><latch><exiting>
Loop at depth 1 containing: 1<header>,2,3,4,5,6,7<latch><exiting>
    Loop at depth 2 containing: 2<header>,3,4<latch><exiting>
        Loop at depth 3 containing: 3<header><latch><exiting>
    Loop at depth 2 containing: 6<header><latch><exiting>
`)
}
