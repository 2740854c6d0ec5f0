package bitcode

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// A Disassembler runs llvm-dis. An LLVM cannot read the bitcode of a later one,
// so if that fails it goes on with the newest llvm-dis-N that is installed.
type Disassembler struct {
	tools    []string      // those that have not failed yet
	patience time.Duration // if it is set, the time that a run may take
}

// Run calls read with the text of m as it is printed, and once more if it has to
// try another tool. read returns the number of functions that it found. Only if
// Run returns no error is the last text whole. warning is what the tool said.
func (d *Disassembler) Run(m Module, read func(text io.Reader) (functions int, err error)) (warning string, err error) {
	if d.tools == nil {
		d.tools = installed()
	}
	err = errors.New("reading bitcode needs llvm-dis on PATH; install LLVM, or have the compiler write text (clang -S -emit-llvm)")
	for ; len(d.tools) > 0; d.tools = d.tools[1:] {
		warning, err = d.run(d.tools[0], m, read)
		if _, failed := errors.AsType[*toolError](err); !failed {
			break
		}
	}
	return warning, err
}

func installed() (tools []string) {
	if path, err := exec.LookPath("llvm-dis"); err == nil {
		tools = append(tools, path)
	}
	for version := 40; version >= 14; version-- {
		if path, err := exec.LookPath(fmt.Sprint("llvm-dis-", version)); err == nil {
			return append(tools, path)
		}
	}
	return tools
}

// A toolError is a failure that another version of the tool may not have.
type toolError struct{ tool, reason string }

func (e *toolError) Error() string { return filepath.Base(e.tool) + " failed: " + e.reason }

func (d *Disassembler) run(tool string, m Module, read func(io.Reader) (int, error)) (warning string, err error) {
	// Damaged bitcode can make LLVM run or allocate without end. Sound bitcode
	// needs less than a tenth of the time, and a third of the memory.
	size := int64(len(m.blocks) + len(m.names))
	patience, memory := 30*time.Second+time.Duration(size>>20)*10*time.Second, 2<<30+100*size
	if d.patience != 0 {
		patience = d.patience
	}
	ctx, stop := context.WithTimeout(context.Background(), patience)
	defer stop()

	var said firstLine
	cmd := exec.CommandContext(ctx, tool, "-o", "-", "-")
	cmd.Env = append(os.Environ(), "LLVM_DISABLE_SYMBOLIZATION=1", "LLVM_DISABLE_CRASH_REPORT=1")
	cmd.Stderr, cmd.WaitDelay = &said, time.Second
	stdout, err := start(cmd, m.file(), memory)
	if err != nil {
		return "", &toolError{tool, err.Error()}
	}
	// If the tool is a script, its children may hold the pipe open after it is killed.
	context.AfterFunc(ctx, func() { stdout.Close() })

	text := &watched{from: bufio.NewReader(stdout)}
	functions := 0
	if text.startsWith("; ModuleID") {
		functions, err = read(text)
	} else if !text.ended {
		err = &toolError{tool, "what it printed is not a module"}
	}
	if !text.ended {
		stop()
	}
	exit := cmd.Wait()

	switch {
	case ctx.Err() == context.DeadlineExceeded:
		return "", fmt.Errorf("%s did not finish within the limit of %v; the bitcode may be damaged", filepath.Base(tool), patience)
	case !text.ended && err != nil:
		return "", err
	case exit != nil:
		return "", &toolError{tool, strings.TrimSpace(said.String() + " (" + exit.Error() + ")")}
	case text.last != '\n':
		return "", &toolError{tool, "its output is empty or cut short"}
	case err == nil && functions != m.Functions:
		return "", &toolError{tool, fmt.Sprintf("it printed %d of the module's %d functions", functions, m.Functions)}
	}
	return said.String(), err
}

// start runs cmd within a limit of memory. It gets its input only once the limit holds.
func start(cmd *exec.Cmd, input io.Reader, memory int64) (stdout io.ReadCloser, err error) {
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err = cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	confine(cmd.Process.Pid, uint64(memory))
	go func() {
		io.Copy(stdin, input) // if the tool stops reading, its outcome tells
		stdin.Close()
	}()
	return stdout, nil
}

// watched notes how a text ends.
type watched struct {
	from  *bufio.Reader
	last  byte
	ended bool
}

func (w *watched) startsWith(prefix string) bool {
	start, err := w.from.Peek(len(prefix))
	w.ended = err == io.EOF
	return string(start) == prefix
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.from.Read(p)
	if n > 0 {
		w.last = p[n-1]
	}
	w.ended = err == io.EOF
	return n, err
}

// firstLine keeps the start of what a tool says; a crash goes on for pages.
type firstLine struct{ kept []byte }

func (f *firstLine) Write(p []byte) (int, error) {
	f.kept = append(f.kept, p[:min(len(p), 400-len(f.kept))]...)
	return len(p), nil
}

func (f *firstLine) String() string {
	line, _, _ := bytes.Cut(bytes.TrimSpace(f.kept), []byte("\n"))
	return string(bytes.TrimSpace(line))
}
