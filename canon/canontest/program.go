package canontest

import (
	"fmt"
	"strings"

	"github.com/gyre/gyre/graph"
)

// A Program is a function in SSA form, to be translated into your IR. Its values
// are 32-bit integers. Any IR should be able to express it:
//
//   - The entry is block 0, and has no parameters and no predecessors.
//   - A block with more than two successors passes no arguments.
//   - For [CheckSSA], edges between the same two blocks pass the same arguments.
//
// Some blocks are unreachable, and must be kept. A block may use the values of
// one that is listed later, so create all values before you fill in their operands.
type Program struct {
	// Graph has the edges. It is the graph that the transforms will edit.
	Graph  *graph.Graph
	Blocks []Block // by node
}

// A Value names a parameter or the result of an instruction.
type Value int

// A Block runs its instructions and goes on to a successor. Without one, it returns.
type Block struct {
	Params []Value // or phis
	Instrs []Instr
	// Index picks one of several successors. If it is too large, the last is taken.
	// It is never negative.
	Index Value
	Args  [][]Value // by successor: one for each of its Params
}

// An Instr is an instruction other than a terminator.
type Instr struct {
	Op       Op
	Result   Value // unless Op is Write
	Operands []Value
	Const    int32
}

// An Op says what an instruction does.
type Op uint8

// Const and Add are speculatable.
const (
	Const Op = iota // gives Instr.Const
	Add             // gives the sum of two operands, which wraps around
	Read            // gives the next input; if there is none, the function returns at once
	Write           // appends its operand to the output
)

// String lists p, with a line for each instruction.
func (p Program) String() string {
	var text strings.Builder
	for n, b := range p.Blocks {
		fmt.Fprintf(&text, "b%d%s:\n", n, list(b.Params))
		for _, in := range b.Instrs {
			switch in.Op {
			case Const:
				fmt.Fprintf(&text, "  v%d = %d\n", in.Result, in.Const)
			case Add:
				fmt.Fprintf(&text, "  v%d = add%s\n", in.Result, list(in.Operands))
			case Read:
				fmt.Fprintf(&text, "  v%d = read()\n", in.Result)
			case Write:
				fmt.Fprintf(&text, "  write%s\n", list(in.Operands))
			}
		}
		switch len(b.Args) {
		case 0:
			text.WriteString("  return")
		case 1:
			text.WriteString("  jump")
		default:
			fmt.Fprintf(&text, "  branch v%d", b.Index)
		}
		for e := range p.Graph.OutEdges(graph.Node(n)) {
			fmt.Fprintf(&text, " b%d%s", e.To, list(b.Args[e.Index]))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func list(values []Value) string {
	names := make([]string, len(values))
	for i, v := range values {
		names[i] = fmt.Sprint("v", v)
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// run interprets p, whose graph must not have been edited. It ends, because every
// block reads.
func (p Program) run(input []int32) (output []int32) {
	state := make(map[Value]int32)
	for n := p.Graph.Entry(); ; {
		b, succs := p.Blocks[n], p.Graph.Succs(n)
		for _, in := range b.Instrs {
			switch in.Op {
			case Const:
				state[in.Result] = in.Const
			case Add:
				state[in.Result] = state[in.Operands[0]] + state[in.Operands[1]]
			case Read:
				if len(input) == 0 {
					return output
				}
				state[in.Result], input = input[0], input[1:]
			case Write:
				output = append(output, state[in.Operands[0]])
			}
		}
		if len(succs) == 0 {
			return output
		}
		way := min(int(state[b.Index]), len(succs)-1)
		passed := make([]int32, len(b.Args[way]))
		for i, arg := range b.Args[way] {
			passed[i] = state[arg]
		}
		n = succs[way]
		for i, param := range p.Blocks[n].Params {
			state[param] = passed[i]
		}
	}
}
