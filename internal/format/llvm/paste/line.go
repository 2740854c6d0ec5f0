package paste

import (
	"regexp"
	"strings"
	"sync"
)

// These tell what a line is by its looks. That is sound only for IR laid out as
// LLVM prints it, so they choose what the reader gets, and never what it means.
// Each takes a line without the white space around it.

// pattern compiles on first use, which plain IR never comes to.
func pattern(expr string) func(line string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
	return func(line string) bool { return compiled().MatchString(line[:min(len(line), 1024)]) }
}

var (
	// A message of clang, GCC or rustc, or a line of the source that one quotes.
	isDiagnostic = pattern(`^(?:(?:[^\s;"]+:\d+(?::\d+)?: (?:warning|note|remark|error)|clang[-+\w]*: warning): |warning: [^;%]+$|In file included from |--> \S+:\d|\d* *\|(?: |$)|= (?:note|help): |\d+ warnings? generated\.$)`)

	// What a shell, a REPL or Markdown puts after a program's output.
	isPrompt = pattern("^(?:```|~~~|[$%#]$|\\$ |>>>|\\w+>(?: |$)|In \\[\\d+\\]:|\\S+@\\S+:.*[$#](?: |$))")

	// Every function has a terminator, so one of these shows any that lost its first line.
	hasTerminator = pattern(`(?:^|\\n|\W\s|\d\s)\s*(?:br (?:label|i1) |ret (?:void|ptr|i\d+|half|float|double|[%{<\[])|switch i\d+ |indirectbr \S+ %|resume \{|to label %|unreachable(?:$|, !))`)
	hasDefine     = pattern(`\bdefine\W.*@.*\(`)

	// How files of other kinds begin, which may quote IR further on.
	startsProgram = pattern(`^(?://|/\*|#!|#\s*(?:include|define|pragma|if)|#\[|package |import |from \S+ import |use \S+;|(?:pub )?(?:fn|mod) |def |(?:static|const|extern|typedef|using|namespace|template|struct|class|auto|int|void|char) .*[(=;{:>]|(?i:(?:strict\s+)?(?:di)?graph)\b|\{|\.version|\.kernel)`)
)

func hasAnyPrefix(line string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(line, prefix) {
			return true
		}
	}
	return false
}

// mayBeDiagnostic spares the lines of a function the regexp. raw is line with its white space.
func mayBeDiagnostic(raw, line string) bool {
	if raw[0] != ' ' && strings.Contains(line, ": ") {
		return true
	}
	return hasAnyPrefix(strings.TrimLeft(line, "0123456789 "), "|", "-->", "= ")
}

func startsFunction(line string) bool {
	return line == "define" || hasAnyPrefix(line, "define ", "define\t")
}

func startsModule(line string) bool { return hasAnyPrefix(line, "; ModuleID = ", "source_filename = ") }

func isTarget(line string) bool { return hasAnyPrefix(line, "target datalayout", "target triple") }

// startsEntity reports whether line starts anything but a function at the top level of a module.
func startsEntity(line string) bool {
	name, value, assigns := strings.Cut(line, "=")
	value = strings.TrimLeft(value, " \t")
	switch line[0] {
	case '!':
		return assigns && hasAnyPrefix(value, "!", "distinct") || len(line) > 1 && '0' <= line[1] && line[1] <= '9'
	case '^':
		return assigns && len(name) > 1 && '0' <= name[1] && name[1] <= '9'
	case '%':
		return strings.Contains(line, "= type") || strings.HasPrefix(value, "type")
	case '$':
		return strings.Contains(line, "= comdat ")
	case '@':
		return assigns && (strings.Contains(value, "global ") || strings.Contains(value, "constant ") ||
			strings.Contains(value, "alias ") || strings.Contains(value, "ifunc "))
	}
	return isTarget(line) || hasAnyPrefix(line, "source_filename", "attributes #", "module asm", "uselistorder") ||
		strings.HasPrefix(line, "declare ") && strings.Contains(line, "@")
}

// code returns line without its comment.
func code(line string) string {
	if strings.IndexByte(line, ';') < 0 {
		return line
	}
	quoted := false
	for i := range len(line) {
		if line[i] == '"' {
			quoted = !quoted
		} else if line[i] == ';' && !quoted {
			return strings.TrimRight(line[:i], " \t")
		}
	}
	return line
}

// endsFunction reports whether line, which may be its first, is the last of a function.
func endsFunction(line string) bool {
	if strings.IndexByte(line, '}') < 0 {
		return false
	}
	line = code(line)
	return strings.HasSuffix(line, "}") && (startsFunction(line) || strings.Count(line, "}") > strings.Count(line, "{"))
}

// isOpen reports whether the entity on line must go on in the next.
func isOpen(line string) bool {
	line = code(line)
	return line != "" && strings.IndexByte("{[(<,=", line[len(line)-1]) >= 0
}

// isBinary reports whether line has a control character that no terminal session would.
func isBinary(line string) bool {
	return strings.ContainsFunc(line, func(r rune) bool { return r < '\a' || '\r' < r && r < ' ' && r != '\x1b' })
}
