package view

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Some viewers of SVG know no style sheets. So a picture in a file of its own has
// the rules of picture.css as attributes of each element.

// A rule applies to elements by a selector such as ".a", ".a.b > rect" or ".a > .b".
type rule struct {
	parent, own  []string // names and classes that each must have
	declarations [][]string
}

var pictureRules = sync.OnceValue(func() (rules []rule) {
	declaration := regexp.MustCompile(`([\w-]+): ([^;]+);`)
	names := func(selector string) []string { return strings.Fields(strings.ReplaceAll(selector, ".", " ")) }
	for _, m := range regexp.MustCompile(`(?m)^(\..*) \{(.*)\}$`).FindAllStringSubmatch(asset("picture.css"), -1) {
		for selector := range strings.SplitSeq(m[1], ",") {
			child := strings.LastIndex(selector, ">") + 1
			parent := strings.TrimSuffix(selector[:child], ">")
			rules = append(rules, rule{names(parent), names(selector[child:]), declaration.FindAllStringSubmatch(m[2], -1)})
		}
	}
	return rules
})

// paint returns the attributes for an element and its parent, each given as its
// name and classes. Of two rules, the later wins.
func paint(parent, element string) string {
	hasAll := func(words string, wanted []string) bool {
		return !slices.ContainsFunc(wanted, func(w string) bool { return !slices.Contains(strings.Fields(words), w) })
	}
	values := make(map[string]string)
	for _, r := range pictureRules() {
		if hasAll(parent, r.parent) && hasAll(element, r.own) {
			for _, d := range r.declarations {
				values[d[1]] = d[2]
			}
		}
	}
	var attributes strings.Builder
	for _, name := range slices.Sorted(maps.Keys(values)) {
		attributes.WriteString(" " + name + "='" + values[name] + "'")
	}
	return attributes.String()
}
