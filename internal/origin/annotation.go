package origin

import (
	"os"
	"regexp"
	"strings"
	"sync"

	"github.com/gyre/gyre/internal/source"
)

// maxSource limits a source file that is searched for annotations.
const maxSource = 256 << 20

var (
	// The mark must start its comment, so that prose and strings can mention it.
	annotation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(//[/!]?|/\*+|^\s*\*|^\s*#)\s*gyre:vectori[sz]ed\b`) })
	// bareLoop matches a loop that starts without code, and so has the position of a later line.
	bareLoop = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[\s=:])(loop|do|for)\s*\{?$|^[\w']+:$`) })
)

// Annotations returns a target for each gyre:vectorized comment in a source file.
func Annotations(path string) ([]Target, error) {
	raw, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer raw.Close()
	file := source.New(path, raw)
	defer file.Close()
	text, err := file.ReadText(maxSource)
	if err != nil || !strings.Contains(text, "gyre:") {
		return nil, err
	}
	return annotationsIn(path, strings.Split(text, "\n")), nil
}

func annotationsIn(path string, lines []string) (targets []Target) {
	for i, line := range lines {
		mark := annotation().FindStringIndex(line)
		if mark == nil || endsInString(line[:mark[0]]) && strings.Contains(line[mark[1]:], `"`) {
			continue
		}
		first := i
		for first < len(lines)-1 && codeOf(lines[first]) == "" {
			first++
		}
		targets = append(targets, Target{File: path, Line: first + 1, LastLine: statementEnd(lines, first) + 1})
	}
	return targets
}

// endsInString reports whether code has opened a string and not closed it.
func endsInString(code string) bool {
	code = strings.NewReplacer(`\\`, "", `\"`, "", `'"'`, "").Replace(code)
	return strings.Count(code, `"`)%2 == 1
}

// codeOf returns a line without its comments, or "" if it has no statement.
func codeOf(line string) string {
	line, _, _ = strings.Cut(line, "//")
	if before, comment, ok := strings.Cut(line, "/*"); ok {
		_, after, _ := strings.Cut(comment, "*/")
		line = before + after
	}
	line = strings.TrimSpace(line)
	if line == "*" || strings.HasPrefix(line, "#") || strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "*/") {
		return ""
	}
	return line
}

// statementEnd returns the last line that may have the position of a loop whose
// statement starts on the given one: a chain of iterators has that of its last call.
func statementEnd(lines []string, first int) int {
	const longest = 20
	last := first
	for last < min(first+longest, len(lines)-1) {
		code := codeOf(lines[last])
		next := codeOf(lines[last+1])
		goesOn := code == "" || code == "{" || bareLoop().MatchString(code) || strings.HasPrefix(next, ".") ||
			strings.Count(code, "(") > strings.Count(code, ")") || strings.HasSuffix(code, "=")
		if !goesOn {
			break
		}
		last++
	}
	return last
}
