package remarks

import (
	"bufio"
	"errors"
	"regexp"
	"slices"
	"strconv"

	"github.com/gyre/gyre/internal/source"
)

// readNotes reads what rustc -C remark prints, among whatever else a build does.
func readNotes(lines *bufio.Scanner, add func(record)) error {
	note := regexp.MustCompile(`^note: (.*):(\d+):(\d+):? ([\w-]+) \((\w+)\): (.*)`)
	found := false
	for lines.Scan() {
		m := note.FindStringSubmatch(lines.Text())
		if m == nil {
			continue
		}
		found = true
		line, _ := strconv.Atoi(m[2]) // 0 if it is too large, and then ignored
		column, _ := strconv.Atoi(m[3])
		if slices.Contains(loopPasses, m[4]) {
			add(record{pass: m[4], passed: m[5] == "success", at: source.Location{File: m[1], Line: line, Column: column}, message: m[6]})
		}
	}
	if !found {
		return errors.New("this is neither the YAML of clang -fsave-optimization-record nor the notes of rustc -C remark=all")
	}
	return nil
}
