package llvm

import (
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
)

// Contents implements ir.Inspector.
func (f *function) Contents(n graph.Node) (c ir.Contents) {
	lines := f.BlockText(n)
	for _, line := range lines {
		before, rest, _ := strings.Cut(line, " @")
		callee, _, isCall := strings.Cut(rest, "(")
		if isCall && (strings.Contains(before, "call ") || strings.Contains(before, "invoke ")) &&
			!strings.HasPrefix(callee, "llvm.") && !strings.Contains(callee, " ") {
			c.Calls = append(c.Calls, ir.Call{Name: callee})
		}
	}
	c.Conditional = len(lines) > 0 && strings.HasPrefix(lines[len(lines)-1], "br i1 ")
	return c
}
