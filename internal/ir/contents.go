package ir

import "github.com/gyre/gyre/graph"

// An Inspector says what blocks hold, so that nothing outside a reader has to
// match BlockText.
type Inspector interface {
	// Contents describes one block, as far as it can be understood.
	Contents(n graph.Node) Contents
}

// Contents are what one block holds.
type Contents struct {
	// Calls are those that stay calls, in order. An intrinsic is none.
	Calls []Call
	// Conditional is set if the block ends in a test, and goes to its first
	// successor if that is true.
	Conditional bool
}

// A Call is one call site.
type Call struct {
	Name string // as the input spells the callee, without a sigil; "" if it is indirect
}
