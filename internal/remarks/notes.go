package remarks

import (
	"bufio"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/internal/source"
)

// readNotes reads what rustc -C remark and clang -Rpass print, among whatever else a build does.
func readNotes(lines *bufio.Scanner, add func(record)) error {
	ofRustc := regexp.MustCompile(`^note: (.*):(\d+):(\d+):? ([\w-]+) \((\w+)\): (.*)`)
	ofClang := regexp.MustCompile(`^(.*):(\d+):(\d+): remark: (.*?)(?: \[-Rpass(-\w+)?=([\w-]+)\])?\s*$`)
	found := false
	for lines.Scan() {
		var r record
		if m := ofRustc.FindStringSubmatch(lines.Text()); m != nil {
			r = record{at: position(m[1], m[2], m[3]), pass: m[4], passed: m[5] == "success", message: m[6]}
		} else if m := ofClang.FindStringSubmatch(lines.Text()); m != nil {
			r = record{at: position(m[1], m[2], m[3]), message: m[4], passed: m[5] == "" && m[6] != "", pass: m[6]}
		} else {
			continue
		}
		found = true
		if r.pass == "" && strings.HasPrefix(r.message, notVectorized) { // clang names the pass on a remark's last line
			r.pass = "loop-vectorize"
		}
		if slices.Contains(loopPasses, r.pass) {
			add(r)
		}
	}
	if !found {
		return errors.New("this is neither the YAML of clang -fsave-optimization-record nor the text of clang -Rpass or rustc -C remark=all")
	}
	return nil
}

func position(file, line, column string) source.Location {
	at := source.Location{File: file}
	at.Line, _ = strconv.Atoi(line)
	at.Column, _ = strconv.Atoi(column)
	return at
}
