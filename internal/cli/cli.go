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

	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/report"
)

// The exit statuses.
const (
	statusViolation = 1
	statusFailure   = 2
)

// An app is one run of the command.
type app struct {
	from, function, calls string // flags, before they are checked
	read                  ir.Options
	report                report.Options
	selected              *regexp.Regexp // nil for all functions
	status                int
	tuned                 sync.Once // the garbage collector
}

// Main runs the command with the given arguments and returns its exit status.
func Main(args []string) int {
	a := new(app)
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
	var inInput *ir.Error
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
	flags.StringVar(&a.from, "from", "", "read every input as this `kind`: "+kindNames())
	flags.StringVar(&a.function, "function", "", "only the functions whose name, raw or readable, matches `regexp`")
	flags.IntVarP(&a.read.Workers, "jobs", "j", runtime.GOMAXPROCS(0), "use `n` cores")
	flags.StringVar(&a.read.Entry, "entry", "", "DOT: the entry `node` (default: the only one without predecessors, else the first)")
	flags.StringVar(&a.read.Tags, "tags", "", "Go: a comma-separated `list` of build tags")
	flags.BoolVar(&a.read.Tests, "tests", false, "Go: include test files")
	flags.StringVar(&a.read.Phase, "phase", "", "TurboFan: the `name` of the graph (default: V8.TFTypedLowering, else the first)")
	flags.StringVar(&a.calls, "calls", "step", "vISA: `how` to treat calls: step over them, or follow them in one graph as IGC does")
	flags.IntVar(&a.read.GRFBytes, "grf-bytes", 32, "vISA: the register size, `n` bytes (64 on PVC)")
	cobra.EnableCommandSorting = false
	root.AddCommand(a.loopsCommand(), a.cyclesCommand(), a.domCommand(), a.refsCommand(), a.checkCommand())
	root.AddCommand(a.rewriteCommands()...)
	root.AddCommand(a.viewCommand())
	return root
}

func (a *app) checkFlags() (err error) {
	switch {
	case a.from != "" && kindNamed(a.from) == nil:
		return fmt.Errorf("--from %q: choose one of %s", a.from, kindNames())
	case a.calls != "step" && a.calls != "follow":
		return fmt.Errorf("--calls %q: choose step or follow", a.calls)
	case a.read.Workers < 1:
		return fmt.Errorf("-j %d: at least one core is needed", a.read.Workers)
	case a.read.GRFBytes < 1 || a.read.GRFBytes > 1024:
		return fmt.Errorf("--grf-bytes %d: a register has 32 bytes, or 64 on PVC", a.read.GRFBytes)
	}
	if a.function != "" {
		if a.selected, err = regexp.Compile(a.function); err != nil {
			return fmt.Errorf("--function: %w", err)
		}
	}
	a.read.FollowCalls = a.calls == "follow"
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
