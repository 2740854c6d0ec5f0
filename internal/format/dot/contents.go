package dot

import (
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
)

// Contents reads what it can from a label, which in a compiler's graph holds
// instructions: LLVM's calls, and tests whose first edge is for true.
func (f *function) Contents(n graph.Node) (c ir.Contents) {
	lines := f.BlockText(n)
	for _, line := range lines {
		before, rest, _ := strings.Cut(line, " @")
		callee, _, hasArguments := strings.Cut(rest, "(")
		isCall := strings.Contains(before, "call ") || strings.Contains(before, "invoke ")
		if isCall && hasArguments && !strings.HasPrefix(callee, "llvm.") && !strings.Contains(callee, " ") {
			c.Calls = append(c.Calls, ir.Call{Name: callee})
		}
	}
	if len(lines) > 0 {
		last := lines[len(lines)-1]
		c.Conditional = strings.HasPrefix(last, "br i1 ") || strings.HasPrefix(last, "if ")
	}
	return c
}
