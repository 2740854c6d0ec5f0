package syntax

import (
	"iter"
	"strings"
)

// Members reads the group at l, up to its closing bracket. It calls visit with
// the label, if any, and the text of each member.
func (l *Lexer) Members(visit func(label, member string)) {
	l.Next()
	for l.Kind != ')' && l.Kind != '}' {
		label := ""
		if l.Kind == Label {
			label = l.Text()
			l.Next()
		}
		start := l.Tok.Start
		l.Skip()
		for l.Kind != ',' && l.Kind != ')' && l.Kind != '}' {
			l.Skip()
		}
		visit(label, l.Slice(l.Since(start)))
		l.Accept(',')
	}
}

// ExpectEntity checks that a top-level entity can start at the current token.
func (l *Lexer) ExpectEntity() {
	if rest := l.Src[l.Tok.Start:]; strings.HasPrefix(rest, "$ ") || strings.HasPrefix(rest, "% ") { // a prompt, not a name
		l.Unexpected("a definition")
	}
	switch l.Kind {
	case EOF, Global, Local, Meta, '^':
		return
	case Word:
		switch l.Text() {
		case "define", "declare", "source_filename", "target", "attributes", "module", "deplibs", "uselistorder", "uselistorder_bb":
			return
		}
		if l.Text()[0] == '$' {
			return
		}
	}
	l.Unexpected("a definition")
}

func (l *Lexer) AtUseListOrder() bool { return l.Is("uselistorder") || l.Is("uselistorder_bb") }

// UseListOrder reads a directive, which ends with a list of numbers in braces.
func (l *Lexer) UseListOrder() Span {
	start := l.Tok.Start
	if !l.AtUseListOrder() {
		l.Unexpected("'}'")
	}
	l.Skip()
	for !l.Accept(',') || l.Kind != '{' {
		l.Skip()
	}
	l.Skip()
	return l.Since(start)
}

// Signature reads from "define" to the start of the body. It calls parameter
// with the name of each, which may be empty, and returns the function's name.
func (p *Parser) Signature(parameter func(name Span)) Span {
	name := p.FunctionName()
	p.Expect('(')
	for first := true; !p.Accept(')'); first = false {
		if !first {
			p.Expect(',')
		}
		if p.AcceptWord("...") {
			continue
		}
		var last Span
		p.Type()
		for p.Kind != ',' && p.Kind != ')' {
			if p.Kind == Local {
				last = p.name()
			}
			p.Skip()
		}
		parameter(last)
	}
	p.SignatureEnd()
	return name
}

// SignatureEnd reads from after the parameters to the start of the body.
func (p *Parser) SignatureEnd() {
	if p.Kind == '(' { // so the first list was part of a demangled name
		p.Unexpected("'{'")
	}
	for p.Kind != '{' {
		switch {
		case p.AcceptWord("prefix") || p.AcceptWord("prologue") || p.AcceptWord("personality"):
			p.TypedValue()
		case p.Accept(Meta):
			p.node()
		case p.Kind == EOF || p.Kind == Label || p.Kind == Local || p.Is("define") || p.Is("declare"):
			p.Unexpected("'{'")
		default:
			p.Skip()
		}
	}
	p.Next()
}

// FunctionName reads up to and including the name in a define or a declare.
func (l *Lexer) FunctionName() Span {
	for l.Kind != Global {
		if l.Kind == EOF || l.Kind == Label {
			l.Unexpected("a function name such as @f")
		}
		l.Skip()
	}
	name := l.Tok
	l.Next()
	return name
}

type BlockAddress struct{ Function, Block Symbol }

// AddressesIn yields each blockaddress in text, with the place of its block.
func AddressesIn(text string) iter.Seq2[BlockAddress, Span] {
	return func(yield func(BlockAddress, Span) bool) {
		for l := Lex(text); l.Kind != EOF; l.Next() {
			if !l.AcceptWord("blockaddress") || !l.Accept('(') || l.Kind != Global {
				continue
			}
			function := SymbolOf(l.Text()[1:])
			l.Next()
			if l.Accept(',') && l.Kind == Local && !yield(BlockAddress{function, SymbolOf(l.Text()[1:])}, l.Tok) {
				return
			}
		}
	}
}
