// Package inspect says what blocks of machine code hold, and what an optimiser has
// done to their loops.
package inspect

import (
	"strconv"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/flow"
	"github.com/gyre/gyre/internal/format/native/isa"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/mangled"
)

// Code is one function with its blocks.
type Code struct {
	Program  *flow.Program
	Set      isa.Describer
	Function *flow.Function
	Blocks   []flow.Block

	wide *wideFacts // once a block has needed them
}

// wideFacts are what a block's contents depend on, but only the whole function shows.
type wideFacts struct {
	hasFramePointer bool
	// slots has, for a call through a register, the fixed address that the register
	// was loaded from. Compilers hoist that load out of loops.
	slots map[uint64]uint64
}

func (c *Code) wideFacts() *wideFacts {
	if c.wide == nil {
		g, err := graph.FromSuccs(new(flow.Builder).Build(c.Program, c.Function).Succs)
		if err != nil { // as it was when the function was loaded
			return new(wideFacts)
		}
		c.evaluate(gyre.New(g)).release()
	}
	return c.wide
}

// Contents describes block n.
func (c *Code) Contents(n graph.Node) ir.Contents {
	block := c.Blocks[n]
	contents := ir.Contents{Bytes: int(block.Size)}
	code := c.Program.Image.From(block.Start)
	c.Program.Sweep(block.Range(), func(address uint64, in isa.Inst) {
		contents.Instructions++
		c.countData(c.Set.Describe(code[address-block.Start:], address), &contents)
		switch {
		case in.Flow.IsCall(), in.Flow == isa.Jump && !c.holds(in.Target):
			name := c.Callee(address, in)
			title, _ := mangled.Demangle(name)
			contents.Calls = append(contents.Calls, ir.Call{Name: name, Title: title})
			if kind := ir.PanicOf(name); kind != ir.NoPanic {
				contents.Panic = kind
			}
		case in.Flow == isa.Branch:
			contents.Conditional = c.holds(in.Target) && c.holds(block.Range().End)
		case in.Flow == isa.Trap && len(contents.Calls) == 0: // else it only marks a call that does not return
			contents.Panic = ir.OtherPanic
		}
	})
	return contents
}

func (c *Code) holds(address uint64) bool { return c.Function.PartAt(address) != nil }

func (c *Code) countData(d isa.Detail, contents *ir.Contents) {
	if d.Divides {
		contents.Divisions++
	}
	if d.Scattered {
		contents.Gathers++
	}
	base := d.Address.Base
	onStack := d.Touches() && (base == isa.SP || base == c.Set.FramePointer() && c.wideFacts().hasFramePointer)
	if onStack && d.Loads {
		contents.StackLoads++
	}
	if onStack && d.Stores {
		contents.StackStores++
	}
}

// Callee names the function that the call or jump at an address leads to. It
// returns "" for one through a pointer that may change.
func (c *Code) Callee(address uint64, in isa.Inst) string {
	if in.Flow == isa.IndirectCall && in.Target == 0 {
		in.Target = c.wideFacts().slots[address]
	}
	callee := c.Program.Callee(in)
	switch {
	case callee.Name != "":
		return callee.Name
	case callee.Function != nil:
		return Unnamed(callee.Function.Entry())
	case !in.Flow.IsDirect():
		return ""
	}
	// Go enters its routines for copying and zeroing in the middle.
	if f := c.Program.FunctionAt(in.Target); f != nil && f.Name != "" {
		return f.Name
	}
	return Unnamed(in.Target)
}

// Unnamed makes up a name for the function at an address.
func Unnamed(address uint64) string { return "sub_" + strconv.FormatUint(address, 16) }
