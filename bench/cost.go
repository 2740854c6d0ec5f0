package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// A cost is what a command took. The zero cost stands for none measured.
type cost struct {
	wall time.Duration
	peak int64 // bytes of resident memory
}

func (c cost) time() string   { return figure(c.wall, time.Millisecond, " ms") }
func (c cost) memory() string { return figure(c.peak, 1e6, " MB") }

// best returns the least time and the greatest memory of two runs.
func (c cost) best(other cost) cost { return cost{least(c.wall, other.wall), max(c.peak, other.peak)} }

// measure runs a command and discards its output. One that runs past the limit
// has the zero cost.
//
// A process starts with the peak memory of its parent, so the command is
// launched by a fresh copy of this program, which is small.
func measure(command ...string) (c cost, err error) {
	self, err := os.Executable()
	if err != nil {
		return c, err
	}
	words, err := output(self, append([]string{"-launch", "-limit", limit.String(), "--"}, command...)...)
	if err != nil {
		return c, err
	}
	_, err = fmt.Sscan(strings.Join(words, " "), &c.wall, &c.peak)
	return c, err
}

func launchAndReport(command []string) error {
	ctx, cancel := context.WithTimeout(context.Background(), *limit)
	defer cancel()
	var complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stderr = &complaints
	var err error
	wall := timed(func() { err = cmd.Run() })
	foundViolation := cmd.ProcessState.ExitCode() == 1 && len(command) > 1 && command[1] == "check"
	switch {
	case ctx.Err() != nil:
		fmt.Println(0, 0)
	case err != nil && !foundViolation:
		return fmt.Errorf("%s: %w\n%.2000s", strings.Join(command, " "), err, &complaints)
	default:
		fmt.Println(int64(wall), peakMemory(cmd.ProcessState))
	}
	return nil
}
