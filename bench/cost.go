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

// A cost is what one run took.
type cost struct {
	time time.Duration
	peak int64 // bytes of resident memory; 0 if not measured
}

// command returns the work of running a command on each input in turn, with its
// output discarded.
//
// A process starts with the peak memory of its parent, so the command is
// launched by a fresh copy of this program, which is small.
func command(words []string, inputs ...string) work {
	return func() (total cost, err error) {
		self, err := os.Executable()
		if err != nil {
			return total, err
		}
		launcher := append([]string{"-launch", "-limit", limit.String(), "--"}, words...)
		for _, input := range inputs {
			report, err := output(self, append(launcher, input)...)
			if err != nil {
				return total, err
			}
			var c cost
			if _, err := fmt.Sscan(strings.Join(report, " "), &c.time, &c.peak); err != nil {
				return total, err
			}
			total = cost{total.time + c.time, max(total.peak, c.peak)}
		}
		return total, nil
	}
}

func launchAndReport(words []string) error {
	ctx, cancel := context.WithTimeout(context.Background(), *limit)
	defer cancel()
	var complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Stderr = &complaints
	var err error
	wall := timed(func() { err = cmd.Run() })
	foundViolation := cmd.ProcessState.ExitCode() == 1 && len(words) > 1 && words[1] == "check"
	switch {
	case ctx.Err() != nil:
		return fmt.Errorf("%s took over %v; raise -limit", strings.Join(words, " "), *limit)
	case err != nil && !foundViolation:
		return fmt.Errorf("%s: %w\n%.2000s", strings.Join(words, " "), err, &complaints)
	}
	fmt.Println(int64(wall), peakMemory(cmd.ProcessState))
	return nil
}

func timed(f func()) time.Duration {
	start := time.Now()
	f()
	return time.Since(start)
}
