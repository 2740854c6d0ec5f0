package origin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/profile"
)

// A HotFunction is a compiled function that is on some stack. It outlives its input.
type HotFunction struct {
	Function
	Address uint64
	Share
	// These divide up Self.
	InLoops     float64
	Irreducible float64 // in a cycle that is in no loop
	Unreached   float64 // in no block, as behind a jump whose targets are unknown
	Outside     float64

	weight    int64 // of Self
	loopSites []profile.SiteID
}

// Describe says where in the function its samples are.
func (h *FunctionHeat) Describe() HotFunction {
	f, p := h.f, h.profile
	hot := HotFunction{Share: h.Whole(), loopSites: h.sites}
	hot.File, hot.Name, hot.Title = strings.Clone(f.File()), strings.Clone(f.Name()), strings.Clone(f.Title())
	hot.Address, _ = f.Address()
	for _, at := range h.hits {
		hot.weight += p.Self(at.site)
	}
	var inBlocks, irreducible int64
	for _, sites := range h.blocks {
		inBlocks += selfOf(p, sites)
	}
	counted := make(map[graph.Node]bool)
	for _, region := range f.Regions() {
		for _, n := range region.Blocks() {
			if f.HeaderAround(n) == graph.None && !counted[n] {
				counted[n] = true
				irreducible += selfOf(p, h.blocks[n])
			}
		}
	}
	inLoops := selfOf(p, h.sites)
	hot.InLoops, hot.Irreducible = fraction(p, inLoops), fraction(p, irreducible)
	hot.Unreached, hot.Outside = fraction(p, hot.weight-inBlocks), fraction(p, inBlocks-inLoops-irreducible)
	return hot
}

// A Summary accounts for every sample of a profile, by where it was taken.
type Summary struct {
	Type, Unit      string
	Weight, Samples int64 // Samples is 0 if it is not known
	Others          []string
	HasCallers      bool
	// WithCallees is the share of the samples that have some loop on their stack.
	WithCallees float64
	// Orphans is the part of the samples in Functions that have no caller in any file.
	Orphans float64

	// These add up to 1.
	InLoops, Irreducible, Unreached float64
	Outside                         float64 // also in stubs, which are in no function
	Skipped                         float64 // in functions that were not analysed
	Kernel, NoFile                  float64
	Unread                          []UnreadFile // the greatest first

	Functions []HotFunction // by file and address
}

// An UnreadFile has samples that were not looked at.
type UnreadFile struct {
	Path  string
	Why   Obstacle
	Share float64
}

// An Obstacle is why a file was not read.
type Obstacle uint8

const (
	NotAsked Obstacle = iota
	NotFound
	Unusable // it is another build, or gyre cannot read it
)

// Summarise accounts for the samples of p. functions are those of the programs that
// were analysed, and obstacles says why some of the other files were not.
func Summarise(p *profile.Profile, programs []*ProgramHeat, functions []HotFunction, obstacles map[*profile.Object]Obstacle) *Summary {
	s := &Summary{Type: p.Type, Unit: p.Unit, Weight: p.Total, Samples: p.Samples, Others: p.Others, HasCallers: p.HasCallers()}
	s.Functions = slices.SortedFunc(slices.Values(functions), func(a, b HotFunction) int {
		return cmp.Or(strings.Compare(a.File, b.File), cmp.Compare(a.Address, b.Address))
	})
	var inStubs, skipped int64
	isRead := make(map[*profile.Object]bool)
	for _, program := range programs {
		for _, o := range program.objects {
			isRead[o] = true
			inStubs += o.Self
		}
		inStubs -= program.inFunctions
		skipped += program.inFunctions
	}
	var loopSites []profile.SiteID
	for _, f := range s.Functions {
		s.InLoops += f.InLoops
		s.Irreducible += f.Irreducible
		s.Unreached += f.Unreached
		s.Outside += f.Outside
		skipped -= f.weight
		loopSites = append(loopSites, f.loopSites...)
	}
	s.Outside += fraction(p, inStubs)
	s.Skipped = fraction(p, skipped)
	s.WithCallees = fraction(p, p.NewMeter().Total(loopSites))
	s.Orphans = orphans(p, isRead)

	for _, o := range p.Objects {
		share := fraction(p, o.Self)
		switch {
		case o.Kind == profile.Kernel:
			s.Kernel += share
		case o.Kind == profile.Other:
			s.NoFile += share
		case !isRead[o] && o.Self > 0:
			s.Unread = append(s.Unread, UnreadFile{o.String(), obstacles[o], share})
		}
	}
	slices.SortStableFunc(s.Unread, func(a, b UnreadFile) int { return cmp.Compare(b.Share, a.Share) })
	return s
}

// orphans returns the part of the samples in some objects whose stack ends at once,
// as it does in code without frame pointers.
func orphans(p *profile.Profile, objects map[*profile.Object]bool) float64 {
	var all, cut int64
	for _, stack := range p.Stacks {
		if !objects[p.Sites[stack.Sites[0]].Object] {
			continue
		}
		all += stack.Weight
		if len(stack.Sites) == 1 || p.Sites[stack.Sites[1]].Object.Kind != profile.File {
			cut += stack.Weight
		}
	}
	return float64(cut) / float64(max(all, 1))
}

// IsTime reports whether the samples measure time.
func (s *Summary) IsTime() bool {
	return s.Unit == "nanoseconds" || strings.Contains(s.Type, "cycles")
}
