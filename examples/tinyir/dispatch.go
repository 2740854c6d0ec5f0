package main

import (
	"strconv"

	"github.com/gyre/gyre/graph"
)

// AddDispatch makes the adapter a canon.Dispatcher, which only MakeReducible needs.
func (a adapter) AddDispatch(n graph.Node, targets, routes []graph.Node, choice []int) {
	block := &Block{Name: "dispatch"}
	for _, target := range targets {
		block.Succs = append(block.Succs, a.blocks.Value(target))
	}
	a.fn.Blocks = append(a.fn.Blocks, block)
	a.blocks.Set(n, block)

	selector := block.Add("target", "phi")
	for i, route := range routes {
		a.SetIncoming(selector, route, &Value{Name: strconv.Itoa(choice[i])})
	}
	block.Add("", "switch", selector)
}
