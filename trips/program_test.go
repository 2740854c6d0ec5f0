package trips

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// A program is an IR that can be run. Its first two values are parameters.
type program struct {
	instrs     []instr
	unsigned   []bool // how each value's name is read
	incoming   map[valueID]map[graph.Node]valueID
	succs      [][]graph.Node
	conditions map[graph.Node]valueID
	mustEnd    bool
}

func (p *program) Instr(v valueID) instr                    { return p.instrs[v] }
func (p *program) Passed(e graph.Edge, phi valueID) valueID { return p.incoming[phi][e.From] }

func (p *program) options() *Options[valueID] {
	return &Options[valueID]{Names: p.names, MustEnd: func(loops.Loop) bool { return p.mustEnd }}
}

func (p *program) Condition(n graph.Node) (valueID, bool) {
	v, ok := p.conditions[n]
	return v, ok
}

func (p *program) Phis(header graph.Node) (phis []valueID) {
	for v, in := range p.instrs {
		if in.Op == Phi && in.Block == header {
			phis = append(phis, valueID(v))
		}
	}
	return phis
}

func (p *program) names(v valueID, _ loops.Loop) []Name {
	return []Name{{Text: fmt.Sprint("v", v), Unsigned: p.unsigned[v], Source: v%3 != 0}}
}

func (p *program) analysis() *gyre.Analysis {
	g, err := graph.FromSuccs(p.succs)
	if err != nil {
		panic(err)
	}
	return gyre.New(g)
}

func (p *program) String() string {
	ops := strings.Fields("opaque undefined pure constant phi add sub mul div rem shl shr and or xor min max convert offset select == != < <=")
	var text strings.Builder
	for v, in := range p.instrs {
		fmt.Fprintf(&text, "block %d: v%d = i%d %s %v", in.Block, v, in.Width, ops[in.Op], in.Args)
		for i, flag := range []string{"signed", "nsw", "nuw", "samesign", "exact"} {
			if in.Flags&(1<<i) != 0 {
				text.WriteString(" " + flag)
			}
		}
		fmt.Fprintln(&text, "", in.Const, in.Scales, p.incoming[valueID(v)], "unsigned:", p.unsigned[v])
	}
	return fmt.Sprint(text.String(), "successors ", p.succs, " conditions ", p.conditions, " must end ", p.mustEnd)
}

// A cell is a value at run time.
type cell struct {
	bits   int64
	poison bool // a flag did not hold for it or for an operand
}

func readAs(bits int64, width int, isSigned bool) int64 {
	bits &= 1<<width - 1
	if isSigned && bits >= 1<<(width-1) {
		bits -= 1 << width
	}
	return bits
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// execute computes an instruction other than a phi, as LLVM defines it.
func (p *program) execute(in *instr, cells []cell) cell {
	if in.Op == Select {
		c, chosen := cells[in.Args[0]], cells[in.Args[2-cells[in.Args[0]].bits]]
		return cell{chosen.bits, chosen.poison || c.poison}
	}
	exact := func(isSigned bool) int64 {
		arg := func(i int, isSigned bool) int64 {
			v := in.Args[min(i, len(in.Args)-1)]
			return readAs(cells[v].bits, p.instrs[v].Width, isSigned)
		}
		x, y := arg(0, isSigned), arg(1, isSigned)
		switch in.Op {
		case Add:
			return x + y
		case Sub:
			return x - y
		case Mul:
			return x * y
		case Div:
			return x / y
		case Rem:
			return x % y
		case Shl:
			return x << y
		case Shr:
			return x >> y
		case And:
			return x & y
		case Or:
			return x | y
		case Xor:
			return x ^ y
		case Min:
			return min(x, y)
		case Max:
			return max(x, y)
		case Offset:
			return x + in.Const + arg(1, true)*in.Scales[0]
		case Equal, NotEqual:
			return truth((x == y) == (in.Op == Equal))
		case Less, LessEqual:
			return truth(x < y || x == y && in.Op == LessEqual)
		}
		return x
	}
	isSigned := in.Flags&Signed != 0
	result := exact(isSigned)
	wraps := func(isSigned bool) bool { return exact(isSigned) != readAs(result, in.Width, isSigned) }
	return cell{readAs(result, in.Width, false), in.Flags&NoSignedWrap != 0 && wraps(true) ||
		in.Flags&NoUnsignedWrap != 0 && wraps(false) ||
		in.Flags&SameSign != 0 && cells[in.Args[0]].bits>>(p.instrs[in.Args[0]].Width-1) != p.otherSign(in, cells) ||
		slices.ContainsFunc(in.Args, func(v valueID) bool { return cells[v].poison })}
}

// otherSign returns the sign bit that SameSign promises for the first operand.
func (p *program) otherSign(in *instr, cells []cell) int64 {
	if in.Op == Convert {
		return 0
	}
	return cells[in.Args[1]].bits >> (p.instrs[in.Args[1]].Width - 1)
}

// A visit is one stay in a loop.
type visit struct {
	header      graph.Node
	trips       int64      // endless if the loop is never left
	left        graph.Node // the block from which it is left
	first, last []cell     // the values in its first and its last iteration
}

// endless exceeds the period of any generated counter.
const endless = 1<<wide + 2

// An interpreter runs a program, and watches its loops.
type interpreter struct {
	*program
	blocks [][]valueID
	inside [][]bool // by loop, then by block
	loops  []loops.Loop
}

func newInterpreter(p *program, a *gyre.Analysis) *interpreter {
	it := &interpreter{program: p, blocks: make([][]valueID, len(p.succs)), loops: slices.Collect(a.Loops().All())}
	for v, in := range p.instrs {
		if in.Block != graph.None {
			it.blocks[in.Block] = append(it.blocks[in.Block], valueID(v))
		}
	}
	for _, l := range it.loops {
		it.inside = append(it.inside, make([]bool, len(p.succs)))
		for n := range l.Blocks() {
			it.inside[len(it.inside)-1][n] = true
		}
	}
	return it
}

// run reports each visit, until the program ends or its behaviour is undefined.
func (it *interpreter) run(x, y cell, report func(*visit)) {
	cells, before := make([]cell, len(it.instrs)), make([]cell, len(it.instrs))
	for v, in := range it.instrs {
		cells[v].bits = readAs(in.Const, in.Width, false)
	}
	cells[0], cells[1] = x, y
	visits := make([]visit, len(it.loops))
	for i, l := range it.loops {
		visits[i] = visit{header: l.Header(), last: cells}
	}
	for from, n := graph.None, graph.Node(0); len(it.succs[n]) > 0; {
		copy(before, cells)
		for _, v := range it.blocks[n] {
			if in := &it.instrs[v]; in.Op == Phi {
				cells[v] = before[it.incoming[v][from]]
			} else {
				cells[v] = it.execute(in, cells)
			}
		}
		from, n = n, it.succs[n][0]
		if len(it.succs[from]) > 1 {
			c := cells[it.conditions[from]]
			if c.poison {
				return
			}
			n = it.succs[from][1-c.bits]
		}
		for i := range visits {
			v := &visits[i]
			if from == v.header {
				v.trips++
				if v.trips == 1 {
					v.first = append(v.first[:0], cells...)
				}
			}
			if v.trips == endless {
				if !it.mustEnd {
					report(v)
				}
				return
			}
			if it.inside[i][from] && !it.inside[i][n] {
				v.left = from
				report(v)
				v.trips = 0
			}
		}
	}
}
