package gossa

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
)

// A span is the source from one position to another, both included. The zero
// span is empty.
type span struct{ first, last token.Pos }

func (s span) union(t span) span {
	if s.first == token.NoPos || t.first == token.NoPos {
		return span{max(s.first, t.first), max(s.last, t.last)}
	}
	return span{min(s.first, t.first), max(s.last, t.last)}
}

// A candidate is a for or range statement, with all the source that its loop may hold.
type candidate struct {
	stmt ast.Stmt
	span
	repeats repetition
}

// A repetition is the way in which a statement comes to run its header again.
type repetition uint8

const (
	never  repetition = iota
	byGoto            // to its label
	byItself
)

// linkStatements finds the statement of each natural loop, which go/ssa does
// not record. It does name a label's block after the label, and it numbers the
// headers of for and range statements in the order that it builds them: that of
// the source, with default clauses last. So going backwards, a header's
// statement is the next one that holds all the code of its loop.
func (f *Function) linkStatements(naturals []*Loop) {
	body := bodyOf(f.fn.Syntax())
	if len(naturals) == 0 || body == nil {
		return
	}
	candidates, labels := f.statements(body)
	var structured []*Loop
	for _, l := range naturals {
		if label, ok := labels[l.Header().Comment]; ok {
			l.stmt = label
		} else {
			structured = append(structured, l)
		}
	}
	if len(candidates) != len(structured) {
		f.syntax = f.readSyntax(body)
		repeating := f.syntax.repeating()
		for _, l := range naturals {
			if stmt := unlabelled(l.stmt); repeating[stmt] == byGoto { // the label has kept its own header
				repeating[stmt] = never
			}
		}
		for i, c := range candidates {
			candidates[i].repeats = repeating[c.stmt]
		}
	}
	spans := f.spans(naturals)
	slices.SortFunc(structured, func(a, b *Loop) int { return cmp.Compare(b.header, a.header) })
	left := candidates
	for _, l := range structured {
		if i := lastHolding(left, spans[l]); i >= 0 {
			l.stmt, left = left[i].stmt, left[:i]
		} else {
			l.stmt = labelBefore(labels, spans[l].first)
		}
	}
	if len(candidates) > len(structured) {
		preferOuter(naturals, candidates)
	}
}

// lastHolding returns the index of the last candidate that holds code, or -1. One
// that seems never to repeat is the last resort: go/ssa keeps the edge for a dead
// jump out of a range over a function.
func lastHolding(candidates []candidate, code span) int {
	found := -1
	for i, c := range slices.Backward(candidates) {
		if holds := c.union(code) == c.span; holds && c.repeats != never {
			return i
		} else if holds && found < 0 {
			found = i
		}
	}
	return found
}

// preferOuter gives a loop the outermost of the statements that share its header.
// Those are the ones that repeat, start with its own, and are no other loop's.
func preferOuter(naturals []*Loop, candidates []candidate) {
	taken := make(map[ast.Stmt]bool)
	for _, l := range naturals {
		taken[l.stmt] = true
	}
	around := make(map[ast.Stmt]ast.Stmt)
	for _, c := range candidates {
		if list := bodyOf(c.stmt).List; c.repeats == byItself && !taken[c.stmt] && len(list) > 0 {
			around[unlabelled(list[0])] = c.stmt
		}
	}
	for _, l := range naturals {
		for around[unlabelled(l.stmt)] != nil {
			l.stmt = around[unlabelled(l.stmt)]
		}
	}
}

// unlabelled returns stmt without its labels.
func unlabelled(stmt ast.Stmt) ast.Stmt {
	for {
		label, ok := stmt.(*ast.LabeledStmt)
		if !ok {
			return stmt
		}
		stmt = label.Stmt
	}
}

func bodyOf(syntax ast.Node) *ast.BlockStmt {
	switch syntax := syntax.(type) {
	case *ast.FuncDecl:
		return syntax.Body
	case *ast.FuncLit:
		return syntax.Body
	case *ast.ForStmt:
		return syntax.Body
	case *ast.RangeStmt:
		return syntax.Body
	}
	return nil
}

// statements returns the for and range statements of f in go/ssa's order, and its
// labels, leaving out what has become a function of its own.
func (f *Function) statements(body *ast.BlockStmt) (candidates []candidate, labels map[string]*ast.LabeledStmt) {
	labels = make(map[string]*ast.LabeledStmt)
	nested := make(map[ast.Node]bool)
	for _, fn := range f.fn.AnonFuncs {
		nested[fn.Syntax()] = true
	}
	index := make(map[ast.Node]int) // in candidates
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case ast.Expr:
			return false
		case *ast.BlockStmt:
			if i := slices.IndexFunc(n.List, isDefault); i >= 0 {
				for _, clause := range slices.Concat(n.List[:i], n.List[i+1:], n.List[i:i+1]) {
					ast.Inspect(clause, visit)
				}
				return false
			}
		case *ast.BranchStmt: // a goto back to a for shares its header
			if n.Tok == token.GOTO && labels[n.Label.Name] != nil {
				if i, ok := index[unlabelled(labels[n.Label.Name])]; ok {
					candidates[i].last = max(candidates[i].last, n.End())
				}
			}
		case *ast.LabeledStmt:
			labels[n.Label.Name] = n
		case *ast.ForStmt, *ast.RangeStmt:
			if nested[n] {
				return false
			}
			index[n] = len(candidates)
			candidates = append(candidates, candidate{stmt: n.(ast.Stmt), span: span{n.Pos(), n.End()}, repeats: byItself})
		}
		return true
	}
	ast.Inspect(body, visit)
	return candidates, labels
}

func isDefault(stmt ast.Stmt) bool {
	switch clause := stmt.(type) {
	case *ast.CaseClause:
		return clause.List == nil
	case *ast.CommClause:
		return clause.Comm == nil
	}
	return false
}

// labelBefore returns the last label that is not after pos, or nil. It is that
// of a loop made with goto that starts with a for, and has taken its header.
func labelBefore(labels map[string]*ast.LabeledStmt, pos token.Pos) (last ast.Stmt) {
	for _, label := range labels {
		if label.Pos() <= pos && (last == nil || label.Pos() > last.Pos()) {
			last = label
		}
	}
	return last
}

// spans returns the source that the instructions of each loop cover.
func (f *Function) spans(naturals []*Loop) map[*Loop]span {
	spans := make(map[*Loop]span, len(naturals))
	for _, l := range slices.Backward(naturals) {
		code := spans[l]
		for n := range l.natural.OwnBlocks() {
			for _, instr := range f.Block(n).Instrs {
				pos := position(instr)
				code = code.union(span{pos, pos})
			}
		}
		spans[l] = code
		spans[l.parent] = spans[l.parent].union(code)
	}
	return spans
}
