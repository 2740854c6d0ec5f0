// Tinyir shows how a compiler with an IR of its own finds its loops with gyre
// and has them rewritten. The whole adapter is in adapter.go.
package main

import (
	"fmt"
	"log"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
)

func main() {
	fn := sample()

	g, blocks, err := graph.FromBlocks(fn.Blocks, func(b *Block) []*Block { return b.Succs })
	if err != nil {
		log.Fatal(err)
	}
	a := gyre.New(g)

	for l := range a.Loops().All() {
		fmt.Println("loop at", blocks.Value(l.Header()).Name, "has depth", l.Depth())
	}
	for _, p := range canon.Problems(a) {
		fmt.Println(p.Kind, "at", blocks.Value(p.Block).Name)
	}

	t := canon.NewSSA(a, adapter{fn, blocks})
	result := t.Simplify()
	fmt.Println(result.BlocksAdded, "blocks added,", len(result.Left), "problems left")
	t.CloseLoops()

	fmt.Print(fn)
}

// sample builds a loop that has none of the canonical forms: the entry may skip
// it, and it has two back edges.
func sample() *Func {
	entry, head, more, done := &Block{Name: "entry"}, &Block{Name: "head"}, &Block{Name: "more"}, &Block{Name: "done"}
	zero, one := &Value{Name: "0"}, &Value{Name: "1"}

	entry.Add("", "switch", entry.Add("n", "input"))
	entry.Succs = []*Block{done, head}

	i := head.Add("i", "phi")
	next := head.Add("next", "add", i, one)
	head.Add("", "switch", next)
	head.Succs = []*Block{head, more}

	skip := more.Add("skip", "add", next, one)
	more.Add("", "switch", more.Add("again", "input"))
	more.Succs = []*Block{done, head}

	i.Args, i.From = []*Value{zero, next, skip}, []*Block{entry, head, more}
	last := done.Add("last", "phi")
	last.Args, last.From = []*Value{zero, skip}, []*Block{entry, more}
	done.Add("", "print", last)
	return &Func{[]*Block{entry, head, more, done}}
}
