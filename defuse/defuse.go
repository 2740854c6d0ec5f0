// Package defuse lists the definitions and uses of variables, for code that is
// not in SSA form and may write a variable a few bytes at a time.
//
// It knows no instruction set. Tell a [Builder] the variables, the aliases that
// view them, and what each instruction writes and reads; then ask its [Table].
// A marker that only says a value is dead, such as vISA's lifetime.start, is
// neither a definition nor a use, so leave it out.
package defuse

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gyre/gyre/graph"
)

// A Var is a variable or an alias, numbered from 0 in order of declaration.
// Like an index out of range, one that was not declared panics.
type Var int32

// A Site is where a variable is written or read.
type Site struct {
	Instruction int // any number that the caller knows it by
	Block       graph.Node
}

// A Def is a definition of some bytes of a variable.
type Def struct {
	Site
	// First and Last are the bounds, both included, counted in the root. A write
	// with a stride is taken to cover its gaps.
	First, Last int
	// Unique says that no other definition of the root overlaps this one.
	Unique bool
}

type view struct {
	root   Var
	offset int
}

// A Builder collects references. The zero value is ready to use.
type Builder struct {
	views []view // by Var
	defs  []owned[Def]
	uses  []owned[Site]
}

type owned[T any] struct {
	root Var
	ref  T
}

// Declare adds a variable with storage of its own: a root.
func (b *Builder) Declare() Var {
	v := Var(len(b.views))
	b.views = append(b.views, view{root: v})
	return v
}

// Alias adds a view of base from the given byte on. base may be an alias too.
func (b *Builder) Alias(base Var, offset int) Var {
	b.views = append(b.views, view{b.views[base].root, b.views[base].offset + offset})
	return Var(len(b.views) - 1)
}

// Define records a write of bytes first to last of v, both included. It panics
// if last is before first.
func (b *Builder) Define(v Var, at Site, first, last int) {
	if last < first {
		panic(fmt.Sprintf("defuse: a definition of bytes %d to %d", first, last))
	}
	view := b.views[v]
	b.defs = append(b.defs, owned[Def]{view.root, Def{Site: at, First: view.offset + first, Last: view.offset + last}})
}

// Use records a read of v.
func (b *Builder) Use(v Var, at Site) { b.uses = append(b.uses, owned[Site]{b.views[v].root, at}) }

// A Table holds the references of each root; asked about an alias, it answers
// for the root. Any number of goroutines may query it at once.
type Table struct {
	views []view
	defs  [][]Def // by root
	uses  [][]Site
}

// Table returns what has been recorded so far, in O(n log n) time.
func (b *Builder) Table() *Table {
	t := &Table{slices.Clip(b.views), byRoot(len(b.views), b.defs), byRoot(len(b.views), b.uses)}
	var sorted []*Def
	for _, defs := range t.defs {
		sorted = sorted[:0]
		for i := range defs {
			sorted = append(sorted, &defs[i])
		}
		slices.SortFunc(sorted, func(a, b *Def) int { return cmp.Compare(a.First, b.First) })
		reach := math.MinInt // the last byte that an earlier one writes
		for i, d := range sorted {
			d.Unique = (i == 0 || reach < d.First) && (i+1 == len(sorted) || d.Last < sorted[i+1].First)
			reach = max(reach, d.Last)
		}
	}
	return t
}

// byRoot sorts refs into lists that share one array.
func byRoot[T any](vars int, refs []owned[T]) [][]T {
	counts, lists, free := make([]int, vars), make([][]T, vars), make([]T, len(refs))
	for _, r := range refs {
		counts[r.root]++
	}
	for v, n := range counts {
		lists[v], free = free[:0:n], free[n:]
	}
	for _, r := range refs {
		lists[r.root] = append(lists[r.root], r.ref)
	}
	return lists
}

// Root returns the variable that v is a view of, and the byte of it at which v
// starts. A root is its own.
func (t *Table) Root(v Var) (root Var, offset int) { return t.views[v].root, t.views[v].offset }

// Defs returns the definitions of v in the order recorded, and its length is
// their count. The slice is read-only.
func (t *Table) Defs(v Var) []Def { return t.defs[t.views[v].root] }

// Uses returns the uses of v in the order recorded, and its length is their
// count. The slice is read-only.
func (t *Table) Uses(v Var) []Site { return t.uses[t.views[v].root] }

// WrittenIn reports whether any byte of v's root is defined in region, which
// can be a loops.Loop or a cycles.Cycle. It asks at most once per definition.
func (t *Table) WrittenIn(v Var, region interface{ Contains(graph.Node) bool }) bool {
	return slices.ContainsFunc(t.Defs(v), func(d Def) bool { return region.Contains(d.Block) })
}
