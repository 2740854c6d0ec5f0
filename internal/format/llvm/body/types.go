package body

import (
	"strconv"
	"strings"

	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// TypeOf returns the type of the instruction v, as text. If that is not known, it
// refuses the function and returns a type that is of no use to anyone.
func (b *Body) TypeOf(v Value) string {
	typ := "void"
	b.try(func() { typ = b.typeOf(v, b.Decode(v)) })
	return typ
}

func (b *Body) typeOf(v Value, d Decoded) string {
	need := func(types, args int) {
		if len(d.Types) < types || len(d.Args) < args {
			b.failAt(v, "this "+d.Word+" has too few operands")
		}
	}
	switch d.Op {
	case syntax.OpPhi, syntax.OpLandingPad, syntax.OpLoad, syntax.OpCast, syntax.OpVAArg:
		need(1, 0)
		return d.Types[0]
	case syntax.OpCall, syntax.OpInvoke, syntax.OpCallBr:
		return b.Func.Module.Unalias(syntax.ReturnType(d.Types[0]))
	case syntax.OpCatchSwitch, syntax.OpFuncletPad:
		return "token"
	case syntax.OpBinary, syntax.OpDivide, syntax.OpUnary, syntax.OpInsert:
		need(0, 1)
		return d.Args[0].Type
	case syntax.OpSelect, syntax.OpAtomicRMW:
		need(0, 2)
		return d.Args[1].Type
	case syntax.OpCmpXchg:
		need(0, 2)
		return "{ " + d.Args[1].Type + ", i1 }"
	case syntax.OpCompare:
		return syntax.ShapedLike(d.Args[0].Type, "i1")
	case syntax.OpExtractElement:
		need(0, 1)
		return b.memberType(v, d.Args[0].Type, "0")
	case syntax.OpShuffle:
		need(0, 3)
		return syntax.ShapedLike(d.Args[2].Type, b.memberType(v, d.Args[0].Type, "0"))
	case syntax.OpExtractValue:
		need(0, 1)
		typ := d.Args[0].Type
		for _, index := range d.Indices {
			typ = b.memberType(v, typ, index)
		}
		return typ
	case syntax.OpGEP:
		need(1, 1)
		return b.gepType(v, d)
	case syntax.OpAlloca:
		need(1, 0)
		space := ""
		if len(d.Indices) > 0 {
			space = " addrspace" + d.Indices[0]
		}
		if b.Func.Module.TypedPointers() {
			return d.Types[0] + space + "*"
		}
		return "ptr" + space
	}
	b.failAt(v, "the type of this "+syntax.Brief(d.Word)+" instruction is not known")
	return ""
}

func (b *Body) gepType(v Value, d Decoded) string {
	pointer := d.Args[0].Type
	if _, element, ok := syntax.VectorType(pointer); ok {
		pointer = b.Func.Module.Unalias(element)
	}
	if typed, ok := strings.CutSuffix(pointer, "*"); ok {
		space := ""
		for l := syntax.Lex(typed); l.Kind != syntax.EOF; l.Skip() {
			if l.Is("addrspace") {
				space = " " + typed[l.Tok.Start:]
			} else if l.Kind != '(' {
				space = ""
			}
		}
		pointee := d.Types[0]
		for _, index := range d.Args[min(2, len(d.Args)):] {
			pointee = b.memberType(v, pointee, index.Text)
		}
		pointer = pointee + space + "*"
	}
	for _, a := range d.Args {
		if _, _, ok := syntax.VectorType(a.Type); ok {
			return syntax.ShapedLike(a.Type, pointer)
		}
	}
	return pointer
}

// memberType returns the type at index within typ, on behalf of v.
func (b *Body) memberType(v Value, typ, index string) string {
	members, count, _ := b.Func.Module.Members(typ)
	if count != "" {
		return members[0]
	}
	l := syntax.Lex(index)
	if l.Is("zeroinitializer") {
		index = "0"
	} else if l.Accept('<') || l.AcceptWord("splat") && l.Accept('(') { // all lanes are the same
		l.Type()
		index = l.Text()
	}
	i, err := strconv.Atoi(index)
	if err != nil || i < 0 || i >= len(members) {
		b.failAt(v, "type "+syntax.Brief(typ)+" has no member "+syntax.Brief(index))
	}
	return members[i]
}

// failAt abandons typeOf.
func (b *Body) failAt(v Value, why string) { syntax.FailAt(b.instrs[v].span.Start, why) }

// IsToken reports whether LLVM keeps v out of phis: it is a token, a handle of
// DirectX, or a swifterror slot.
func (b *Body) IsToken(v Value) bool {
	switch b.Op(v) {
	case syntax.OpCatchSwitch, syntax.OpFuncletPad:
		return true
	case syntax.OpAlloca:
		return b.Decode(v).Has("swifterror")
	case syntax.OpCall, syntax.OpInvoke, syntax.OpCallBr, syntax.OpLandingPad, syntax.OpExtractValue,
		syntax.OpLoad, syntax.OpVAArg, syntax.OpSelect, syntax.OpCast, syntax.OpUnary:
		l := syntax.Lex(b.TypeOf(v))
		return l.Is("token") || l.AcceptWord("target") && l.Accept('(') && l.Kind == syntax.String && strings.HasPrefix(syntax.Unquote(l.Text()), "dx.")
	}
	return false
}
