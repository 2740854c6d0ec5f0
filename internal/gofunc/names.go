package gofunc

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/reaching"
	"github.com/gyre/gyre/loops"
	"github.com/gyre/gyre/trips"
)

// variables links values to the variables that they are assigned to.
type variables struct {
	outline
	scope       *reaching.Function[ssa.Value]
	names       map[ssa.Value]*write
	assignments map[variable][]reaching.Assignment[ssa.Value]
}

// A result is one of the values of the expression at a position.
type result struct {
	pos   token.Pos
	index int
}

func (c *counter) readNames() {
	c.variables = variables{readOutline(c.fn), reaching.New[ssa.Value](c.a), map[ssa.Value]*write{}, map[variable][]reaching.Assignment[ssa.Value]{}}
	assign := func(v ssa.Value, w *write, n graph.Node) {
		if c.names[v] == nil && w != nil && w.name != "" && w.name != "_" {
			c.names[v], w.placed = w, true
			c.assignments[w.variable] = append(c.assignments[w.variable], reaching.Assignment[ssa.Value]{Block: n, Value: canonical(v)})
		}
	}
	for _, p := range c.fn.Params {
		assign(p, &write{variable: variable{p.Name(), p.Pos()}}, 0)
	}
	targets := c.targets
	for _, b := range c.fn.Blocks {
		for _, instr := range b.Instrs {
			switch v := instr.(type) {
			case *ssa.Phi:
				if l := c.client.Stmt(node(b)); l != nil && (v.Comment == "rangeindex" || v.Comment == "rangeint.iter") {
					key := targets[result{l.Pos(), 0}]
					if key == nil {
						key = &write{variable: variable{name: "index@" + strconv.Itoa(c.line(l.Pos()))}}
					}
					assign(rangeIndex(v), key, node(b))
					if element, ok := rangeElement(v); ok {
						assign(element, targets[result{l.Pos(), 1}], node(b.Succs[0]))
					}
				} else if token.IsIdentifier(v.Comment) && v.Comment != "rangeindex" {
					assign(v, &write{variable: variable{v.Comment, v.Pos()}}, node(b))
				}
			case *ssa.Extract:
				assign(v, targets[result{v.Tuple.Pos(), v.Index}], node(b))
			case *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Alloc:
			case ssa.Value:
				if _, isTuple := v.Type().(*types.Tuple); !isTuple {
					assign(v, targets[result{v.Pos(), 0}], node(b))
				}
			}
		}
	}
}

// rangeElement returns the element that a range over a slice loads first of all.
func rangeElement(phi *ssa.Phi) (ssa.Value, bool) {
	if body := phi.Block().Succs[0].Instrs; phi.Comment == "rangeindex" && len(body) > 1 {
		at, isElement := body[0].(*ssa.IndexAddr)
		load, isLoad := body[1].(*ssa.UnOp)
		return load, isElement && isLoad && at.Index == rangeIndex(phi) && load.X == at
	}
	return nil, false
}

// operatorPos returns the position that go/ssa gives the instruction that computes e.
func operatorPos(e ast.Expr) token.Pos {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident: // a load, if the variable is in memory
		return e.Pos()
	case *ast.BinaryExpr:
		return e.OpPos
	case *ast.UnaryExpr:
		return e.OpPos
	case *ast.StarExpr:
		return e.Star
	case *ast.CallExpr:
		return e.Lparen
	case *ast.SelectorExpr:
		return e.Sel.Pos()
	case *ast.IndexExpr:
		return e.Lbrack
	case *ast.SliceExpr:
		return e.Lbrack
	case *ast.TypeAssertExpr:
		return e.Lparen
	}
	return token.NoPos
}

// namesOf returns what v is called on entry to l, and a name that no other value has.
func (c *counter) namesOf(v ssa.Value, l loops.Loop) []trips.Name {
	unsigned := isUnsigned(v.Type())
	length, isLength := v.(Len)
	if isLength {
		v = length.Of
	}
	text := c.spell(v, l.Header(), 0)
	unique := text + "@" + v.Name()
	if isLength {
		text, unique = "len("+text+")", "len("+unique+")"
	}
	source := text != v.Name() && !strings.Contains(text, "@") || c.names[v] != nil && c.names[v].name == text
	return []trips.Name{{Text: text, Unsigned: unsigned, Source: source}, {Text: unique, Unsigned: unsigned}}
}

// spell returns v as the program might write it before the loop with this
// header. If that is graph.None, any variable that ever held v will do.
func (c *counter) spell(v ssa.Value, header graph.Node, depth int) string {
	if given := c.names[v]; given != nil && (depth > 0 || header != graph.None) && !c.recomputed(v, header) {
		name := given.name
		loop, _ := c.a.Loops().LoopOf(max(header, 0))
		block := blockOf(v)
		if header == graph.None || block != graph.None && loop.Contains(block) || c.holds(v, header) {
			return name
		}
		line := c.line(v.Pos())
		if _, isPhi := v.(*ssa.Phi); isPhi || line == 0 {
			line = c.blockLine(max(block, 0))
		}
		return name + "@" + strconv.Itoa(line)
	}
	text := c.expression(v, header, depth)
	if header != graph.None && c.outdated(v, header) {
		line := c.line(v.Pos())
		if line == 0 {
			line = c.blockLine(max(blockOf(v), 0))
		}
		return text + "@" + strconv.Itoa(line)
	}
	return text
}

// outdated reports whether the expression for v might give something else on
// entry to the loop with this header, even if its operands are the same.
func (c *counter) outdated(v ssa.Value, header graph.Node) bool {
	switch x := v.(type) {
	case *ssa.UnOp:
		var in variable
		switch slot := x.X.(type) {
		case *ssa.Alloc, *ssa.Phi:
			in = variable{slotName(slot), slot.Pos()}
			if !in.pos.IsValid() {
				in = c.lookup(in.name, x.Pos())
			}
		case *ssa.FreeVar, *ssa.Global:
			in.name = slot.Name()
		}
		return x.Op == token.MUL && (!c.fresh(v, header) || c.meanings[in.name] != nil && !c.visible(in, header))
	case *ssa.Lookup:
		return !c.fresh(v, header)
	case *ssa.Call:
		return c.Instr(canonical(v)).Op == trips.Opaque && !c.fresh(v, header)
	}
	return false
}

// slotName returns the name of the variable whose address is v, or "".
func slotName(v ssa.Value) string {
	switch x := v.(type) {
	case *ssa.Alloc:
		return x.Comment
	case *ssa.Phi: // a loop variable that a closure holds
		if slot, ok := x.Edges[0].(*ssa.Alloc); ok && slot.Comment == x.Comment {
			return x.Comment
		}
	}
	return ""
}

// expression returns the operation that computes v.
func (c *counter) expression(v ssa.Value, header graph.Node, depth int) string {
	const maxDepth = 5
	part := func(v ssa.Value) string {
		if depth == maxDepth {
			return "…"
		}
		return c.spell(v, header, depth+1)
	}
	field := func(x ssa.Value, typ types.Type, index int) string {
		if s, ok := typ.Underlying().(*types.Struct); ok {
			return part(x) + "." + s.Field(index).Name()
		}
		return v.Name()
	}
	switch x := v.(type) {
	case *ssa.Const:
		if x.Value == nil {
			return "nil"
		}
		return x.Value.String()
	case *ssa.Alloc:
		if x.Comment != "" {
			return x.Comment
		}
	case *ssa.UnOp:
		switch x.X.(type) {
		case *ssa.Alloc, *ssa.FreeVar, *ssa.Global, *ssa.FieldAddr, *ssa.IndexAddr:
			return part(x.X)
		}
		if name := slotName(x.X); name != "" {
			return name
		}
		return enclose(x.Op.String()+part(x.X), depth)
	case *ssa.BinOp:
		left := part(x.X)
		if _, ok := x.X.(*ssa.Const); ok && (x.Op == token.SHL || x.Op == token.SHR) && x.Type() != types.Typ[types.Int] {
			left = c.typeName(x) + "(" + left + ")" // nothing else gives the width
		}
		return enclose(left+" "+x.Op.String()+" "+part(x.Y), depth)
	case *ssa.Field:
		return field(x.X, x.X.Type(), x.Field)
	case *ssa.FieldAddr:
		if pointer, ok := x.X.Type().Underlying().(*types.Pointer); ok {
			return field(x.X, pointer.Elem(), x.Field)
		}
	case *ssa.IndexAddr:
		return part(x.X) + "[" + part(x.Index) + "]"
	case *ssa.Index:
		return part(x.X) + "[" + part(x.Index) + "]"
	case *ssa.Lookup:
		return part(x.X) + "[" + part(x.Index) + "]"
	case *ssa.ChangeType:
		return part(x.X)
	case *ssa.Convert:
		if IsSequence(x.Type()) {
			return c.typeName(x) + "(" + part(x.X) + ")"
		}
		return quote(c.typeName(x)+"("+part(x.X)+")", depth)
	case *ssa.Call:
		if name := Builtin(x); (name == "min" || name == "max") && len(x.Call.Args) <= maxDepth {
			var args []string
			for _, arg := range x.Call.Args {
				args = append(args, part(arg))
			}
			return quote(name+"("+strings.Join(args, ", ")+")", depth)
		}
		return spellCall(&x.Call, part)
	}
	return v.Name()
}

func (c *counter) typeName(v ssa.Value) string {
	return types.TypeString(v.Type(), func(p *types.Package) string {
		if own := cmp.Or(c.fn.Origin(), c.fn).Pkg; own != nil && p == own.Pkg {
			return ""
		}
		return p.Name()
	})
}

// quote keeps Go's operators and conversions apart from those of a formula, which mean something else.
func quote(expression string, depth int) string {
	if depth == 0 {
		return "`" + expression + "`"
	}
	return expression
}

// enclose is quote for an expression that needs parentheses within another.
func enclose(expression string, depth int) string {
	if depth == 0 {
		return quote(expression, depth)
	}
	return "(" + expression + ")"
}

func spellCall(call *ssa.CallCommon, part func(ssa.Value) string) string {
	name, args := part(call.Value), call.Args
	if call.IsInvoke() {
		name += "." + call.Method.Name()
	} else if callee := call.StaticCallee(); callee != nil && callee.Signature.Recv() != nil && len(args) > 0 {
		name, args = part(args[0])+"."+callee.Name(), args[1:]
	}
	switch len(args) {
	case 0:
		return name + "()"
	case 1:
		return name + "(" + part(args[0]) + ")"
	}
	return name + "(…)"
}
