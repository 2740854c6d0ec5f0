package visa

import (
	"strconv"
	"strings"

	"github.com/gyre/gyre/defuse"
)

// The kinds of variable.
const (
	general   = "general"
	predicate = "predicate"
	address   = "address"
	surface   = "surface"
	sampler   = "sampler"
)

type variable struct {
	name, kind   string
	id           defuse.Var
	element      int // in bytes, as are the next two
	size, offset int
	root         *variable // nil for %null
	addressTaken bool
	declared     int  // the offset in the file of its declaration
	ambiguous    bool // a second declaration in its scope says something else
}

// A table is the variables of a unit.
type table struct {
	*unit
	defuse.Builder
	byName map[scopedName]*variable
	roots  []*variable
}

type scopedName struct {
	scope *scope
	name  string
}

// A view is the variables that can be named at some place.
type view struct {
	*table
	in *scope
	at int // an offset in the file
}

func (t *table) addRoot(in *scope, v *variable) *variable {
	v.id, v.root = t.Declare(), v
	t.byName[scopedName{in, v.name}], t.roots = v, append(t.roots, v)
	return v
}

// numbered lists the predefined variables that old files call V0, V1 and so on.
const numbered = "%null %thread_x %thread_y %group_id_x %group_id_y %group_id_z %tsc %r0 %arg %retval %sp %fp " +
	"%hw_id %sr0 %cr0 %ce0 %dbg0 %color %impl_arg_buf_ptr %local_id_buf_ptr %msg0"

// lookup returns a declared or predefined variable, or nil.
func (c view) lookup(name string) *variable {
	for s := c.in; s != nil; s = s.parent {
		// Until its declaration, the name still means a variable further out.
		if v := c.byName[scopedName{s, name}]; v != nil && v.declared < c.at {
			return v
		}
	}
	return c.global(name)
}

// global returns a variable that the whole unit can name, or nil.
func (c *table) global(name string) *variable {
	if v := c.byName[scopedName{nil, name}]; v != nil || len(name) < 2 {
		return v
	}
	if n, err := strconv.ParseUint(name[1:], 10, 8); err == nil && name[0] == 'V' {
		if names := strings.Fields(numbered); int(n) < len(names) {
			return c.global(names[n])
		}
	}
	v := &variable{name: name, kind: general, element: 4, size: 32 * c.GRFBytes}
	switch name {
	case "%null":
		return v
	case "%thread_x", "%thread_y", "%color":
		v.element = 2
	case "%sp", "%fp", "%impl_arg_buf_ptr", "%local_id_buf_ptr":
		v.element = 8
	case "%slm", "%bss", "%scratch", "T0", "T1", "T2", "T3", "T4", "T5", "TSS":
		v.kind = surface
	case "S31":
		v.kind = sampler
	default:
		if name[0] != '%' {
			return nil
		}
	}
	return c.addRoot(nil, v)
}

func elementSize(name string) int {
	switch strings.ToLower(name) {
	case "b", "ub", "bool", "bf8", "hf8":
		return 1
	case "w", "uw", "hf", "bf":
		return 2
	case "d", "ud", "f", "v", "uv", "vf", "tf32":
		return 4
	case "q", "uq", "df":
		return 8
	}
	return 0
}

// declare reads what follows .decl.
func (c view) declare(decl span) error {
	name, rest := decl.word("")
	if name == "" {
		return c.errorAt(decl, "expected a name")
	}
	keys, err := c.keys(rest)
	if err != nil {
		return err
	}
	v := &variable{name: name, element: 4, declared: decl.offset}
	count, counted := c.number(keys["num_elts"])
	switch keys["v_type"] {
	case "G":
		v.kind, v.element = general, elementSize(keys["type"])
		if v.element == 0 || !counted {
			return c.errorAt(decl, "%s needs a known type, and num_elts up to %d", name, maxNumber)
		}
	case "P":
		v.kind = predicate
	case "A":
		v.kind, v.element = address, 2
	case "T":
		v.kind = surface
	case "S":
		v.kind = sampler
	default:
		return c.errorAt(decl, "%s needs a v_type of G, P, A, T or S", name)
	}
	if counted {
		v.size = count * v.element
	}
	alias, isAlias := keys["alias"]
	if isAlias {
		if err := c.makeAlias(v, alias, decl); err != nil {
			return err
		}
	}
	switch earlier := c.byName[scopedName{c.in, name}]; {
	case earlier != nil:
		earlier.merge(v, isAlias)
	case isAlias:
		c.byName[scopedName{c.in, name}] = v
	default:
		c.addRoot(c.in, v)
	}
	return nil
}

// merge takes in a second declaration of the same name.
//
// IGC prints a unit without its scopes, so the locals of two pieces of inline
// assembly can share a name, and nothing says which an operand means. Taking them
// for one variable errs on the safe side: it can only make a definition less unique.
// That needs their bytes to be counted alike.
func (v *variable) merge(other *variable, isAlias bool) {
	sameRoot := v.root == v
	if isAlias {
		sameRoot = v.root == other.root && v.offset == other.offset
	}
	v.ambiguous = v.ambiguous || other.ambiguous || !sameRoot || v.kind != other.kind || v.element != other.element
	v.size = max(v.size, other.size)
}

// keys reads a list of key=value. A value may hold spaces.
func (c view) keys(list span) (map[string]string, error) {
	keys, key, spaced := make(map[string]string), "", 0
	for list.text != "" {
		if word, after := list.word("="); strings.HasPrefix(after.text, "=") {
			key, list, spaced = word, after.from(1), 0
			delete(keys, key)
		}
		if key == "" || spaced > maxExpression {
			return nil, c.errorAt(list, "expected key=value")
		}
		value, rest := list.operand()
		keys[key] += value
		list, spaced = rest, spaced+1
	}
	return keys, nil
}

// makeAlias puts v where a value such as <BASE,OFFSET> says.
func (c view) makeAlias(v *variable, value string, decl span) error {
	if len(value) < 2 {
		return c.errorAt(decl, "expected alias=<BASE, OFFSET>")
	}
	baseName, start, _ := strings.Cut(value[1:len(value)-1], ",")
	base := c.lookup(baseName)
	if base == nil {
		return c.errorAt(decl, "%s is an alias of %s, which is not declared before it", v.name, baseName)
	}
	offset, ok := c.number(start)
	if !ok || base.offset+offset > maxOffset {
		return c.errorAt(decl, "expected alias=<BASE, OFFSET>, with an offset up to %d", maxNumber)
	}
	v.root, v.offset, v.ambiguous = base.root, base.offset+offset, base.ambiguous
	if v.root != nil {
		v.id = c.Alias(base.id, offset)
	}
	return nil
}
