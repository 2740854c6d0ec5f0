package gosrc

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/gyre/gyre/internal/source"
)

// A toolError is what the Go tool has to say, in lines that are shown as they are.
type toolError string

func (e toolError) Error() string { return string(e) }

// Unwrap makes it count as a fault of the input.
func (e toolError) Unwrap() error { return &source.Error{Message: string(e)} }

// whyNothing asks the Go tool why a load has found no package at all, such as
// for a broken go.mod. go/packages hides its words, or wraps them in err.
func whyNothing(config *packages.Config, patterns []string, err error) error {
	var complaint strings.Builder
	list := exec.Command("go", slices.Concat([]string{"list"}, config.BuildFlags, []string{"--"}, patterns)...)
	list.Dir, list.Stderr = config.Dir, &complaint
	_ = list.Run() // it is expected to fail
	if complaint.Len() > 0 {
		return toolError(strings.TrimSpace(complaint.String()))
	}
	return toolError(strings.Join(patterns, " ") + ": " + cmp.Or(err, errors.New("matched no packages")).Error())
}

// maxErrors is how many errors the Go compiler shows for one package.
const maxErrors = 10

// compileErrors returns what keeps pkgs or their imports from compiling, or nil.
func (l *loader) compileErrors(pkgs []*packages.Package, r request) error {
	var lines []string
	for p := range packages.Postorder(pkgs) {
		// The type checker repeats what the compiler has said, or complains of a broken import.
		errs := slices.DeleteFunc(slices.Clone(p.Errors), func(e packages.Error) bool { return e.Kind != packages.ListError })
		if len(errs) == 0 && len(p.Errors) > 0 && !importsBroken(p) {
			lines = append(lines, "# "+p.ID)
			errs = p.Errors
		}
		for i, e := range errs {
			if i == maxErrors {
				lines = append(lines, "too many errors")
				break
			}
			text := strings.TrimSpace(e.Msg)
			switch {
			case e.Pos != "" && e.Pos != "-":
				text = e.Pos + ": " + text
			case p.Name == "" && len(p.GoFiles)+len(p.IgnoredFiles) == 0 && slices.Contains(r.patterns, p.ID) && !strings.Contains(p.ID, "..."):
				text = p.ID + ": no such file, folder or Go package\n\t" + text
			}
			for line := range strings.SplitSeq(text, "\n") {
				lines = append(lines, l.rebase(line, r))
			}
		}
	}
	if len(lines) == 0 {
		return nil
	}
	return toolError(strings.Join(slices.Compact(lines), "\n"))
}

func importsBroken(p *packages.Package) bool {
	for _, imported := range p.Imports {
		if imported.IllTyped || len(imported.Errors) > 0 {
			return true
		}
	}
	return false
}

// rebase makes the file that starts a line of the Go tool's relative to the
// user's working directory, rather than to the one in which the tool ran.
func (l *loader) rebase(line string, r request) string {
	name, rest, ok := strings.Cut(line, ".go:")
	name += ".go"
	if !ok || r.dir == "" && r.overlay == nil && !filepath.IsAbs(name) {
		return line
	}
	if !filepath.IsAbs(name) {
		name = l.absolute(filepath.Join(r.dir, name))
	}
	shown := l.show(name)
	if shown == l.relative(name) {
		if _, err := os.Stat(name); err != nil {
			return line
		}
		if shown == filepath.Base(shown) {
			shown = "." + string(filepath.Separator) + shown
		}
	}
	return shown + ":" + rest
}
