// Package symbol makes the names of C++ and Rust functions readable, and short.
package symbol

import (
	"regexp"
	"strings"
	"sync"
)

// A name is a demangled function, taken apart.
type name struct {
	path       string // qualified, with template arguments, without a return type
	parameters string // with their parentheses and what follows, such as " const"
	clone      string // such as " [clone .isra.0]"
}

// A name has some parts only for the linker's sake: the namespaces that the C++ libraries
// hide, and tags, such as a Rust hash or an ABI tag.
var (
	hiddenNamespaces = strings.NewReplacer("::__cxx11::", "::", "::__1::", "::", "(anonymous namespace)::", "")
	tags             = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`::h[0-9a-f]{16}\b|\[abi:\w+\]|\[[0-9a-f]{8,16}\]`)
	})
)

func withoutNoise(title string) string {
	title = hiddenNamespaces.Replace(title)
	if strings.Contains(title, "[") || strings.Contains(title, "::h") { // few do, and the pattern is slow
		return tags().ReplaceAllString(title, "")
	}
	return title
}

// operatorAt returns the length of an operator's name that starts text, or 0. Its
// brackets are not brackets, and its spaces separate nothing.
func operatorAt(text string) int {
	rest, ok := strings.CutPrefix(text, "operator")
	if !ok || rest == "" {
		return 0
	}
	for _, spelling := range []string{"()", "[]", "<=>", "<<=", ">>=", "->*", "<<", ">>", "<=", ">=", "->", "<", ">"} {
		// In "operator<<int>(…)" the second bracket opens the template arguments.
		if after, ok := strings.CutPrefix(rest, spelling); ok && (spelling != "<<" || after == "" || strings.ContainsAny(after[:1], "(< ")) {
			return len(text) - len(after)
		}
	}
	if rest[0] == ' ' { // new, delete or a conversion
		end := strings.IndexAny(rest, "(<")
		if end < 0 {
			return len(text)
		}
		return len(text) - len(rest) + end
	}
	return 0
}

func isWordByte(c byte) bool {
	return c == '_' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// walk calls visit for each piece of text with the number of brackets around it. A
// piece is a byte, an operator's name or an arrow; a bracket counts as outside itself.
func walk(text string, visit func(piece string, at, depth int)) {
	depth := 0
	for at := 0; at < len(text); {
		size := 1
		if text[at] == 'o' && (at == 0 || !isWordByte(text[at-1])) {
			size = max(operatorAt(text[at:]), 1)
		} else if strings.HasPrefix(text[at:], "->") {
			size = 2
		}
		piece := text[at : at+size]
		if size == 1 && strings.Contains(">)]}", piece) {
			depth = max(depth-1, 0)
		}
		visit(piece, at, depth)
		if size == 1 && strings.Contains("<([{", piece) {
			depth++
		}
		at += size
	}
}

func parse(title string) (n name) {
	if i := strings.LastIndex(title, " [clone "); i > 0 {
		title, n.clone = title[:i], title[i:]
	} else if i := strings.LastIndex(title, " (."); i > 0 {
		title, n.clone = title[:i], title[i:]
	}
	title = withoutNoise(title)
	open, start, space := -1, 0, 0
	walk(title, func(piece string, at, depth int) {
		switch {
		case depth > 0:
		case piece == " " && open < 0:
			space = at + 1
		case piece == "(" && at > space:
			open, start = at, space
		case piece == ":" || piece == ".": // it was the function around a lambda, or Go's receiver
			open = -1
		}
	})
	if open < 0 {
		n.path = title
		return n
	}
	n.path, n.parameters = strings.TrimLeft(title[start:open], "*&"), title[open:]
	return n
}
