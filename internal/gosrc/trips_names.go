package gosrc

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/trips"
)

// variables links values to the variables that they are assigned to.
type variables struct {
	scope       *trips.Scope
	names       map[ssa.Value]string
	assignments map[string][]trips.Assignment
}

// A result is one of the values of the expression at a position.
type result struct {
	pos   token.Pos
	index int
}

func (c *counter) readNames() {
	c.variables = variables{trips.NewScope(c.a), map[ssa.Value]string{}, map[string][]trips.Assignment{}}
	assign := func(v ssa.Value, name string, n graph.Node) {
		if _, named := c.names[v]; !named && name != "" && name != "_" {
			c.names[v] = name
			c.assignments[name] = append(c.assignments[name], trips.Assignment{Block: n, Value: c.value(v)})
		}
	}
	for _, p := range c.fn.Params {
		assign(p, p.Name(), 0)
	}
	targets := assignedNames(c.fn.Syntax())
	for _, b := range c.fn.Blocks {
		for _, instr := range b.Instrs {
			switch v := instr.(type) {
			case *ssa.Phi:
				if l := c.source().byHeader[c.node(b)]; l != nil && (v.Comment == "rangeindex" || v.Comment == "rangeint.iter") {
					key := targets[result{l.Pos(), 0}]
					if key == "" || key == "_" {
						key = "index@" + strconv.Itoa(c.position(l.Pos()).Line)
					}
					assign(rangeIndex(v), key, c.node(b))
					if element, ok := rangeElement(v); ok {
						assign(element, targets[result{l.Pos(), 1}], c.node(b.Succs[0]))
					}
				} else if token.IsIdentifier(v.Comment) && v.Comment != "rangeindex" {
					assign(v, v.Comment, c.node(b))
				}
			case *ssa.Extract:
				assign(v, targets[result{v.Tuple.Pos(), v.Index}], c.node(b))
			case *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Alloc:
			case ssa.Value:
				if _, isTuple := v.Type().(*types.Tuple); !isTuple {
					assign(v, targets[result{v.Pos(), 0}], c.node(b))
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

// assignedNames finds the variable that takes each result in a function, by
// the position that go/ssa gives it. A range statement yields its key and its value.
func assignedNames(syntax ast.Node) map[result]string {
	names := map[result]string{}
	note := func(target ast.Expr, pos token.Pos, index int) {
		if id, ok := target.(*ast.Ident); ok && pos.IsValid() {
			names[result{pos, index}] = id.Name
		}
	}
	pair := func(target ast.Expr, i int, values []ast.Expr) {
		if len(values) == 1 {
			note(target, operatorPos(values[0]), i)
		} else if i < len(values) {
			note(target, operatorPos(values[i]), 0)
		}
	}
	if syntax == nil {
		return nil
	}
	ast.Inspect(syntax, func(n ast.Node) bool {
		switch s := n.(type) {
		case *ast.FuncLit:
			return n == syntax
		case *ast.RangeStmt:
			note(s.Key, s.For, 0)
			note(s.Value, s.For, 1)
		case *ast.IncDecStmt:
			note(s.X, s.Pos(), 0)
		case *ast.ValueSpec:
			for i, name := range s.Names {
				pair(name, i, s.Values)
			}
		case *ast.AssignStmt:
			for i, target := range s.Lhs {
				if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
					pair(target, i, s.Rhs)
				} else {
					note(target, s.Pos(), 0)
				}
			}
		}
		return true
	})
	return names
}

func operatorPos(e ast.Expr) token.Pos {
	switch e := ast.Unparen(e).(type) {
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

func (c *counter) Names(v trips.Value, header graph.Node) []trips.Name {
	q := c.quantities[v]
	text := c.spell(q.Value, header, 0)
	unique := text + "@" + q.Name()
	if q.length {
		text, unique = "len("+text+")", "len("+unique+")"
	}
	unsigned := !q.length && has(q.Type(), types.IsUnsigned|types.IsBoolean)
	source := text != q.Name() && !strings.Contains(text, "@") || c.names[q.Value] == text
	return []trips.Name{{Text: text, Unsigned: unsigned, Source: source}, {Text: unique, Unsigned: unsigned}}
}

// spell returns v as the program might write it before the loop with this
// header. If that is graph.None, any variable that ever held v will do.
func (c *counter) spell(v ssa.Value, header graph.Node, depth int) string {
	if name, ok := c.names[v]; ok && (depth > 0 || header != graph.None) {
		loop, _ := c.a.Loops().LoopOf(max(header, 0))
		block := c.blockOf(v)
		if header == graph.None || block != graph.None && loop.Contains(block) || c.scope.Holds(c.assignments[name], c.value(v), header) {
			return name
		}
		line := c.position(v.Pos()).Line
		if _, isPhi := v.(*ssa.Phi); isPhi || line == 0 {
			line = c.Line(max(block, 0))
		}
		return name + "@" + strconv.Itoa(line)
	}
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
		if phi, ok := x.X.(*ssa.Phi); ok && len(phi.Edges) > 0 { // a loop variable that a closure holds
			if slot, ok := phi.Edges[0].(*ssa.Alloc); ok && slot.Comment == phi.Comment {
				return phi.Comment
			}
		}
		return enclose(x.Op.String()+part(x.X), depth)
	case *ssa.BinOp:
		return enclose(part(x.X)+" "+x.Op.String()+" "+part(x.Y), depth)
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
		return types.TypeString(x.Type(), (*types.Package).Name) + "(" + part(x.X) + ")"
	case *ssa.Call:
		return spellCall(&x.Call, part)
	}
	return v.Name()
}

// enclose keeps Go's operators apart from those of a formula, which mean something else.
func enclose(expression string, depth int) string {
	if depth == 0 {
		return "`" + expression + "`"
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
