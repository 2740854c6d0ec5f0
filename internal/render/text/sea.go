package text

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/render/words"
)

// opcodes says how many nodes of a sea have each opcode, the most frequent first.
func opcodes(f *facts.Function, heading string, nodes []graph.Node) (lines []string) {
	const width = 80
	if len(nodes) == 0 {
		return nil
	}
	counts := make(map[string]int)
	for _, n := range nodes {
		counts[f.Sea().Nodes[n].Opcode]++
	}
	byFrequency := func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) }
	line := heading
	for i, opcode := range slices.SortedFunc(maps.Keys(counts), byFrequency) {
		item := " " + words.Grouped(counts[opcode]) + " " + opcode
		if i > 0 {
			line += ","
		}
		if i > 0 && len(line)+len(item) > width {
			lines = append(lines, line)
			line = strings.Repeat(" ", len(heading))
		}
		line += item
	}
	return append(lines, line)
}
