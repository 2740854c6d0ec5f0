package llvm

import (
	"slices"
	"strconv"
	"strings"
)

// A decoded is an instruction taken apart.
type decoded struct {
	op      opcode
	word    string   // the opcode as written
	flags   []string // the words before the first type, such as nsw or slt
	types   []string // those that stand alone, without a value
	args    []decodedArg
	indices []string
	attrs   string // a call's function attributes
}

// A decodedArg is an operand. For a name, or a phi's entry, value is the value
// that it has now. Otherwise value is none, and text is a constant.
type decodedArg struct {
	typ, text string
	value     value
}

func (d decoded) has(flag string) bool { return slices.Contains(d.flags, flag) }

// reparse leaves the parts of instruction v in b.p.
func (b *body) reparse(v value) *parser {
	b.p.lexer = lex(b.values[v].text)
	if catch(b.p.instruction) != nil || b.p.kind != tEnd { // it has had only a glance so far
		b.refuse(v, "this instruction is not understood")
	}
	return &b.p
}

// decode takes v apart. A phi has no args; ask Incoming.
func (b *body) decode(v value) decoded {
	in := &b.values[v]
	if in.op == opArgument || in.op == opConstant {
		return decoded{op: in.op}
	}
	if in.op == opPhi { // whose entries may be many
		p := &b.p
		p.lexer = lex(in.text[:b.phi(v).list.start])
		p.instruction()
		return decoded{op: opPhi, word: "phi", types: []string{p.slice(p.types[0])}}
	}
	p := b.reparse(v)
	d := decoded{op: p.op, word: p.slice(p.word), flags: strings.Fields(p.slice(p.flags)), attrs: p.slice(p.attrs)}
	for _, s := range p.types {
		d.types = append(d.types, p.slice(s))
	}
	for _, s := range p.indices {
		d.indices = append(d.indices, p.slice(s))
	}
	d.args = make([]decodedArg, len(p.args))
	next := in.first
	for i, a := range p.args {
		d.args[i] = decodedArg{typ: p.slice(a.typ), text: p.slice(a.text)}
		for next < in.first+in.count && b.operands[next].text.start < a.text.start { // a type
			next++
		}
		if next < in.first+in.count && b.operands[next].text == a.text {
			if used := b.used(next); b.values[used].op == opConstant {
				d.args[i].text = b.values[used].text
			} else {
				d.args[i].value = used
			}
			next++
		}
	}
	return d
}

// typeOf returns the type of the instruction v, as text.
func (b *body) typeOf(v value) string {
	d := b.decode(v)
	for i := range d.args {
		d.args[i].typ = b.f.module.unalias(d.args[i].typ)
	}
	need := func(types, args int) {
		if len(d.types) < types || len(d.args) < args {
			b.refuse(v, "this "+d.word+" has too few operands")
		}
	}
	switch d.op {
	case opPhi, opLandingPad, opLoad, opCast, opVAArg:
		need(1, 0)
		return d.types[0]
	case opCall, opInvoke, opCallBr:
		return returnType(b.f.module.unalias(d.types[0]))
	case opCatchSwitch, opFuncletPad:
		return "token"
	case opBinary, opDivide, opUnary, opInsert:
		need(0, 1)
		return d.args[0].typ
	case opSelect, opAtomicRMW:
		need(0, 2)
		return d.args[1].typ
	case opCmpXchg:
		need(0, 2)
		return "{ " + d.args[1].typ + ", i1 }"
	case opCompare:
		return shapedLike(d.args[0].typ, "i1")
	case opExtractElement:
		need(0, 1)
		return b.memberType(v, d.args[0].typ, "0")
	case opShuffle:
		need(0, 3)
		return shapedLike(d.args[2].typ, b.memberType(v, d.args[0].typ, "0"))
	case opExtractValue:
		need(0, 1)
		typ := d.args[0].typ
		for _, index := range d.indices {
			typ = b.memberType(v, typ, index)
		}
		return typ
	case opGEP:
		need(1, 1)
		return b.gepType(v, d)
	case opAlloca:
		need(1, 0)
		space := ""
		if len(d.indices) > 0 {
			space = " addrspace" + d.indices[0]
		}
		if b.f.module.typedPointers() {
			return d.types[0] + space + "*"
		}
		return "ptr" + space
	}
	b.refuse(v, "the type of this "+brief(d.word)+" instruction is not known")
	return ""
}

func (b *body) gepType(v value, d decoded) string {
	pointer := d.args[0].typ
	if _, element, ok := vectorType(pointer); ok {
		pointer = b.f.module.unalias(element)
	}
	if typed, ok := strings.CutSuffix(pointer, "*"); ok {
		space := ""
		for l := lex(typed); l.kind != tEnd; l.skip() {
			if l.is("addrspace") {
				space = " " + typed[l.tok.start:]
			} else if l.kind != '(' {
				space = ""
			}
		}
		pointee := d.types[0]
		for _, index := range d.args[min(2, len(d.args)):] {
			pointee = b.memberType(v, pointee, index.text)
		}
		pointer = pointee + space + "*"
	}
	for _, a := range d.args {
		if _, _, ok := vectorType(a.typ); ok {
			return shapedLike(a.typ, pointer)
		}
	}
	return pointer
}

// unalias returns the type that typ stands for, if it names one that is not a struct.
func (m *module) unalias(typ string) string {
	for hops := 0; hops < maxChain && strings.HasPrefix(typ, "%"); hops++ {
		name := lex(typ)
		l := lex(m.lookup(name.text()))
		if name.peek() != tEnd || !l.acceptWord("type") || l.kind == '{' || l.is("opaque") || l.kind == '<' && l.peek() == '{' {
			break
		}
		typ = l.slice(l.typ())
	}
	return typ
}

// vectorType cuts "<4 x i32>" into "<4 x " and "i32".
func vectorType(typ string) (shape, element string, ok bool) {
	l := lex(typ)
	if !l.accept('<') || l.kind != tWord {
		return "", "", false
	}
	if l.acceptWord("vscale") {
		l.expectWord("x")
	}
	l.next()
	l.expectWord("x")
	start := l.tok.start
	element = l.slice(l.typ())
	return typ[:start], element, l.kind == '>' && l.peek() == tEnd
}

// shapedLike returns element, or a vector of it if model is a vector.
func shapedLike(model, element string) string {
	if shape, _, ok := vectorType(model); ok {
		return shape + element + ">"
	}
	return element
}

// members returns the types within a struct, or the one within an array or a
// vector, whose length is then in count. Names of types are looked up.
func (m *module) members(typ string) (members []string, count string, packed bool) {
	l := lex(typ)
	for hops := 0; l.kind == tLocal && hops < maxChain; hops++ {
		l = lex(m.lookup(l.text()))
		l.acceptWord("type")
	}
	if packed = l.kind == '<' && l.peek() == '{'; packed {
		l.next()
	}
	switch {
	case l.accept('{'):
		for ; l.kind != '}'; l.accept(',') {
			members = append(members, l.slice(l.typ()))
		}
	case l.accept('[') || l.accept('<'):
		start := l.tok.start
		if l.acceptWord("vscale") {
			l.expectWord("x")
		}
		l.next()
		count = l.slice(l.since(start))
		l.expectWord("x")
		members = append(members, l.slice(l.typ()))
	}
	return members, count, packed
}

// memberType returns the type at index within typ, on behalf of v.
func (b *body) memberType(v value, typ, index string) string {
	members, count, _ := b.f.module.members(typ)
	if count != "" {
		return members[0]
	}
	if l := lex(index); l.acceptWord("zeroinitializer") {
		index = "0"
	} else if l.accept('<') || l.acceptWord("splat") && l.accept('(') { // all lanes are the same
		l.typ()
		index = l.text()
	}
	i, err := strconv.Atoi(index)
	if err != nil || i < 0 || i >= len(members) {
		b.refuse(v, "type "+brief(typ)+" has no member "+brief(index))
	}
	return members[i]
}
