package syntax

// skipFlags passes over flags and attributes, up to a type.
func (p *Parser) skipFlags() {
	p.Flags = Span{p.PrevEnd, p.PrevEnd}
	for !p.atType() && (p.Kind == Word || p.Kind == String || p.Kind == '=' || p.Kind == '(') {
		p.Skip()
		p.Flags.End = p.PrevEnd
	}
}

func (l *Lexer) atType() bool {
	return l.Kind == Word && isTypeWord(l.Text()) || l.Kind == Local || l.Kind == '[' || l.Kind == '{' || l.Kind == '<'
}

// Type reads a type.
func (l *Lexer) Type() Span {
	start := l.Tok.Start
	switch {
	case l.Kind == Word:
		l.Next()
	case l.atType():
		l.Skip()
	default:
		l.Unexpected("a type")
	}
	for l.Kind == '*' || l.Kind == '(' || l.Is("addrspace") {
		l.Skip()
	}
	return l.Since(start)
}

// TypedValue reads a type and a value, and returns the type.
func (p *Parser) TypedValue() Span {
	typ := p.Type()
	p.value(typ)
	return typ
}

// value reads a name or a constant, and adds it to the operands.
func (p *Parser) value(typ Span) {
	start := p.Tok.Start
	switch {
	case p.Kind == Local || p.Kind == Global:
		p.Next()
	case p.Kind == Word:
		p.constant()
	case p.opensGroup():
		p.Skip()
	default:
		p.Unexpected("a value")
	}
	p.Args = append(p.Args, Arg{Type: typ, Text: p.Since(start)})
}

// constant reads a constant that starts with a word.
func (l *Lexer) constant() {
	word := l.Text()
	l.Next()
	switch {
	case IsDigit(word[0]):
	case word == "c" || word == "dso_local_equivalent" || word == "no_cfi":
		l.Skip()
	case word == "asm":
		for l.Accept(Word) {
		}
		l.Skip()
		l.Expect(',')
		l.Skip()
	case OpcodeOf(word) != OpUnknown: // an expression: flags, then its operands
		for l.Kind == Word {
			if l.AcceptWord("inrange") || !l.Accept(Word) {
				l.Skip()
			}
		}
		if l.Kind != '(' {
			l.Unexpected("'(' after '" + word + "' as a value")
		}
		l.Skip()
	case l.Kind == '(' && word != "null" && word != "undef" && word != "poison": // those may be callees
		l.Skip()
	}
}

// node reads a metadata node, or a reference to one.
func (l *Lexer) node() Span {
	start := l.Tok.Start
	l.AcceptWord("distinct")
	text := l.Text()
	if !l.Accept(Meta) {
		l.Unexpected("metadata")
	}
	if text == "!" || !IsDigit(text[1]) {
		l.Skip()
	}
	return l.Since(start)
}
