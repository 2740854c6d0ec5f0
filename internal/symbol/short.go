package symbol

import (
	"slices"
	"strings"
)

// maxLength is where a name stops growing to be told from another.
const maxLength = 110

// isPlain reports whether a title has nothing to drop, as those of C and Go.
func isPlain(title string) bool {
	open := strings.IndexByte(title, '(')
	return !strings.Contains(title, "::") && (open <= 0 || title[open-1] == ' ' || title[open-1] == '.')
}

// Short returns a function's name without template arguments, parameters, return
// type and hashes, or without the folders of its Go package.
func Short(title string) string {
	if hasShapes(title) {
		return withoutFolders(foldShapes(title, func(string) string { return "" }))
	}
	if isPlain(title) {
		return withoutFolders(title)
	}
	return parse(title).spell(detail{})
}

func withoutFolders(title string) string {
	head, _, _ := strings.Cut(title, "[") // type arguments have packages of their own
	slash := strings.LastIndexByte(head, '/')
	if slash < 0 || !strings.Contains(head[slash:], ".") {
		return title
	}
	receiver := len(title) - len(strings.TrimLeft(title, "(*"))
	return title[:receiver] + title[slash+1:]
}

// A detail says how much of a name to keep.
type detail struct {
	parameters bool
	depth      int // of template arguments
}

// details are ever more telling.
var details = []detail{{}, {parameters: true}, {depth: 1}, {true, 1}, {depth: 2}, {true, 2}, {true, 3}}

func (n name) spell(d detail) string {
	text := fold(unwrapImpl(n.path), d.depth, true)
	if d.parameters {
		text += fold(n.parameters, d.depth+1, false) + n.clone
	}
	return text
}

// unwrapImpl turns Rust's "<Type as Trait>::method" into "Type::method".
func unwrapImpl(path string) string {
	if !strings.HasPrefix(path, "<") {
		return path
	}
	typeEnd, end := 0, 0
	walk(path, func(piece string, at, depth int) {
		if depth == 1 && end == 0 && typeEnd == 0 && strings.HasPrefix(path[at:], " as ") {
			typeEnd = at
		} else if depth == 0 && piece == ">" && end == 0 {
			end = at
		}
	})
	if end == 0 {
		return path
	}
	if typeEnd == 0 {
		typeEnd = end
	}
	return path[1:typeEnd] + path[end+1:]
}

// fold drops the template arguments that lie deeper than depth, and in a path the
// parameters of a function around a lambda.
func fold(text string, depth int, isPath bool) string {
	var out strings.Builder
	hiddenAt := -1 // the depth of the bracket whose contents are being dropped
	walk(text, func(piece string, at, around int) {
		opens := piece == "<" && around >= depth && at > 0 || piece == "(" && isPath && around == 0 && at > 0
		switch {
		case hiddenAt >= 0:
			if around == hiddenAt {
				hiddenAt = -1
			}
		case opens:
			hiddenAt = around
		default:
			out.WriteString(piece)
		}
	})
	return strings.TrimSuffix(strings.ReplaceAll(strings.ReplaceAll(out.String(), "::::", "::"), " const::", "::"), "::")
}

// Distinct gives each title the shortest form that tells it from the others, as far
// as a line has room for that.
func Distinct(titles []string) map[string]string {
	short := make(map[string]string)
	groups := make(map[string][]string)
	for _, title := range titles {
		if _, seen := short[title]; !seen && (!isPlain(title) || hasShapes(title)) {
			short[title] = Short(title)
			groups[short[title]] = append(groups[short[title]], title)
		}
	}
	for _, group := range groups {
		if len(group) > 1 {
			distinguish(group, short)
		}
	}
	return short
}

// distinguish lengthens the names of titles whose short forms are the same.
func distinguish(titles []string, short map[string]string) {
	if hasShapes(titles[0]) {
		for _, title := range titles {
			short[title] = withoutFolders(foldShapes(title, briefShapes))
		}
		return
	}
	names := make([]name, len(titles))
	for i, title := range titles {
		names[i] = parse(title)
	}
	rivals := slices.Repeat([]int{len(titles)}, len(titles)) // how many share each one's form so far
	for _, d := range details[1:] {
		forms, counts := make([]string, len(names)), make(map[string]int)
		for i, n := range names {
			forms[i] = n.spell(d)
			counts[forms[i]]++
		}
		for i, form := range forms {
			if counts[form] < rivals[i] && len(form) <= maxLength {
				short[titles[i]], rivals[i] = form, counts[form]
			}
		}
	}
}

// Last returns the last part of a qualified name.
func Last(short string) string {
	if i := strings.LastIndex(short, "::"); i >= 0 {
		return short[i+2:]
	}
	return short
}

// Tail returns the last two parts of a qualified name, as in Iterator::sum.
func Tail(short string) string {
	parts := strings.Split(short, "::")
	return strings.Join(parts[max(len(parts)-2, 0):], "::")
}

// Fit shortens a name to about width bytes by dropping its first qualifiers. The last
// part stays whole.
func Fit(short string, width int) string {
	if len(short) <= width {
		return short
	}
	var cuts []int // where a part starts
	walk(short, func(piece string, at, depth int) {
		if depth == 0 && strings.HasPrefix(short[at:], "::") {
			cuts = append(cuts, at+2)
		}
	})
	for i, cut := range cuts {
		if len(short)-cut < width || i == len(cuts)-1 {
			return "…" + short[cut:]
		}
	}
	return short
}
