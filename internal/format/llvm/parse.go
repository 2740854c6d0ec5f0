package llvm

import (
	"slices"
	"strings"
)

// A parser reads one instruction at a time, and notes where its parts are.
// Flags and attributes are passed over unread, so new ones do no harm.
type parser struct {
	lexer
	parts
}

// parts are the places of an instruction's pieces.
type parts struct {
	op       opcode
	name     span   // its result, with sigil; empty if none is written
	word     span   // the opcode
	flags    span   // from there to the first type
	attrs    span   // a call's function attributes
	types    []span // those that stand alone, without a value
	args     []arg  // a callee comes first
	labels   []span // successors in order, or a phi's blocks beside args
	indices  []span // of extractvalue and insertvalue, and an address space
	attached []attachment
	hasValue bool
}

// An arg is an operand. typ is empty where the syntax has none.
type arg struct {
	typ, text span
	debug     bool // it is wrapped in metadata, and so is no real use
}

// An attachment is ", !name node".
type attachment struct{ whole, name, node span }

func (p *parser) clearParts() {
	p.op, p.hasValue, p.name, p.word, p.flags, p.attrs = opUnknown, false, span{}, span{}, span{}, span{}
	p.types, p.args, p.labels, p.indices, p.attached = p.types[:0], p.args[:0], p.labels[:0], p.indices[:0], p.attached[:0]
}

// attachment returns the node that is attached under name, or "".
func (p *parser) attachment(name string) string {
	for _, a := range p.attached {
		if p.slice(a.name) == name {
			return p.slice(a.node)
		}
	}
	return ""
}

// instruction reads any instruction or debug record.
func (p *parser) instruction() {
	p.clearParts()
	if p.accept(tHash) {
		p.op = opDebug
		p.metadataArgs()
		return
	}
	if p.kind == tLocal {
		p.name = p.tok
		p.next()
		p.expect('=')
	}
	if p.kind != tWord {
		p.unexpected("an instruction")
	}
	p.op, p.word, p.hasValue = opcodeOf(p.text()), p.tok, true
	if p.op.isTerminator() {
		p.terminator()
		return
	}
	switch p.next(); p.op {
	case opPhi:
		p.phi()
	case opBinary, opDivide, opCompare:
		p.skipFlags()
		typ := p.typedValue()
		p.expect(',')
		p.value(typ)
	case opCall:
		p.call()
	case opLandingPad:
		p.types = append(p.types, p.typ())
		for p.acceptWord("cleanup"); p.acceptWord("catch") || p.acceptWord("filter"); {
			p.typedValue()
		}
	case opFuncletPad:
		p.expectWord("within")
		p.value(span{})
		p.argList('[', ']')
	case opFence:
		p.hasValue = false
		p.skipOrdering()
	case opUnknown:
		p.unknown()
	default:
		p.hasValue = p.op != opStore
		p.operandList()
	}
	p.attachments()
}

// plainBranch is a shortcut for terminator, which reads a br as LLVM prints it
// without lexing each token. pos is where the opcode ends. If it reports false,
// it has read nothing.
func (p *parser) plainBranch(pos int) bool {
	src := p.src
	name := func(prefix string) (s span, ok bool) {
		if len(src)-pos <= len(prefix) || src[pos:pos+len(prefix)] != prefix {
			return s, false
		}
		start := pos + len(prefix)
		pos = wordEnd(src, start)
		return span{int32(start - 1), int32(pos)}, pos > start
	}
	if start := int32(pos); strings.HasPrefix(src[pos:], " i1 %") {
		cond, ok1 := name(" i1 %")
		then, ok2 := name(", label %")
		otherwise, ok3 := name(", label %")
		if !ok1 || !ok2 || !ok3 {
			return false
		}
		p.args, p.labels = append(p.args, arg{typ: span{start + 1, start + 3}, text: cond}), append(p.labels, then, otherwise)
	} else if target, ok := name(" label %"); ok {
		p.labels = append(p.labels, target)
	} else {
		return false
	}
	p.seek(int32(pos))
	p.attachments()
	return true
}

// terminator reads a terminator, whose opcode is in p.op and is the current token.
func (p *parser) terminator() {
	if p.hasValue = p.op == opCatchSwitch; p.op == opBr && p.plainBranch(int(p.tok.end)) {
		return
	}
	switch p.next(); p.op {
	case opBr:
		if !p.is("label") {
			p.typedValue()
			p.expect(',')
			p.label()
			p.expect(',')
		}
		p.label()
	case opSwitch:
		p.typedValue()
		p.expect(',')
		p.label()
		for p.expect('['); !p.accept(']'); p.args = p.args[:1] {
			p.typedValue()
			p.expect(',')
			p.label()
		}
	case opIndirectBr:
		p.typedValue()
		p.expect(',')
		p.labelList()
	case opRet, opResume:
		if typ := p.typ(); p.slice(typ) != "void" {
			p.value(typ)
		}
	case opInvoke, opCallBr:
		p.call()
		p.expectWord("to")
		if p.label(); p.op == opCallBr {
			p.labelList()
		} else {
			p.expectWord("unwind")
			p.label()
		}
	case opCatchSwitch:
		p.expectWord("within")
		p.value(span{})
		if p.labelList(); p.unwind() { // LLVM counts the unwind edge first
			last := len(p.labels) - 1
			p.labels = slices.Insert(p.labels[:last], 0, p.labels[last])
		}
	case opCatchRet, opCleanupRet:
		p.expectWord("from")
		if p.value(span{}); p.op == opCleanupRet {
			p.unwind()
		} else {
			p.expectWord("to")
			p.label()
		}
	}
	p.attachments()
}

func (p *parser) label() {
	p.expectWord("label")
	p.blockName()
}

func (p *parser) blockName() {
	p.labels = append(p.labels, p.tok)
	if !p.accept(tLocal) {
		p.unexpected("a block such as %name")
	}
}

func (p *parser) labelList() {
	p.expect('[')
	for first := true; !p.accept(']'); first = false {
		if !first {
			p.expect(',')
		}
		p.label()
	}
}

// unwind reads "unwind label %pad" or "unwind to caller", and reports the first.
func (p *parser) unwind() bool {
	if p.expectWord("unwind"); p.acceptWord("to") {
		p.expectWord("caller")
		return false
	}
	p.label()
	return true
}

func (p *parser) phi() {
	p.skipFlags()
	typ := p.typ()
	p.types = append(p.types, typ)
	for more := p.kind == '['; more; more = p.kind == ',' && p.peek() == '[' && p.accept(',') {
		p.expect('[')
		p.value(typ)
		p.expect(',')
		p.blockName()
		p.expect(']')
	}
}

func (p *parser) call() {
	p.skipFlags()
	typ := p.typ()
	p.types = append(p.types, typ)
	p.hasValue = !strings.HasPrefix(p.slice(typ), "void") || returnType(p.slice(typ)) != "void"
	p.value(span{})
	if p.op == opCall && strings.HasPrefix(p.slice(p.args[0].text), "@llvm.dbg.") {
		p.op = opDebug
	}
	p.argList('(', ')')
	p.attrs = span{p.prevEnd, p.prevEnd}
	for p.atCallAttribute() {
		if p.next(); p.kind == '(' {
			p.skip()
		}
		p.attrs.end = p.prevEnd
	}
	for more := p.accept('['); more && !p.accept(']'); p.accept(',') { // operand bundles
		if !p.accept(tString) {
			p.unexpected("the name of an operand bundle")
		}
		p.argList('(', ')')
	}
}

func (p *parser) atCallAttribute() bool {
	switch p.kind {
	case tString, '=':
		return true
	case tHash:
		return !p.atBoundary()
	case tWord: // on a line of its own, an unknown word is more likely an opcode
		return !p.is("to") && !p.atBoundary() && (p.op.isTerminator() || !p.startsLine())
	}
	return false
}

// atBoundary reports whether the next instruction or block starts here.
func (p *parser) atBoundary() bool {
	switch p.kind {
	case tEnd, tLabel, '}':
		return true
	case tHash:
		return strings.HasPrefix(p.text(), "#dbg_")
	case tLocal:
		return p.peek() == '='
	}
	return p.kind == tWord && opcodeOf(p.text()) != opUnknown
}

func (p *parser) argList(open, end kind) {
	p.expect(open)
	for first := true; !p.accept(end); first = false {
		if !first {
			p.expect(',')
		}
		if p.acceptWord("...") {
			continue
		}
		typ := p.typ()
		if p.slice(typ) == "metadata" {
			p.metadataArg()
			continue
		}
		p.acceptWord("noundef") // by far the commonest attribute
		for p.kind == tString || p.kind == '=' || p.kind == tWord && !isConstantWord(p.text()) {
			takesNumber := p.is("align")
			if p.next(); takesNumber || p.kind == '(' {
				p.skip()
			}
		}
		p.value(typ)
	}
}

func (p *parser) metadataArgs() {
	for p.expect('('); !p.accept(')'); p.accept(',') {
		p.metadataArg()
	}
}

// metadataArg reads a node, a value or a list of values.
func (p *parser) metadataArg() {
	first := len(p.args)
	switch {
	case p.kind != tMeta:
		p.typedValue()
	case p.text() == "!DIArgList":
		p.next()
		for p.expect('('); !p.accept(')'); p.accept(',') {
			p.typedValue()
		}
	default:
		p.args = append(p.args, arg{text: p.node()})
	}
	for i := range p.args[first:] {
		p.args[first+i].debug = true
	}
}

// operandList reads the instructions that are a list of types and typed values.
func (p *parser) operandList() {
	p.skipFlags()
	for first := true; ; first = false {
		switch {
		case p.atType():
			typ := p.typ()
			if p.kind == ',' || p.op == opAlloca && first || p.op == opVAArg && !first {
				p.types = append(p.types, typ)
			} else {
				p.value(typ)
			}
		case p.acceptWord("align"):
			p.skip()
		case p.acceptWord("addrspace"):
			start := p.tok.start
			p.skip()
			p.indices = append(p.indices, p.since(start))
		case p.kind == tWord && isDigit(p.text()[0]):
			p.indices = append(p.indices, p.tok)
			p.next()
		default:
			p.unexpected("an operand")
		}
		if p.op == opCast {
			p.expectWord("to")
			p.types = append(p.types, p.typ())
		}
		if p.skipOrdering(); p.kind != ',' || p.peek() == tMeta {
			return
		}
		p.next()
	}
}

func (p *parser) skipOrdering() {
	for p.kind == tWord {
		switch p.text() {
		case "syncscope":
			p.next()
		case "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst", "singlethread":
		default:
			return
		}
		p.skip()
	}
}

// unknown reads an instruction from a later LLVM. Every local name in it might
// be an operand.
func (p *parser) unknown() {
	p.hasValue = p.name != span{}
	for depth := 0; p.kind != tEnd && (depth > 0 || !p.atBoundary()); p.next() {
		switch {
		case p.opensGroup():
			depth++
		case p.kind == ')' || p.kind == ']' || p.kind == '}' || p.kind == '>':
			depth--
		case p.kind == tLocal:
			p.args = append(p.args, arg{text: p.tok})
		}
	}
}

func (p *parser) attachments() {
	for p.kind == ',' {
		start := p.prevEnd
		p.next()
		name := p.tok
		if !p.accept(tMeta) {
			p.unexpected("an attachment such as !dbg")
		}
		node := p.node()
		p.attached = append(p.attached, attachment{p.since(start), name, node})
	}
}
