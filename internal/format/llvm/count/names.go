package count

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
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
	own := trips.Name{Text: c.seen[v].Text, Unsigned: width == 1 || integerBits(c.seen[v].Type) == 0}
	if c.isLiteral(v) {
		own.Source = own.Text[0] == '@'
		return []trips.Name{own}
	}
	if own.Text = c.b.Spell(body.Value(v)); c.debug == nil {
		c.readDebugRecords()
	}
	block, f := c.b.Block(body.Value(v)), c.b.Func
	loop, _ := c.a.Loops().LoopOf(header)
	inside, near := block != graph.None && loop.Contains(block), 0
	for _, x := range c.debug.variables[v] {
		if !inside && !c.debug.scope.Holds(c.debug.assignments[x], v, header) {
			continue
		}
		syntax.Catch(func() { // broken metadata gives no name
			// A counter may have been widened.
			name, size := describe(f.Module, x.node)
			if name.Text == "" || size > width || size != 0 && size < width && block != header {
				return
			}
			if _, at := f.Module.Fields(f.Spell(f.Blocks[header].Dbg), "inlinedAt:"); at[0] != x.inlinedAt {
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
	for v := range body.Value(b.Len()) {
		if b.Op(v) != syntax.OpDebug {
			continue
		}
		args := b.Decode(v).Args
		location := b.Attachment(v, "!dbg")
		switch {
		case len(args) > 3 && strings.HasPrefix(b.Text(v), "#dbg_value"):
			args, location = args[:len(args)-1], args[len(args)-1].Text
		case len(args) > 3 && args[0].Text == "@llvm.dbg.value":
			args = args[1:]
		default:
			continue
		}
		x, given := variable{node: args[len(args)-2].Text}, trips.Value(-1)
		syntax.Catch(func() {
			_, at := b.Func.Module.Fields(location, "inlinedAt:")
			x.inlinedAt = at[0]
			expression := b.Func.Module.Open(args[len(args)-1].Text)
			if expression.Accept(syntax.Meta) && expression.Accept('(') && expression.Kind == ')' && args[0].Value != body.None {
				given = trips.Value(args[0].Value)
			}
		})
		c.debug.assignments[x] = append(c.debug.assignments[x], trips.Assignment{Block: b.Block(v), Value: given})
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
func describe(m *module.Module, node string) (name trips.Name, size int) {
	_, v := m.Fields(node, "name:", "type:")
	if l := syntax.Lex(v[0]); l.Kind == syntax.String {
		name = trips.Name{Text: syntax.Unquote(l.Text()), Source: true}
	}
	for typ, hops := v[1], 0; typ != "" && hops < maxTypeDepth; hops++ {
		_, t := m.Fields(typ, "tag:", "encoding:", "size:", "baseType:")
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
