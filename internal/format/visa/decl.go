package visa

import (
	"strconv"
	"strings"

	"github.com/gyre/gyre/defuse"
)

// Limits far above what any GPU has. They keep byte bounds within 32 bits.
const (
	maxLanes  = 1 << 8
	maxNumber = 1 << 17 // of an element count, offset, row, column or stride
	maxOffset = 1 << 28 // of an alias in its root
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
}

// A scope is the variables of a unit.
type scope struct {
	*unit
	defuse.Builder
	byName map[string]*variable
	roots  []*variable
}

func (c *scope) addRoot(v *variable) *variable {
	v.id, v.root = c.Declare(), v
	c.byName[v.name], c.roots = v, append(c.roots, v)
	return v
}

// numbered lists the predefined variables that old files call V0, V1 and so on.
const numbered = "%null %thread_x %thread_y %group_id_x %group_id_y %group_id_z %tsc %r0 %arg %retval %sp %fp " +
	"%hw_id %sr0 %cr0 %ce0 %dbg0 %color %impl_arg_buf_ptr %local_id_buf_ptr %msg0"

// lookup returns a declared or predefined variable, or nil.
func (c *scope) lookup(name string) *variable {
	if v := c.byName[name]; v != nil || len(name) < 2 {
		return v
	}
	if n, err := strconv.ParseUint(name[1:], 10, 8); err == nil && name[0] == 'V' {
		if names := strings.Fields(numbered); int(n) < len(names) {
			return c.lookup(names[n])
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
	return c.addRoot(v)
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

func number(text string) (n int, ok bool) {
	n, err := strconv.Atoi(text)
	return n, err == nil && 0 <= n && n <= maxNumber
}

// declare reads what follows .decl.
func (c *scope) declare(decl span) error {
	name, rest := decl.word("")
	if name == "" || c.byName[name] != nil {
		return c.errorAt(decl, "expected a name that is not declared yet")
	}
	keys := make(map[string]string)
	for rest.text != "" {
		key, after := rest.word("=")
		if !strings.HasPrefix(after.text, "=") {
			return c.errorAt(rest, "expected key=value")
		}
		keys[key], rest = after.from(1).operand()
	}
	count, ok := number(keys["num_elts"])
	v := &variable{name: name, element: 4}
	switch keys["v_type"] {
	case "G":
		if v.kind, v.element = general, elementSize(keys["type"]); v.element == 0 || !ok {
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
	if ok {
		v.size = count * v.element
	}
	alias, isAlias := keys["alias"]
	if !isAlias {
		c.addRoot(v)
		return nil
	}
	baseName, start, _ := strings.Cut(strings.Trim(alias, "<>()"), ",")
	base := c.lookup(baseName)
	if base == nil {
		return c.errorAt(decl, "%s is an alias of %s, which is not declared before it", name, baseName)
	}
	offset, ok := number(start)
	if !ok || base.offset+offset > maxOffset {
		return c.errorAt(decl, "expected alias=<BASE, OFFSET>, with an offset up to %d", maxNumber)
	}
	if v.root, v.offset = base.root, base.offset+offset; v.root != nil {
		v.id = c.Alias(base.id, offset)
	}
	c.byName[name] = v
	return nil
}
