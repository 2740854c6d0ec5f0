package trips_test

import (
	"fmt"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/trips"
)

// A selfLoop is block 1, which block 0 enters by two edges. Values go by name, and
// one that is not defined is a number. The parameter i goes round as next while c.
type selfLoop struct {
	starts  [2]string
	defined map[string]trips.Instr[string]
}

func op(op trips.Op, args ...string) trips.Instr[string] {
	return trips.Instr[string]{Op: op, Width: 32, Block: 1, Args: args}
}

func (f selfLoop) Instr(v string) trips.Instr[string] {
	in, ok := f.defined[v]
	switch {
	case v == "i":
		return op(trips.Phi)
	case !ok:
		in = op(trips.Constant)
		if _, err := fmt.Sscan(v, &in.Const); err != nil {
			panic(err)
		}
	}
	return in
}

func (f selfLoop) Phis(graph.Node) []string              { return []string{"i"} }
func (f selfLoop) Condition(n graph.Node) (string, bool) { return "c", n == 1 }

func (f selfLoop) Passed(e graph.Edge, _ string) string {
	if e.From == 0 {
		return f.starts[e.Index]
	}
	return "next"
}

func (f selfLoop) count(t *testing.T) string {
	g, err := graph.FromSuccs([][]graph.Node{{1, 1}, {1, 2}, {}})
	if err != nil {
		t.Fatal(err)
	}
	a := gyre.New(g)
	l, _ := a.Loops().LoopOf(1)
	r := trips.Count(a, f, nil)[l]
	if r.Trips == nil {
		return r.Why
	}
	return r.Trips.String()
}

func TestWhatOtherIRsDo(t *testing.T) {
	type defined = map[string]trips.Instr[string]
	down, float := op(trips.Sub, "i", "1"), trips.Instr[string]{Block: graph.None}
	for name, c := range map[string]struct {
		selfLoop
		want string
	}{
		"a comparison as wide as a word": {selfLoop{[2]string{"10", "10"}, defined{"next": down, "c": op(trips.Less, "3", "next")}}, "7"},
		"a comparison without a width":   {selfLoop{[2]string{"10", "10"}, defined{"next": down, "c": {Op: trips.Less, Block: 1, Args: []string{"3", "next"}}}}, "7"},
		"a branch on an integer":         {selfLoop{[2]string{"1000", "1000"}, defined{"next": down, "c": down}}, "1000"},
		// 7 & 6, 6 & 5, 5 & 4, and 4 & 3, which is zero though neither operand is.
		"an And that is not logical":   {selfLoop{[2]string{"7", "7"}, defined{"next": down, "c": op(trips.And, "i", "next")}}, "4"},
		"two edges that differ":        {selfLoop{[2]string{"10", "20"}, defined{"next": down, "c": down}}, "uint32(i - 1) + 1"},
		"a comparison of non-integers": {selfLoop{[2]string{"0", "0"}, defined{"next": down, "x": float, "c": op(trips.Less, "x", "next")}}, "c does not change by a fixed step"},
	} {
		graphtest.Equal(t, c.count(t), c.want, name)
	}
	graphtest.Panics(t, "the Instr of c has 1 Args, but its Op takes 2", func() {
		selfLoop{[2]string{"0", "0"}, defined{"next": down, "c": op(trips.Less, "i")}}.count(t)
	})
}

func TestEntryThatHeadsALoop(t *testing.T) {
	i := &value{name: "i", op: "param"}
	next := &value{op: "add", args: []*value{i, constant(1)}}
	more := &value{op: "lt", args: []*value{i, constant(10)}}
	a := gyre.New(graphtest.Parse("0>0,1"))
	l, _ := a.Loops().LoopOf(0)
	r := trips.Count(a, function{{params: []*value{i}, condition: more, passes: [][]*value{{next}, nil}}, {}}, nil)[l]
	for start, want := range map[uint64]string{3: "8", 10: "1", 50: "1"} {
		graphtest.Equal(t, r.Trips.Eval(func(*value) uint64 { return start }).String(), want, "trips from", start)
	}
}
