// Package turbofan reads the traces that V8 writes under --trace-turbo.
package turbofan

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

// defaultPhase is the graph in which V8 itself finds loops, in order to peel them.
const defaultPhase = "V8.TFTypedLowering"

const notATrace = "not a TurboFan trace; node --trace-turbo app.js writes those, as turbo-*.json"

// A trace is what is known of a file apart from its graphs.
type trace struct {
	file string
	phase
	positions
}

// A phase is a graph that has not been parsed yet.
type phase struct {
	name       string
	turboshaft bool
	at         int // the offset of its data
}

// Read reads a trace, as one function: the graph of the chosen phase.
func (o *Options) Read(src *source.File, _ ir.Options) (*ir.Module, error) {
	text, err := io.ReadAll(src.Text())
	if err != nil {
		return nil, err
	}
	s, t := &scanner{file: src.Name, text: text}, &trace{file: src.Name}
	phases, err := t.skim(s)
	if err != nil {
		return nil, err
	}
	if t.phase, err = choose(phases, o.Phase); err != nil {
		return nil, &source.Error{File: src.Name, Message: err.Error()}
	}
	s.at, s.err = t.at, nil
	module, data := new(ir.Module), readData(s)
	if t.turboshaft {
		module.Functions = []ir.Function{newBlockGraph(t, s, data)}
	} else {
		module.Seas = []ir.Sea{newSeaGraph(t, s, data)}
	}
	if s.err != nil {
		return nil, s.err
	}
	return module, nil
}

// skim lists the graphs, and reads the tables of source code.
func (t *trace) skim(s *scanner) (phases []phase, err error) {
	if s.peek() != '{' {
		return nil, &source.Error{File: t.file, Message: notATrace}
	}
	complete := false // V8 writes strings after the phases that are not JSON
	for key := range s.object() {
		switch key {
		case "function":
			t.readFunction(s)
		case "phases":
			phases = skimPhases(s)
			complete = s.err == nil
		case "source":
			if s.peek() == '"' {
				t.function.text = s.string()
			}
		case "sources":
			t.readSources(s)
		case "inlinings":
			t.readInlinings(s)
		case "sourceLineToBytecodePosition":
			t.readListing(s)
		}
	}
	switch {
	case complete:
		return phases, nil
	case s.err != nil:
		return nil, s.err
	}
	return nil, &source.Error{File: t.file, Message: `this JSON has no "phases", so it is ` + notATrace}
}

// skimPhases lists the graphs. A name that repeats gets a suffix, from #2 on.
func skimPhases(s *scanner) (phases []phase) {
	seen := make(map[string]int)
	for at := range s.array() {
		p, kind := phase{}, ""
		for key := range s.object() {
			switch key {
			case "name":
				p.name = s.string()
			case "type":
				kind = s.string()
			case "data":
				p.at = s.at
			}
		}
		if p.turboshaft = kind == "turboshaft_graph"; kind != "graph" && !p.turboshaft {
			continue
		}
		if p.at == 0 {
			s.failAt(at, "phase %q has no data", p.name)
		}
		if seen[p.name]++; seen[p.name] > 1 {
			p.name += "#" + strconv.Itoa(seen[p.name])
		}
		phases = append(phases, p)
	}
	return phases
}

func choose(phases []phase, name string) (phase, error) {
	named := func(name string) int {
		return slices.IndexFunc(phases, func(p phase) bool { return p.name == name })
	}
	switch {
	case len(phases) == 0:
		return phase{}, fmt.Errorf("the trace has no phase with a graph; it must come from node --trace-turbo")
	case name == "":
		return phases[max(named(defaultPhase), 0)], nil
	case named(name) >= 0:
		return phases[named(name)], nil
	}
	var names []string
	for _, p := range phases {
		names = append(names, p.name)
	}
	return phase{}, fmt.Errorf("--phase %q: the trace has no such graph; it has %s", name, strings.Join(names, ", "))
}

func (t *trace) File() string  { return t.file }
func (t *trace) Name() string  { return t.function.name }
func (t *trace) Phase() string { return t.name }

func (t *trace) Title() string { return t.function.title() }

func (t *trace) Features() ir.Features { return ir.Features{Phase: t.name} }

// Explain is never asked: V8's graphs have no marks.
func (t *trace) Explain(graph.Node, graph.Mark) string { return "" }
