package origin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/remarks"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/internal/symbol"
)

// A Loop is a source loop, with all that was made of it.
type Loop struct {
	// Location is its innermost frame in the user's own code, or else its innermost
	// frame. It is nil without debug information.
	Location *source.Location
	Function string // that it was written in
	Own      bool
	Via      []source.Location // the library's frames below Location, innermost first
	Places   []*Place          // none if only remarks tell of it
	Remarks  []remarks.Remark

	nesting int // how many other loops on its line are around it
}

// A Place is a function that has the loop, through one chain of inlined calls.
type Place struct {
	In     *Function
	Sites  []source.Location // the calls, innermost first; none if it is not inlined
	Copies []*Copy
}

// IsVectorized reports whether some iterations run as vectors here.
func (p *Place) IsVectorized() bool {
	return slices.ContainsFunc(p.Copies, func(c *Copy) bool { return c.Vectorized || c.Straight.Bits > 0 })
}

// A family is a main copy with its remainders. They share one position.
type family struct {
	copies []*Copy
	frames []source.Location // innermost first
	lead   int               // the frame that is shown
	own    bool
	exact  bool

	nesting int
	loop    *Loop
}

func (f *family) at() source.Location { return f.frames[f.lead] }

// A line is where source loops may be told apart only by more than their line.
type line struct {
	path          string
	line, nesting int
}

// Group returns the source loops of the copies, by file and line. Those without a
// position come last, in the order of the input.
func Group(copies []*Copy, owner *Owner) []*Loop {
	families := familiesOf(copies, owner)
	byLine := make(map[line][]*family)
	var loops []*Loop
	for _, f := range families {
		if f.frames != nil {
			key := line{f.at().Path(), f.at().Line, f.nesting}
			byLine[key] = append(byLine[key], f)
		}
	}
	for _, onLine := range byLine {
		tellApart(onLine)
	}
	places := make(map[placeKey]*Place)
	for _, f := range families {
		if f.frames == nil {
			f.loop = &Loop{Function: f.copies[0].In.Title}
		}
		if len(f.loop.Places) == 0 {
			loops = append(loops, f.loop)
		}
		f.join(places)
	}
	Sort(loops)
	return loops
}

// Sort puts loops in the order of Group.
func Sort(loops []*Loop) {
	paths := make(map[*Loop]string, len(loops))
	for _, l := range loops {
		if l.Location != nil {
			paths[l] = l.Location.Path()
		}
	}
	slices.SortStableFunc(loops, func(a, b *Loop) int {
		switch {
		case a.Location == nil && b.Location == nil:
			return 0
		case a.Location == nil:
			return 1
		case b.Location == nil:
			return -1
		}
		return cmp.Or(strings.Compare(paths[a], paths[b]), a.Location.Line-b.Location.Line, a.nesting-b.nesting, a.Location.Column-b.Location.Column)
	})
}

// familiesOf wants the copies of each function with outer ones first.
func familiesOf(copies []*Copy, owner *Owner) (families []*family) {
	byMain := make(map[*Copy]*family)
	for _, c := range copies {
		f := byMain[c.main]
		if f == nil {
			f = &family{copies: []*Copy{c.main}}
			byMain[c.main] = f
			families = append(families, f)
		}
		if c != c.main {
			f.copies = append(f.copies, c)
		}
	}
	for _, f := range families {
		f.locate(owner)
		if parent := f.copies[0].parent; parent != nil {
			f.nestIn(byMain[parent.main])
		}
	}
	return families
}

// locate takes the position of the first copy that has an exact one, or else of the
// first that has any. A remainder's is often that of some instruction in it.
func (f *family) locate(owner *Owner) {
	i := slices.IndexFunc(f.copies, func(c *Copy) bool { return c.Location != nil && (c.Exact || !c.Examined) })
	f.exact = i >= 0
	if i < 0 {
		i = slices.IndexFunc(f.copies, func(c *Copy) bool { return c.Location != nil })
	}
	if i < 0 {
		return
	}
	at := f.copies[i].Location
	if f.isMachineCode() {
		at = f.earliest(at)
	}
	f.frames = at.Frames()
	lead := slices.IndexFunc(f.frames, func(at source.Location) bool { return at.Line > 0 && owner.Owns(at) })
	f.lead, f.own = max(lead, 0), lead >= 0
	// The column of a call is exact, wherever in the library its loop is placed.
	f.exact = f.exact || f.isMachineCode() && f.lead > 0
}

func (f *family) isMachineCode() bool { return f.copies[0].isMachineCode() }

// earliest returns the first position that a copy has in the same inlined call as at. In
// machine code a copy may have kept no position but those of its body.
func (f *family) earliest(at *source.Location) *source.Location {
	for _, c := range f.copies {
		other := c.Location
		if other == nil || other.File != at.File || !slices.EqualFunc(other.InlinedAt, at.InlinedAt, isSameSpot) {
			continue
		}
		if cmp.Or(other.Line-at.Line, other.Column-at.Column) < 0 {
			at = other
		}
	}
	return at
}

func isSameSpot(a, b source.Location) bool {
	return a.File == b.File && a.Line == b.Line && a.Column == b.Column
}

// nestIn tells the two loops of "for (…) for (…)" apart. Where the columns are the same
// too, it is one loop that the compiler has split, or one macro or call.
func (f *family) nestIn(outer *family) {
	if f.frames == nil || outer.frames == nil {
		return
	}
	a, b := f.at(), outer.at()
	if a.Line != b.Line || a.Path() != b.Path() || spell(f.frames[f.lead+1:]) != spell(outer.frames[outer.lead+1:]) {
		return
	}
	f.nesting = outer.nesting
	if a.Column != b.Column {
		f.nesting++
	}
}

func spell(frames []source.Location) string {
	var text strings.Builder
	for _, at := range frames {
		fmt.Fprintf(&text, "%s:%d:%d ", at.Path(), at.Line, at.Column)
	}
	return text.String()
}

// An identity tells loops on one line apart: by column, and by the library's loop that it is.
type identity struct {
	column int
	via    string
}

func (f *family) identity() identity {
	if f.lead == 0 {
		return identity{column: f.at().Column}
	}
	via := f.frames[0]
	if f.isMachineCode() {
		via.Column = 0 // which may differ from copy to copy
	}
	return identity{f.at().Column, spell([]source.Location{via})}
}

// tellApart gives each family on one line its source loop. Only exact positions make
// several loops of a line; any other joins the loop that it most likely lies in.
func tellApart(families []*family) {
	var anchors []*family
	byIdentity := make(map[identity]*Loop)
	for _, f := range families {
		if f.exact && byIdentity[f.identity()] == nil {
			byIdentity[f.identity()] = f.newLoop()
			anchors = append(anchors, f)
		}
	}
	slices.SortStableFunc(anchors, func(a, b *family) int { return a.at().Column - b.at().Column })
	if len(anchors) == 0 {
		first := slices.MinFunc(families, func(a, b *family) int { return a.at().Column - b.at().Column })
		byIdentity[first.identity()] = first.newLoop()
		anchors = append(anchors, first)
	}
	for _, f := range families {
		f.loop = byIdentity[f.identity()]
		if f.loop == nil {
			after, _ := slices.BinarySearchFunc(anchors, f.at().Column+1, func(a *family, column int) int { return a.at().Column - column })
			f.loop = byIdentity[anchors[max(after-1, 0)].identity()]
		}
	}
}

func (f *family) newLoop() *Loop {
	at := f.at()
	l := &Loop{Location: &at, Function: at.Function, Own: f.own, Via: f.frames[:f.lead], nesting: f.nesting}
	if l.Function == "" {
		l.Function = f.copies[0].In.Title
	}
	return l
}

type placeKey struct {
	loop  *Loop
	in    *Function
	sites string
}

// join adds the copies of f to its loop.
func (f *family) join(places map[placeKey]*Place) {
	var sites []source.Location
	if f.frames != nil {
		sites = f.frames[f.lead+1:]
	}
	key := placeKey{f.loop, f.copies[0].In, spell(sites)}
	if places[key] == nil {
		places[key] = &Place{In: key.in, Sites: sites}
		f.loop.Places = append(f.loop.Places, places[key])
	}
	places[key].Copies = append(places[key].Copies, f.copies...)
}

// ViaFunction returns the short name of the library's function that holds the loop, or
// "" if that is the user's. A for statement over an iterator has a position in the
// iterator's code, and still is the user's.
func (l *Loop) ViaFunction() string {
	if len(l.Via) == 0 {
		return ""
	}
	name := symbol.Short(l.Via[len(l.Via)-1].Function)
	if plain, _, isGeneric := strings.Cut(name, "<"); isGeneric && plain != "" && !strings.Contains(plain, "operator") {
		name = plain // line tables alone spell Rust's as next<usize>
	}
	switch symbol.Last(name) {
	case "next", "next_back", "into_iter", "operator!=", "operator==", "operator++", "operator<", "size", "len":
		return ""
	}
	return name
}

// Copies lists the copies of all places.
func (l *Loop) Copies() (copies []*Copy) {
	for _, p := range l.Places {
		copies = append(copies, p.Copies...)
	}
	return copies
}

// Shown returns the loops that a report leads with: the user's own, or all if none is.
func Shown(loops []*Loop) []*Loop {
	own := slices.DeleteFunc(slices.Clone(loops), func(l *Loop) bool { return !l.Own })
	if len(own) == 0 {
		return loops
	}
	return own
}
