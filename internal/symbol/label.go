package symbol

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Function is what Labels needs to know of one.
type Function struct{ Name, Title, File string }

// A Label names a function in a narrow list.
type Label struct {
	Scope string // the qualifiers before Name, such as "std::"
	Name  string // short, and so perhaps not its alone
	Hint  string // tells it from the others of that Name, as far as anything does
}

// goPackage matches the package at the start of a short name from Go source.
var goPackage = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\(\*?)?([\pL\d_]+)\.`) })

// Labels names each of some functions. Where several have one name, the hint has what
// differs: the namespace or Go package, the parameters and template arguments, the file.
func Labels(functions []Function) []Label {
	labels, homes := make([]Label, len(functions)), make([]string, len(functions))
	namesakes := make(map[string][]int)
	for i, f := range functions {
		labels[i], homes[i] = label(f)
		namesakes[labels[i].Name] = append(namesakes[labels[i].Name], i)
	}
	for _, group := range namesakes {
		if len(group) == 1 {
			continue
		}
		titles := make([]string, len(group))
		for j, i := range group {
			titles[j] = functions[i].Title
		}
		longer := Distinct(titles)
		homesDiffer := slices.ContainsFunc(group, func(i int) bool { return homes[i] != homes[group[0]] })
		alike := make(map[string][]int)
		for _, i := range group {
			l := &labels[i]
			l.Hint = strings.TrimPrefix(beyond(longer[functions[i].Title], l.Scope+l.Name), "::")
			if homesDiffer {
				l.Hint = strings.TrimSpace(homes[i] + " " + l.Hint)
			}
			alike[l.Hint] = append(alike[l.Hint], i)
		}
		for _, same := range alike {
			hintFiles(functions, same, labels)
		}
	}
	return labels
}

// label also returns the package or the namespaces that the name has lost.
func label(f Function) (l Label, home string) {
	if f.Title == f.Name && !isPlain(f.Title) && !strings.Contains(f.Title, "::") {
		return Label{Name: f.Title}, "" // it is no symbol, though it has parentheses
	}
	short := Short(f.Title)
	if strings.HasSuffix(f.File, ".go") {
		if m := goPackage().FindStringSubmatch(short); m != nil {
			return Label{Name: m[1] + short[len(m[0]):]}, m[2]
		}
	}
	name := Tail(short)
	scope := strings.TrimSuffix(short, name)
	return Label{Scope: scope, Name: name}, strings.TrimSuffix(scope, "::")
}

// beyond returns a long form of a name from where it departs from the short one.
func beyond(long, short string) string {
	i := 0
	for i < min(len(long), len(short)) && long[i] == short[i] {
		i++
	}
	return strings.ToValidUTF8(long[i:], "")
}

// hintFiles adds as much of the end of their paths as tells some functions apart.
func hintFiles(functions []Function, group []int, labels []Label) {
	count := func(parts int) int {
		ends := make(map[string]bool)
		for _, i := range group {
			ends[pathEnd(functions[i].File, parts)] = true
		}
		return len(ends)
	}
	const maxParts = 16
	files, parts := count(maxParts), 1
	if files == 1 {
		return
	}
	for count(parts) < files {
		parts++
	}
	for _, i := range group {
		labels[i].Hint = strings.TrimSpace(labels[i].Hint + " " + pathEnd(functions[i].File, parts))
	}
}

func pathEnd(path string, parts int) string {
	start := len(path)
	for range parts {
		start = strings.LastIndexAny(path[:start], `/\`)
		if start < 0 {
			return path
		}
	}
	return path[start+1:]
}
