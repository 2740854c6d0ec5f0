package profile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A script takes the output of perf script, which has these kinds of line:
//
//	71 PERF_RECORD_MMAP2 71/71: [0x55e0(0x1000) @ 0x1000 fe:00 9978 9613]: r-xp /bin/app
//	71 PERF_RECORD_FORK(72:72):(71:71)
//	72   250000 cycles:   55f8 (/bin/app)
//	72   250000 cycles:
//		1018 (/bin/app)
//
// The last two are a sample with a call stack, each of whose frames starts with a tab.
type script struct {
	Profile
	buildIDs  map[string]string // by path
	objects   map[Object]*Object
	processes map[int]process
	events    []*event
	frames    []printedFrame // by SiteID
	frameIDs  map[printedFrame]SiteID

	// The sample that is being read.
	event   *event // nil if there is none
	process process
	period  int64
	stack   []SiteID
	key     []byte

	partial []byte // a line whose end has yet to come
	line    int
	err     error
}

// A process holds its mappings by the name of their file, the newest last.
type process map[string][]mapping

type mapping struct {
	start, size, offset uint64
	object              *Object
}

// An event is one type of sample.
type event struct {
	name    string
	samples int64
	stacks  []Stack
	index   map[string]int // in stacks, by their sites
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

func newScript(buildIDs map[string]string) *script {
	return &script{buildIDs: buildIDs, objects: make(map[Object]*Object), processes: make(map[int]process), frameIDs: make(map[printedFrame]SiteID)}
}

// Write takes any part of the output.
func (s *script) Write(text []byte) (int, error) {
	for rest := text; s.err == nil; {
		line, after, isWhole := bytes.Cut(rest, []byte("\n"))
		if !isWhole {
			s.partial = append(s.partial, rest...)
			break
		}
		if len(s.partial) > 0 {
			line = append(s.partial, line...)
			s.partial = line[:0]
		}
		s.line++
		if !s.readLine(line) {
			s.err = fmt.Errorf("gyre does not understand line %d of what perf script prints: %.200q", s.line, line)
		}
		rest = after
	}
	return len(text), s.err
}

// word splits off the first word of text.
func word(text []byte) (first, rest []byte) {
	first, rest, _ = bytes.Cut(bytes.TrimLeft(text, " \t"), []byte(" "))
	return first, rest
}

func (s *script) readLine(line []byte) (ok bool) {
	if len(line) > 0 && line[0] == '\t' {
		return s.event != nil && s.readFrame(line, true)
	}
	if !s.endSample() {
		return false
	}
	first, rest := word(line)
	if len(first) == 0 {
		return true
	}
	pid, err := strconv.Atoi(string(first))
	if err != nil {
		return false
	}
	second, rest := word(rest)
	record, isRecord := bytes.CutPrefix(second, []byte("PERF_RECORD_"))
	switch {
	case !isRecord:
		return s.startSample(pid, second, rest)
	case bytes.HasPrefix(record, []byte("MMAP")):
		return s.readMapping(string(rest))
	case bytes.HasPrefix(record, []byte("FORK")):
		return s.readFork(string(record))
	}
	return true
}

// readMapping reads "71/71: [0x55e0(0x1000) @ 0x1000 <build id>]: r-xp /bin/app".
func (s *script) readMapping(text string) (ok bool) {
	head, tail, _ := strings.Cut(text, "]: ")
	_, name, hasName := strings.Cut(tail, " ")
	fields := strings.FieldsFunc(head, func(r rune) bool { return strings.ContainsRune("/: [()@", r) })
	if !hasName || len(fields) < 5 {
		return false
	}
	pid, errPID := strconv.Atoi(fields[0])
	start, errStart := strconv.ParseUint(fields[2], 0, 64)
	size, errSize := strconv.ParseUint(fields[3], 0, 64)
	offset, errOffset := strconv.ParseUint(fields[4], 0, 64)
	if errors.Join(errPID, errStart, errSize, errOffset) != nil {
		return false
	}
	protection := tail[:len(tail)-len(name)]
	if kindOf(name) != File || !strings.Contains(protection, "x") {
		return true
	}
	id := s.buildIDs[name]
	if inRecord, ok := strings.CutPrefix(fields[len(fields)-1], "<"); ok {
		id = strings.TrimSuffix(inRecord, ">")
	}
	if s.processes[pid] == nil {
		s.processes[pid] = make(process)
	}
	// A child shares the array with its parent, so it must not be added to in place.
	s.processes[pid][name] = append(slices.Clip(s.processes[pid][name]), mapping{start, size, offset, s.object(s.objects, name, id)})
	return true
}

// readFork gives a new process its parent's mappings. A thread has no number of its own here.
func (s *script) readFork(record string) (ok bool) {
	var child, parent, thread int
	if _, err := fmt.Sscanf(record, "FORK(%d:%d):(%d:%d)", &child, &thread, &parent, &thread); err != nil {
		return false
	}
	if child != parent {
		s.processes[child] = maps.Clone(s.processes[parent])
	}
	return true
}

func (s *script) startSample(pid int, period, rest []byte) (ok bool) {
	weight, err := strconv.ParseInt(string(period), 10, 64)
	name, rest := word(rest)
	name, isName := bytes.CutSuffix(name, []byte(":"))
	if err != nil || weight < 0 || !isName {
		return false
	}
	i := slices.IndexFunc(s.events, func(e *event) bool { return e.name == string(name) })
	if i < 0 {
		i = len(s.events)
		s.events = append(s.events, &event{name: string(name), index: make(map[string]int)})
	}
	s.event, s.process, s.period, s.stack = s.events[i], s.processes[pid], weight, s.stack[:0]
	return len(bytes.TrimSpace(rest)) == 0 || s.readFrame(rest, false)
}

// readFrame reads "55f8 (/bin/app)".
func (s *script) readFrame(text []byte, inStack bool) (ok bool) {
	digits, name := word(text)
	number, err := strconv.ParseUint(string(digits), 16, 64)
	name = bytes.TrimSpace(name)
	if err != nil || len(name) < 2 || name[0] != '(' || name[len(name)-1] != ')' {
		return false
	}
	name = name[1 : len(name)-1]

	var f printedFrame
	if mappings := s.process[string(name)]; mappings != nil {
		f = s.frameIn(mappings, number)
		f.inStack = inStack
	} else {
		f.isKernel = isKernelAddress(number)
		where := unknownName
		if f.isKernel || kindOf(string(name)) == Kernel {
			where = kernelName
		}
		f.asAddress.Object = s.object(s.objects, where, "")
		f.asOffset = f.asAddress
	}
	s.push(f)
	return true
}

// frameIn reads the number of the next frame in both ways.
func (s *script) frameIn(mappings []mapping, number uint64) (f printedFrame) {
	// A caller's number is where it goes on after its call, or one less if perf has
	// unwound it. No call is shorter than two bytes, so one less than either is within
	// the call. But the frame that has entered the kernel may be at any instruction.
	if n := len(s.stack); n > 0 && !s.frames[s.stack[n-1]].isKernel {
		number--
	}
	for _, m := range slices.Backward(mappings) {
		if f.asAddress.Object == nil && number-m.start < m.size {
			f.asAddress = Site{Object: m.object, Offset: number - m.start + m.offset}
		}
		if f.asOffset.Object == nil && number-m.offset < m.size {
			f.asOffset = Site{Object: m.object, Offset: number}
		}
	}
	return f
}

func (s *script) push(f printedFrame) {
	id, ok := s.frameIDs[f]
	if !ok {
		id = SiteID(len(s.frames))
		s.frameIDs[f] = id
		s.frames = append(s.frames, f)
	}
	s.stack = append(s.stack, id)
}

// endSample adds the sample that has been read, if there is one.
func (s *script) endSample() (ok bool) {
	e := s.event
	s.event = nil
	if e == nil || s.period == 0 {
		return true
	}
	if len(s.stack) == 0 { // perf could not unwind it
		s.push(printedFrame{})
	}
	s.key = s.key[:0]
	for _, id := range s.stack {
		s.key = binary.LittleEndian.AppendUint32(s.key, uint32(id))
	}
	i, ok := e.index[string(s.key)]
	if !ok {
		i = len(e.stacks)
		e.index[string(s.key)] = i
		e.stacks = append(e.stacks, Stack{Sites: slices.Clone(s.stack)})
	}
	e.samples++
	e.stacks[i].Weight += s.period
	return e.stacks[i].Weight > 0 // or it has overflowed
}

// finish returns the profile of one event, once all the output has been written.
func (s *script) finish(sampleType string) (*Profile, error) {
	if _, err := s.Write([]byte("\n\n")); err != nil {
		return nil, err
	}
	if len(s.events) == 0 {
		return nil, errNoSamples
	}
	var names []string
	byDefault := 0
	for i, e := range s.events {
		names = append(names, e.name)
		if e.outranks(s.events[byDefault]) {
			byDefault = i
		}
	}
	chosen, err := s.choose(names, byDefault, sampleType)
	if err != nil {
		return nil, err
	}
	e := s.events[chosen]
	s.Stacks, s.Samples = e.stacks, e.samples
	if e.isClock() {
		s.Unit = "nanoseconds"
	}
	p := s.Profile
	p.Sites, err = s.sites()
	p.Objects = s.Objects
	return &p, err
}

func (e *event) isClock() bool {
	return strings.HasPrefix(e.name, "cpu-clock") || strings.HasPrefix(e.name, "task-clock")
}

// outranks prefers an event that measures time, and then the one with more samples.
func (e *event) outranks(other *event) bool {
	isTime := func(e *event) bool { return e.isClock() || strings.Contains(e.name, "cycles") }
	if isTime(e) != isTime(other) {
		return isTime(e)
	}
	return e.samples > other.samples
}

// sites settles how the frames of call stacks were printed. One that can be read in
// both ways is in a large program at a fixed address, so the others decide.
func (s *script) sites() ([]Site, error) {
	var addresses, offsets, doubtful int
	for _, f := range s.frames {
		switch {
		case !f.inStack || f.asAddress == f.asOffset:
		case f.asOffset.Object == nil:
			addresses++
		case f.asAddress.Object == nil:
			offsets++
		default:
			doubtful++
		}
	}
	if doubtful > 0 && addresses == offsets {
		return nil, errors.New("cannot tell whether perf prints the addresses or the offsets of these call stacks; record for longer, or without -g")
	}
	sites := make([]Site, len(s.frames))
	for i, f := range s.frames {
		sites[i] = f.asAddress
		if f.inStack && offsets > addresses {
			sites[i] = f.asOffset
		}
		if sites[i].Object == nil {
			sites[i].Object = s.object(s.objects, unknownName, "")
		}
	}
	return sites, nil
}
