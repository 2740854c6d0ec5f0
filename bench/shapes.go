package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/graphtest"
)

func timeShapes(dir, gyre string) error {
	chosen, err := regexp.Compile(*shapes)
	if err != nil {
		return err
	}
	table(fmt.Sprintf("The command on one function of %d blocks, and its growth from %d blocks: best of %d runs.", *blocks, *blocks/10, *runs),
		"Shape and command", "Time", "Growth", "Peak memory", "Growth")
	paths := [...]string{filepath.Join(dir, "smaller.ll"), filepath.Join(dir, "larger.ll")}
	for _, shape := range graphtest.Shapes {
		if !chosen.MatchString(shape.Name) {
			continue
		}
		if err := errors.Join(writeShape(paths[0], shape.Name, *blocks/10), writeShape(paths[1], shape.Name, *blocks)); err != nil {
			return err
		}
		for _, command := range []string{"loops", "dom", "check --require reducible", "simplify", "lcssa"} {
			smaller, larger, err := measureBoth(append([]string{gyre}, strings.Fields(command)...), paths)
			if err != nil {
				return err
			}
			took := larger.time()
			if larger.wall == 0 {
				took = "over " + limit.String()
			}
			row(shape.Name+": `"+command+"`", took, figure(larger.wall, smaller.wall, "×"), larger.memory(), figure(larger.peak, smaller.peak, "×"))
		}
	}
	return nil
}

// measureBoth takes turns between two inputs, and stops once one runs past the limit.
func measureBoth(command []string, paths [2]string) (smaller, larger cost, err error) {
	var costs [2]cost
	for range *runs {
		for i, path := range paths {
			c, err := measure(slices.Concat(command, []string{path})...)
			if err != nil || c.wall == 0 {
				return costs[0], costs[1], err
			}
			costs[i] = costs[i].best(c)
		}
	}
	return costs[0], costs[1], nil
}

// writeShape writes an LLVM function of about n blocks in the named shape.
func writeShape(path, name string, n int) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	g, w := graphtest.ShapeNamed(name, n), bufio.NewWriter(file)
	fmt.Fprintf(w, "define void @%s(i1 %%c, i32 %%k) {\n", name)
	for n := range g.Nodes() {
		fmt.Fprintf(w, "b%d:\n", n)
		if name == "carried" && int(n) < g.Len()-2 {
			writeCarried(w, n)
		}
		writeTerminator(w, g.Succs(n))
	}
	fmt.Fprintln(w, "}")
	return errors.Join(w.Flush(), file.Close())
}

// writeCarried gives each loop of that shape a phi that feeds itself along the
// first back edge, and a value that the next loop uses.
func writeCarried(w io.Writer, n graph.Node) {
	switch {
	case n == 0:
		fmt.Fprintf(w, "  %%v%d = add i32 %%k, 1\n", n)
	case n%3 == 1:
		fmt.Fprintf(w, "  %%v%[1]d = phi i32 [ %%v%[2]d, %%b%[2]d ], [ %%v%[1]d, %%b%[3]d ], [ %%v%[4]d, %%b%[4]d ]\n", n, n-1, n+1, n+2)
	case n%3 == 0:
		fmt.Fprintf(w, "  %%v%d = add i32 %%v%d, 1\n", n, n-2)
	}
}

func writeTerminator(w io.Writer, succs []graph.Node) {
	switch len(succs) {
	case 0:
		fmt.Fprintln(w, "  ret void")
	case 1:
		fmt.Fprintf(w, "  br label %%b%d\n", succs[0])
	case 2:
		fmt.Fprintf(w, "  br i1 %%c, label %%b%d, label %%b%d\n", succs[0], succs[1])
	default:
		fmt.Fprintf(w, "  switch i32 %%k, label %%b%d [\n", succs[0])
		for i, to := range succs[1:] {
			fmt.Fprintf(w, "    i32 %d, label %%b%d\n", i, to)
		}
		fmt.Fprintln(w, "  ]")
	}
}
