package llvm

import (
	"strings"
	"sync"

	"github.com/gyre/gyre/graph"
)

// Most instructions matter to a body only for what they define and use. In text
// as LLVM prints it, that shows at a glance: an instruction is a line, and each
// %name in it is a value or else a type. Whatever could make that untrue is a
// fault, upon which the whole function is parsed again without glancing.

// lineScanner finds names, and signs that a line is more than one plain instruction.
var lineScanner = sync.OnceValue(func() *scanner {
	return newScanner("%\n\r\";/=", "|stor", "|call", "|fenc", "|meta", "#dbg", "|atom", "|cmpx")
})

// glance reads the line at b.end as an instruction of block n, if it is a plain
// one. It returns the value and its name, or none.
func (b *body) glance(n graph.Node) (v value, name span) {
	src := b.f.text
	start := int(b.end)
	for start < len(src) && src[start] == ' ' {
		start++
	}
	i := start
	if i < len(src) && src[i] == '%' {
		if i = wordEnd(src, i+1); i == start+1 || !strings.HasPrefix(src[i:], " = ") {
			return none, name
		}
		name, i = span{int32(start), int32(i)}, i+3
	}
	if strings.HasPrefix(src[i:], "tail call ") {
		i += len("tail ")
	}
	word := src[i:wordEnd(src, i)]
	op := opcodeOf(word)
	switch i += len(word); {
	case op <= opPhi || op >= opLandingPad || op == opFence || op == opCall && word != "call":
		return none, name
	case name == (span{}) && op != opStore && (op != opCall || !strings.HasPrefix(src[i:], " void @")):
		return none, name
	case name != (span{}) && op == opStore:
		return none, name
	}

	v, first, scan := value(len(b.values)), len(b.operands), b.lines
	for i = scan.find(src, i); i < len(src) && src[i] == '%'; i = scan.find(src, i) {
		at := i
		i = wordEnd(src, i+1)
		b.operands = append(b.operands, operand{text: span{int32(at - start), int32(i - start)}, user: v})
	}
	rest := strings.TrimPrefix(src[i:], "\r")
	if !strings.HasPrefix(rest, "\n") || src[i-1] <= ' ' || op == opCall && strings.Contains(src[start:i], "@llvm.dbg.") {
		b.operands = b.operands[:first]
		return none, name
	}
	b.end = int32(len(src) - len(rest) + 1)
	b.values = append(b.values, instr{
		text: src[start:i], start: int32(start), end: b.end,
		first: int32(first), count: int32(len(b.operands) - first), number: -1, block: n, op: op,
	})
	return v, name
}

// doubt ends a parse by glancing.
func (b *body) doubt(v value) {
	if b.glancing {
		b.refuse(v, "this needs a closer look")
	}
}
