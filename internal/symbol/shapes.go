package symbol

import (
	"regexp"
	"strings"
	"sync"
)

// Go compiles a generic function once for each shape of its type arguments, and names
// the copy as in slices.Sort[go.shape.[]int,go.shape.int].
const shapePrefix = "go.shape."

func hasShapes(title string) bool { return strings.Contains(title, "["+shapePrefix) }

// foldShapes replaces each list of shapes, with its brackets, by what fold makes of its inside.
func foldShapes(title string, fold func(shapes string) string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(title, "["+shapePrefix)
		out.WriteString(before)
		if !found {
			return out.String()
		}
		end := closingBracket(rest)
		out.WriteString(fold(rest[:end]))
		title = strings.TrimPrefix(rest[end:], "]")
	}
}

// closingBracket returns the index of the first ']' that text has not opened, or its length.
func closingBracket(text string) int {
	depth := 0
	for i := range len(text) {
		switch {
		case text[i] == '[':
			depth++
		case text[i] == ']' && depth == 0:
			return i
		case text[i] == ']':
			depth--
		}
	}
	return len(text)
}

var shapeNoise = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`go\.shape\.|[\w.~-]+/`) })

// briefShapes spells shapes as type arguments, without folders. A struct's shape lists all its
// fields, or is a hash of them, so a long one is cut.
func briefShapes(shapes string) string {
	const longest = 40
	shapes = shapeNoise().ReplaceAllString(shapes, "")
	if len(shapes) > longest+len("…") {
		shapes = strings.ToValidUTF8(shapes[:longest-1], "") + "…"
	}
	return "[" + shapes + "]"
}
