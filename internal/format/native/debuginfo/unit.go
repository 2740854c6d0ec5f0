// Package debuginfo maps addresses to source positions, with inlining, from DWARF
// and from Go's own table. It reads a compilation unit when it is first asked
// about an address in it.
package debuginfo

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"github.com/gyre/gyre/internal/format/native/gotab"
	"github.com/gyre/gyre/internal/format/native/object"
	"github.com/gyre/gyre/internal/source"
)

// An Index is the debug information of one image. It may be used concurrently.
type Index struct {
	table *gotab.Table
	dwarf *dwarfIndex
}

// New reads nothing yet. table is nil unless the image is a Go program.
func New(im *object.Image, table *gotab.Table) *Index {
	return &Index{table: table, dwarf: newDWARFIndex(im)}
}

// Sources lists the files of the DWARF and of Go's table, as positions without a line.
func (x *Index) Sources() []source.Location {
	files := x.dwarf.sources()
	if x.table != nil {
		for name := range x.table.Files() {
			files = append(files, source.Location{File: name})
		}
	}
	return files
}

// Unit returns the positions of the function at an address, and perhaps of others.
// It is nil if there are none, or if they cannot be read.
func (x *Index) Unit(address uint64) *Unit {
	if x.table != nil {
		if f, ok := x.table.FuncAt(address); ok {
			if u := goUnit(f); len(u.rows) > 1 {
				return u
			}
		}
	}
	return x.dwarf.unit(address)
}

// A Unit holds the positions of some code.
type Unit struct {
	name      string // of the main file, if there is one
	directory string
	files     []string
	rows      []row  // by address
	spans     []span // by address
	scopes    []scope
	describe  func(Scope) declaration
}

// A declaration is that of a function.
type declaration struct {
	name string // readable
	line int32  // 0 if unknown
}

// A Scope is a function, or one inlined call of a function.
type Scope int32

// NoScope is around every function that is not inlined.
const NoScope Scope = 0

type scope struct {
	call  Position // in the scope around it
	depth int32
}

// maxDepth cuts off a chain of inlined calls that no compiler would make.
const maxDepth = 256

// A Position is a place in the source, within one scope. Line is 0 for code that
// the compiler has made up.
type Position struct {
	Scope        Scope
	File         int32
	Line, Column int32
}

// A row gives the position of the code from its address to that of the next row.
type row struct {
	address            uint64
	file, line, column int32
	isStatement        bool // it marks where one begins
}

// A span gives the innermost scope in the same way.
type span struct {
	address uint64
	scope   Scope
}

// At returns the position of the instruction at an address.
func (u *Unit) At(address uint64) (p Position) {
	if i := sort.Search(len(u.rows), func(i int) bool { return u.rows[i].address > address }); i > 0 {
		r := u.rows[i-1]
		p = Position{File: r.file, Line: r.line, Column: r.column}
	}
	p.Scope = u.scopeAt(address)
	return p
}

// Marks yields the statements of a scope that are marked as beginning from start up
// to end, but have no instruction there. GCC marks every statement so when it
// optimises, and leaves the mark in place when it moves code.
//
// The line table does not say which inlined function a mark is of. So Marks takes
// only those in the text of the function from its start to the given position.
func (u *Unit) Marks(start, end uint64, last Position) iter.Seq[Position] {
	return func(yield func(Position) bool) {
		i := sort.Search(len(u.rows), func(i int) bool { return u.rows[i].address >= start })
		for ; i+1 < len(u.rows) && u.rows[i].address < end; i++ {
			r := u.rows[i]
			if !r.isStatement || u.rows[i+1].address != r.address || r.file != last.File || r.line > last.Line {
				continue
			}
			first := u.describe(last.Scope).line
			if first > 0 && r.line >= first && !yield(Position{last.Scope, r.file, r.line, r.column}) {
				return
			}
		}
	}
}

func (u *Unit) scopeAt(address uint64) Scope {
	if i := sort.Search(len(u.spans), func(i int) bool { return u.spans[i].address > address }); i > 0 {
		return u.spans[i-1].scope
	}
	return NoScope
}

// Depth is 1 for a function, and one more for each inlined call.
func (u *Unit) Depth(s Scope) int { return int(u.scopes[s].depth) }

// Parent returns the scope that s was inlined into, or NoScope.
func (u *Unit) Parent(s Scope) Scope { return u.scopes[s].call.Scope }

// Within returns where p is as seen from s: p itself, or the call in s that p was
// inlined at. ok is false if p is outside s.
func (u *Unit) Within(p Position, s Scope) (_ Position, ok bool) {
	for u.Depth(p.Scope) > u.Depth(s) {
		p = u.scopes[p.Scope].call
	}
	return p, p.Scope == s
}

// Location spells out a position. It is nil if that has no line.
func (u *Unit) Location(p Position) *source.Location {
	if p.Line <= 0 {
		return nil
	}
	location := u.frame(p)
	for u.Depth(p.Scope) > 1 {
		p = u.scopes[p.Scope].call
		location.InlinedAt = append(location.InlinedAt, u.frame(p))
	}
	return &location
}

func (u *Unit) frame(p Position) source.Location {
	location := source.Location{Directory: u.directory, Line: int(p.Line), Column: int(p.Column)}
	if p.File >= 0 && int(p.File) < len(u.files) {
		location.File = u.files[p.File]
	}
	if p.Scope != NoScope {
		location.Function = u.describe(p.Scope).name
	}
	return location
}

// addScope returns a new scope, or that of the call if it is too deep.
func (u *Unit) addScope(call Position) Scope {
	depth := u.scopes[call.Scope].depth + 1
	if depth > maxDepth {
		return call.Scope
	}
	u.scopes = append(u.scopes, scope{call, depth})
	return Scope(len(u.scopes) - 1)
}

// An extent is one range of a scope, which includes the scopes inside it.
type extent struct {
	start, end uint64
	scope      Scope
}

// flatten turns nested extents into spans.
func (u *Unit) flatten(extents []extent) {
	slices.SortFunc(extents, func(a, b extent) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.scope, b.scope))
	})
	open := []extent{{end: ^uint64(0)}}
	closeUpTo := func(address uint64) {
		for len(open) > 1 && open[len(open)-1].end <= address {
			end := max(open[len(open)-1].end, u.spans[len(u.spans)-1].address)
			open = open[:len(open)-1]
			u.spans = append(u.spans, span{end, open[len(open)-1].scope})
		}
	}
	for _, e := range extents {
		closeUpTo(e.start)
		open = append(open, e)
		u.spans = append(u.spans, span{e.start, e.scope})
	}
	closeUpTo(^uint64(0))
}
