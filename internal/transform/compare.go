package transform

import (
	"bytes"
	"io"
	"sync"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/ir"
)

// A Comparison gives the functions of one module before and after simplifying.
// Call Rewrite for each function, then Reread, then Advance for each function.
//
// Where simplifying changes instructions, the function after is the rewritten
// text, read again. Otherwise it is the simplified graph.
type Comparison struct {
	mu      sync.Mutex
	changes map[ir.Function]*change
}

type change struct {
	after ir.Function
	added map[string]bool // the names of the new blocks
	err   error           // why the function could not be rewritten
}

func hasInstructions(code ir.Function) bool {
	return code.Features().Rewriter != nil && code.Features().Values != nil
}

// Rewrite simplifies the text of f, if it has any. Calls may be concurrent.
func (c *Comparison) Rewrite(f *facts.Function) {
	code := f.Code()
	if !hasInstructions(code) || f.LoopTally().Problems == 0 {
		return
	}
	var added []graph.Node
	var result canon.Result
	ch := &change{added: make(map[string]bool)}
	ch.err = code.Features().Rewriter.Rewrite(f.Analysis, func(t *canon.Transformer) {
		t.OnBlockAdded = func(n graph.Node) { added = append(added, n) }
		result = t.Simplify()
	})
	if ch.err == nil {
		if !result.Changed() {
			return
		}
		for _, n := range added {
			ch.added[code.BlockName(n)] = true
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.changes == nil {
		c.changes = make(map[ir.Function]*change)
	}
	c.changes[code] = ch
}

// Reread writes the module, if Rewrite has changed it, and has read parse that.
func (c *Comparison) Reread(module *ir.Module, read func(io.Reader) (*ir.Module, error)) error {
	if len(c.changes) == 0 {
		return nil
	}
	var text bytes.Buffer
	if err := module.Write(&text); err != nil {
		return err
	}
	after, err := read(&text)
	if err != nil {
		return err
	}
	for i, code := range module.Functions {
		if ch := c.changes[code]; ch != nil {
			ch.after = after.Functions[i]
		}
	}
	return nil
}

// Advance makes f the facts of its function after simplifying, and returns a test
// for the new blocks. If simplifying changes nothing, the test is nil.
func (c *Comparison) Advance(f *facts.Function) (isNew func(graph.Node) bool, err error) {
	ch := c.changes[f.Code()]
	switch {
	case ch != nil && ch.err != nil:
		return nil, ch.err
	case ch != nil:
		return func(n graph.Node) bool { return ch.added[ch.after.BlockName(n)] }, f.Open(ch.after)
	case hasInstructions(f.Code()):
		return nil, nil
	}
	after := simplifyGraph(f)
	if after == nil {
		return nil, nil
	}
	return after.added.IsNew, f.Open(after)
}
