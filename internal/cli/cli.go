// Package cli is the gyre command: flags, files, workers and exit codes.
package cli

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/gyre/gyre/internal/format"
	"github.com/gyre/gyre/internal/input"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/report"
	"github.com/gyre/gyre/internal/source"
)

// The exit statuses.
const (
	statusViolation = 1
	statusFailure   = 2
)

// An app is one run of the command.
type app struct {
	input.Chooser
	from, function string // flags, before they are checked
	read           ir.Options
	report         report.Options
	selected       *regexp.Regexp // nil for all functions
	status         int
	tuned          sync.Once // the garbage collector
}

// Main runs the command with the given arguments and returns its exit status.
func Main(args []string) int {
	a := &app{Chooser: input.Chooser{Formats: format.All(), Stdin: os.Stdin}}
	root := a.rootCommand()
	root.SetArgs(args)
	if err := root.Execute(); err != nil && !errors.Is(err, syscall.EPIPE) {
		if strings.HasPrefix(err.Error(), "unknown command") && !strings.Contains(err.Error(), "\n") {
			err = fmt.Errorf("%w; an input comes after a command, as in 'gyre loops x.ll'; see 'gyre --help'", err)
		}
		a.fail(err)
	}
	return a.status
}

// fail reports err and makes the run a failure, which may still go on.
func (a *app) fail(err error) {
	a.status = statusFailure
	var inInput *source.Error
	if !errors.As(err, &inInput) {
		fmt.Fprint(os.Stderr, "gyre: ")
	}
	if err == error(inInput) {
		fmt.Fprintln(os.Stderr, report.Printable(err.Error()))
		return
	}
	for line := range strings.SplitSeq(strings.TrimRight(err.Error(), "\n"), "\n") {
		fmt.Fprintln(os.Stderr, report.Printable(strings.ReplaceAll(line, "\t", "    ")))
	}
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "gyre",
		Short: "Find, explain and canonicalise the loops in a compiler's graphs",
		Long: `gyre finds, explains and canonicalises the loops in a compiler's graphs.

An input is LLVM IR (.ll, .bc), a DOT graph (.dot, .gv), a V8 TurboFan trace
(.json), Intel vISA (.visaasm) or Go (.go, or a package pattern such as ./...).
Files may be gzipped, and a folder stands for its files. "-" or a pipe is
standard input, taken as LLVM IR unless --from says otherwise.

The exit status is 0 when done, 1 if check found a violation, and 2 for bad
usage or input.`,
		Example: `  clang -O2 -g -S -emit-llvm -o - x.c | gyre loops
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
	flags.StringVar(&a.from, "from", "", "read every input as this `kind`: "+a.Names())
	flags.StringVar(&a.function, "function", "", "only the functions whose name, raw or readable, matches `regexp`")
	flags.IntVarP(&a.read.Workers, "jobs", "j", runtime.GOMAXPROCS(0), "use `n` cores")
	for _, f := range a.Formats {
		if f.Flags != nil {
			f.Flags(flags)
		}
	}
	cobra.EnableCommandSorting = false
	root.AddCommand(a.loopsCommand(), a.cyclesCommand(), a.domCommand(), a.refsCommand(), a.checkCommand())
	root.AddCommand(a.rewriteCommands()...)
	root.AddCommand(a.viewCommand())
	return root
}

func (a *app) checkFlags() (err error) {
	switch {
	case a.from != "" && a.Named(a.from) == nil:
		return fmt.Errorf("--from %q: choose one of %s", a.from, a.Names())
	case a.read.Workers < 1:
		return fmt.Errorf("-j %d: at least one core is needed", a.read.Workers)
	}
	if a.function != "" {
		if a.selected, err = regexp.Compile(a.function); err != nil {
			return fmt.Errorf("--function: %w", err)
		}
	}
	a.Forced = a.Named(a.from)
	for _, f := range a.Formats {
		if f.CheckFlags != nil {
			if err := f.CheckFlags(); err != nil {
				return err
			}
		}
	}
	a.read.Workers = min(a.read.Workers, 4*runtime.NumCPU())
	if a.read.Workers < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(a.read.Workers)
	}
	if isTerminal(os.Stderr) {
		a.read.Progress = os.Stderr
	}
	a.report.Terminal = isTerminal(os.Stdout)
	a.report.Color = a.report.Terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return nil
}

// selects reports whether --function takes in f.
func (a *app) selects(f ir.Function) bool {
	return a.selected == nil || a.selected.MatchString(f.Name()) || a.selected.MatchString(f.Title())
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func (a *app) inputs(args []string) ([]input.Input, error) {
	if len(args) == 0 {
		if isTerminal(os.Stdin) {
			return nil, errors.New("name a file, a folder or a Go package, or pipe in LLVM IR; see 'gyre --help'")
		}
		args = []string{"-"}
	}
	return a.Expand(args), nil
}

func (a *app) load(in input.Input) (*input.Module, error) {
	if in.IsFile() {
		a.tuned.Do(func() { tuneCollector(a.read.Instructions) })
	}
	module, err := in.Load(a.read)
	if module != nil {
		for _, note := range module.Notes {
			fmt.Fprintln(os.Stderr, report.Printable(note.Error()))
		}
	}
	return module, err
}
