package dot

import (
	"regexp"
	"sync"

	"github.com/spf13/pflag"

	"github.com/gyre/gyre/internal/ir"
)

// Options are the flags of this format.
type Options struct {
	Entry string // the id or label of the entry node, if the user chooses it
}

var firstWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(digraph|strict|graph)\b`) })

// Format is Graphviz's DOT language.
func Format() *ir.Format {
	o := new(Options)
	return &ir.Format{
		Name:       "dot",
		Title:      "DOT",
		Extensions: []string{".dot", ".gv"},
		Offers:     ir.Rewriting,
		Resembles:  func(start string) bool { return firstWord().MatchString(start) },
		Mistaken:   "this is a DOT graph, not %s; use --from dot",
		InFolder:   func(string, bool) bool { return true }, // hidden files too, as opt writes .main.dot
		Flags: func(flags *pflag.FlagSet) {
			flags.StringVar(&o.Entry, "entry", "", "DOT: the entry `node` (default: the only one without predecessors, else the first)")
		},
		Read: o.Read,
	}
}
