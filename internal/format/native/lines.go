package native

import (
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/source"
)

// LocateInstructions looks each instruction of a block up in the line table.
func (f *function) LocateInstructions(n graph.Node) (positions []*source.Location) {
	u := f.positions()
	if u == nil {
		return nil
	}
	for _, address := range f.Addresses(n) {
		positions = append(positions, u.Location(u.At(address)))
	}
	return positions
}
