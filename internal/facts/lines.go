package facts

import (
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/source"
)

// IsSource reports whether the input is source code itself.
func (f *Function) IsSource() bool { return f.features.IsSource }

// InstructionLocations has the source position of each line of BlockText, or nil
// for one that has none. It is empty if the input tells of none.
func (f *Function) InstructionLocations(n graph.Node) []*source.Location {
	if f.features.Instructions == nil {
		return nil
	}
	return f.features.Instructions.LocateInstructions(n)
}

// BlockLocations returns the source positions in n, as finely as its format knows
// them. Some may be nil.
func (f *Function) BlockLocations(n graph.Node) []*source.Location {
	switch {
	case f.features.Instructions != nil:
		return f.InstructionLocations(n)
	case f.IsSkeleton():
		return []*source.Location{f.NodeLocation(n)}
	case f.features.Positions != nil:
		return []*source.Location{f.features.Positions.LocateBlock(n)}
	}
	return nil
}

// OuterDepth counts the loops in other functions that run this one as their body.
func (f *Function) OuterDepth() int {
	if f.features.CallLoops == nil {
		return 0
	}
	return f.features.CallLoops.OuterDepthAt(f.Graph().Entry())
}
