package paste

import "strings"

// IsForeign reports whether a text that begins with start is binary data or a
// program. Any IR in that is only quoted, and is not to be read.
func IsForeign(start string) bool {
	first, _, _ := strings.Cut(start, "\n")
	return isBinary(start) || startsProgram(first)
}

// IsPasted reports whether start, the beginning of a text, shows that it is not
// plain IR in a way that the skim might miss: a banner may be a comment, and the
// prompt "$" starts like a comdat. Plain IR gets past this without a regexp.
func IsPasted(start string) bool {
	first := true
	for line := range strings.Lines(start) {
		_, isBanner := parseBanner(line)
		isWarning := line[0] != ';' && strings.Contains(line, ": warning: ") && isDiagnostic(line)
		if isBanner || isWarning || hasAnyPrefix(line, "$ ", "% ", "```", ">>> ", "julia> ") || first && isCommand(line) {
			return !IsForeign(start)
		}
		first = false
	}
	return false
}

// isCommand knows Julia's "@code_llvm f(1)", and a notebook's "!clang x.c" and "%run x".
func isCommand(line string) bool {
	word, rest, _ := strings.Cut(line, " ")
	rest = strings.TrimSpace(rest)
	return hasAnyPrefix(word, "@", "!", "%") && !strings.ContainsAny(word, `"=;/`) && rest != "" && !hasAnyPrefix(rest, "=", ";", "/*")
}

// Recognizes reports whether a text that begins with start is IR, or a log or a
// session that holds some. A compiler's warnings count, as they can fill all of start.
func Recognizes(start string) bool {
	if startsModule(start) {
		return true
	}
	for line := range strings.Lines(start) {
		line = strings.TrimSpace(line)
		_, isBanner := parseBanner(line)
		if isBanner || startsModule(line) || isTarget(line) || startsFunction(line) && strings.Contains(line, "@") ||
			strings.Contains(line, "warning: ") && isDiagnostic(line) {
			return !IsForeign(start)
		}
	}
	return false
}

// EndsInNoise reports whether the last line of text is a prompt, a fence or a
// compiler's message. The skim passes over those after a module's last function.
func EndsInNoise(text string) bool {
	text = strings.TrimSpace(text)
	last := strings.TrimSpace(text[strings.LastIndexByte(text, '\n')+1:])
	return isPrompt(last) || isDiagnostic(last)
}
