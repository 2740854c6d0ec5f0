// Package turbofan reads the traces that V8 writes under --trace-turbo.
package turbofan

import (
	"errors"
	"fmt"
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
	file      string
	phasesEnd int // an offset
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
	text, err := src.ReadText(maxText)
	if err != nil {
		return nil, err
	}
	s, t := &scanner{file: src.Name, text: text, quotas: fullQuotas}, &trace{file: src.Name}
	phases, err := t.skim(s)
	if err != nil {
		return nil, err
	}
	t.phase, err = choose(phases, o.Phase)
	if err != nil {
		return nil, &source.Error{File: src.Name, Message: err.Error()}
	}
	s.at, s.err = t.at, nil
	module, data := &ir.Module{Notes: t.laterTrace(text)}, readData(s)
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

// laterTrace notes a second trace in the text, such as cat would append. What
// follows the phases need not be JSON, so the first one's end cannot be found.
func (t *trace) laterTrace(text string) []*source.Error {
	i := strings.Index(text[t.phasesEnd:], `"phases":`)
	if i < 0 {
		return nil
	}
	return []*source.Error{source.ErrorAt(t.file, text, t.phasesEnd+i, "this and any further trace is left out; give each in a file of its own")}
}

// skim lists the graphs, and reads the tables of source code.
func (t *trace) skim(s *scanner) (phases []phase, err error) {
	if s.peek() != '{' {
		return nil, &source.Error{File: t.file, Message: notATrace, Foreign: true}
	}
	complete := false // V8 writes strings after the phases that are not JSON
	for key := range s.object() {
		switch key {
		case "function":
			t.readFunction(s)
		case "phases":
			phases = skimPhases(s)
			complete, t.phasesEnd = s.err == nil, s.at
		case "source":
			if s.peek() == '"' {
				t.function.text = s.string()
			}
		case "sources":
			t.readSources(s)
		case "inlinings":
			t.readInlinings(s)
		case "sourceLineToBytecodePosition":
			if s.listing.used == 0 { // each reading looks at the source anew
				t.readListing(s)
			}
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
		s.spend(&s.phases)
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
		p.turboshaft = kind == "turboshaft_graph"
		if kind != "graph" && !p.turboshaft {
			continue
		}
		if p.at == 0 {
			s.failAt(at, "phase %q has no data", p.name)
		}
		seen[p.name]++
		if seen[p.name] > 1 {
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
		return phase{}, errors.New("the trace has no phase with a graph; it must come from node --trace-turbo")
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
