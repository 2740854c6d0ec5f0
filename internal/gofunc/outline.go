package gofunc

import (
	"go/ast"
	"go/token"
	"sort"

	"golang.org/x/tools/go/ssa"
)

// A variable is a name and the place of its declaration, which is NoPos outside the function.
type variable struct {
	name string
	pos  token.Pos
}

// A write is an assignment in the source.
type write struct {
	variable
	end    token.Pos // where it takes effect
	placed bool      // an instruction gives its value, so its block is known
}

// A loopSyntax is a for statement.
type loopSyntax struct {
	ast.Node
	entry token.Pos // after the init statement, but before a range's own variables
	body  *ast.BlockStmt
	outer *loopSyntax
}

// A meaning says which declaration a name refers to from some place on.
type meaning struct{ from, declared token.Pos }

// An outline holds what go/ssa forgets: scopes, and assignments of constants and copies.
type outline struct {
	meanings map[string][]meaning
	writes   map[variable][]*write
	targets  map[result]*write // a range statement yields its key and its value
	loops    map[token.Pos]*loopSyntax
	joins    map[token.Pos]token.Pos // from a condition to the end of its if or switch
	jumps    bool                    // there is a goto or a fallthrough
}

// lookup returns the variable that name means at pos.
func (o *outline) lookup(name string, pos token.Pos) variable {
	list := o.meanings[name]
	if i := sort.Search(len(list), func(i int) bool { return list[i].from > pos }); i > 0 {
		return variable{name, list[i-1].declared}
	}
	return variable{name: name}
}

// An outliner builds an outline, in the order of the source.
type outliner struct {
	outline
	scopes []lexicalScope
	loop   *loopSyntax
}

type lexicalScope struct {
	ast.Node
	hidden map[string]token.Pos // what each name declared here meant before
}

func readOutline(fn *ssa.Function) outline {
	o := outliner{outline: outline{
		meanings: map[string][]meaning{}, writes: map[variable][]*write{}, targets: map[result]*write{},
		loops: map[token.Pos]*loopSyntax{}, joins: map[token.Pos]token.Pos{},
	}}
	root := fn.Syntax()
	if root == nil {
		return o.outline
	}
	o.open(root)
	for _, p := range fn.Params {
		o.declare(p.Name(), p.Pos(), root.Pos())
	}
	for v := range fn.Signature.Results().Variables() {
		o.declare(v.Name(), v.Pos(), root.Pos())
	}
	path := []ast.Node{nil}
	ast.Inspect(root, func(n ast.Node) bool {
		if _, isLiteral := n.(*ast.FuncLit); isLiteral && n != root {
			return false // what it assigns to lives in memory
		}
		if n == nil {
			o.leave(path[len(path)-1])
			path = path[:len(path)-1]
		} else {
			o.enter(n, path[len(path)-1])
			path = append(path, n)
		}
		return true
	})
	return o.outline
}

func (o *outliner) open(n ast.Node) {
	o.scopes = append(o.scopes, lexicalScope{n, map[string]token.Pos{}})
}

func (o *outliner) declare(name string, pos, from token.Pos) {
	hidden := o.scopes[len(o.scopes)-1].hidden
	if _, again := hidden[name]; !again && name != "" {
		hidden[name] = o.lookup(name, from).pos
		o.meanings[name] = append(o.meanings[name], meaning{from, pos})
	}
}

func (o *outliner) assign(target ast.Expr, declares bool, value result, end token.Pos) {
	id, ok := ast.Unparen(target).(*ast.Ident)
	if !ok || id.Name == "_" {
		return
	}
	if declares {
		o.declare(id.Name, id.Pos(), end)
	}
	w := &write{variable: o.lookup(id.Name, end), end: end}
	o.writes[w.variable] = append(o.writes[w.variable], w)
	if value.pos.IsValid() {
		o.targets[value] = w
	}
}

func (o *outliner) enter(n, parent ast.Node) {
	switch s := n.(type) {
	case *ast.BlockStmt:
		switch p := parent.(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			return // the parameters are in the same scope
		case *ast.RangeStmt:
			o.assign(p.Key, p.Tok == token.DEFINE, result{p.For, 0}, s.Lbrace)
			o.assign(p.Value, p.Tok == token.DEFINE, result{p.For, 1}, s.Lbrace)
		}
	case *ast.ForStmt:
		o.loop = &loopSyntax{s, s.For, s.Body, o.loop}
		o.loops[s.For] = o.loop
		if s.Init != nil {
			o.loop.entry = s.Init.End()
		}
	case *ast.RangeStmt:
		o.loop = &loopSyntax{s, s.For, s.Body, o.loop}
		o.loops[s.For] = o.loop
	case *ast.IfStmt:
		o.join(s.Cond, s.End())
	case *ast.CaseClause:
		for _, e := range s.List {
			o.joins[e.Pos()] = parent.End()
			o.join(e, parent.End())
		}
	case *ast.BranchStmt:
		o.jumps = o.jumps || s.Tok == token.GOTO || s.Tok == token.FALLTHROUGH
		return
	case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.CommClause:
	default:
		return
	}
	o.open(n)
}

// join notes where the ways meet that part at the first test of a condition.
func (o *outliner) join(condition ast.Expr, end token.Pos) {
	for {
		e, ok := ast.Unparen(condition).(*ast.BinaryExpr)
		if !ok || e.Op != token.LAND && e.Op != token.LOR {
			o.joins[operatorPos(condition)] = end
			delete(o.joins, token.NoPos)
			return
		}
		condition = e.X
	}
}

func (o *outliner) leave(n ast.Node) {
	switch s := n.(type) {
	case *ast.IncDecStmt:
		o.assign(s.X, false, result{s.Pos(), 0}, s.End())
	case *ast.ValueSpec:
		for i, name := range s.Names {
			o.assign(name, true, resultAt(s.Values, i), s.End())
		}
	case *ast.AssignStmt:
		for i, target := range s.Lhs {
			if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
				o.assign(target, s.Tok == token.DEFINE, resultAt(s.Rhs, i), s.End())
			} else {
				o.assign(target, false, result{s.Pos(), 0}, s.End())
			}
		}
	case *ast.ForStmt, *ast.RangeStmt:
		o.loop = o.loop.outer
	}
	if top := o.scopes[len(o.scopes)-1]; top.Node == n {
		for name, before := range top.hidden {
			o.meanings[name] = append(o.meanings[name], meaning{n.End(), before})
		}
		o.scopes = o.scopes[:len(o.scopes)-1]
	}
}

// resultAt returns what the target with this index takes from an assignment's values.
func resultAt(values []ast.Expr, index int) result {
	if len(values) == 1 {
		return result{operatorPos(values[0]), index}
	} else if index < len(values) {
		return result{operatorPos(values[index]), 0}
	}
	return result{}
}
