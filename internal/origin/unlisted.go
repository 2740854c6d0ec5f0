package origin

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/source"
)

// An Unlisted is a cycle with several entries. It may be a loop of the source, but has no Copy.
type Unlisted struct {
	Location *source.Location // or nil
	Function string
}

// CollectUnlisted returns those of f, whose copies are given. It leaves out the small
// ones in a function that has a ScalarTail, since that is most likely what they are.
func CollectUnlisted(f *facts.Function, copies []*Copy) (found []Unlisted) {
	const tailBlocks = 4
	hasTail := slices.ContainsFunc(copies, func(c *Copy) bool { return c.ScalarTail })
	for _, region := range f.Regions() {
		if hasTail && len(region.Blocks()) <= tailBlocks {
			continue
		}
		u := Unlisted{Function: strings.Clone(f.Title())}
		if at := f.CycleLocation(region); at != nil {
			u.Location = at.Clone()
		}
		found = append(found, u)
	}
	return found
}

// OwnUnlisted keeps those that have a frame in the user's own code.
func OwnUnlisted(all []Unlisted, owner *Owner) []Unlisted {
	return slices.DeleteFunc(slices.Clone(all), func(u Unlisted) bool {
		return u.Location == nil || !slices.ContainsFunc(u.Location.Frames(), owner.Owns)
	})
}
