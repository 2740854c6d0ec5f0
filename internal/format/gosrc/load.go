// Package gosrc reads Go packages, through the Go tool and go/ssa.
package gosrc

import (
	"bytes"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"

	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

// A loader holds what all requests of one input share.
type loader struct {
	Options
	workers  int
	cwd      string
	show     func(path string) string // gives a file's name as the user should see it
	progress *progress

	environments map[string]environment // by folder
	notes        []*source.Error
}

// maxText limits a file that is read from a stream, and so may be compressed.
const maxText = 32 << 20

func (o *Options) newLoader(options ir.Options) (*loader, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("reading Go packages needs the go command on PATH; see https://go.dev/dl")
	}
	cwd, err := os.Getwd()
	l := &loader{Options: *o, workers: options.Workers, cwd: cwd, environments: make(map[string]environment)}
	l.show = l.relative
	return l, err
}

// relative shortens the path of a file below the working directory.
func (l *loader) relative(path string) string {
	if rest, ok := strings.CutPrefix(path, l.cwd+string(filepath.Separator)); ok {
		return rest
	}
	return path
}

// Load reads the Go packages that patterns name, or some Go files of one folder.
// If only some packages compile, it returns their functions beside the error.
func (o *Options) Load(patterns []string, options ir.Options) (*ir.Module, error) {
	l, err := o.newLoader(options)
	if err != nil {
		message := err.Error()
		if _, err := os.Stat(patterns[0]); err != nil {
			message = "no such file or folder, and " + message
		}
		return nil, &source.Error{File: patterns[0], Message: message}
	}
	l.progress = showProgress(options.Progress)
	defer l.progress.stop()
	if isFile(patterns[0]) {
		return l.module(l.loadFiles(patterns))
	}
	var functions []ir.Function
	var errs []error
	for _, r := range l.requests(patterns) {
		more, err := l.load(r)
		functions, errs = append(functions, more...), append(errs, err)
	}
	return l.module(functions, errors.Join(errs...))
}

// Read reads one Go file from a stream. It may import what a file in the
// working directory could.
func (o *Options) Read(src *source.File, options ir.Options) (*ir.Module, error) {
	l, err := o.newLoader(options)
	if err != nil {
		return nil, err
	}
	text, err := src.ReadText(maxText)
	if err != nil {
		return nil, err
	}
	if strings.Contains(text, "\x00") { // the Go tool would complain of something else
		return nil, errors.New("this is binary data, not Go source; name a .go file or a package")
	}
	const name = "gyre-input.go" // it exists only as an overlay
	path := filepath.Join(l.cwd, name)
	l.show = func(p string) string {
		if strings.HasSuffix(p, name) { // the compiler sees a copy, with a prefix
			return src.Name
		}
		return l.relative(p)
	}
	return l.module(l.load(request{patterns: []string{path}, overlay: map[string][]byte{path: []byte(text)}}))
}

func (l *loader) module(functions []ir.Function, err error) (*ir.Module, error) {
	if err != nil && len(functions) == 0 {
		return nil, err
	}
	return &ir.Module{Functions: functions, Notes: l.notes}, err
}

// load returns the functions of the packages that compile, and the errors of the rest.
func (l *loader) load(r request) ([]ir.Function, error) {
	config, err := l.config(r, packages.LoadSyntax|packages.NeedForTest)
	if err != nil {
		return nil, err
	}
	if err := l.allLeftOut(r); err != nil {
		return nil, err
	}
	config.ParseFile = func(fset *token.FileSet, name string, text []byte) (*ast.File, error) {
		l.progress.parsedFile()
		return parser.ParseFile(fset, writtenName(name, text), text, parser.ParseComments|parser.SkipObjectResolution)
	}
	if slices.Equal(r.patterns, []string{"std"}) || slices.Contains(r.patterns, "all") {
		// Every import is among the packages asked for, so nothing needs compiling.
		config.Mode |= packages.NeedDeps
	}
	pkgs, err := packages.Load(config, r.patterns...)
	if err != nil || len(pkgs) == 0 {
		return nil, whyNothing(config, r.patterns, err)
	}
	pkgs = withoutTestCopies(pkgs)
	err = l.compileErrors(pkgs, r)
	pkgs = slices.DeleteFunc(pkgs, func(p *packages.Package) bool { return p.IllTyped || len(p.Errors) > 0 })
	if len(pkgs) > 0 {
		pkgs[0].IgnoredFiles = append(pkgs[0].IgnoredFiles, r.ignored...)
	}
	noted := l.noteCgoFiles(pkgs, r)
	program, built := ssautil.Packages(pkgs, 0)
	program.Build()
	var functions []ir.Function
	for i, p := range pkgs {
		outer := writtenFunctions(p, built[i])
		if len(outer) == 0 && !r.hasWildcard() {
			l.noteEmptyPackage(p, noted)
		}
		for _, fn := range outer {
			functions = appendFunctions(functions, fn, p.TypesSizes, l.show)
		}
	}
	return functions, err
}

// writtenName returns the path of the file that cgo has translated into text,
// or else name.
//
// A translation lies in the build cache. It is parsed under its origin's name,
// to be known as the user's, and since a relative name in a //line directive
// starts at the folder of the file that holds it.
func writtenName(name string, text []byte) string {
	rest, ok := bytes.CutPrefix(text, []byte("// Code generated by cmd/cgo; DO NOT EDIT.\n\n//line "))
	if !ok || isGoFile(name) { // what is in the cache has no extension
		return name
	}
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	return strings.TrimSuffix(string(line), ":1:1")
}

// withoutTestCopies keeps each file once: it drops a package that is there
// again with its tests, and the generated main package that runs them.
func withoutTestCopies(pkgs []*packages.Package) []*packages.Package {
	extra := make(map[string]bool) // by ID
	for _, p := range pkgs {
		if p.ForTest != "" {
			extra[p.ForTest+".test"], extra[p.PkgPath] = true, true
		}
	}
	pkgs = slices.DeleteFunc(pkgs, func(p *packages.Package) bool { return extra[p.ID] })
	slices.SortStableFunc(pkgs, func(a, b *packages.Package) int { return strings.Compare(a.PkgPath, b.PkgPath) })
	return pkgs
}

// writtenFunctions lists the outermost functions that have a body in the source
// of a package, in the order of that source.
func writtenFunctions(p *packages.Package, built *ssa.Package) []*ssa.Function {
	written := make(map[string]bool) // cgo adds files of its own
	for _, path := range p.GoFiles {
		written[path] = true
	}
	outer := slices.Clone(built.Func("init").AnonFuncs)
	for _, file := range p.Syntax {
		if !written[p.Fset.File(file.Pos()).Name()] {
			continue
		}
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok {
				outer = append(outer, built.Prog.FuncValue(p.TypesInfo.Defs[decl.Name].(*types.Func)))
			}
		}
	}
	outer = slices.DeleteFunc(outer, func(fn *ssa.Function) bool { return len(fn.Blocks) == 0 })
	slices.SortStableFunc(outer, func(a, b *ssa.Function) int {
		x, y := p.Fset.File(a.Pos()), p.Fset.File(b.Pos())
		if x != y { // files are parsed in any order
			return strings.Compare(x.Name(), y.Name())
		}
		return int(a.Pos() - b.Pos())
	})
	return outer
}
