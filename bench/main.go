// Bench measures gyre beside LLVM 22 and gonum, and prints Markdown tables of
// ratios from one run. Run it from a checkout:
//
//	go run ./bench [flags] FILE.ll...
//	go run ./bench -cliffs
//
// The first form times the library on the graphs of the files, and the command
// on each file, on a 100-line file and on the -folder. The second times the
// command on functions of 100,000 and 1,000,000 blocks in awkward shapes.
//
// LLVM's figures need opt-22, clang++-22 and llvm-config-22 with LLVM's headers
// (Debian's llvm-22-dev). Without them its columns stay empty.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

var (
	library  = flag.Bool("library", true, "time the library")
	commands = flag.Bool("commands", true, "time the command")
	folder   = flag.String("folder", "", "also time the command on this `folder` of small .ll files")
	runs     = flag.Int("runs", 5, "take the best of this many runs of a command, and of 4 times as many of an analysis")
	cliffs   = flag.Bool("cliffs", false, "time the command on each shape at two sizes")
	shapes   = flag.String("shapes", "", "with -cliffs, only the shapes that match this `regexp`")
	blocks   = flag.Int("blocks", 1_000_000, "with -cliffs, the larger size; the smaller is a tenth of it")
	limit    = flag.Duration("limit", time.Minute, "give up on one run of a command after this long")
	launch   = flag.Bool("launch", false, "run the arguments as a command and print its cost; bench uses this itself")
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./bench [flags] FILE.ll...\n       go run ./bench -cliffs [flags]")
		flag.PrintDefaults()
	}
	if flag.Parse(); flag.NArg() == 0 && !*cliffs || *runs < 1 || *blocks < 100 {
		flag.Usage()
		os.Exit(2)
	}
	run := benchmark
	if *launch {
		run = launchAndReport
	}
	if err := run(flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func benchmark(files []string) error {
	dir, err := os.MkdirTemp("", "gyre-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	fmt.Printf("%s, %s/%s, %d cores.\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())

	if *library && len(files) > 0 {
		if err := timeLibrary(dir, files); err != nil {
			return err
		}
	}
	if !*commands && !*cliffs {
		return nil
	}
	gyre := filepath.Join(dir, "gyre.exe") // only Windows minds the name
	if _, err := output("go", "build", "-o", gyre, "github.com/gyre/gyre/cmd/gyre"); err != nil {
		return err
	}
	if *commands && len(files) > 0 {
		if err := timeCommands(dir, gyre, files); err != nil {
			return err
		}
	}
	if *cliffs {
		return timeShapes(dir, gyre)
	}
	return nil
}

// output runs a command and returns the words that it prints.
func output(name string, args ...string) ([]string, error) {
	cmd := exec.Command(name, args...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Base(name), err)
	}
	return strings.Fields(string(out)), nil
}

// table starts a Markdown table, after a paragraph about it. All columns but
// the first hold figures.
func table(about string, heads ...string) {
	fmt.Printf("\n%s\n\n", about)
	row(heads...)
	fmt.Printf("|---|%s\n", strings.Repeat("--:|", len(heads)-1))
}

func row(cells ...string) { fmt.Printf("| %s |\n", strings.Join(cells, " | ")) }

// figure formats a/b and its unit, or a dash if either was not measured.
func figure[N ~int64 | ~int](a, b N, unit string) string {
	if a == 0 || b == 0 {
		return "–"
	}
	x, decimals := float64(a)/float64(b), 0
	if x < 1 {
		decimals = 2
	} else if x < 100 {
		decimals = 1
	}
	return fmt.Sprintf("%.*f%s", decimals, x, unit)
}

// least returns the lesser of two times, where 0 stands for none so far.
func least(best, took time.Duration) time.Duration {
	if best == 0 {
		return took
	}
	return min(best, took)
}
