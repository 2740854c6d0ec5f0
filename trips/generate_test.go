package trips

import (
	"math/rand/v2"

	"github.com/gyre/gyre/graph"
)

// Counters have 8 bits. Widened ones have few more, so that they too wrap soon.
const narrow, wide = 8, 10

// The blocks of a generated program.
const (
	entry graph.Node = iota
	outerHeader
	guardBlock
	sideDoor // a second way into the loop
	header
	sometimes // a block that some iterations skip
	latch
	outerLatch
	end
)

type generator struct {
	*program
	*rand.Rand
	block    graph.Node
	promises bool      // flags may be used
	pool     []valueID // invariants
}

func oneOf[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func (g *generator) add(in instr) valueID {
	g.instrs, g.unsigned = append(g.instrs, in), append(g.unsigned, g.chance(50))
	return valueID(len(g.instrs) - 1)
}

func (g *generator) op(op Op, flags Flags, width int, args ...valueID) valueID {
	if !g.promises {
		flags &= Signed
	}
	return g.add(instr{Op: op, Flags: flags, Width: width, Block: g.block, Args: args})
}

func (g *generator) constant(width int, n int64) valueID {
	return g.add(instr{Op: Constant, Width: width, Const: n, Block: graph.None})
}

func (g *generator) wrapFlags() Flags {
	return oneOf(g, 0, NoSignedWrap, NoUnsignedWrap, NoSignedWrap|NoUnsignedWrap)
}

func (g *generator) anyConstant(width int) valueID {
	return g.constant(width, oneOf(g, 0, 0, 1, -1, 2, 4, 100, 126, 127, -128, -2, g.Int64N(256), g.Int64N(1<<width)))
}

func (g *generator) convert(v valueID, width int) valueID {
	switch from := g.instrs[v].Width; {
	case from < width:
		return g.op(Convert, oneOf(g, 0, 0, Signed, Signed, SameSign), width, v)
	case from > width:
		return g.op(Convert, oneOf(g, 0, 0, g.wrapFlags()), width, v)
	}
	return v
}

// invariant returns a constant, a parameter, or something made of them.
func (g *generator) invariant(width int) valueID {
	if g.chance(35) {
		return g.anyConstant(width)
	}
	v := g.convert(oneOf(g, g.pool...), width)
	if g.chance(30) {
		v = g.mix(v)
		g.pool = append(g.pool, v)
	}
	return v
}

// mix applies some operation to v.
func (g *generator) mix(v valueID) valueID {
	width, sign := g.instrs[v].Width, oneOf(g, 0, Signed)
	switch op := oneOf(g, Add, Add, Add, Sub, Sub, Mul, Shl, Shr, Div, Rem, And, And, Xor, Or, Min, Max, Select, Convert); op {
	case Add, Mul:
		return g.op(op, g.wrapFlags(), width, v, oneOf(g, g.invariant, g.step)(width))
	case Sub:
		args := []valueID{v, g.invariant(width)}
		i := g.IntN(2)
		return g.op(op, g.wrapFlags(), width, args[i], args[1-i])
	case Shl:
		return g.op(op, g.wrapFlags(), width, v, g.constant(width, oneOf[int64](g, 1, 2, 7)))
	case Shr, Div, Rem:
		return g.op(op, sign, width, v, g.constant(width, oneOf[int64](g, 1, 2, 3, 4)))
	case And, Xor, Or:
		return g.op(op, 0, width, v, g.constant(width, oneOf[int64](g, -1, -1, -4, -2, 3, 7, 124, 127, 5)))
	case Min, Max:
		return g.op(op, sign, width, v, g.invariant(width))
	case Select:
		args, i := []valueID{v, g.invariant(width)}, g.IntN(2)
		return g.op(op, 0, width, g.op(oneOf(g, Less, LessEqual), sign, 1, args...), args[i], args[1-i])
	}
	return g.convert(g.convert(v, narrow+wide-width), width)
}

func (g *generator) step(width int) valueID {
	if g.chance(8) {
		return g.invariant(width)
	}
	return g.constant(width, oneOf(g, 1, 1, 1, 1, -1, -1, -1, 2, -2, 3, -3, 4, -4, 6, 128, g.Int64N(256)))
}

// advance returns the next value of a counter.
func (g *generator) advance(v valueID) valueID {
	width := g.instrs[v].Width
	switch {
	case g.chance(5):
		return g.mix(v)
	case g.chance(8):
		return g.advance(g.advance(v))
	case g.chance(8):
		return g.convert(g.advance(g.convert(v, narrow+wide-width)), width)
	case g.chance(15):
		next := g.op(Offset, g.wrapFlags()&NoUnsignedWrap, width, v, g.step(narrow))
		g.instrs[next].Const, g.instrs[next].Scales = oneOf[int64](g, 0, 0, 1), []int64{oneOf[int64](g, 1, 2, 4)}
		return next
	}
	return g.op(oneOf(g, Add, Add, Sub), g.wrapFlags(), width, v, g.step(width))
}

// condition tests one of values.
func (g *generator) condition(values []valueID) valueID {
	switch {
	case g.chance(4):
		return g.op(Xor, 0, 1, g.condition(values), g.constant(1, 1))
	case g.chance(5):
		return g.op(oneOf(g, And, Or), 0, 1, g.condition(values), g.condition(values))
	case g.chance(3):
		return g.op(Select, 0, 1, g.condition(values), g.condition(values), g.constant(1, 0))
	case g.chance(3):
		return g.op(Select, 0, 1, g.condition(values), g.constant(1, 1), g.condition(values))
	}
	v := oneOf(g, values...)
	if g.chance(25) {
		v = g.convert(v, oneOf(g, narrow, wide))
	}
	if g.chance(15) {
		v = g.mix(v)
	}
	args, i := []valueID{v, g.invariant(g.instrs[v].Width)}, g.IntN(2)
	if g.chance(10) {
		args[1] = g.convert(oneOf(g, values...), g.instrs[v].Width)
	}
	op := oneOf(g, Equal, NotEqual, Less, Less, LessEqual)
	if op < Less {
		return g.op(op, 0, 1, args[i], args[1-i])
	}
	return g.op(op, oneOf(g, 0, 0, Signed, Signed, SameSign), 1, args[i], args[1-i])
}

// branch ends the block with a test of one of values.
func (g *generator) branch(values []valueID, a, b graph.Node) {
	if g.chance(50) {
		a, b = b, a
	}
	g.conditions[g.block], g.succs[g.block] = g.condition(values), []graph.Node{a, b}
}

func (g *generator) phi(width int, ways map[graph.Node]valueID) valueID {
	v := g.op(Phi, 0, width)
	g.incoming[v] = ways
	return v
}

// generate makes a loop, which may be guarded, and may be inside a short one.
func generate(seed uint64) *program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), program: &program{
		incoming: map[valueID]map[graph.Node]valueID{}, conditions: map[graph.Node]valueID{},
		succs: [][]graph.Node{{outerHeader}, {guardBlock}, {header}, {header}, {latch}, {latch}, {header}, {end}, {}},
	}}
	g.promises, g.mustEnd = g.chance(50), g.chance(25)
	for range 2 {
		g.pool = append(g.pool, g.add(instr{Width: narrow, Block: graph.None}))
	}
	g.pool = g.pool[:1+g.IntN(2)]

	g.block = outerHeader
	if g.chance(15) {
		g.outerLoop()
	}
	g.block = outerHeader
	if g.chance(40) {
		g.branch(g.pool, guardBlock, outerLatch)
	}
	g.block = guardBlock
	if g.chance(10) { // a value that depends on the way by which the loop is reached
		from := oneOf(g, g.pool...)
		g.block = outerHeader
		masked := g.op(And, 0, g.instrs[from].Width, from, g.anyConstant(g.instrs[from].Width))
		g.block = guardBlock
		g.pool = append(g.pool, g.phi(g.instrs[from].Width, map[graph.Node]valueID{outerHeader: masked}))
	}
	var counters, nexts []valueID
	for range 1 + truth(g.chance(25)) {
		g.block = guardBlock
		width := oneOf(g, narrow, narrow, narrow, wide)
		start := g.invariant(width)
		ways := map[graph.Node]valueID{guardBlock: start, sideDoor: oneOf(g, start, g.invariant(width))}
		g.block = header
		counters = append(counters, g.phi(width, ways))
	}
	g.block = guardBlock
	if g.chance(50) {
		g.branch(g.pool, header, oneOf(g, outerLatch, outerLatch, outerLatch, sideDoor))
	}

	g.block = header
	top := g.chance(45)
	if top {
		g.branch(counters, latch, outerLatch)
	} else if g.chance(25) {
		g.branch(counters, latch, sometimes)
		pool := len(g.pool)
		g.block = sometimes
		g.branch(counters, latch, outerLatch)
		g.pool = g.pool[:pool]
		if g.chance(50) { // as for a && b
			ways := map[graph.Node]valueID{header: g.constant(1, g.Int64N(2)), sometimes: g.conditions[sometimes]}
			delete(g.conditions, sometimes)
			g.block, g.succs[sometimes], g.succs[latch] = latch, []graph.Node{latch}, []graph.Node{header, outerLatch}
			g.conditions[latch] = g.phi(1, ways)
		}
	}
	g.block = latch
	_, ends := g.conditions[latch]
	switch {
	case !ends && g.chance(10):
		g.inclusiveLatch(counters)
		return g.program
	case !ends && g.chance(4):
		g.latchWithPoisonBound(counters)
		return g.program
	case !ends && !top && g.chance(15):
		g.latchAfterTwoArms(counters)
		return g.program
	}
	for _, v := range counters {
		nexts = append(nexts, g.advance(v))
		g.incoming[v][latch] = nexts[len(nexts)-1]
	}
	if !ends && (!top || g.chance(25)) {
		g.branch(append(nexts, counters[0]), header, outerLatch)
	}
	return g.program
}

// inclusiveLatch ends the loop as Rust's a..=b does: the counters advance only
// under a condition that an exit tests too, or one like it.
func (g *generator) inclusiveLatch(counters []valueID) {
	done := g.condition(counters)
	var nexts []valueID
	for _, v := range counters {
		c, width := oneOf(g, done, g.op(Xor, 0, 1, done, g.constant(1, 1))), g.instrs[v].Width
		if in := g.instrs[done]; in.Op.compares() && g.chance(40) {
			i := g.IntN(2)
			c = g.op(oneOf(g, Equal, NotEqual, Less, LessEqual), in.Flags, 1, in.Args[i], in.Args[1-i])
		}
		next := g.op(oneOf(g, Add, Sub), g.wrapFlags(), width, v, g.op(Convert, oneOf(g, 0, Signed), width, c))
		if g.chance(50) {
			arms, i := []valueID{g.advance(v), oneOf(g, v, g.invariant(width))}, g.IntN(2)
			next = g.op(Select, 0, width, c, arms[i], arms[1-i])
		}
		g.incoming[v][latch] = next
		nexts = append(nexts, next)
	}
	g.conditions[latch] = oneOf(g, done, g.op(Select, 0, 1, done, g.constant(1, 1), g.condition(nexts)))
	g.succs[latch] = []graph.Node{outerLatch, header}
}

// latchWithPoisonBound steps by an invariant k up to k - 1, which is poison if k is 0.
func (g *generator) latchWithPoisonBound(counters []valueID) {
	for _, v := range counters {
		width := g.instrs[v].Width
		k := g.convert(oneOf(g, g.pool...), width)
		bound := g.op(Sub, NoUnsignedWrap, width, k, g.constant(width, 1))
		g.incoming[v][latch] = g.op(Add, NoUnsignedWrap, width, v, k)
		g.conditions[latch] = g.op(LessEqual, 0, 1, v, bound)
	}
	g.succs[latch] = []graph.Node{header, outerLatch}
}

// latchAfterTwoArms advances the counters on each of two ways to the latch: mostly by
// the same step, but under flags of its own.
func (g *generator) latchAfterTwoArms(counters []valueID) {
	g.block = header
	g.branch(counters, latch, sometimes)
	g.succs[sometimes] = []graph.Node{latch}
	delete(g.conditions, sometimes)
	var nexts []valueID
	for _, v := range counters {
		width, ways := g.instrs[v].Width, map[graph.Node]valueID{}
		g.block = header
		step := g.step(width)
		for _, arm := range []graph.Node{header, sometimes} {
			g.block = arm
			if g.chance(10) {
				step = g.anyConstant(width)
			}
			ways[arm] = g.op(Add, g.wrapFlags(), width, v, step)
		}
		g.block = latch
		next := g.phi(width, ways)
		g.incoming[v][latch] = next
		nexts = append(nexts, next)
	}
	g.branch(nexts, header, outerLatch)
}

// outerLoop adds a loop of three iterations, with two more counters for the inner one to use.
func (g *generator) outerLoop() {
	step := g.constant(narrow, oneOf[int64](g, 1, 50, -1))
	var last valueID
	for _, start := range []valueID{g.anyConstant(narrow), oneOf(g, g.anyConstant(narrow), 0), g.constant(narrow, 0)} {
		g.block = outerHeader
		v := g.phi(narrow, map[graph.Node]valueID{entry: start})
		g.block = outerLatch
		last = g.op(Add, g.wrapFlags()&NoSignedWrap, narrow, v, step)
		g.incoming[v][outerLatch], g.pool = last, append(g.pool, v)
	}
	g.conditions[outerLatch] = g.op(Equal, 0, 1, last, g.constant(narrow, 3*g.instrs[step].Const))
	g.succs[outerLatch] = []graph.Node{end, outerHeader}
}
