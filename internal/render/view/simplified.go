package view

import (
	"bytes"
	"fmt"
	"strconv"
	"sync"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/report"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/loops"
)

// A Comparison shows the functions of one module before and after simplifying.
// Call Rewrite for each function, then Reread, then Add for each function.
//
// Where simplifying changes instructions, the second panel shows the rewritten
// text, read again. Otherwise it shows the simplified graph.
type Comparison struct {
	mu      sync.Mutex
	changes map[ir.Function]*change
}

type change struct {
	after ir.Function
	added map[string]bool // the names of the new blocks
	err   error           // why the function could not be rewritten
}

func hasInstructions(f ir.Function) bool {
	_, rewrites := f.(ir.Rewriter)
	_, hasValues := f.(ir.ValueTracker)
	return rewrites && hasValues
}

// Rewrite simplifies a function's text, if it has any. Calls may be concurrent.
func (c *Comparison) Rewrite(s report.Subject) {
	if !hasInstructions(s.Function) || s.Load(s.Analysis) != nil || len(canon.Problems(s.Analysis)) == 0 {
		return // Add meets the error of Load again
	}
	var added []graph.Node
	var result canon.Result
	ch := &change{added: make(map[string]bool)}
	ch.err = s.Function.(ir.Rewriter).Rewrite(s.Analysis, func(t *canon.Transformer) {
		t.OnBlockAdded = func(n graph.Node) { added = append(added, n) }
		result = t.Simplify()
	})
	if ch.err == nil && !result.Changed() {
		return
	}
	for i := 0; ch.err == nil && i < len(added); i++ {
		ch.added[s.BlockName(added[i])] = true
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.changes == nil {
		c.changes = make(map[ir.Function]*change)
	}
	c.changes[s.Function] = ch
}

// Reread writes the module, if Rewrite has changed it, and has read parse that.
func (c *Comparison) Reread(module *ir.Module, read func(*bytes.Buffer) (*ir.Module, error)) error {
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
	for i, f := range module.Functions {
		if ch := c.changes[f]; ch != nil {
			ch.after = after.Functions[i]
		}
	}
	return nil
}

// Add gives p the panels of a function.
func (c *Comparison) Add(p *Picture, s report.Subject) error {
	if _, ok := s.Function.(ir.Blockless); ok {
		return &source.Error{File: s.File(), Message: "--simplified has no meaning for a sea of nodes"}
	}
	if err := p.Add(s, "Before", nil); err != nil || p.refusal != "" {
		return err
	}
	switch ch := c.changes[s.Function]; {
	case ch != nil && ch.err != nil:
		p.boxes[0].Title = report.Printable(fmt.Sprint("Cannot be simplified: ", ch.err))
		return nil
	case ch != nil:
		s.Function = ch.after
		return p.Add(s, "After", func(n graph.Node) bool { return ch.added[ch.after.BlockName(n)] })
	case !hasInstructions(s.Function):
		if after, changed := simplifyGraph(s); changed {
			s.Function = after
			return p.Add(s, "After", after.isNew)
		}
	}
	p.boxes[0].Title = "Simplifying changes nothing"
	return nil
}

// A bareResult is a function whose graph alone has been simplified. It is the
// canon.IR of that change too, which lets it name the new blocks.
type bareResult struct {
	ir.Function
	bases     map[graph.Node]graph.Node // of a new block: the old one that it is named after
	suffixes  map[graph.Node]string
	uses      map[string]int
	locations map[graph.Node]*source.Location // by header
}

func simplifyGraph(s report.Subject) (after *bareResult, changed bool) {
	after = &bareResult{s.Function, map[graph.Node]graph.Node{}, map[graph.Node]string{}, map[string]int{}, map[graph.Node]*source.Location{}}
	for l := range s.Loops().All() {
		after.locations[l.Header()] = s.Locate(l)
	}
	return after, canon.New(s.Analysis, after).Simplify().Changed()
}

func (f *bareResult) AddBlock(b canon.Block) {
	f.bases[b.Node], f.suffixes[b.Node] = f.base(b.Target), "."+string(b.Role)
	label := f.BlockLabel(b.Node)
	if f.uses[label]++; f.uses[label] > 1 {
		f.suffixes[b.Node] += strconv.Itoa(f.uses[label])
	}
}

func (*bareResult) Redirect(graph.Edge, graph.Node) {}
func (*bareResult) CutOff(graph.Node)               {}

func (f *bareResult) isNew(n graph.Node) bool { return f.suffixes[n] != "" }

func (f *bareResult) base(n graph.Node) graph.Node {
	if f.isNew(n) {
		return f.bases[n]
	}
	return n
}

// Load has nothing to do, as the analysis has followed the change.
func (*bareResult) Load(*gyre.Analysis) error { return nil }

func (f *bareResult) BlockName(n graph.Node) string {
	return f.Function.BlockName(f.base(n)) + f.suffixes[n]
}

func (f *bareResult) BlockLabel(n graph.Node) string {
	return f.Function.BlockLabel(f.base(n)) + f.suffixes[n]
}

func (f *bareResult) BlockText(n graph.Node) []string {
	if f.isNew(n) {
		return nil
	}
	return f.Function.BlockText(n)
}

func (f *bareResult) Line(n graph.Node) int                { return f.Function.Line(f.base(n)) }
func (f *bareResult) Locate(l loops.Loop) *source.Location { return f.locations[l.Header()] }

func (f *bareResult) Explain(n graph.Node, mark graph.Mark) string {
	return f.Function.Explain(f.base(n), mark)
}

func (f *bareResult) CallLoops() []ir.CallLoop      { return callLoops(f.Function) }
func (f *bareResult) OuterDepthAt(n graph.Node) int { return outerDepth(f.Function, f.base(n)) }
