package profile

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An Object is something that held code while the profile was recorded.
type Object struct {
	Kind    Kind
	Path    string // of a File; "" if the profile does not name its program
	BuildID string // in lower-case hexadecimal, or ""
	Self    int64  // the weight of the samples that were taken in it
	Sampled bool   // it is on some stack
}

// A Kind says what an Object is.
type Kind uint8

const (
	File   Kind = iota // a program or library
	Kernel             // with its modules, and the vDSO
	Other              // code that was generated at run time, or an address that is in nothing
)

// object returns the Object for the name of a mapping, and adds it if it is new.
func (p *Profile) object(known map[Object]*Object, name, buildID string) *Object {
	key := Object{Kind: kindOf(name)}
	if key.Kind == File {
		key.Path, key.BuildID = strings.TrimSuffix(name, " (deleted)"), cleanID(buildID)
	}
	if known[key] == nil {
		known[key] = new(key)
		p.Objects = append(p.Objects, known[key])
	}
	return known[key]
}

// The names of mappings that stand for each Kind but File.
const (
	kernelName  = "[kernel.kallsyms]"
	unknownName = "[unknown]"
)

func kindOf(name string) Kind {
	hasPrefix := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	}
	switch {
	case hasPrefix("[kernel", "[guest.kernel", "[vdso", "[vsyscall") || strings.HasSuffix(name, ".ko"):
		return Kernel
	case hasPrefix("[", "//anon", "/anon_hugepage", "/memfd:", "/dev/zero") || hasPrefix("/tmp/perf-") && strings.HasSuffix(name, ".map"):
		return Other
	}
	return File
}

// cleanID drops what is no build id: on Windows, Go gives the file's name and date.
func cleanID(id string) string {
	id = strings.ToLower(id)
	if strings.Trim(id, "0") == "" || strings.Trim(id, "0123456789abcdef") != "" {
		return ""
	}
	return id
}

// sameID allows for perf, which cuts build ids to 20 bytes, and used to pad them to that.
func sameID(a, b string) bool {
	const digits = 40
	significant := func(id string) string { return strings.TrimRight(id[:min(len(id), digits)], "0") }
	return significant(a) == significant(b)
}

// Name returns the last element of Path, which may be one of another system.
func (o *Object) Name() string { return o.Path[strings.LastIndexAny(o.Path, `/\`)+1:] }

// IsLibrary reports whether o is named as a shared library is.
func (o *Object) IsLibrary() bool {
	name := strings.ToLower(o.Name())
	return strings.Contains(name, ".so.") || slices.Contains([]string{".so", ".dylib", ".dll"}, filepath.Ext(name))
}

// Files lists the programs and libraries that are on some stack.
func (p *Profile) Files() []*Object {
	return slices.DeleteFunc(slices.Clone(p.Objects), func(o *Object) bool { return o.Kind != File || !o.Sampled })
}

// Find returns the path of a File: where it was, or else beside the profile or in
// the working folder, which is where go test leaves its program.
func (p *Profile) Find(o *Object) (path string, ok bool) {
	for _, path := range []string{o.Path, filepath.Join(filepath.Dir(p.Name), o.Name()), filepath.Clean(o.Name())} {
		info, err := os.Stat(path)
		if err == nil && info.Mode().IsRegular() {
			return path, true
		}
	}
	return "", false
}

// Match returns the objects that a file is, given its build id. It is an error if the
// file is another build of them, or was not profiled at all.
func (p *Profile) Match(path, buildID string) ([]*Object, error) {
	files := func(keep func(*Object) bool) []*Object {
		return slices.DeleteFunc(slices.Clone(p.Objects), func(o *Object) bool { return o.Kind != File || !keep(o) })
	}
	if same := files(func(o *Object) bool { return o.BuildID != "" && sameID(o.BuildID, buildID) }); len(same) > 0 {
		return same, nil
	}
	meant := files(func(o *Object) bool { return isSameFile(o.Path, path) })
	if len(meant) == 0 {
		meant = files(func(o *Object) bool { return o.Name() == filepath.Base(path) })
	}
	if len(meant) == 0 && !(&Object{Path: path}).IsLibrary() {
		meant = files(func(o *Object) bool { return o.Sampled && !o.IsLibrary() })
	}
	if len(meant) != 1 {
		return nil, fmt.Errorf("%s has no file with this name or build id; its samples are in %s", p.Name, p.ListFiles())
	}
	return meant, meant[0].Check(buildID)
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// ListFiles names the first few of Files, those with the most samples first.
func (p *Profile) ListFiles() string {
	const shown = 3
	files := p.Files()
	slices.SortStableFunc(files, func(a, b *Object) int { return cmp.Compare(b.Self, a.Self) })
	var names []string
	for _, o := range files[:min(len(files), shown)] {
		names = append(names, o.String())
	}
	if len(files) > shown {
		names = append(names, "and others")
	}
	return cmp.Or(strings.Join(names, ", "), "no file")
}

func (o *Object) String() string { return cmp.Or(o.Path, "a program that it does not name") }

// ErrOtherBuild is wrapped by the errors for a file that has changed since it was profiled.
var ErrOtherBuild = errors.New("this is not the build that was profiled")

// Check returns an error if a file with the given build id is another build than o.
func (o *Object) Check(buildID string) error {
	if o.BuildID == "" || sameID(o.BuildID, buildID) {
		return nil
	}
	return fmt.Errorf("%w: its build id is %s, and the profile has %s for %s; record again, or name the build that was profiled%s",
		ErrOtherBuild, cmp.Or(buildID, "missing"), o.BuildID, o, o.CacheAdvice())
}

// CacheAdvice is a clause that says where perf has kept a copy of o, or "" if it has not.
func (o *Object) CacheAdvice() string {
	home, err := os.UserHomeDir()
	if err != nil || len(o.BuildID) <= 2 {
		return ""
	}
	path := filepath.Join(home, ".debug", ".build-id", o.BuildID[:2], o.BuildID[2:], "elf")
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	return "; perf has kept it as " + path
}
