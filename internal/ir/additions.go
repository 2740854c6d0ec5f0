package ir

import (
	"strconv"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
)

// Additions name the blocks that a transform adds to a graph whose format has no
// rule of its own for that.
type Additions struct {
	Old   int        // how many blocks there were; the new ones follow them
	Added []Addition // in order
	uses  map[Addition]int
}

// An Addition is named after an old block, with a suffix such as ".preheader" or
// ".loopexit2".
type Addition struct {
	Base   graph.Node
	Suffix string
}

// Add names the next new block, which leads to target.
func (a *Additions) Add(target graph.Node, role canon.Role) {
	added := Addition{Base: a.Of(target).Base, Suffix: "." + string(role)}
	if a.uses == nil {
		a.uses = make(map[Addition]int)
	}
	a.uses[added]++
	if a.uses[added] > 1 {
		added.Suffix += strconv.Itoa(a.uses[added])
	}
	a.Added = append(a.Added, added)
}

// IsNew reports whether n has been added.
func (a *Additions) IsNew(n graph.Node) bool { return int(n) >= a.Old }

// Of returns the name of n. An old block is its own base, without a suffix.
func (a *Additions) Of(n graph.Node) Addition {
	if !a.IsNew(n) {
		return Addition{Base: n}
	}
	return a.Added[int(n)-a.Old]
}
