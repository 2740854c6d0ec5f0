package main

import (
	"bufio"
	_ "embed"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
)

//go:embed timer/timer.cpp
var timerSource []byte

// A timer is a running timer.cpp.
type timer struct {
	cmd      *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
}

// startTimer builds the timer in dir, and has it read files, in which it must
// find the given number of blocks.
func startTimer(dir string, files []string, blocks int) (*timer, error) {
	source, program := filepath.Join(dir, "timer.cpp"), filepath.Join(dir, "timer.exe")
	if err := os.WriteFile(source, timerSource, 0o666); err != nil {
		return nil, err
	}
	flags, err := output("llvm-config-22", "--cxxflags", "--ldflags", "--libs")
	if err != nil {
		return nil, err
	}
	if _, err := output("clang++-22", append([]string{"-O2", "-DNDEBUG", "-o", program, source}, flags...)...); err != nil {
		return nil, err
	}

	t := &timer{cmd: exec.Command(program, files...)}
	t.cmd.Stderr = os.Stderr
	t.requests, err = t.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := t.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := t.cmd.Start(); err != nil {
		return nil, err
	}
	t.answers = bufio.NewReader(answers)
	var found int
	if _, err := fmt.Fscanln(t.answers, &found); err != nil || found != blocks {
		t.stop()
		return nil, fmt.Errorf("LLVM read %d blocks, and gyre %d", found, blocks)
	}
	return t, nil
}

// pass returns the work of running the named analysis on every function, or nil
// if t is nil.
func (t *timer) pass(analysis string) work {
	if t == nil {
		return nil
	}
	return func() (c cost, err error) {
		_, err = fmt.Fprintln(t.requests, analysis)
		if err == nil {
			_, err = fmt.Fscanln(t.answers, &c.time)
		}
		if err != nil {
			return c, fmt.Errorf("timing LLVM's %s: %w", analysis, err)
		}
		return c, nil
	}
}

func (t *timer) stop() {
	t.requests.Close()
	_ = t.cmd.Wait() // a failure has already shown in its answers
}
