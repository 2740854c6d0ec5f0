// Package cli is the gyre command: flags, workers and exit statuses.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/term"

	"github.com/gyre/gyre/internal/format"
	"github.com/gyre/gyre/internal/input"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/render/words"
	"github.com/gyre/gyre/internal/source"
)

// The exit statuses.
const (
	statusViolation = 1
	statusFailure   = 2
)

// Streams are the standard input, output and error of a run.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// An app is one run of the command.
type app struct {
	Streams
	chooser        input.Chooser
	from, function string // flags, before they are checked
	read           ir.Options
	report         words.Options
	selected       *regexp.Regexp // nil for all functions
	status         int
	repeats        repeats
	// strict makes it a failure to have nothing to look at, for a command whose silence means "all is well".
	strict bool

	ownsProcess bool      // so it may tune the runtime
	tuned       sync.Once // the garbage collector
	garbage     int64     // that may gather between two collections, if more than leastGarbage
}

// Main runs the command as the whole job of this process, and returns its exit status.
func Main(args []string) int {
	a := &app{Streams: Streams{os.Stdin, os.Stdout, os.Stderr}, ownsProcess: true}
	return a.run(args)
}

// Run runs the command on the given streams, and returns its exit status. It
// changes no setting of the process, so runs may be concurrent.
func Run(args []string, streams Streams) int { return (&app{Streams: streams}).run(args) }

func (a *app) run(args []string) int {
	a.chooser = input.Chooser{Formats: format.All(), Stdin: a.In}
	root := a.rootCommand()
	root.SetArgs(append([]string{}, args...)) // cobra takes nil for os.Args
	root.SetIn(a.In)
	root.SetOut(a.Out)
	root.SetErr(a.Err)
	err := root.Execute()
	a.noteWithheld()
	if err == nil || errors.Is(err, syscall.EPIPE) {
		return a.status
	}
	if strings.HasPrefix(err.Error(), "unknown command") && !strings.Contains(err.Error(), "\n") {
		err = fmt.Errorf("%w; an input comes after a command, as in 'gyre loops x.ll'; see 'gyre --help'", err)
	}
	a.fail(err)
	return a.status
}

// fail reports err and makes the run a failure, which may still go on.
func (a *app) fail(err error) {
	a.status = statusFailure
	a.note(err)
}

// note reports err without changing the exit status.
func (a *app) note(err error) {
	inInput, ok := errors.AsType[*source.Error](err)
	if !ok {
		fmt.Fprint(a.Err, "gyre: ")
	}
	if ok && err == error(inInput) { // its line ends come from the input
		fmt.Fprintln(a.Err, words.Printable(err.Error()))
		return
	}
	for line := range strings.SplitSeq(strings.TrimRight(err.Error(), "\n"), "\n") {
		fmt.Fprintln(a.Err, words.Printable(strings.ReplaceAll(line, "\t", "    ")))
	}
}

func isTerminal[Stream any](stream Stream) bool {
	file, ok := any(stream).(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
