// Package dotquote quotes text for Graphviz, for the renderer that draws graphs
// and for the reader that rewrites them.
package dotquote

import "strings"

var labelEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", " ", "\r", " ")

// Label quotes text as a label that shows it as it is, on one line.
func Label(text string) string { return `"` + labelEscaper.Replace(text) + `"` }

// Lines quotes lines as a label that shows them as they are, flush left.
func Lines(lines ...string) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, line := range lines {
		b.WriteString(labelEscaper.Replace(line))
		b.WriteString(`\l`)
	}
	b.WriteByte('"')
	return b.String()
}
