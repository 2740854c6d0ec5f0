package source

import (
	"os"
	"strings"
)

// maxSourceFile limits a file that is read for an excerpt. The input chooses which.
const maxSourceFile = 64 << 20

// A Passage is some neighbouring lines of a source file.
type Passage struct {
	First int // from 1
	Lines []string
}

// IsExcerptable reports whether path is a file that Excerpt may read: not a
// device or a pipe, which could be endless.
func IsExcerptable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && 0 < info.Size() && info.Size() <= maxSourceFile
}

// Excerpt reads the wanted lines of a file that IsExcerptable, without their ends.
func Excerpt(path string, wanted func(line int) bool) (passages []Passage, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	number, next := 0, 0 // next would continue the last passage
	for line := range strings.Lines(strings.TrimPrefix(string(text), "\ufeff")) {
		number++
		if !wanted(number) {
			continue
		}
		if number != next {
			passages = append(passages, Passage{First: number})
		}
		last := &passages[len(passages)-1]
		last.Lines = append(last.Lines, strings.TrimRight(line, " \t\r\n"))
		next = number + 1
	}
	return passages, nil
}
