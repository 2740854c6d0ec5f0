// Bench measures gyre beside LLVM 22, gonum and an older gyre, and prints
// Markdown tables. Run it from a checkout:
//
//	go run ./bench [-parts LIST] [-old GYRE] [flags] [FILE.ll...]
//
// Each time is the median of at least seven runs, which take turns with the
// peer's. Each ratio is the median of the ratios of those pairs. The parts are:
//
//	library   the analyses on the graphs of the files, beside LLVM's in process
//	commands  loops, simplify and explain on each file, a 100-line file and the -folder, beside opt
//	shapes    loops, dom and simplify on eight huge functions, beside the -old command
//	page      view on each file, beside the -old command
//	hot       hot on a profile of gyre explaining the files, beside go tool pprof -top
//	native    loops on the machine code of the -programs, beside objdump -d
//	cliffs    five commands on all fourteen shapes, beside the same at a tenth of the size
//
// By default it runs library and commands if it is given files, and shapes if it
// is given -old.
//
// LLVM's figures need opt-22, clang++-22 and llvm-config-22 with LLVM's headers
// (Debian's llvm-22-dev). Without them its columns stay empty.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

var (
	partList = flag.String("parts", "", "run this `list`, separated by commas, of library, commands, shapes, page, hot, native and cliffs")
	runs     = flag.Int("runs", minRuns, "how many times to run a command; quicker work is run more often")
	newGyre  = flag.String("gyre", "", "measure this `command`, rather than one built from the checkout")
	oldGyre  = flag.String("old", "", "for shapes and page, the older `command` to compare with")
	folder   = flag.String("folder", "", "for commands, a `folder` of small .ll files to time too")
	shapes   = flag.String("shapes", "", "for shapes and cliffs, only the shapes that match this `regexp`")
	blocks   = flag.Int("blocks", 1_000_000, "for shapes and cliffs, the size of a function")
	limit    = flag.Duration("limit", time.Minute, "fail if one run of a command takes this long")
	launch   = flag.Bool("launch", false, "run the arguments as a command and print its cost; bench uses this itself")
)

// A setup is what the parts work on.
type setup struct {
	dir   string // for temporary files
	gyre  string // the command to measure
	files []string
}

var parts = map[string]func(setup) error{
	"library": timeLibrary, "commands": timeCommands, "shapes": timeShapes, "cliffs": timeCliffs, "hot": timeHot,
	"native": timeNative, "page": timePage,
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./bench [-parts LIST] [-old GYRE] [flags] [FILE.ll...]")
		flag.PrintDefaults()
	}
	flag.Parse()
	run := benchmark
	if *launch {
		run = launchAndReport
	}
	if err := run(flag.Args()); err != nil {
		log.Fatal(err)
	}
}

// chooseParts checks the flags, and returns the names of the parts to run.
func chooseParts(files []string) (names []string, err error) {
	if len(files) > 0 {
		names = append(names, "library", "commands")
	}
	if *oldGyre != "" {
		names = append(names, "shapes")
	}
	if *partList != "" {
		names = strings.Split(*partList, ",")
	}
	switch {
	case len(names) == 0:
		return nil, errors.New("name some .ll files, -old or -parts; see -help")
	case *runs < minRuns:
		return nil, fmt.Errorf("-runs must be at least %d", minRuns)
	case *blocks < 100:
		return nil, errors.New("-blocks must be at least 100")
	}
	for _, name := range names {
		if parts[name] == nil {
			return nil, fmt.Errorf("there is no part %q; see -help", name)
		}
		if len(files) == 0 && (name == "library" || name == "commands" || name == "page" || name == "hot") {
			return nil, fmt.Errorf("the part %s needs .ll files", name)
		}
		if name == "page" && *oldGyre == "" {
			return nil, errors.New("the part page needs -old")
		}
	}
	return names, nil
}

func benchmark(files []string) error {
	names, err := chooseParts(files)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "gyre-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	s := setup{dir, *newGyre, files}
	if s.gyre == "" && !slices.Equal(names, []string{"library"}) {
		s.gyre = filepath.Join(dir, "gyre.exe") // only Windows minds the name
		if _, err := output("go", "build", "-o", s.gyre, "github.com/gyre/gyre/cmd/gyre"); err != nil {
			return err
		}
	}

	fmt.Printf("%s, %s/%s, %d cores.\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for _, name := range names {
		if err := parts[name](s); err != nil {
			return err
		}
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
