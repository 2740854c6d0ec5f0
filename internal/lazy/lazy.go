// Package lazy ties a computed result to the version of a graph.
package lazy

import (
	"sync"
	"sync/atomic"
)

// A Guard records which version a result describes. Any number of readers may
// use it at once; Hold belongs to a writer that runs alone.
type Guard struct {
	next atomic.Uint64 // the version described, plus one
	held int
	mu   sync.Mutex
}

// Current reports whether the result may be read at this version.
func (g *Guard) Current(version uint64) bool {
	return g.next.Load() == version+1 || g.held > 0
}

// Refresh runs compute, unless another reader has just done so.
func (g *Guard) Refresh(version uint64, compute func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.Current(version) {
		compute()
		g.next.Store(version + 1)
	}
}

// Hold calls edit, and meanwhile keeps the result current whatever the version.
// edit returns the version that the result then describes. If it panics
// instead, the result describes none.
func (g *Guard) Hold(edit func() (version uint64)) {
	var next uint64
	g.held++
	defer func() {
		g.held--
		if g.held == 0 {
			g.next.Store(next)
		}
	}()
	next = edit() + 1
}

// Held reports whether a Hold is in force.
func (g *Guard) Held() bool { return g.held > 0 }
