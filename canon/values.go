package canon

import (
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// values is all that the transforms do with phis and instructions. It keeps the
// client's type of values out of the Transformer.
type values interface {
	entries
	// begin forgets what the client may have changed between calls.
	begin()
	// end does what a call has put off.
	end()
	movePad(pad graph.Node, copies []graph.Node)
	// tidyPhis removes the phis of n that the loss of a predecessor has made trivial.
	tidyPhis(n graph.Node)
	// foldPhis removes the trivial phis of the reachable block n.
	foldPhis(n graph.Node)
	resolveBranch(n graph.Node, index int) bool
	// outerEdges returns the in-edges of l's header that belong to a loop around it.
	outerEdges(l loops.Loop) []graph.Edge
	mergeExits(l loops.Loop)
	// closeOwn closes the values of l's own blocks.
	closeOwn(l loops.Loop, mayShareExits bool)
	// closeRegion lets the values of r leave it only through phis.
	closeRegion(r region)
	isClosed() bool
	// leakedToken returns a block of r with a value that is used outside r, and that
	// no phi may carry.
	leakedToken(r region) (n graph.Node, ok bool)
	// useCopies makes the copies of r's blocks use each other's values.
	useCopies(r region)
	// repair fixes the uses that values of blocks no longer dominate.
	repair(blocks []graph.Node)
	// hoistAll moves the invariant values of l to its preheader.
	hoistAll(l loops.Loop, preheader graph.Node)
}

// entries keeps right what the edges pass to phis, as blocks and edges change.
// It is where phis and block parameters differ.
type entries interface {
	// canPass reports whether e can pass a value.
	canPass(e graph.Edge) bool
	// enter gives the phis of the old entry a value for the new one.
	enter(header, entry graph.Node)
	// readEntries is called before edges are split, and moveEntries after. It hands
	// what they passed to the phis of target over to g.node.
	readEntries(edges []graph.Edge)
	moveEntries(target graph.Node, g *group)
	// dropEntries removes the entries for pred from the phis of n.
	dropEntries(n, pred graph.Node)
	// passOn follows the move of n's terminator to tail.
	passOn(n, tail graph.Node)
	// copyEntries makes the edges out of r's copies pass what the originals do.
	copyEntries(r region)
	// readRoutes is called before the IR has d's block, and dispatchPhis after. It
	// carries the phis of d's targets through that block.
	readRoutes(d *dispatch)
	dispatchPhis(d *dispatch)
}

// bare is the IR of a graph that has none, and the values of an IR without any.
type bare struct{}

func (bare) AddBlock(Block)                                            {}
func (bare) Redirect(graph.Edge, graph.Node)                           {}
func (bare) CutOff(graph.Node)                                         {}
func (bare) AddDispatch(graph.Node, []graph.Node, []graph.Node, []int) {}
func (bare) CloneBlock(_, _ graph.Node)                                {}

func (bare) canPass(graph.Edge) bool        { return true }
func (bare) enter(_, _ graph.Node)          {}
func (bare) readEntries([]graph.Edge)       {}
func (bare) moveEntries(graph.Node, *group) {}
func (bare) dropEntries(_, _ graph.Node)    {}
func (bare) passOn(_, _ graph.Node)         {}
func (bare) copyEntries(region)             {}
func (bare) readRoutes(*dispatch)           {}
func (bare) dispatchPhis(*dispatch)         {}

func (bare) begin()                                {}
func (bare) end()                                  {}
func (bare) movePad(graph.Node, []graph.Node)      {}
func (bare) tidyPhis(graph.Node)                   {}
func (bare) foldPhis(graph.Node)                   {}
func (bare) resolveBranch(graph.Node, int) bool    { return false }
func (bare) outerEdges(loops.Loop) []graph.Edge    { return nil }
func (bare) mergeExits(loops.Loop)                 {}
func (bare) closeOwn(loops.Loop, bool)             {}
func (bare) closeRegion(region)                    {}
func (bare) isClosed() bool                        { return true }
func (bare) leakedToken(region) (graph.Node, bool) { return graph.None, false }
func (bare) useCopies(region)                      {}
func (bare) repair([]graph.Node)                   {}
func (bare) hoistAll(loops.Loop, graph.Node)       { panic(needsHoister) }
