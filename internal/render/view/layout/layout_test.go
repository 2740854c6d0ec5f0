package layout

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
)

// randomGraph has mostly short edges, as programs do, with some dead blocks,
// switches, repeated edges and jumps to anywhere.
func randomGraph(r *rand.Rand) [][]graph.Node {
	succs := make([][]graph.Node, 1+r.IntN(40))
	wild := r.IntN(4)
	for n := range succs {
		add := func(to int) { succs[n] = append(succs[n], graph.Node(min(max(to, 0), len(succs)-1))) }
		if r.IntN(12) > 0 {
			add(n + 1)
		}
		for range []int{0, 0, 0, 1, 1, 1, 1, 4}[r.IntN(8)] {
			if r.IntN(10) < wild {
				add(r.IntN(len(succs)))
			} else {
				add(n - 3 + r.IntN(8))
			}
		}
	}
	return succs
}

func input(t testing.TB, succs [][]graph.Node, r *rand.Rand) (Input, []Group) {
	g, err := graph.FromSuccs(succs)
	if err != nil {
		t.Fatal(err)
	}
	a := gyre.New(g)
	in, groups := Nest(a, slices.Collect(a.Cycles().Regions()))
	for n := range in.Sizes {
		in.Sizes[n] = Size{64 + r.IntN(150), 24 + r.IntN(60)}
	}
	for i := 1; i < len(in.Boxes); i++ {
		in.Boxes[i].Left, in.Boxes[i].Right = r.IntN(120), r.IntN(200)
	}
	return in, groups
}

func (r Rect) overlaps(s Rect) bool {
	return r.X < s.X+s.W && s.X < r.X+r.W && r.Y < s.Y+s.H && s.Y < r.Y+r.H
}

func (r Rect) holds(s Rect) bool {
	return r.X <= s.X && s.X+s.W <= r.X+r.W && r.Y <= s.Y && s.Y+s.H <= r.Y+r.H
}

func (r Route) pieces() (pieces []Rect) {
	for i, q := range r.Points[1:] {
		p := r.Points[i]
		pieces = append(pieces, Rect{Point{min(p.X, q.X), min(p.Y, q.Y)}, Size{abs(p.X - q.X), abs(p.Y - q.Y)}})
	}
	return pieces
}

func (g Group) contains(n graph.Node) bool {
	return g.Loop.Valid() && g.Loop.Contains(n) || g.Region.Valid() && g.Region.Contains(n)
}

func checkBlocks(in Input, groups []Group, l *Layout) error {
	for n, block := range l.Blocks {
		if block.Size != in.Sizes[n] || !l.Boxes[0].holds(block) {
			return fmt.Errorf("block %d has the wrong size or is outside the picture", n)
		}
		if m := slices.IndexFunc(l.Blocks[:n], block.overlaps); m >= 0 {
			return fmt.Errorf("blocks %d and %d overlap", m, n)
		}
		for i := 1; i < len(groups); i++ {
			box, member := l.Boxes[i], groups[i].contains(graph.Node(n))
			if box.holds(block) != member || box.overlaps(block) != member {
				return fmt.Errorf("box %d is wrong about block %d", i, n)
			}
			if h := in.Boxes[i].Header; member && h != graph.None && h != graph.Node(n) && block.Y < l.Blocks[h].Y+l.Blocks[h].H {
				return fmt.Errorf("block %d is not below its header %d", n, h)
			}
		}
	}
	for i := 1; i < len(groups); i++ {
		if !l.Boxes[in.Boxes[i].Parent].holds(l.Boxes[i].Rect) {
			return fmt.Errorf("box %d sticks out of its parent", i)
		}
	}
	return nil
}

func checkRoute(in Input, groups []Group, l *Layout, r Route) error {
	from, to := l.Blocks[r.From], l.Blocks[r.To]
	if !from.holds(Rect{Point: r.Points[0]}) || !to.holds(Rect{Point: r.Points[len(r.Points)-1]}) {
		return errors.New("it does not join its blocks")
	}
	if down := to.Y > from.Y+from.H; down != (r.Kind == Forward || r.Kind == Exit) {
		return errors.New("it leads the wrong way")
	}
	inner := groups[in.BoxOf[r.To]].Loop
	if back := inner.Valid() && inner.Header() == r.To && inner.Contains(r.From); back != (r.Kind == Back) {
		return errors.New("it is of the wrong kind")
	}
	for _, piece := range r.pieces() {
		if piece.W != 0 && piece.H != 0 || !l.Boxes[0].holds(piece) {
			return fmt.Errorf("%v slants or leaves the picture", piece)
		}
		if n := slices.IndexFunc(l.Blocks, piece.overlaps); n >= 0 {
			return fmt.Errorf("it crosses block %d", n)
		}
		for i := 1; i < len(groups); i++ {
			box, source, target := l.Boxes[i], groups[i].contains(r.From), groups[i].contains(r.To)
			switch {
			case !source && !target && box.overlaps(piece):
				return fmt.Errorf("it crosses box %d", i)
			case source && target && !box.holds(piece):
				return fmt.Errorf("it strays from box %d", i)
			case source && !target && r.Kind == Exit && to.Y < box.Y+box.H:
				return fmt.Errorf("its target is not below box %d", i)
			case (Rect{box.Point, Size{in.Boxes[i].Left, TitleHeight}}).overlaps(piece):
				return fmt.Errorf("it crosses the title of box %d", i)
			}
		}
	}
	return nil
}

// checkDistinct wants two routes to share a stretch only if they share an end.
func checkDistinct(l *Layout) error {
	for i, a := range l.Routes {
		for _, b := range l.Routes[:i] {
			if a.From == b.From || a.To == b.To {
				continue
			}
			theirs := b.pieces()
			for _, p := range a.pieces() {
				for _, q := range theirs {
					if max(min(p.X+p.W, q.X+q.W)-max(p.X, q.X), 0)*btoi(p.Y == q.Y)+max(min(p.Y+p.H, q.Y+q.H)-max(p.Y, q.Y), 0)*btoi(p.X == q.X) > 0 {
						return fmt.Errorf("routes %v and %v run together", a, b)
					}
				}
			}
		}
	}
	return nil
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

func TestRandomGraphs(t *testing.T) {
	for seed := range uint64(1000) {
		r := rand.New(rand.NewPCG(seed, 7))
		succs := randomGraph(r)
		in, groups := input(t, succs, r)
		l, err := New(in)
		if err != nil {
			t.Fatal(err)
		}
		err = errors.Join(checkBlocks(in, groups, l), checkDistinct(l))
		edges := make(map[[2]graph.Node]bool)
		for from := range succs {
			for _, to := range succs[from] {
				edges[[2]graph.Node{graph.Node(from), to}] = true
			}
		}
		for _, route := range l.Routes {
			if fault := checkRoute(in, groups, l, route); fault != nil || !edges[[2]graph.Node{route.From, route.To}] {
				err = errors.Join(err, fmt.Errorf("route %v: %v", route, fault))
			}
			delete(edges, [2]graph.Node{route.From, route.To})
		}
		if len(edges) > 0 {
			err = errors.Join(err, fmt.Errorf("no route for %v", edges))
		}
		if again, _ := New(in); !reflect.DeepEqual(l, again) {
			err = errors.Join(err, errors.New("a second layout differs"))
		}
		if err != nil {
			t.Fatalf("seed %d, graph %v:\n%v", seed, succs, err)
		}
	}
}

func TestSkyline(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for width := 1; width < 40; width++ {
		s, heights := new(skyline).reset(width), make([]int, width)
		for range 60 {
			low := r.IntN(width)
			high := low + r.IntN(min(width-low, 9))
			want := slices.Max(heights[low : high+1])
			for i := low; i <= high; i++ {
				heights[i] = want + 1
			}
			got := s.stack(low, high)
			if got != want {
				t.Fatalf("width %d: stack(%d, %d) = %d, want %d", width, low, high, got, want)
			}
		}
	}
}

// line returns n blocks in a line, each with one more edge where extra says.
func line(n int, extra func(i int) int) [][]graph.Node {
	succs := make([][]graph.Node, n)
	for i := range n - 1 {
		succs[i] = []graph.Node{graph.Node(i + 1), graph.Node(extra(i))}
	}
	return succs
}

func shapes(n int) map[string][][]graph.Node {
	return map[string][][]graph.Node{
		"early exits": line(n, func(int) int { return n - 1 }),
		"nest":        line(n, func(i int) int { return min(i+1, n-1-i) }),
		"siblings":    line(n, func(i int) int { return i }),
		"continues":   line(n, func(int) int { return 0 }),
	}
}

func TestLargeShapesStayWithinTheBudget(t *testing.T) {
	for name, succs := range shapes(20_000) {
		in, _ := input(t, succs, rand.New(rand.NewPCG(1, 1)))
		if _, err := New(in); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTangleIsThinned(t *testing.T) {
	const n = 2000
	in, groups := input(t, line(n, func(i int) int { return max(i+1, n-1-i) }), rand.New(rand.NewPCG(1, 1)))
	l, err := New(in)
	if err != nil {
		t.Fatal(err)
	}
	if want := n - 1 + longEdge/2 - 1; !l.Thinned || len(l.Routes) != want {
		t.Errorf("thinned: %v; got %d routes, want %d", l.Thinned, len(l.Routes), want)
	}
	if err := checkBlocks(in, groups, l); err != nil {
		t.Error(err)
	}
}

func TestTangleOfShortEdgesIsRefused(t *testing.T) {
	const n = 20_000
	in, _ := input(t, line(n, func(i int) int { return min(i+longEdge, n-1) }), rand.New(rand.NewPCG(1, 1)))
	if _, err := New(in); err != ErrTangled {
		t.Errorf("got %v, want ErrTangled", err)
	}
}

func BenchmarkNew(b *testing.B) {
	for _, n := range []int{2000, 20_000} {
		for name, succs := range shapes(n) {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				in, _ := input(b, succs, rand.New(rand.NewPCG(1, 1)))
				for b.Loop() {
					if _, err := New(in); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
