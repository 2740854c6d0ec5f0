package paste

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A demangler replaces each symbol by its readable form and adds no quotes, so
//
//	call void @ns::f<int>(int) const(ptr @vtable for ns::A)
//
// has two names whose ends no lexer can find. Labels have them too, since the
// inliner names a block after its callee. quoteNames puts such names in quotes,
// and returns any other line as it is.
func quoteNames(line string) string {
	if !mayBeDemangled(line) {
		return line
	}
	line = strings.ReplaceAll(line, `'"'`, `'\22'`) // a character as a generic argument, even in metadata
	if line[0] == '$' {
		return quoteComdat(line)
	}
	if label, rest, ok := cutLabel(line); ok {
		return quote(label) + rest
	}
	var out strings.Builder
	copied, depth := 0, 0
	wantsCallee := false // the next global outside brackets is followed by arguments
	for i := 0; i < len(line) && line[i] != ';'; {
		switch c := line[i]; {
		case c == '"':
			i = closingQuote(line, i)
		case c == '@' || c == '%' && mayBeLabel(line, i) || c == '$' && strings.HasSuffix(line[:i], "comdat("):
			name, end := nameAt(line, i+1, c == '@' && wantsCallee && depth == 0)
			if isDemangled(name) && !isTypeAt(line, i, end) {
				out.WriteString(line[copied:i+1] + quote(name))
				copied = end
			}
			wantsCallee = wantsCallee && depth > 0
			i = end
		case c == '%':
			wantsCallee = wantsCallee && (depth > 0 || !strings.HasPrefix(line[syntax.WordEnd(line, i+1):], "("))
			i = syntax.WordEnd(line, i+1)
		case 'a' <= c && c <= 'z':
			end := syntax.WordEnd(line, i)
			wantsCallee = wantsCallee || depth == 0 && slices.Contains([]string{"define", "declare", "call", "invoke", "callbr"}, line[i:end])
			i = end
		default:
			depth += nesting(c)
			i++
		}
	}
	if copied == 0 {
		return line
	}
	return out.String() + line[copied:]
}

// mayBeDemangled is the fast path: most lines name no global, no block and no comdat.
func mayBeDemangled(line string) bool {
	if line[0] == '!' {
		return strings.Contains(line, `'"'`)
	}
	return strings.IndexByte(line, '@') >= 0 || strings.IndexByte(line, '(') >= 0 || strings.Contains(line, "::")
}

// isDemangled reports whether name has what only a demangler would put there.
func isDemangled(name string) bool {
	return strings.ContainsAny(name, "(<") || strings.Contains(name, "::") || strings.Contains(name, "[abi:") || strings.Contains(name, " for ")
}

func quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `\22`) + `"` }

func nesting(c byte) int {
	switch c {
	case '(', '[', '{':
		return 1
	case ')', ']', '}':
		return -1
	}
	return 0
}

// closingQuote returns the end of the string that starts at i, or of the line.
func closingQuote(line string, i int) int {
	if n := strings.IndexByte(line[i+1:], '"'); n >= 0 {
		return i + n + 2
	}
	return len(line)
}

// quoteComdat handles a line such as "$f(int) = comdat any".
func quoteComdat(line string) string {
	end := strings.LastIndex(line, " = comdat ")
	if end < 0 || line[1] == '"' || !isDemangled(line[1:end]) {
		return line
	}
	return "$" + quote(line[1:end]) + line[end:]
}

// cutLabel divides a line that holds only a demangled label, before its colon.
func cutLabel(line string) (label, rest string, ok bool) {
	label, _, _ = strings.Cut(line, "; preds = ")
	label, ok = strings.CutSuffix(strings.TrimRight(label, " \t\r\n"), ":")
	if !ok || label == "" || hasAnyPrefix(label, " ", "\t", ";") || !isDemangled(label) {
		return "", "", false
	}
	rest = line[len(label):]
	if label[0] == '"' {
		label = strings.TrimSuffix(label[1:], `"`)
	} else if strings.ContainsAny(label, "%@") {
		return "", "", false
	}
	return label, rest, true
}

// mayBeLabel reports whether the local name at i stands where blocks do, or else
// is plainly demangled. Others are left alone: a word after a type's name is not part of it.
func mayBeLabel(line string, i int) bool {
	return strings.HasSuffix(line[:i], "label ") || strings.HasPrefix(line[syntax.WordEnd(line, i+1):], "::") ||
		strings.HasSuffix(line[:i], ", ") && strings.Contains(line[:min(i, 1024)], " = phi ")
}

// isTypeAt tells the function type in "phi { i8, %T (i8)* }" from a phi's block.
func isTypeAt(line string, start, end int) bool {
	return line[start] == '%' && strings.HasSuffix(line[:end], "*")
}

// nameAt returns the name that starts at start, just after its sigil, and its end.
// The name is "" if it needs no quotes beyond those that it has, or has no end.
func nameAt(line string, start int, isCallee bool) (name string, end int) {
	if !strings.HasPrefix(line[start:], `"`) {
		end, ok := nameEnd(line, start, isCallee)
		if !ok {
			return "", len(line)
		}
		return line[start:end], end
	}
	// It had quotes when it was mangled, but now may hold more: extern "C" fn.
	end = closingQuote(line, start)
	first := end
	for end < len(line) && (strings.HasSuffix(line[:end], `extern "`) || line[end] == '"') {
		end = closingQuote(line, closingQuote(line, end-1)-1)
	}
	if end == first || line[end-1] != '"' {
		return "", end
	}
	return line[start+1 : end-1], end
}

// nameEnd returns the end of a name without quotes, unless its brackets do not match.
func nameEnd(line string, start int, isCallee bool) (end int, ok bool) {
	angles := 0
	for i := start; i < len(line); {
		switch c := line[i]; {
		case strings.HasPrefix(line[i:], "operator") && (i == start || line[i-1] == ':' || line[i-1] == ' '):
			i = operatorEnd(line, i+len("operator"))
		case nesting(c) > 0:
			after, ok := groupEnd(line, i)
			if angles == 0 && isCallee && c == '(' && ok && areArguments(line[start:i], line[after:]) {
				return i, true
			}
			if !ok {
				return 0, false
			}
			i = after
		case strings.HasPrefix(line[i:], "->"):
			i += 2
		case isCharacter(line[i:]):
			i += 3
		case angles > 0 && hasAnyPrefix(line[i:], " < ", " > ", " << ", " <= ", " >= ", " >> ") && !closesTemplate(line[i:]):
			i += 2 + strings.IndexByte(line[i+1:], ' ') // an operator in an expression
		case c == '<':
			angles++
			i++
		case c == '>' && angles > 0:
			angles--
			i++
		case angles == 0 && (nesting(c) < 0 || strings.IndexByte(",>;\t\r\n", c) >= 0),
			angles == 0 && c == ' ' && !isCallee && endsName(line[start:i], line[i+1:]):
			return i, true
		case c == '%' || c == '@':
			return 0, false
		default:
			i++
		}
	}
	return len(line), angles == 0
}

// closesTemplate tells the "> > " of GNU's demangler, as in "A<B<int> > const&", from a comparison.
func closesTemplate(text string) bool {
	rest, ok := strings.CutPrefix(text, " > ")
	return ok && (rest == "" || rest[0] < '0' || rest[0] > '9') && !strings.HasPrefix(rest, "sizeof")
}

// isCharacter reports whether text starts with a literal such as '('.
func isCharacter(text string) bool { return len(text) >= 3 && text[0] == '\'' && text[2] == '\'' }

// groupEnd returns the end of the bracketed group that starts at i.
func groupEnd(line string, i int) (end int, ok bool) {
	for depth := 0; i < len(line); {
		switch {
		case isCharacter(line[i:]):
			i += 3
		case line[i] == '"':
			i = closingQuote(line, i)
		default:
			depth += nesting(line[i])
			i++
		}
		if depth == 0 {
			return i, true
		}
	}
	return 0, false
}

// operatorEnd passes over the symbol of an operator, which starts at i.
func operatorEnd(line string, i int) int {
	symbols := []string{"()", "<=>", "->*", "<<=", ">>=", "->", "<<", ">>", "<=", ">=", "<", ">", ",", "%"}
	for _, symbol := range symbols {
		rest, ok := strings.CutPrefix(line[i:], symbol)
		// In "operator<<int>(int)" the second '<' starts the template's arguments.
		if ok && (symbol != "<<" || hasAnyPrefix(rest, "(", "<", " ", "[")) {
			return i + len(symbol)
		}
	}
	return i
}

// areArguments tells IR's list of arguments from a group that is part of the name.
func areArguments(before, after string) bool {
	before = strings.TrimSuffix(before, " ")
	word := before[syntax.WordStart(before, len(before)):]
	if before == "" || slices.Contains([]string{"decltype", "requires", "__vector", "_BitInt"}, word) {
		return false
	}
	after = strings.TrimRight(after, "\r\n")
	if strings.HasPrefix(after, " [") { // an operand bundle, or else "[clone .cold]" or an array's bound
		return hasAnyPrefix(after[2:], " ", `"`)
	}
	return after == "" || hasAnyPrefix(after, ",", ";", "{", "#", "!", "\t") ||
		after[0] == ' ' && !hasAnyPrefix(after[1:], "const", "volatile", "restrict", "noexcept", "&", "||", "requires", "(")
}

// endsName reports whether the space between before and after ends a name that is no callee.
func endsName(before, after string) bool {
	word := after[:syntax.WordEnd(after, 0)]
	switch {
	case word == "to":
		return !strings.HasSuffix(before, " thunk")
	case strings.HasSuffix(before, " requires"):
		return false
	case word == "":
		return !hasAnyPrefix(after, "(", "&", "||", "[clone", "<")
	}
	return slices.Contains([]string{
		"align", "comdat", "gc", "partition", "personality", "prefix", "prologue", "section", "unwind",
		"syncscope", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst",
	}, word)
}
