package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/dot"
	"github.com/gyre/gyre/internal/gosrc"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/llvm"
	"github.com/gyre/gyre/internal/turbofan"
	"github.com/gyre/gyre/internal/visa"
)

// A kind is a format of input.
type kind struct {
	name       string
	extensions []string
	read       func(ir.Source) (*ir.Module, error)
}

var kinds = []kind{
	{"llvm", []string{".ll", ".bc"}, llvm.Read},
	{"dot", []string{".dot", ".gv"}, dot.Read},
	{"turbofan", []string{".json"}, turbofan.Read},
	{"visa", []string{".visaasm"}, visa.Read},
	{"go", []string{".go"}, gosrc.Read},
}

func kindNames() string {
	var names []string
	for _, k := range kinds {
		names = append(names, k.name)
	}
	return strings.Join(names, ", ")
}

func findKind(match func(kind) bool) *kind {
	if i := slices.IndexFunc(kinds, match); i >= 0 {
		return &kinds[i]
	}
	return nil
}

func kindNamed(name string) *kind { return findKind(func(k kind) bool { return k.name == name }) }

func kindOf(path string) *kind {
	return findKind(func(k kind) bool { return slices.Contains(k.extensions, extension(path)) })
}

// extension returns that of path in lower case, ignoring a final .gz.
func extension(path string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
}

const stdinName = "<stdin>"

// An input is one thing to read: a file, standard input, or Go packages.
type input struct {
	path     string // "-" for standard input
	kind     *kind
	patterns []string // for the Go tool, in place of path and kind
	err      error    // why there is nothing to read
}

// inputs turns arguments into inputs. Go packages that follow each other are
// loaded together, and so are Go files.
func (a *app) inputs(args []string) ([]input, error) {
	if len(args) == 0 {
		if isTerminal(os.Stdin) {
			return nil, errors.New("name a file, a folder or a Go package, or pipe in LLVM IR; see 'gyre --help'")
		}
		args = []string{"-"}
	}
	var inputs []input
	for _, arg := range args {
		for _, in := range a.expand(arg) {
			if last := len(inputs) - 1; last >= 0 && in.joins(inputs[last]) {
				inputs[last].patterns = append(inputs[last].patterns, in.patterns...)
			} else {
				inputs = append(inputs, in)
			}
		}
	}
	return inputs, nil
}

func (in input) joins(before input) bool {
	if in.patterns == nil || before.patterns == nil {
		return false
	}
	a, b := in.patterns[0], before.patterns[0]
	if strings.HasSuffix(a, ".go") || strings.HasSuffix(b, ".go") {
		return filepath.Ext(a) == filepath.Ext(b) && filepath.Dir(a) == filepath.Dir(b)
	}
	return true
}

func (a *app) expand(arg string) []input {
	forced, goKind := kindNamed(a.from), kindNamed("go")
	k := forced
	if k == nil {
		k = kindOf(arg)
	}
	info, err := os.Stat(arg)
	switch {
	case arg == "-" || err == nil && !info.IsDir() && !info.Mode().IsRegular():
		if k == nil {
			k = kindNamed("llvm")
		}
	case err == nil && info.IsDir():
		return expandFolder(arg, forced)
	case err != nil && (k == goKind && filepath.Ext(arg) != ".go" || k == nil && advice[extension(arg)] == ""):
		return []input{{patterns: []string{arg}}}
	case err != nil:
		return []input{{err: fileError(arg, err)}}
	case k == nil:
		return []input{{err: unknownKind(arg)}}
	case k == goKind && filepath.Ext(arg) == ".go":
		return []input{{patterns: []string{arg}}}
	}
	return []input{{path: arg, kind: k}}
}

// expandFolder returns the Go package in a folder, and its files of the other
// kinds.
func expandFolder(folder string, forced *kind) []input {
	var inputs []input
	entries, err := os.ReadDir(folder)
	if err != nil {
		return []input{{err: fileError(folder, err)}}
	}
	hasGo := false
	for _, entry := range entries {
		switch k := kindOf(entry.Name()); {
		case entry.IsDir() || k == nil || forced != nil && k != forced || strings.HasPrefix(entry.Name(), "."):
		case k.name == "go":
			hasGo = true
		default:
			inputs = append(inputs, input{path: filepath.Join(folder, entry.Name()), kind: k})
		}
	}
	if hasGo {
		if !filepath.IsAbs(folder) && !strings.HasPrefix(folder, ".") {
			folder = "." + string(filepath.Separator) + folder
		}
		// Beside Go code, JSON is configuration far more often than a trace.
		inputs = slices.DeleteFunc(inputs, func(in input) bool {
			return in.kind.name == "turbofan" && !strings.HasPrefix(filepath.Base(in.path), "turbo-")
		})
		return append([]input{{patterns: []string{folder}}}, inputs...)
	}
	if len(inputs) == 0 {
		return []input{{err: &ir.Error{File: folder, Message: "this folder holds no " + extensionNames() +
			" file (subfolders are not searched; for all Go packages below it, add /...)"}}}
	}
	return inputs
}

func extensionNames() string {
	var all []string
	for _, k := range kinds {
		all = append(all, k.extensions...)
	}
	return strings.Join(all[:len(all)-1], ", ") + " or " + all[len(all)-1]
}

const (
	adviceC      = "this is source code; compile it to LLVM IR first: clang -O1 -g -S -emit-llvm -o - FILE | gyre loops"
	adviceBinary = "this is machine code; have the compiler write LLVM IR instead, as clang -S -emit-llvm does"
)

// advice says what to do with files that people are likely to try.
var advice = map[string]string{
	".c": adviceC, ".h": adviceC, ".cc": adviceC, ".cpp": adviceC, ".cxx": adviceC, ".hpp": adviceC,
	".o": adviceBinary, ".obj": adviceBinary, ".a": adviceBinary, ".so": adviceBinary, ".exe": adviceBinary, ".s": adviceBinary,
	".rs": "this is source code; compile it to LLVM IR first: rustc -O -g --emit=llvm-ir FILE",
	".js": "this is source code; trace it first: node --trace-turbo FILE writes turbo-*.json",
	".cl": "this is source code; compile it to vISA with ocloc, or to LLVM IR with clang -S -emit-llvm",
}

func unknownKind(path string) error {
	message := advice[extension(path)]
	if message == "" {
		message = fmt.Sprintf("cannot tell what kind of file this is; name it %s, or use --from", extensionNames())
	}
	return &ir.Error{File: path, Message: message}
}

// fileError puts err in the form of an input error, unless it is one.
func fileError(path string, err error) error {
	if inInput := new(ir.Error); errors.As(err, &inInput) {
		return err
	}
	if inPath := new(fs.PathError); errors.As(err, &inPath) {
		err = inPath.Err
	}
	return &ir.Error{File: path, Message: err.Error()}
}
