package syntax

import (
	"slices"
	"strings"
)

// A Parser reads one instruction at a time, and notes where its parts are.
// Flags and attributes are passed over unread, so new ones do no harm.
type Parser struct {
	Lexer
	Parts
}

// Parts are the places of an instruction's pieces.
type Parts struct {
	Op       Opcode
	Name     Span   // its result, with sigil; empty if none is written
	Word     Span   // the opcode
	Flags    Span   // from there to the first type
	Attrs    Span   // a call's function attributes
	Entries  Span   // of a phi
	Types    []Span // those that stand alone, without a value
	Args     []Arg  // a callee comes first
	Labels   []Span // successors in order, or a phi's blocks beside args
	Indices  []Span // of extractvalue and insertvalue, and an address space
	Attached []Attachment
	HasValue bool
}

// An Arg is an operand. typ is empty where the syntax has none.
type Arg struct {
	Type, Text Span
	Debug      bool // it is wrapped in metadata, and so is no real use
}

// An Attachment is ", !name node".
type Attachment struct{ Whole, Name, node Span }

func (p *Parser) ClearParts() {
	p.Op, p.HasValue, p.Name, p.Word, p.Flags, p.Attrs = OpUnknown, false, Span{}, Span{}, Span{}, Span{}
	p.Types, p.Args, p.Labels, p.Indices, p.Attached = p.Types[:0], p.Args[:0], p.Labels[:0], p.Indices[:0], p.Attached[:0]
}

// Attachment returns the node that is attached under name, or "".
func (p *Parser) Attachment(name string) string {
	for _, a := range p.Attached {
		if p.Slice(a.Name) == name {
			return p.Slice(a.node)
		}
	}
	return ""
}

// Instruction reads any instruction or debug record.
func (p *Parser) Instruction() {
	p.ClearParts()
	if p.Accept(Hash) {
		p.Op = OpDebug
		p.metadataArgs()
		return
	}
	named := p.Kind == Local
	if named {
		p.Name = p.name()
		p.Next()
		p.Expect('=')
	}
	if p.Kind != Word {
		p.Unexpected("an instruction")
	}
	p.Op, p.Word, p.HasValue = OpcodeOf(p.Text()), p.Tok, true
	if p.Op.IsTerminator() {
		p.Terminator()
		return
	}
	p.Next()
	switch p.Op {
	case OpPhi:
		p.phi()
	case OpBinary, OpDivide, OpCompare:
		p.skipFlags()
		typ := p.TypedValue()
		p.Expect(',')
		p.value(typ)
	case OpCall:
		p.call()
	case OpLandingPad:
		p.Types = append(p.Types, p.Type())
		p.AcceptWord("cleanup")
		for p.AcceptWord("catch") || p.AcceptWord("filter") {
			p.TypedValue()
		}
	case OpFuncletPad:
		p.ExpectWord("within")
		p.value(Span{})
		p.argList('[', ']')
	case OpFence:
		p.HasValue = false
		p.skipOrdering()
	case OpUnknown:
		p.HasValue = named
		p.unknown()
	default:
		p.HasValue = p.Op != OpStore
		p.operandList()
	}
	p.Attachments()
}

// plainBranch is a shortcut for terminator, which reads a br as LLVM prints it
// without lexing each token. pos is where the opcode ends. If it reports false,
// it has read nothing.
func (p *Parser) plainBranch(pos int) bool {
	src := p.Src
	name := func(prefix string) (s Span, ok bool) {
		if len(src)-pos <= len(prefix) || src[pos:pos+len(prefix)] != prefix {
			return s, false
		}
		start := pos + len(prefix)
		pos = nameEnd(src, start)
		return Span{int32(start - 1), int32(pos)}, pos > start
	}
	if start := int32(pos); strings.HasPrefix(src[pos:], " i1 %") {
		cond, ok1 := name(" i1 %")
		then, ok2 := name(", label %")
		otherwise, ok3 := name(", label %")
		if !ok1 || !ok2 || !ok3 {
			return false
		}
		p.Args, p.Labels = append(p.Args, Arg{Type: Span{start + 1, start + 3}, Text: cond}), append(p.Labels, then, otherwise)
	} else if target, ok := name(" label %"); ok {
		p.Labels = append(p.Labels, target)
	} else {
		return false
	}
	p.Seek(int32(pos))
	p.Attachments()
	return true
}

// Terminator reads a terminator, whose opcode is in p.op and is the current token.
func (p *Parser) Terminator() {
	p.HasValue = p.Op == OpCatchSwitch
	if p.Op == OpBr && p.plainBranch(int(p.Tok.End)) {
		return
	}
	p.Next()
	switch p.Op {
	case OpBr:
		if !p.Is("label") {
			p.TypedValue()
			p.Expect(',')
			p.Label()
			p.Expect(',')
		}
		p.Label()
	case OpSwitch:
		p.TypedValue()
		p.Expect(',')
		p.Label()
		p.Expect('[')
		for !p.Accept(']') {
			p.TypedValue()
			p.Args = p.Args[:1] // the cases are constants, and may be millions
			p.Expect(',')
			p.Label()
		}
	case OpIndirectBr:
		p.TypedValue()
		p.Expect(',')
		p.labelList()
	case OpRet, OpResume:
		if typ := p.Type(); p.Slice(typ) != "void" {
			p.value(typ)
		}
	case OpInvoke, OpCallBr:
		p.call()
		p.ExpectWord("to")
		p.Label()
		if p.Op == OpCallBr {
			p.labelList()
		} else {
			p.ExpectWord("unwind")
			p.Label()
		}
	case OpCatchSwitch:
		p.ExpectWord("within")
		p.value(Span{})
		p.labelList()
		if p.unwind() { // LLVM counts the unwind edge first
			last := len(p.Labels) - 1
			p.Labels = slices.Insert(p.Labels[:last], 0, p.Labels[last])
		}
	case OpCatchRet, OpCleanupRet:
		p.ExpectWord("from")
		p.value(Span{})
		if p.Op == OpCleanupRet {
			p.unwind()
		} else {
			p.ExpectWord("to")
			p.Label()
		}
	}
	p.Attachments()
}

func (p *Parser) Label() {
	p.ExpectWord("label")
	p.blockName()
}

func (p *Parser) blockName() {
	p.Labels = append(p.Labels, p.Tok)
	if !p.Accept(Local) {
		p.Unexpected("a block such as %name")
	}
}

func (p *Parser) labelList() {
	p.Expect('[')
	for first := true; !p.Accept(']'); first = false {
		if !first {
			p.Expect(',')
		}
		p.Label()
	}
}

// unwind reads "unwind label %pad" or "unwind to caller", and reports the first.
func (p *Parser) unwind() bool {
	p.ExpectWord("unwind")
	if p.AcceptWord("to") {
		p.ExpectWord("caller")
		return false
	}
	p.Label()
	return true
}

// AtPhi reports whether the instruction that starts here is a phi.
func (l Lexer) AtPhi() bool {
	if l.Accept(Local) {
		l.Accept('=')
	}
	return l.Is("phi")
}

func (p *Parser) phi() {
	p.skipFlags()
	typ := p.Type()
	p.Types = append(p.Types, typ)
	p.Entries = Span{p.PrevEnd, p.PrevEnd}
	if p.Kind != '[' {
		return
	}
	p.Entries.Start = p.Tok.Start
	for {
		p.Expect('[')
		p.value(typ)
		p.Expect(',')
		p.blockName()
		p.Expect(']')
		p.Entries.End = p.PrevEnd
		if p.Kind != ',' || p.Peek() != '[' {
			return
		}
		p.Next()
	}
}

// UpToCallee is Instruction for a call, but stops after the callee.
func (p *Parser) UpToCallee() {
	p.ClearParts()
	if p.Kind == Local {
		p.Next()
		p.Expect('=')
	}
	p.Op, p.Word = OpCall, p.Tok
	p.Next()
	p.callee()
}

func (p *Parser) callee() {
	if p.Op == OpCall && p.Slice(p.Word) != "call" && !p.Is("call") { // after tail, musttail or notail
		p.Unexpected("'call'")
	}
	p.skipFlags()
	typ := p.Type()
	p.Types = append(p.Types, typ)
	p.HasValue = !strings.HasPrefix(p.Slice(typ), "void") || ReturnType(p.Slice(typ)) != "void"
	p.value(Span{})
	if p.Op == OpCall && strings.HasPrefix(p.Callee(), "llvm.dbg.") {
		p.Op = OpDebug
	}
}

func (p *Parser) call() {
	p.callee()
	p.argList('(', ')')
	p.Attrs = Span{p.PrevEnd, p.PrevEnd}
	for p.atCallAttribute() {
		p.Next()
		if p.Kind == '(' {
			p.Skip()
		}
		p.Attrs.End = p.PrevEnd
	}
	for more := p.Accept('['); more && !p.Accept(']'); p.Accept(',') { // operand bundles
		if !p.Accept(String) {
			p.Unexpected("the name of an operand bundle")
		}
		p.argList('(', ')')
	}
}

func (p *Parser) atCallAttribute() bool {
	switch p.Kind {
	case String, '=':
		return true
	case Hash:
		return !p.atBoundary()
	case Word: // on a line of its own, an unknown word is more likely an opcode
		return !p.Is("to") && !p.atBoundary() && (p.Op.IsTerminator() || !p.startsLine())
	}
	return false
}

// atBoundary reports whether the next instruction or block starts here.
func (p *Parser) atBoundary() bool {
	switch p.Kind {
	case EOF, Label, '}':
		return true
	case Hash:
		return strings.HasPrefix(p.Text(), "#dbg_")
	case Local:
		return p.Peek() == '='
	}
	return p.Kind == Word && OpcodeOf(p.Text()) != OpUnknown
}

func (p *Parser) argList(open, end Kind) {
	p.Expect(open)
	for first := true; !p.Accept(end); first = false {
		if !first {
			p.Expect(',')
		}
		if p.AcceptWord("...") {
			continue
		}
		typ := p.Type()
		if p.Slice(typ) == "metadata" {
			p.metadataArg()
			continue
		}
		p.skipArgAttributes(end)
		p.value(typ)
	}
}

// skipArgAttributes moves to the value of an argument in a list that closes with end.
func (p *Parser) skipArgAttributes(end Kind) {
	p.AcceptWord("noundef") // by far the commonest
	for p.Kind == String || p.Kind == '=' || p.Kind == Word && !isConstantWord(p.Text()) {
		before, takesNumber := p.PrevEnd, p.Is("align")
		p.Next()
		if takesNumber && p.Kind == Word || p.Kind == '(' {
			p.Skip()
		}
		if p.Kind == ',' || p.Kind == end { // it was the value: a constant from a later LLVM
			p.Seek(before)
			return
		}
	}
}

func (p *Parser) metadataArgs() {
	p.Expect('(')
	for !p.Accept(')') {
		p.metadataArg()
		p.Accept(',')
	}
}

// metadataArg reads a node, a value or a list of values.
func (p *Parser) metadataArg() {
	first := len(p.Args)
	switch {
	case p.Kind != Meta:
		p.TypedValue()
	case p.Text() == "!DIArgList":
		p.Next()
		p.Expect('(')
		for !p.Accept(')') {
			p.TypedValue()
			p.Accept(',')
		}
	default:
		p.Args = append(p.Args, Arg{Text: p.node()})
	}
	for i := range p.Args[first:] {
		p.Args[first+i].Debug = true
	}
}

// operandList reads the instructions that are a list of types and typed values.
func (p *Parser) operandList() {
	p.skipFlags()
	for first := true; ; first = false {
		switch {
		case p.atType():
			typ := p.Type()
			if p.Kind == ',' || p.Op == OpAlloca && first || p.Op == OpVAArg && !first {
				p.Types = append(p.Types, typ)
			} else {
				p.value(typ)
			}
		case p.AcceptWord("align"):
			p.Skip()
		case p.AcceptWord("addrspace"):
			start := p.Tok.Start
			p.Skip()
			p.Indices = append(p.Indices, p.Since(start))
		case p.Kind == Word && IsDigit(p.Text()[0]):
			p.Indices = append(p.Indices, p.Tok)
			p.Next()
		default:
			p.Unexpected("an operand")
		}
		if p.Op == OpCast {
			p.ExpectWord("to")
			p.Types = append(p.Types, p.Type())
		}
		p.skipOrdering()
		if p.Kind != ',' || p.Peek() == Meta {
			return
		}
		p.Next()
	}
}

func (p *Parser) skipOrdering() {
	for p.Kind == Word {
		switch p.Text() {
		case "syncscope":
			p.Next()
		case "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst", "singlethread":
		default:
			return
		}
		p.Skip()
	}
}

// unknown reads an instruction from a later LLVM. Every local name in it might
// be an operand.
func (p *Parser) unknown() {
	for depth := 0; p.Kind != EOF && (depth > 0 || !p.atBoundary()); p.Next() {
		switch {
		case p.opensGroup():
			depth++
		case p.Kind == ')' || p.Kind == ']' || p.Kind == '}' || p.Kind == '>':
			depth--
		case p.Kind == Local:
			p.Args = append(p.Args, Arg{Text: p.Tok})
		}
	}
}

// Attachments reads any that follow.
func (p *Parser) Attachments() {
	for p.Kind == ',' {
		start := p.PrevEnd
		p.Next()
		name := p.Tok
		if !p.Accept(Meta) {
			p.Unexpected("an attachment such as !dbg")
		}
		node := p.node()
		p.Attached = append(p.Attached, Attachment{p.Since(start), name, node})
	}
}

// Callee returns the name of the function that is called, without sigil or
// quotes. It is "" unless the instruction is a direct call.
func (p *Parser) Callee() string {
	isCall := p.Op.IsCall() || p.Op == OpDebug && p.Word != (Span{})
	if !isCall || p.Src[p.Args[0].Text.Start] != '@' {
		return ""
	}
	return SymbolOf(p.Slice(p.Args[0].Text)[1:]).String()
}

// YieldsValue is HasValue for a module in which a function type may have a name.
// unalias returns the type that a name stands for.
func (p *Parser) YieldsValue(unalias func(typ string) string) bool {
	if !p.HasValue || p.Name != (Span{}) || !p.Op.IsCall() && p.Op != OpDebug {
		return p.HasValue
	}
	return ReturnType(unalias(p.Slice(p.Types[0]))) != "void"
}
