package native

import (
	"fmt"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/arm64"
	"github.com/gyre/gyre/internal/format/native/isa"
	"github.com/gyre/gyre/internal/format/native/object"
	"github.com/gyre/gyre/internal/format/native/x86"
	"github.com/gyre/gyre/internal/mangled"
)

// BlockText disassembles a block. Each line starts with an address. An instruction
// that is not known is shown as its bytes.
func (f *function) BlockText(n graph.Node) (lines []string) {
	program := f.image.program
	disassemble := x86.Set{}.Text
	if program.Image.Arch == object.ARM64 {
		disassemble = arm64.Set{}.Text
	}
	program.Sweep(f.blocks[n].Range(), func(address uint64, in isa.Inst) {
		code := program.Image.From(address)
		code = code[:min(len(code), int(in.Len))]
		text := disassemble(code, address)
		if text == "" {
			text = fmt.Sprintf("(bytes % x)", code)
		}
		if name := f.targetName(in); name != "" {
			text += " <" + name + ">"
		}
		lines = append(lines, hex(address)+"  "+text)
	})
	return lines
}

// targetName names the function that an instruction refers to, if it does.
func (f *function) targetName(in isa.Inst) string {
	if in.Target == 0 && !in.Flow.IsDirect() {
		return ""
	}
	isLocal := in.Flow.IsDirect() && in.Flow != isa.Call && f.code.PartAt(in.Target) != nil
	if isLocal {
		return ""
	}
	program := f.image.program
	name := program.Callee(in).Name
	if to := program.FunctionAt(in.Target); name == "" && to != nil && to.Entry() == in.Target {
		name = to.Name
	}
	return mangled.Readable(name)
}

func (f *function) Addresses(n graph.Node) (addresses []uint64) {
	f.image.program.Sweep(f.blocks[n].Range(), func(address uint64, _ isa.Inst) {
		addresses = append(addresses, address)
	})
	return addresses
}
