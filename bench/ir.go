package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/graphtest"
)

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
