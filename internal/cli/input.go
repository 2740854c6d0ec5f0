package cli

import (
	"cmp"
	"errors"
	"fmt"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/format/dot"
	"github.com/gyre/gyre/internal/format/gosrc"
	"github.com/gyre/gyre/internal/format/llvm"
	"github.com/gyre/gyre/internal/format/turbofan"
	"github.com/gyre/gyre/internal/format/visa"
	"github.com/gyre/gyre/internal/ir"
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
	return gosrc.IsFile(a) == gosrc.IsFile(b) && (!gosrc.IsFile(a) || filepath.Dir(a) == filepath.Dir(b))
}

func (a *app) expand(arg string) []input {
	forced, goKind := kindNamed(a.from), kindNamed("go")
	k := cmp.Or(forced, kindOf(arg))
	info, err := os.Stat(arg)
	switch {
	case arg == "-" || err == nil && !info.IsDir() && !info.Mode().IsRegular():
		k = cmp.Or(k, kindNamed("llvm"))
	case (forced == nil || forced == goKind) && isWildcard(arg, info):
		if below, _, _ := strings.Cut(filepath.ToSlash(arg), "/..."); isFolder(below) {
			arg = localPattern(arg)
		}
		return []input{{patterns: []string{arg}}}
	case err == nil && info.IsDir():
		return expandFolder(arg, forced)
	case err != nil && (forced == nil || forced == goKind) && mayBeImportPath(arg):
		return []input{{patterns: []string{arg}}}
	case err != nil:
		return []input{{err: fileError(arg, err)}}
	case k == nil:
		return []input{{err: unknownKind(arg)}}
	case k == goKind && goToolReads(arg) && !hasEarlyNUL(arg):
		return []input{{patterns: []string{arg}}}
	}
	return []input{{path: arg, kind: k}}
}

// isWildcard reports whether arg is a Go pattern such as ./... . Windows takes
// that for a folder.
func isWildcard(arg string, info fs.FileInfo) bool {
	return strings.HasSuffix(arg, "...") || info == nil && strings.Contains(arg, "...") && kindOf(arg) == nil
}

// mayBeImportPath tells a package from a mistyped file name, for an argument that
// is not on disk. Packages can have names such as github.com/nats-io/nats.go.
func mayBeImportPath(arg string) bool {
	if arg == "" || isLocal(arg) {
		return false
	}
	if host, _, ok := strings.Cut(arg, "/"); ok && strings.Contains(host, ".") && !isFolder(host) {
		return true
	}
	return kindOf(arg) == nil && advice[extension(arg)] == ""
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// isLocal reports whether the Go tool takes path for one on disk.
func isLocal(path string) bool {
	return filepath.IsAbs(path) || build.IsLocalImport(filepath.ToSlash(path))
}

func localPattern(path string) string {
	if isLocal(path) {
		return path
	}
	return "." + string(filepath.Separator) + path
}

// goToolReads reports whether the Go tool accepts a file of this name.
func goToolReads(path string) bool {
	name := filepath.Base(path)
	return strings.HasSuffix(name, ".go") && name[0] != '_' && name[0] != '.'
}

// hasEarlyNUL reports whether a file starts as UTF-16 text or binary data do. The
// Go tool reads neither.
func hasEarlyNUL(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false // the Go tool says why
	}
	defer file.Close()
	var head [64]byte
	n, _ := file.Read(head[:])
	return slices.Contains(head[:n], 0)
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
		switch name, k := entry.Name(), kindOf(entry.Name()); {
		case entry.IsDir() || k == nil || forced != nil && k != forced:
		case name[0] == '.' && k.name != "dot": // opt writes .main.dot
		case goToolReads(name):
			hasGo = true
		case filepath.Ext(name) != ".go":
			inputs = append(inputs, input{path: filepath.Join(folder, name), kind: k})
		}
	}
	if hasGo {
		// Beside Go code, JSON is configuration far more often than a trace.
		inputs = slices.DeleteFunc(inputs, func(in input) bool {
			return in.kind.name == "turbofan" && !strings.HasPrefix(filepath.Base(in.path), "turbo-")
		})
		return append([]input{{patterns: []string{localPattern(folder)}}}, inputs...)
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
