package turbofan

import (
	"strings"

	"github.com/spf13/pflag"

	"github.com/gyre/gyre/internal/ir"
)

// Options are the flags of this format.
type Options struct {
	Phase string // the name of the graph to read, or "" for the default
}

// Format is V8's trace of one function.
func Format() *ir.Format {
	o := new(Options)
	return &ir.Format{
		Name:       "turbofan",
		Title:      "V8 traces",
		Extensions: []string{".json"},
		Resembles:  func(start string) bool { return strings.HasPrefix(start, "{") },
		Mistaken:   "this is JSON, not %s; for a V8 trace use --from turbofan",
		Advice:     map[string]string{".js": "this is source code; trace it first: node --trace-turbo FILE writes turbo-*.json"},
		InFolder: func(name string, claimed bool) bool {
			// Beside a package's code, JSON is configuration far more often than a trace.
			return name[0] != '.' && (!claimed || strings.HasPrefix(name, "turbo-"))
		},
		InBuild: func(start string) bool { // a trace starts with its function, or for WebAssembly with its name
			return strings.HasPrefix(strings.TrimLeft(start, "{ \t\r\n"), `"function"`) && start[0] == '{'
		},
		Flags: func(flags *pflag.FlagSet) {
			flags.StringVar(&o.Phase, "phase", "", "TurboFan: the `name` of the graph (default: "+defaultPhase+", else the first)")
		},
		Read: o.Read,
	}
}
