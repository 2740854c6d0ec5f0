package structure

import (
	"slices"

	"github.com/gyre/gyre/graph"
)

// resolve turns drafts into steps: it drops the branches and blocks that are not
// needed, and gives the other branches their depths.
func resolve(drafts []draft, nodes int) []Step {
	drafts = dropFallThroughs(drafts)
	needed := make([]bool, nodes) // by node: whether a Br names its Block
	for _, d := range drafts {
		if d.op == Br && !d.back {
			needed[d.node] = true
		}
	}

	steps := make([]Step, 0, len(drafts))
	// By node: how many constructs are open just inside its Block, or its Loop
	// once that has opened. The Block has ended by then.
	inside, open := make([]int32, nodes), int32(0)
	for _, d := range drafts {
		ofFollower := (d.op == Block || d.op == End) && !d.back && d.node != graph.None
		if ofFollower && !needed[d.node] {
			continue
		}
		step := Step{Op: d.op, Node: d.node}
		switch d.op {
		case Block:
			open++
			if ofFollower {
				inside[d.node] = open
			}
			step.Node = graph.None
		case Loop:
			open++
			inside[d.node] = open
		case If:
			open++
		case End:
			open--
			step.Node = graph.None
		case Br:
			step.Depth = int(open - inside[d.node])
		case Edge:
			step.Node, step.Edge = graph.None, graph.Edge{From: d.node, To: d.to, Index: int(d.index)}
		}
		steps = append(steps, step)
	}
	return steps
}

// dropFallThroughs removes each forward Br from which control would reach the
// End of the target's Block anyway, by passing only Ends and skipping Else arms.
func dropFallThroughs(drafts []draft) []draft {
	// Going backwards, next is the follower that control would fall into from
	// here, if any, and afterEnd holds the same for the End of each open construct.
	next := graph.None
	var afterEnd []graph.Node
	kept := len(drafts)
	for _, d := range slices.Backward(drafts) {
		fallsThrough := d.op == Br && !d.back && d.node == next
		switch d.op {
		case End:
			if d.node != graph.None && !d.back {
				next = d.node
			}
			afterEnd = append(afterEnd, next)
		case Else:
			next = afterEnd[len(afterEnd)-1]
		case Block, Loop, If:
			afterEnd = afterEnd[:len(afterEnd)-1]
			next = graph.None
		default:
			next = graph.None
		}
		if !fallsThrough {
			kept--
			drafts[kept] = d
		}
	}
	return drafts[kept:]
}
