// Package lazy ties a computed result to the version of a graph.
package lazy

import (
	"sync"
	"sync/atomic"
)

// A Guard records which version a result describes. Any number of readers may
// use it at once; Hold and Release belong to a writer that runs alone.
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

// Hold keeps the result current, whatever the version, until Release.
func (g *Guard) Hold() { g.held++ }

// Held reports whether a Hold is in force.
func (g *Guard) Held() bool { return g.held > 0 }

// Release ends a Hold. The holder vouches that the result describes version.
func (g *Guard) Release(version uint64) {
	g.held--
	g.next.Store(version + 1)
}
