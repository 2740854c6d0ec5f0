package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/gyre/gyre/internal/input"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/profile"
	"github.com/gyre/gyre/internal/source"
)

// A heater collects the loops of programs with their samples.
type heater struct {
	*explainer
	profiler *profiler
	coldToo  bool // analyse the functions without samples too

	outcome   outcome
	programs  []*origin.ProgramHeat
	obstacles map[*profile.Object]origin.Obstacle
	mu        sync.Mutex // for sampled
	sampled   []origin.HotFunction
}

func newHeater(x *explainer, p *profiler) *heater {
	return &heater{explainer: x, profiler: p, obstacles: make(map[*profile.Object]origin.Obstacle)}
}

// readNamed reads the programs that the user has named.
func (h *heater) readNamed(args []string) {
	for _, in := range h.chooser.Expand(args) {
		if err := h.readProgram(in, nil); err != nil {
			h.fail(err)
		}
	}
}

// readOthers reads the other files that the profile has samples in. Another build of one
// is a failure, unless the user has said which programs matter by naming some.
func (h *heater) readOthers(someNamed bool) {
	p := h.profiler.profile
	chooser := h.chooser
	chooser.Forced = chooser.Named(machineCode)
	files := p.Files()
	slices.SortStableFunc(files, func(a, b *profile.Object) int { return cmp.Compare(b.Self, a.Self) })
	var inFiles int64
	for _, o := range files {
		inFiles += o.Self
	}
	for _, o := range files {
		if h.profiler.placed[o] != "" {
			continue
		}
		isVital := !someNamed && !o.IsLibrary() && 2*o.Self > inFiles
		path, ok := p.Find(o)
		if !ok {
			h.leaveOut(o, origin.NotFound, h.missing(o), isVital)
			continue
		}
		if err := h.readProgram(chooser.Expand([]string{path})[0], o); err != nil {
			h.leaveOut(o, origin.Unusable, err, isVital || !someNamed && errors.Is(err, profile.ErrOtherBuild))
		}
	}
	if len(h.programs) == 0 && len(files) > 0 {
		h.status = statusFailure // each has had its message
	}
}

func (h *heater) leaveOut(o *profile.Object, why origin.Obstacle, err error, isFailure bool) {
	h.obstacles[o] = why
	if isFailure {
		h.fail(err)
	} else {
		h.note(err)
	}
}

func (h *heater) missing(o *profile.Object) error {
	name := h.profiler.profile.Name
	if o.Path == "" {
		return &source.Error{File: name, Message: fmt.Sprintf("the profile does not name its program; name it: gyre hot %s PROGRAM", name)}
	}
	message := fmt.Sprintf("the profile has samples in this file, which was not found; if it has moved, name it: gyre hot %s FILE", name)
	return &source.Error{File: o.Path, Message: message + o.CacheAdvice()}
}

// readProgram reads an input that has been found for an object, or named if that is nil.
func (h *heater) readProgram(in input.Input, found *profile.Object) error {
	h.app.read.Instructions = true
	module, err := h.load(in)
	if module != nil {
		defer module.Close()
	}
	if err != nil {
		return err
	}
	heat, err := h.profiler.place(module, found)
	if err != nil {
		return err
	}
	part := *module
	if h.coldToo {
		h.noteOmissions(module.Notes)
	} else {
		part.Module = &ir.Module{Functions: heat.Functions}
	}
	o, _ := h.eachIn(&part, io.Discard, task{do: func(k *worker) error { return h.collect(k, heat) }}) // which fails only if writing does
	for _, err := range o.errs {
		h.fail(err)
	}
	heat.Functions = nil // they end with the module
	h.outcome.add(o)
	h.programs = append(h.programs, heat)
	return nil
}

// collect reads no debug information for a function whose loops have no samples.
func (h *heater) collect(k *worker, program *origin.ProgramHeat) error {
	heat := program.Function(k.facts)
	if heat != nil {
		described := heat.Describe()
		h.mu.Lock()
		h.sampled = append(h.sampled, described)
		h.mu.Unlock()
	}
	if !heat.HasHotLoop() && !h.coldToo {
		return nil
	}
	before := len(k.copies)
	err := k.collect()
	k.copies = append(k.copies[:before], heat.Heat(k.copies[before:])...)
	return err
}

func (h *heater) summary() *origin.Summary {
	return origin.Summarise(h.profiler.profile, h.programs, h.sampled, h.obstacles)
}
