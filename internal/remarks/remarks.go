// Package remarks reads what LLVM's optimiser says of loops: the YAML of clang's
// -fsave-optimization-record and rustc's -Zremark-dir, and the text of clang -Rpass
// and rustc -C remark.
package remarks

import (
	"bufio"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/source"
)

// A Kind is what a remark says has happened to a loop.
type Kind uint8

const (
	Vectorized    Kind = iota + 1 // Count is the lanes, if it is known
	NotVectorized                 // Reasons say why
	FullyUnrolled                 // Count is the iterations
	Deleted
	Replaced // by a call of Callee
)

// A Remark is one event in the life of a loop.
type Remark struct {
	Kind     Kind
	At       source.Location // the loop's innermost position; its Directory is not known
	Function string          // the one being optimised, as the linker spells it; "" if not known
	Count    int
	Callee   string
	Reasons  []string // in the compiler's words, the most telling first
}

// A record is one remark as LLVM writes it. Several make up a Remark.
type record struct {
	pass     string
	passed   bool
	at       source.Location
	function string
	message  string
}

// maxRecord limits a line, and a YAML document about a loop.
const maxRecord = 16 << 20

// Read reads a file of remarks, or all below a folder whose names end in .yaml or .yml.
func Read(path string) ([]Remark, error) {
	files, err := filesAt(path)
	if err != nil {
		return nil, source.In(path, err)
	}
	var all []Remark
	for _, name := range files {
		found, err := readFile(name)
		if err != nil {
			return nil, source.In(name, err)
		}
		all = append(all, found...)
	}
	return all, nil
}

func filesAt(path string) (files []string, err error) {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return []string{path}, err
	}
	var others []string
	err = filepath.WalkDir(path+string(filepath.Separator), func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if ext := filepath.Ext(name); ext == ".yaml" || ext == ".yml" {
			if strings.Contains(entry.Name(), ".opt.") {
				files = append(files, name)
			} else {
				others = append(others, name)
			}
		}
		return nil
	})
	// A build folder holds other YAML too, such as CMake's log.
	files = append(files, slices.DeleteFunc(others, func(name string) bool { return !startsAsRemarks(name) })...)
	if err == nil && len(files) == 0 {
		err = errors.New("there is no .opt.yaml file below this folder; compile with -fsave-optimization-record")
	}
	return files, err
}

func startsAsRemarks(name string) bool {
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	return isYAML(source.New(name, file))
}

func isYAML(file *source.File) bool { return strings.HasPrefix(file.Start(), documentStart) }

func readFile(name string) ([]Remark, error) {
	raw, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer raw.Close()
	file := source.New(name, raw)
	defer file.Close()
	lines := bufio.NewScanner(file.Text())
	lines.Buffer(make([]byte, 64<<10), maxRecord)
	var c collector
	switch {
	case isYAML(file):
		err = readYAML(name, lines, c.add)
	case file.Start() != "": // an empty file is that of a unit without remarks
		err = readNotes(lines, c.add)
	}
	c.flush()
	return c.remarks, errors.Join(err, lines.Err())
}
