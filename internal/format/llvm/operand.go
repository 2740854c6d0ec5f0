package llvm

// skipFlags passes over flags and attributes, up to a type.
func (p *parser) skipFlags() {
	p.flags = span{p.prevEnd, p.prevEnd}
	for !p.atType() && (p.kind == tWord || p.kind == tString || p.kind == '=' || p.kind == '(') {
		p.skip()
		p.flags.end = p.prevEnd
	}
}

func (l *lexer) atType() bool {
	return l.kind == tWord && isTypeWord(l.text()) || l.kind == tLocal || l.kind == '[' || l.kind == '{' || l.kind == '<'
}

// typ reads a type.
func (l *lexer) typ() span {
	start := l.tok.start
	switch {
	case l.kind == tWord:
		l.next()
	case l.atType():
		l.skip()
	default:
		l.unexpected("a type")
	}
	for l.kind == '*' || l.kind == '(' || l.is("addrspace") {
		l.skip()
	}
	return l.since(start)
}

// typedValue reads a type and a value, and returns the type.
func (p *parser) typedValue() span {
	typ := p.typ()
	p.value(typ)
	return typ
}

// value reads a name or a constant, and adds it to the operands.
func (p *parser) value(typ span) {
	start := p.tok.start
	switch {
	case p.kind == tLocal || p.kind == tGlobal:
		p.next()
	case p.kind == tWord:
		p.constant()
	case p.opensGroup():
		p.skip()
	default:
		p.unexpected("a value")
	}
	p.args = append(p.args, arg{typ: typ, text: p.since(start)})
}

// constant reads a constant that starts with a word.
func (l *lexer) constant() {
	word := l.text()
	switch l.next(); {
	case isDigit(word[0]):
	case word == "c" || word == "dso_local_equivalent" || word == "no_cfi":
		l.skip()
	case word == "asm":
		for l.accept(tWord) {
		}
		l.skip()
		l.expect(',')
		l.skip()
	case opcodeOf(word) != opUnknown: // an expression: flags, then its operands
		for l.kind == tWord {
			if l.acceptWord("inrange") || !l.accept(tWord) {
				l.skip()
			}
		}
		if l.kind != '(' {
			l.unexpected("'(' after '" + word + "' as a value")
		}
		l.skip()
	case l.kind == '(' && word != "null" && word != "undef" && word != "poison": // those may be callees
		l.skip()
	}
}

// node reads a metadata node, or a reference to one.
func (l *lexer) node() span {
	start := l.tok.start
	l.acceptWord("distinct")
	text := l.text()
	if !l.accept(tMeta) {
		l.unexpected("metadata")
	}
	if text == "!" || !isDigit(text[1]) {
		l.skip()
	}
	return l.since(start)
}

// returnType returns the type of a call's result, given the type that is
// written in the call: that of the result or of the function.
func returnType(written string) string {
	l := lex(written)
	end := int32(len(written))
	for keyword := false; l.kind != tEnd; l.skip() {
		if end = int32(len(written)); l.kind == '(' && !keyword {
			end = l.prevEnd
		}
		keyword = l.is("addrspace") || l.is("target")
	}
	return written[:end]
}
