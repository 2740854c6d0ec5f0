package profile

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"
)

// A recording gathers what perf script prints of one file.
//
// If the file has call stacks, perf prints them in place of each sample's own address.
// But it drops a whole stack for one bad frame, which code without frame pointers often
// gives, and some kinds of stack do not start where the sample was taken. So the script
// is then printed twice, and the addresses come from the one without stacks.
type recording struct {
	Profile
	buildIDs map[string]string // by path
	objects  map[Object]*Object

	events   []string
	frames   []printedFrame // by SiteID
	frameIDs map[printedFrame]SiteID
	stacks   [][]SiteID
	stackIDs map[string]int32 // by the bytes of their sites
	key      []byte           // scratch
}

// A printedSample has indices in the events and stacks of its recording.
type printedSample struct {
	period       int64
	event, stack int32
}

// A printedFrame is a frame whose number has yet to be understood: in a call stack,
// some versions of perf print the address and others the offset in the file.
type printedFrame struct {
	// Each of these is what the number stands for if it is read that way. Its Object
	// is nil if no mapping allows for that.
	asAddress, asOffset Site
	inStack             bool
	isKernel            bool // by its address, so not in the vDSO
}

func newRecording(buildIDs map[string]string) *recording {
	return &recording{buildIDs: buildIDs, objects: make(map[Object]*Object), frameIDs: make(map[printedFrame]SiteID), stackIDs: make(map[string]int32)}
}

func (r *recording) eventID(name []byte) int32 {
	i := slices.IndexFunc(r.events, func(event string) bool { return event == string(name) })
	if i < 0 {
		i = len(r.events)
		r.events = append(r.events, string(name))
	}
	return int32(i)
}

func (r *recording) frameID(f printedFrame) SiteID {
	id, ok := r.frameIDs[f]
	if !ok {
		id = SiteID(len(r.frames))
		r.frameIDs[f] = id
		r.frames = append(r.frames, f)
	}
	return id
}

func (r *recording) stackID(sites []SiteID) int32 {
	r.key = r.key[:0]
	for _, site := range sites {
		r.key = binary.LittleEndian.AppendUint32(r.key, uint32(site))
	}
	id, ok := r.stackIDs[string(r.key)]
	if !ok {
		id = int32(len(r.stacks))
		r.stackIDs[string(r.key)] = id
		r.stacks = append(r.stacks, slices.Clone(sites))
	}
	return id
}

// A pair is the address of some samples, and their call stack as perf has it.
type pair struct {
	leaf   SiteID
	stack  []SiteID
	weight int64
}

// finish returns the profile of one event. leaves and stacks are the same script if the
// file has no call stacks.
func (r *recording) finish(leaves, stacks *script, sampleType string) (*Profile, error) {
	event, err := r.chooseEvent(leaves.samples, sampleType)
	if err != nil {
		return nil, err
	}
	pairs, err := r.join(leaves.samples, stacks.samples, event)
	if err != nil {
		return nil, err
	}
	if err := r.settleSites(pairs); err != nil {
		return nil, err
	}
	for _, p := range pairs {
		if len(p.stack) == 0 || r.Sites[p.stack[0]] != r.Sites[p.leaf] {
			p.stack = append([]SiteID{p.leaf}, p.stack...)
		}
		r.Stacks = append(r.Stacks, Stack{p.stack, p.weight})
	}
	p := r.Profile // by itself, so that the rest can be freed
	return &p, nil
}

func isClock(event string) bool {
	return strings.HasPrefix(event, "cpu-clock") || strings.HasPrefix(event, "task-clock")
}

// chooseEvent prefers an event that measures time, and then the one with more samples.
func (r *recording) chooseEvent(samples []printedSample, asked string) (int32, error) {
	if len(samples) == 0 {
		return 0, errNoSamples
	}
	counts := make([]int64, len(r.events))
	for _, s := range samples {
		counts[s.event]++
	}
	isTime := func(i int) bool { return isClock(r.events[i]) || strings.Contains(r.events[i], "cycles") }
	best := 0
	for i := range r.events {
		if isTime(i) && !isTime(best) || isTime(i) == isTime(best) && counts[i] > counts[best] {
			best = i
		}
	}
	chosen, err := r.choose(r.events, best, asked)
	r.Samples = counts[chosen]
	if isClock(r.Type) {
		r.Unit = "nanoseconds"
	}
	return int32(chosen), err
}

// join adds up the samples of an event that are alike in both scripts.
func (r *recording) join(leaves, stacks []printedSample, event int32) (pairs []pair, err error) {
	isSame := func(a, b printedSample) bool { return a.event == b.event && a.period == b.period }
	if !slices.EqualFunc(leaves, stacks, isSame) {
		return nil, errors.New("the file changed while it was being read; try again once perf has ended")
	}
	index := make(map[[2]int32]int)
	for i, s := range leaves {
		if s.event != event || s.period == 0 {
			continue
		}
		if len(r.stacks[s.stack]) == 0 {
			return nil, errors.New("perf prints no addresses for these samples; record with 'perf record -g'")
		}
		key := [2]int32{s.stack, stacks[i].stack}
		at, ok := index[key]
		if !ok {
			at = len(pairs)
			index[key] = at
			pairs = append(pairs, pair{leaf: r.stacks[s.stack][0], stack: r.stacks[stacks[i].stack]})
		}
		pairs[at].weight += s.period
		if pairs[at].weight < 0 {
			return nil, errOverflow
		}
	}
	return pairs, nil
}

// settleSites decides how the frames of call stacks were printed. In a large program at
// a fixed address, a number can be read in both ways. The evidence is the frames for which
// that is not so, and those that start a stack, and so are most likely its sample's address.
func (r *recording) settleSites(pairs []pair) error {
	var addresses, offsets int
	vote := func(isAddress, isOffset bool) {
		if isAddress && !isOffset {
			addresses++
		}
		if isOffset && !isAddress {
			offsets++
		}
	}
	matters := false
	for _, f := range r.frames {
		if f.inStack {
			vote(f.asAddress.Object != nil, f.asOffset.Object != nil)
			matters = matters || f.asAddress != f.asOffset
		}
	}
	for _, p := range pairs {
		if len(p.stack) > 0 && r.frames[p.stack[0]].inStack {
			first, leaf := r.frames[p.stack[0]], r.frames[p.leaf].asAddress
			vote(first.asAddress == leaf, first.asOffset == leaf)
		}
	}
	if matters && addresses == offsets {
		return errors.New("cannot tell whether perf prints the addresses or the offsets of these call stacks; record for longer, or without -g")
	}
	for _, f := range r.frames {
		site := f.asAddress
		if f.inStack && offsets > addresses {
			site = f.asOffset
		}
		if site.Object == nil {
			site.Object = r.object(r.objects, unknownName, "")
		}
		r.Sites = append(r.Sites, site)
	}
	return nil
}
