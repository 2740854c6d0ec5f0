package origin

import (
	"slices"
	"strings"
)

// nameFiles gives each loop a name for its file that is the same in both builds,
// wherever they were made.
func nameFiles(before, after []*Loop) map[*Loop]string {
	renamed := pairFiles(filesOf(before), filesOf(after))
	names := make(map[*Loop]string)
	for _, l := range slices.Concat(before, after) {
		if l.Location != nil {
			names[l] = l.Location.Path()
		}
	}
	for _, l := range before {
		if name, ok := renamed[names[l]]; ok {
			names[l] = name
		}
	}
	return names
}

func filesOf(loops []*Loop) map[string]bool {
	files := make(map[string]bool)
	for _, l := range loops {
		if l.Location != nil {
			files[l.Location.Path()] = true
		}
	}
	return files
}

// pairFiles maps files of one build to those of another, and takes them out of both sets.
//
// Those with the longest common end go first. So once the toolchain's lib.rs has found
// itself, the user's is the only one left, and its folder does not matter.
func pairFiles(before, after map[string]bool) map[string]string {
	const mostParts = 64
	paired := make(map[string]string)
	for parts := mostParts; parts > 0; parts-- {
		theirs := byEnd(after, parts)
		for end, files := range byEnd(before, parts) {
			if len(files) == 1 && len(theirs[end]) == 1 {
				paired[files[0]] = theirs[end][0]
				delete(before, files[0])
				delete(after, theirs[end][0])
			}
		}
	}
	return paired
}

// byEnd groups files by their last parts.
func byEnd(files map[string]bool, parts int) map[string][]string {
	groups := make(map[string][]string)
	for file := range files {
		all := strings.Split(file, "/")
		end := strings.Join(all[max(len(all)-parts, 0):], "/")
		groups[end] = append(groups[end], file)
	}
	return groups
}
