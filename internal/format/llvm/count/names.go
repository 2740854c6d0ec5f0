package count

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/loops"
	"github.com/gyre/gyre/trips"
)

// names returns the source variables that hold v on entry to l, and then its name in the IR.
func (c *counter) names(v value, l loops.Loop) []trips.Name {
	own := trips.Name{Text: c.seen[v].Text, Unsigned: c.width(v) == 1 || !c.layout.isInteger(c.seen[v].Type)}
	if c.isLiteral(v) {
		own.Source = own.Text[0] == '@'
		return []trips.Name{own}
	}
	own.Text = c.b.Spell(body.Value(v))
	if c.debug == nil {
		c.debug = readDebugInfo(c.b, c.a)
	}
	var candidates []candidate
	for _, p := range c.debug.holders[v] {
		syntax.Catch(func() { // broken metadata gives no name
			if named, ok := c.candidate(v, p, l); ok {
				candidates = append(candidates, named)
			}
		})
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })
	names := make([]trips.Name, 0, len(candidates)+1)
	for _, named := range candidates {
		names = append(names, named.Name)
	}
	return append(names, own)
}

// A candidate is a name for a value. The one at the least distance is best.
type candidate struct {
	trips.Name
	distance int
}

// candidate returns the name that p gives v at l, if it does.
//
// A bare name means what it does at the loop's position. Any other is qualified:
// f::n is a variable of the function f, into which or beside which the loop was
// inlined, and n@12 is declared on line 12, but hidden or out of scope.
func (c *counter) candidate(v value, p part, l loops.Loop) (named candidate, ok bool) {
	block := c.b.Block(body.Value(v))
	inside := block != graph.None && l.Contains(block)
	if !inside && !c.debug.holds(p, v, l) {
		return named, false
	}
	declared := c.debug.declaration(p.node)
	t, ok := c.debug.typeOf(p)
	widened := t.size < c.width(v) && block == l.Header() // as a counter may be
	if !ok || declared.name == "" || t.size != 0 && t.size != c.width(v) && !widened {
		return named, false
	}

	at := c.debug.viewFrom(l)
	frame, isFrame := at.frameOf(p.variable)
	text := declared.name
	if isFrame {
		// What changes in the loop may be declared in it. What does not must be
		// qualified there, as its variable has another value on entry.
		inScope := at.encloses(frame, declared)
		if inside {
			inScope = !c.isRecomputed(v, l, 0)
		}
		if !inScope || at.hides(frame, p.variable, inside) {
			text += "@" + strconv.Itoa(declared.line)
			named.distance += 2 * maxFrames
		}
	}
	switch {
	case !isFrame:
		text = c.debug.functionOf(declared) + "::" + text
		named.distance += 4 * maxFrames
	case frame > 0: // of the callers, the outermost is likeliest to be the user's own
		text = c.debug.functionOf(declared) + "::" + text
		named.distance += 2 * (maxFrames - frame)
	}
	if t.path != "" {
		named.distance++
	}
	named.Name = trips.Name{Text: text + t.path, Unsigned: t.unsigned, Source: true}
	return named, true
}

// isRecomputed reports whether v may be the same in every iteration of l.
func (c *counter) isRecomputed(v value, l loops.Loop, depth int) bool {
	const maxDepth = 4
	in := c.Instr(v)
	if in.Block == graph.None || !l.Contains(in.Block) || depth == maxDepth {
		return true
	}
	return in.Op != trips.Opaque && in.Op != trips.Phi &&
		!slices.ContainsFunc(in.Args, func(arg value) bool { return !c.isRecomputed(arg, l, depth+1) })
}
