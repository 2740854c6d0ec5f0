package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// timeHot profiles gyre as it explains the files, and then reads that profile with gyre
// and with pprof. Both of those find the program by the path that the profile has for it.
func timeHot(s setup) error {
	program, profile := filepath.Join(s.dir, "cli.test"), filepath.Join(s.dir, "cpu.pprof")
	if _, err := output("go", "test", "-c", "-o", program, "github.com/gyre/gyre/internal/cli"); err != nil {
		return err
	}
	if err := os.Setenv("GYRE_BENCH", strings.Join(s.files, string(os.PathListSeparator))); err != nil {
		return err
	}
	if _, err := output(program, "-test.run=^$", "-test.bench=^BenchmarkExplain$", "-test.benchtime=10s", "-test.cpuprofile="+profile); err != nil {
		return err
	}
	// This builds pprof, so that no run pays for that, and says where it is.
	pprof, err := output("go", "tool", "-n", "pprof")
	if err != nil {
		return err
	}
	all, err := interleave(3**runs,
		command([]string{s.gyre, "hot"}, profile),
		command([]string{"go", "tool", "pprof", "-top"}, profile),
		command([]string{strings.Join(pprof, " "), "-top"}, profile))
	if err != nil {
		return err
	}

	table(fmt.Sprintf("`gyre hot` beside pprof, on a CPU profile of ten seconds of `gyre explain`: wall time and peak memory, medians of %d pairs.", 3**runs),
		"Peer", "gyre", "pprof", "Times faster", "gyre's memory", "pprof's memory")
	ours := all[0]
	for i, title := range []string{"`go tool pprof -top`", "`pprof -top`, without the go command"} {
		theirs := all[i+1]
		row(title, ours.time(), theirs.time(), figure(theirs.over(ours, seconds), ""), ours.memory(), theirs.memory())
	}
	return nil
}
