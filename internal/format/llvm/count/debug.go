package count

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/reaching"
	"github.com/gyre/gyre/loops"
)

// debugInfo is what the debug records of a function say about its values.
type debugInfo struct {
	f        *module.Function
	reaching *reaching.Function[value]
	records  map[variable][]record
	holders  map[value][]part      // what has been given each value
	frames   map[string][]variable // by inlinedAt

	// These are filled when first needed.
	declarations map[string]declaration
	homonyms     map[string]map[string][]declaration // by inlinedAt, then by name
	view         *view
}

// A variable is a DILocalVariable, in one of the places where its function was inlined.
type variable struct{ node, inlinedAt string }

// A fragment is some bits of a variable. The zero fragment is all of it.
type fragment struct{ offset, size int }

func (a fragment) overlaps(b fragment) bool {
	return a.size == 0 || b.size == 0 || a.offset < b.offset+b.size && b.offset < a.offset+a.size
}

// A part is a variable, or a fragment of one.
type part struct {
	variable
	fragment
}

// A record gives a fragment a value.
type record struct {
	block graph.Node
	fragment
	value value
}

const unknownValue value = -1

const maxHolders = 16 // for one value

func readDebugInfo(b *body.Body, a *gyre.Analysis) *debugInfo {
	d := &debugInfo{
		f: b.Func, records: map[variable][]record{}, holders: map[value][]part{}, frames: map[string][]variable{},
		declarations: map[string]declaration{}, homonyms: map[string]map[string][]declaration{},
	}
	for v := range body.Value(b.Len()) {
		if b.Op(v) == syntax.OpDebug {
			d.read(b, v)
		}
	}
	if len(d.holders) > 0 {
		d.reaching = reaching.New[value](a)
	}
	return d
}

// read notes a debug record, or a call that stands for one. Each starts with a
// value, a variable and an expression; only dbg_value says that they are equal.
func (d *debugInfo) read(b *body.Body, v body.Value) {
	decoded := b.Decode(v)
	args := decoded.Args
	if len(args) < 4 {
		return
	}
	var location string
	kind, isCall := strings.CutPrefix(decoded.Callee, "llvm.dbg.")
	if isCall {
		location, args = b.Attachment(v, "!dbg"), args[1:]
	} else {
		l := syntax.Lex(b.Text(v))
		kind, location, args = strings.TrimPrefix(l.Text(), "#dbg_"), args[len(args)-1].Text, args[:len(args)-1]
	}
	at := len(args) - 2 // the value may be a list, or be followed by an offset
	if kind == "assign" {
		at = 1
	}
	x, r := variable{node: args[at].Text}, record{block: b.Block(v), value: unknownValue}
	syntax.Catch(func() {
		_, fields := d.f.Module.Fields(location, "inlinedAt:")
		x.inlinedAt = fields[0]
		piece, plain := d.expression(args[at+1].Text)
		r.fragment = piece
		if plain && kind == "value" && args[0].Value != body.None {
			r.value = value(args[0].Value)
		}
	})
	if d.records[x] == nil {
		d.frames[x.inlinedAt] = append(d.frames[x.inlinedAt], x)
	}
	d.records[x] = append(d.records[x], r)
	if known, p := d.holders[r.value], (part{x, r.fragment}); r.value != unknownValue && len(known) < maxHolders && !slices.Contains(known, p) {
		d.holders[r.value] = append(known, p)
	}
}

// expression returns the fragment that a DIExpression describes, and whether that
// is all it does.
func (d *debugInfo) expression(node string) (piece fragment, plain bool) {
	const maxTokens = 32
	l := d.f.Module.Open(node)
	l.Expect(syntax.Meta)
	l.Expect('(')
	for i := 0; i < maxTokens && l.Kind != syntax.EOF; i++ {
		if l.Kind == ')' {
			return fragment{}, i == 0
		}
		if l.AcceptWord("DW_OP_LLVM_fragment") {
			number := func() int {
				l.Expect(',')
				n, _ := strconv.Atoi(l.Text())
				l.Next()
				return n
			}
			piece.offset = number()
			piece.size = number()
			return piece, i == 0 && piece.size > 0
		}
		l.Next()
	}
	return fragment{}, false
}

// holds reports whether p is sure to have the value v on entry to l.
func (d *debugInfo) holds(p part, v value, l loops.Loop) bool {
	records := d.records[p.variable]
	if len(records) > 4*reaching.MaxAssignments {
		return false
	}
	var assignments []reaching.Assignment[value]
	for _, r := range records {
		if r.fragment == p.fragment {
			assignments = append(assignments, reaching.Assignment[value]{Block: r.block, Value: r.value})
		} else if r.overlaps(p.fragment) {
			assignments = append(assignments, reaching.Assignment[value]{Block: r.block, Value: unknownValue})
		}
	}
	return d.reaching.Holds(assignments, v, l)
}

// A declaration is a DILocalVariable.
type declaration struct {
	node, name, scope, typ string
	line                   int
}

func (d *debugInfo) declaration(node string) declaration {
	found, ok := d.declarations[node]
	if !ok {
		_, v := d.f.Module.Fields(node, "name:", "scope:", "type:", "line:")
		found = declaration{node: node, name: stringIn(v[0]), scope: v[1], typ: v[2]}
		found.line, _ = strconv.Atoi(v[3])
		d.declarations[node] = found
	}
	return found
}

// stringIn decodes a field that is a string, and returns "" for any other.
func stringIn(field string) string {
	if l := syntax.Lex(field); l.Kind == syntax.String {
		return syntax.Unquote(l.Text())
	}
	return ""
}

// A sourceType describes an integer or a pointer in a variable.
type sourceType struct {
	path     string // from the variable to it, such as ".size"
	size     int    // in bits, or 0 if that is not given
	unsigned bool
}

// typeOf returns the type of p, if it is an integer or a pointer.
func (d *debugInfo) typeOf(p part) (t sourceType, ok bool) {
	typ, offset := d.declaration(p.node).typ, p.offset
	for hops := 0; typ != "" && hops < maxTypeDepth; hops++ {
		_, v := d.f.Module.Fields(typ, "tag:", "encoding:", "size:", "baseType:")
		tag, encoding := v[0], v[1]
		t.size, _ = strconv.Atoi(v[2])
		t.unsigned = tag == "DW_TAG_pointer_type" || encoding == "DW_ATE_UTF" || strings.HasPrefix(encoding, "DW_ATE_unsigned")
		switch {
		case t.unsigned || strings.HasPrefix(encoding, "DW_ATE_signed"):
			return t, offset == 0 && (p.size == 0 || p.size == t.size)
		case strings.HasSuffix(tag, "reference_type") || tag == "DW_TAG_array_type":
			return t, false
		case p.size != 0 && (tag == "DW_TAG_structure_type" || tag == "DW_TAG_class_type"):
			var name string
			name, typ, offset = d.member(typ, offset)
			t.path += "." + name
		default:
			typ = v[3]
		}
	}
	return t, false
}

// member returns the member of a struct that holds the bit at offset, and the
// offset within it. If there is none, typ is "".
func (d *debugInfo) member(composite string, offset int) (name, typ string, within int) {
	const maxMembers = 32
	m := d.f.Module
	_, outer := m.Fields(composite, "elements:", "name:")
	members := m.Tuple(outer[0])
	for _, member := range members[:min(len(members), maxMembers)] {
		_, v := m.Fields(member, "name:", "baseType:", "offset:", "size:")
		start, _ := strconv.Atoi(v[2])
		size, _ := strconv.Atoi(v[3])
		name := stringIn(v[0])
		if name == "" || offset < start || offset >= start+size {
			continue
		}
		if isRustSlice := strings.HasPrefix(outer[1], `"&`); isRustSlice && name == "length" {
			name = "len()"
		} else if isRustSlice && name == "data_ptr" {
			name = "as_ptr()"
		}
		return name, v[1], offset - start
	}
	return "", "", 0
}
