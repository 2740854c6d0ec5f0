package canon

import (
	"github.com/gyre/gyre/graph"
)

// An IR keeps a client's blocks in step with the graph. Each method is called
// just after the graph has been changed in the same way.
//
// New blocks are made in the order of their nodes, so an IR that keeps its blocks
// by node can append them. To refuse an edit, set the graph's marks beforehand.
type IR interface {
	// AddBlock creates an empty block that jumps to b.Target.
	AddBlock(b Block)
	// Redirect makes successor e.Index of e.From lead to another block.
	Redirect(e graph.Edge, to graph.Node)
	// CutOff ends the unreachable block n with a terminator without successors.
	CutOff(n graph.Node)
}

// A Block describes a new block.
type Block struct {
	Node   graph.Node
	Target graph.Node // its only successor
	Role   Role
	// After is the block that it should follow in the layout. If it is graph.None, its
	// place is just before Target. If Target is also your entry, then and only then
	// the new block is the entry from now on.
	After graph.Node
}

// A Role says why a block or a phi was made. Its text suits as the suffix of a
// name, and is LLVM's where LLVM has one.
type Role string

// The roles of blocks. A phi has that of its block, or Closing or Join.
const (
	Preheader     Role = "preheader"
	DedicatedExit Role = "loopexit"
	OuterHeader   Role = "outer"
	Latch         Role = "backedge"
	OtherPad      Role = "split-lp" // takes the remaining edges of a split landing pad
	Route         Role = "route"    // leads to a dispatch block
	Dispatch      Role = "dispatch"
	OnEdge        Role = "edge" // splits an edge for any other reason

	Closing Role = "lcssa" // a phi that carries a value out of its loop
	Join    Role = "join"  // a phi where copies of one value meet
)

// An SSA is an IR with phis. V is the client's type of values, and equal
// constants must be equal Vs. A phi has one value for each predecessor block,
// however many edges come from it. If your edges carry arguments, implement
// [ParamSSA] instead.
//
// A slice that a method returns is only read, and only until the next call.
type SSA[V comparable] interface {
	IR
	// Values returns the values that n defines, phis included.
	Values(n graph.Node) []V
	// Phis returns the phis of n.
	Phis(n graph.Node) []V
	// BlockOf returns the block that defines v. Constants and arguments have none.
	BlockOf(v V) (n graph.Node, ok bool)
	// Uses returns the places where v is an operand.
	Uses(v V) []Use[V]
	// SetUse makes v the operand at u.
	SetUse(u Use[V], v V)
	// Undefined returns a value with the type of like, for paths on which any
	// will do. Two results are equal exactly if the types are. An IR without undef
	// may give a zero constant.
	Undefined(like V) V

	// AddPhi adds a phi without entries to n, with the type of like.
	AddPhi(n graph.Node, like V, role Role) V
	// Incoming returns the value that phi takes from pred.
	Incoming(phi V, pred graph.Node) V
	// SetIncoming adds or changes the entry of phi for pred.
	SetIncoming(phi V, pred graph.Node, v V)
	// RemoveIncoming removes the entry of phi for pred.
	RemoveIncoming(phi V, pred graph.Node)
	// ReplacePhi makes all uses of phi use with instead, and deletes phi.
	ReplacePhi(phi, with V)
}

// A Use is one operand of an instruction.
type Use[V comparable] struct {
	User  V          // only the client reads User and Index; for a store, User may be the zero V
	Index int        // which operand
	Block graph.Node // where the value is needed: for a phi, the predecessor
}

// A ParamSSA is an IR in SSA form whose blocks have parameters, and whose edges
// pass arguments to them, as in Cranelift, MLIR and Swift. Two edges from one block
// to another may pass different arguments. V is the client's type of values.
//
// AddBlock makes a block without parameters or arguments, and Redirect leaves an
// edge's arguments as they are. The numbers of arguments and parameters may
// disagree until the transform returns or calls a hook.
//
// The parameters of the entry are those of the function, and none is added or
// removed. A new entry is given the same ones, and passes them on.
//
// A slice that a method returns is only read, and only until the next call.
type ParamSSA[V comparable] interface {
	IR
	// Values returns the values that n defines, parameters included.
	Values(n graph.Node) []V
	// BlockOf returns the block that defines v. A value that is available everywhere
	// without an instruction has none.
	BlockOf(v V) (n graph.Node, ok bool)
	// Users returns the block of each use of v, once for each use. Stores and
	// branches count, and an argument is used in the block that passes it.
	Users(v V) []graph.Node
	// Replace makes all uses of old in n, arguments included, use with instead.
	// There may be none.
	Replace(n graph.Node, old, with V)
	// Placeholder returns a value with the type of like, for paths on which any will
	// do. It must be available in every block: an undef or, in an IR without one,
	// a zero at the start of the entry, which it may add.
	Placeholder(like V) V
	// SameType reports whether one parameter could take both a and b.
	SameType(a, b V) bool

	// Params returns the parameters of n, in order.
	Params(n graph.Node) []V
	// AddParam adds a last parameter to n, with the type of like. It changes no edge.
	AddParam(n graph.Node, like V, role Role) V
	// RemoveParam removes parameter i of n, which has no uses, and keeps the order of
	// the rest. It changes no edge.
	RemoveParam(n graph.Node, i int)

	// Args returns the arguments of successor e.Index of e.From.
	Args(e graph.Edge) []V
	// SetArgs replaces them. It may keep the slice.
	SetArgs(e graph.Edge, args []V)
	// CanPass reports whether e can have arguments; an edge of a br_table cannot.
	// If the target of such an edge needs a parameter, the edge is split, so no
	// mark may forbid that. It must be true for the jump that AddBlock makes.
	CanPass(e graph.Edge) bool
}

// A Cloner is an IR whose loops can be cloned, peeled and rotated.
type Cloner interface {
	// CloneBlock creates block clone as an exact copy of n: it has the same operands,
	// successors, arguments and phi entries, but values of its own, which Values and
	// Phis or Params list in the same order. It changes no other block. The Transformer
	// then redirects the copy's edges, and updates its operands and all phis.
	CloneBlock(n, clone graph.Node)
}

// A Hoister is an [SSA] or a [ParamSSA] whose instructions can leave a loop.
type Hoister[V comparable] interface {
	// Speculatable reports whether v may run where it did not before: it cannot
	// trap and touches no memory. If so it returns the operands of v. It is false
	// for a phi or a parameter.
	Speculatable(v V) (operands []V, ok bool)
	// Hoist moves v to just before the terminator of n.
	Hoist(v V, n graph.Node)
}

// A Dispatcher is an IR that [Transformer.MakeReducible] and
// [Transformer.UnifyExits] can rewrite.
type Dispatcher interface {
	// AddDispatch creates block n, whose successors are targets. It must branch
	// to targets[choice[i]] when it is entered from routes[i], for example by a
	// switch on a phi of constants. The edges from routes[i] to that target are
	// redirected to n afterwards; a route may have other edges too.
	//
	// In a [ParamSSA] those edges have no arguments at this point. Give n a parameter
	// to switch on, and pass the constant along each of them.
	//
	// In an [SSA] that phi must be among the Phis of n, like any other, because later
	// transforms put blocks between the routes and n. If n has no Phis, it is
	// marked graph.NoSplit so that they cannot, and its loop is not simplified.
	// A client that sets a variable in each route instead may clear that mark.
	AddDispatch(n graph.Node, targets, routes []graph.Node, choice []int)
}

// An Unwinder is an [SSA] with LLVM's kind of exception handling. [NewSSA] uses
// it only if the IR has all its methods.
type Unwinder[V comparable] interface {
	// MovePad copies the landing-pad instruction of pad into each of copies,
	// which are now its only predecessors, and leaves a phi of them in its stead.
	MovePad(pad graph.Node, copies []graph.Node)
	// ResultEdge reports whether v is the result of a terminator that exists only
	// along one of its out-edges, and the index of that edge.
	ResultEdge(v V) (index int, ok bool)
	// IsToken reports whether no phi may carry v. Such values are not closed.
	IsToken(v V) bool
}

// An Optimizer is an [SSA] that knows enough about its instructions for the
// steps of simplification that go beyond edges and phis. [NewSSA] uses it only
// if the IR has all its methods.
type Optimizer[V comparable] interface {
	// Convergent returns the blocks with a call that must not move to another loop.
	Convergent() []graph.Node
	// ResolveBranch makes the two-way branch of n take edge index, if its
	// condition is undefined, and reports whether it was. Both edges stay.
	ResolveBranch(n graph.Node, index int) bool
	// FoldPhi returns a value that may replace phi although its entries differ,
	// as when all others are undefined. It is used only if it dominates phi.
	FoldPhi(phi V) (with V, ok bool)

	// ExitTest reports whether n ends in a two-way branch on a comparison that it
	// defines, and returns its other instructions, in order.
	ExitTest(n graph.Node) (others []V, ok bool)
	// Speculatable reports whether v may run where it did not before: it cannot
	// trap and touches no memory. If so it returns the operands of v.
	Speculatable(v V) (operands []V, ok bool)
	// Hoist moves v to just before the terminator of n.
	Hoist(v V, n graph.Node)
	// FoldBranch may merge n, which holds only its exit test, into the two-way
	// branch of pred. If it does, it deletes n and gives pred the successors of n,
	// in their order. It is called before the graph changes, and leaves phis alone.
	FoldBranch(n, pred graph.Node) bool
}
