package trips_test

import (
	"fmt"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/trips"
)

// A small IR of 32-bit integers, with block parameters.
type (
	value struct {
		name, op string
		block    graph.Node
		args     []*value
		number   int64
	}
	block struct {
		params    []*value
		condition *value
		passes    [][]*value // the arguments for each successor
	}
	function []block
)

func (v *value) String() string { return v.name }

var ops = map[string]trips.Op{"const": trips.Constant, "param": trips.Phi, "add": trips.Add, "lt": trips.Less}

func (f function) Instr(v *value) trips.Instr[*value] {
	return trips.Instr[*value]{Op: ops[v.op], Flags: trips.Signed, Width: 32, Block: v.block, Args: v.args, Const: v.number}
}

func (f function) Phis(header graph.Node) []*value { return f[header].params }

func (f function) Passed(e graph.Edge, param *value) *value {
	return f[e.From].passes[e.Index][param.number]
}

func (f function) Condition(n graph.Node) (*value, bool) {
	return f[n].condition, f[n].condition != nil
}

func constant(n int64) *value { return &value{op: "const", number: n} }

// countTo counts the loop "for i := 3; i < bound; i++".
func countTo(bound *value) trips.Result[*value] {
	i := &value{name: "i", op: "param", block: 1}
	more := &value{op: "lt", block: 1, args: []*value{i, bound}}
	next := &value{op: "add", block: 2, args: []*value{i, constant(1)}}
	f := function{
		0: {passes: [][]*value{{constant(3)}}},    // jump 1(3)
		1: {params: []*value{i}, condition: more}, // if i < bound then 2 else 3
		2: {passes: [][]*value{{next}}},           // jump 1(i + 1)
		3: {},                                     // return
	}
	g, err := graph.FromSuccs([][]graph.Node{{1}, {2, 3}, {1}, {}})
	if err != nil {
		panic(err)
	}
	a := gyre.New(g)
	l, _ := a.Loops().LoopOf(1)
	return trips.Count(a, f, nil)[l]
}

func Example() {
	if n, ok := countTo(constant(10)).Trips.Uint64(); ok {
		fmt.Println("the header runs", n, "times")
	}

	r := countTo(&value{name: "n", op: "argument", block: graph.None})
	fmt.Println(r.Trips, "trips,", r.Iterations, "iterations")
	fmt.Println(r.Iterations.Eval(func(*value) uint64 { return 100 }), "iterations if n is 100")
	for _, v := range r.Induction {
		fmt.Println(v.Value, "starts at", v.Start, "and steps by", v.Step)
	}

	fmt.Println(countTo(&value{name: "x", op: "load", block: 1}).Why)
	// Output:
	// the header runs 8 times
	// max(1, n - 2) trips, max(0, n - 3) iterations
	// 97 iterations if n is 100
	// i starts at 3 and steps by 1
	// the exit depends on x, which may change in any way
}

// A compiler walks an expression to emit code for it.
func ExampleExpr() {
	var emit func(e *trips.Expr[*value])
	emit = func(e *trips.Expr[*value]) {
		switch e.Kind {
		case trips.Number:
			fmt.Println("push", e.Int)
		case trips.Operand:
			fmt.Println("load", e.Value, e.Width, e.Signed)
		case trips.LowBits:
			emit(e.X)
			fmt.Println("wrap", e.Width, e.Signed)
		default:
			emit(e.X)
			emit(e.Y)
			fmt.Println(map[trips.Kind]string{
				trips.Sum: "add", trips.Difference: "sub", trips.Product: "mul",
				trips.Quotient: "floordiv", trips.Least: "min", trips.Greatest: "max",
			}[e.Kind])
		}
	}
	emit(countTo(&value{name: "n", op: "argument", block: graph.None}).Trips)
	// Output:
	// push 1
	// load n 32 true
	// push 2
	// sub
	// max
}
