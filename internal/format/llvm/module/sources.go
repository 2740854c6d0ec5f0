package module

import (
	"strconv"

	"github.com/gyre/gyre/internal/source"
)

// Sources lists the file of each compilation unit and of each function that the debug
// information describes, as positions without a line.
func (m *Module) Sources() (files []source.Location) {
	seen := make(map[string]bool)
	m.nodes.once.Do(m.nodes.index)
	for _, n := range m.nodes.byID {
		node := "!" + strconv.FormatInt(int64(n.id()), 10)
		if l := m.Open(node); l.Text() != "!DISubprogram" && l.Text() != "!DICompileUnit" {
			continue
		}
		if _, v := m.Fields(node, "file:"); v[0] != "" && !seen[v[0]] {
			seen[v[0]] = true
			name, directory := m.file(v[0])
			files = append(files, source.Location{File: name, Directory: directory})
		}
	}
	return files
}
