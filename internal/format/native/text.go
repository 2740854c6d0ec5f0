package native

import (
	"fmt"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/isa"
	"github.com/gyre/gyre/internal/mangled"
	"github.com/gyre/gyre/internal/symbol"
)

// BlockText disassembles a block. Each line starts with an address. An instruction
// that is not known is shown as its bytes.
func (f *function) BlockText(n graph.Node) (lines []string) {
	program, set := f.image.program, f.inspected().Set
	program.Sweep(f.blocks[n].Range(), func(address uint64, in isa.Inst) {
		code := program.Image.From(address)
		code = code[:min(len(code), int(in.Len))]
		text := set.Text(code, address)
		if text == "" {
			text = fmt.Sprintf("(bytes % x)", code)
		}
		if name := f.targetName(address, in); name != "" {
			text += " <" + name + ">"
		}
		lines = append(lines, hex(address)+"  "+text)
	})
	return lines
}

// targetName names the function that an instruction refers to, if it does.
func (f *function) targetName(address uint64, in isa.Inst) string {
	leaves := in.Flow.IsCall() || in.Flow.IsDirect() && f.code.PartAt(in.Target) == nil
	var name string
	if leaves {
		name = f.inspected().Callee(address, in)
	} else if in.Target != 0 && !in.Flow.IsDirect() {
		name = f.image.program.Callee(in).Name // if it uses a slot
		if to := f.image.program.FunctionAt(in.Target); to != nil && to.Entry() == in.Target {
			name = to.Name
		}
	}
	return symbol.Short(mangled.Readable(name))
}

func (f *function) Addresses(n graph.Node) (addresses []uint64) {
	f.image.program.Sweep(f.blocks[n].Range(), func(address uint64, _ isa.Inst) {
		addresses = append(addresses, address)
	})
	return addresses
}
