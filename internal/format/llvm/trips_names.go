package llvm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/trips"
)

// debugNames is what the debug records of a function say about its values.
type debugNames struct {
	scope       *trips.Scope
	assignments map[variable][]trips.Assignment
	variables   map[trips.Value][]variable
}

// A variable is a DILocalVariable, in one of the places where its function was inlined.
type variable struct{ node, inlinedAt string }

const maxNames = 8 // for one value

func (c *counter) Names(v trips.Value, header graph.Node) (names []trips.Name) {
	width := c.width(v)
	own := trips.Name{Text: c.seen[v].text, Unsigned: width == 1 || integerBits(c.seen[v].typ) == 0}
	if c.isLiteral(v) {
		own.Source = own.Text[0] == '@'
		return []trips.Name{own}
	}
	if own.Text = c.b.spell(value(v)); c.debug == nil {
		c.readDebugRecords()
	}
	block, f := c.b.values[v].block, c.b.f
	loop, _ := c.a.Loops().LoopOf(header)
	inside, near := block != graph.None && loop.Contains(block), 0
	for _, x := range c.debug.variables[v] {
		if !inside && !c.debug.scope.Holds(c.debug.assignments[x], v, header) {
			continue
		}
		catch(func() { // broken metadata gives no name
			// A counter may have been widened.
			name, size := f.module.describe(x.node)
			if name.Text == "" || size > width || size != 0 && size < width && block != header {
				return
			}
			if _, at := f.module.fields(f.spell(f.blocks[header].dbg), "inlinedAt:"); at[0] != x.inlinedAt {
				names = append(names, name)
				return
			}
			names = slices.Insert(names, near, name) // it belongs to the loop's own function
			near++
		})
	}
	return append(names, own)
}

func (c *counter) readDebugRecords() {
	b := c.b
	c.debug = &debugNames{assignments: map[variable][]trips.Assignment{}, variables: map[trips.Value][]variable{}}
	for v := range value(len(b.values)) {
		in := &b.values[v]
		if in.op != opDebug {
			continue
		}
		args := b.decode(v).args
		location := b.p.attachment("!dbg")
		switch {
		case len(args) > 3 && strings.HasPrefix(in.text, "#dbg_value"):
			args, location = args[:len(args)-1], args[len(args)-1].text
		case len(args) > 3 && args[0].text == "@llvm.dbg.value":
			args = args[1:]
		default:
			continue
		}
		x, given := variable{node: args[len(args)-2].text}, trips.Value(-1)
		catch(func() {
			_, at := b.f.module.fields(location, "inlinedAt:")
			x.inlinedAt = at[0]
			expression := b.f.module.open(args[len(args)-1].text)
			if expression.accept(tMeta) && expression.accept('(') && expression.kind == ')' && args[0].value != none {
				given = trips.Value(args[0].value)
			}
		})
		c.debug.assignments[x] = append(c.debug.assignments[x], trips.Assignment{Block: in.block, Value: given})
		if known := c.debug.variables[given]; given >= 0 && len(known) < maxNames && !slices.Contains(known, x) {
			c.debug.variables[given] = append(known, x)
		}
	}
	if len(c.debug.variables) > 0 {
		c.debug.scope = trips.NewScope(c.a)
	}
}

// describe returns the name of a DILocalVariable, and its size in bits if that
// is given. It has no name unless it is an integer or a pointer.
func (m *module) describe(node string) (name trips.Name, size int) {
	_, v := m.fields(node, "name:", "type:")
	if l := lex(v[0]); l.kind == tString {
		name = trips.Name{Text: unquote(l.text()), Source: true}
	}
	for typ, hops := v[1], 0; typ != "" && hops < maxTypeDepth; hops++ {
		_, t := m.fields(typ, "tag:", "encoding:", "size:", "baseType:")
		size, _ = strconv.Atoi(t[2])
		switch {
		case t[0] == "DW_TAG_pointer_type" || t[1] == "DW_ATE_UTF" || strings.HasPrefix(t[1], "DW_ATE_unsigned"):
			name.Unsigned = true
			return name, size
		case strings.HasPrefix(t[1], "DW_ATE_signed"):
			return name, size
		case strings.HasSuffix(t[0], "reference_type") || t[0] == "DW_TAG_array_type":
			return trips.Name{}, 0
		}
		typ = t[3]
	}
	return trips.Name{}, 0
}
