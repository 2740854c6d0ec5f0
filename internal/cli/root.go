package cli

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

func init() { cobra.EnableCommandSorting = false }

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "gyre",
		Short: "Find, explain and canonicalise the loops in a compiler's graphs",
		Long: `gyre finds, explains and canonicalises the loops in a compiler's graphs.

An input is one of:
` + a.formatTable() + `
Files may be gzipped, and a folder stands for its files; DIR/... takes in all
that is below it. "-" or a pipe is standard input, taken as ` + a.chooser.Formats[0].Title + ` unless
--from says otherwise.

The exit status is 0 when done, 1 if check found a violation or diff a change,
and 2 for bad usage or input.`,
		Example: `  clang -O3 -g -S -emit-llvm -o - x.c | gyre explain
  gyre loops compress/flate --function huffmanBlock
  gyre simplify x.ll -o simplified.ll
  gyre view x.ll -o loops.html`,
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(*cobra.Command, []string) error { return a.checkFlags() },
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	flags := root.PersistentFlags()
	flags.StringVar(&a.from, "from", "", "read every input as this `kind`: "+a.chooser.Names())
	flags.StringVar(&a.function, "function", "", "only the functions whose name, raw or readable, matches `regexp`")
	flags.IntVarP(&a.read.Workers, "jobs", "j", runtime.GOMAXPROCS(0), "use `n` cores")
	for _, f := range a.chooser.Formats {
		if f.Flags != nil {
			f.Flags(flags)
		}
	}
	root.AddCommand(a.explainCommand(), a.hotCommand(), a.diffCommand(), a.passesCommand())
	root.AddCommand(a.loopsCommand(), a.cyclesCommand(), a.domCommand(), a.refsCommand(), a.checkCommand())
	root.AddCommand(a.simplifyCommand(), a.lcssaCommand(), a.reducibleCommand())
	root.AddCommand(a.viewCommand())
	return root
}

func (a *app) formatTable() string {
	var table strings.Builder
	for _, f := range a.chooser.Formats {
		names := slices.Clone(f.Extensions)
		if f.Loader != nil {
			names = append(names, "or a package pattern such as ./...")
		}
		if len(names) == 0 {
			names = []string{"under any name"}
		}
		fmt.Fprintf(&table, "  %-14s%s\n", f.Title, strings.Join(names, ", "))
	}
	return table.String()
}

func (a *app) checkFlags() error {
	a.chooser.Forced = a.chooser.Named(a.from)
	if a.from != "" && a.chooser.Forced == nil {
		return fmt.Errorf("--from %q: choose one of %s", a.from, a.chooser.Names())
	}
	if a.read.Workers < 1 {
		return fmt.Errorf("-j %d: at least one core is needed", a.read.Workers)
	}
	for _, f := range a.chooser.Formats {
		if f.CheckFlags == nil {
			continue
		}
		if err := f.CheckFlags(); err != nil {
			return err
		}
	}
	if a.function != "" {
		selected, err := regexp.Compile(a.function)
		if err != nil {
			return fmt.Errorf("--function: %w", err)
		}
		a.selected = selected
	}
	a.read.Workers = min(a.read.Workers, 4*runtime.NumCPU())
	if a.ownsProcess && a.read.Workers < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(a.read.Workers)
	}
	if isTerminal(a.Err) {
		a.read.Progress = a.Err
	}
	a.report.Folder, _ = os.Getwd() // without one, paths are shown whole
	a.report.Terminal = isTerminal(a.Out)
	a.report.Color = a.report.Terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return nil
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// A choice is a flag whose value is one of a few words, by default the first.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("choose one of %s", strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}

// formatFlag gives cmd a --format of text, json or one of more.
func formatFlag(cmd *cobra.Command, more ...string) *string {
	c := &choice{"text", append([]string{"text", "json"}, more...)}
	cmd.Flags().Var(c, "format", "the form of the output")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(c.allowed, cobra.ShellCompDirectiveNoFileComp))
	return &c.value
}
