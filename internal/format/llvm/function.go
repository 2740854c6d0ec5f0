package llvm

import (
	"strings"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/count"
	"github.com/gyre/gyre/internal/format/llvm/inspect"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/rewrite"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/mangled"
	"github.com/gyre/gyre/loops"
)

// A function is an ir.Function.
type function struct {
	*module.Function
	rewritten *rewrite.Result // from the start of a rewrite on
	layout    *count.Layout
	outline   *inspect.Outline // once it has been examined
}

func (f *function) File() string { return f.Module.File }

func (f *function) Name() string { return f.Symbol.String() }

func (f *function) Features() ir.Features {
	return ir.Features{Unnamed: f.Symbol.IsNumber(), Rewriter: f, Values: f, Trips: f, Annotations: f, Positions: f, Instructions: f, Contents: f, Treatments: f}
}

// Title demangles C++ and Rust names.
func (f *function) Title() string {
	if f.Symbol.IsNumber() {
		return "@" + f.Name()
	}
	if readable, ok := mangled.Demangle(f.Symbol.Name); ok {
		return readable
	}
	return strings.TrimPrefix(f.Symbol.Name, "\x01")
}

func (f *function) Explain(n graph.Node, mark graph.Mark) string {
	switch b := f.Blocks[n]; {
	case mark == graph.NoRedirect && b.Terminator == syntax.OpCallBr:
		return "ends in a callbr of an intrinsic, whose edges cannot be split"
	case mark == graph.NoRedirect:
		return "ends in indirectbr, whose edges cannot be split"
	case mark == graph.NoHoist:
		return "ends in " + syntax.TerminatorNames[b.Terminator] + ", so nothing can be hoisted into it"
	case b.Pad == module.AsmPad:
		return "calls llvm.callbr.landingpad, which must directly follow its callbr"
	case b.Pad == module.TokenPad:
		return "is a landing pad whose token cannot pass through a phi"
	}
	return "is a funclet pad, which cannot be split"
}

func (f *function) Line(n graph.Node) int {
	if n == 0 || int(n) >= len(f.Blocks) {
		return int(f.StartLine)
	}
	return int(f.StartLine + f.Blocks[n].Line)
}

func (f *function) BlockName(n graph.Node) string {
	if int(n) >= len(f.Blocks) {
		return f.rewritten.NewBlocks.At(int(n) - len(f.Blocks))
	}
	return f.Function.BlockName(n)
}

func (f *function) BlockLabel(n graph.Node) string {
	if int(n) >= len(f.Blocks) {
		return "%" + syntax.QuoteName(f.BlockName(n))
	}
	return f.Function.BlockLabel(n)
}

func (f *function) Rewrite(a *gyre.Analysis, transform func(*canon.Transformer)) error {
	f.rewritten = new(rewrite.Result)
	return rewrite.Apply(f.Function, a, f.rewritten, transform)
}

func (f *function) Escapes(a *gyre.Analysis) ([]ir.Escape, error) {
	return rewrite.Escapes(f.Function, a)
}

func (f *function) Parallel(a *gyre.Analysis) (func(loops.Loop) bool, error) {
	return body.Parallel(f.Function, a)
}

func (f *function) Trips(a *gyre.Analysis) (map[graph.Node]ir.Trips, error) {
	return count.Trips(f.Function, a, f.layout)
}

func (f *function) Contents(n graph.Node) ir.Contents {
	if f.outline != nil {
		return f.outline.Contents(f.Function, n)
	}
	return inspect.Contents(f.Function, n)
}

func (f *function) Examine(a *gyre.Analysis) (treatments map[graph.Node]ir.Treatment, err error) {
	treatments, f.outline, err = inspect.Examine(f.Function, a)
	return treatments, err
}

func (f *function) IsAnnotated(l loops.Loop) bool { return body.IsAnnotated(f.Function, l) }
