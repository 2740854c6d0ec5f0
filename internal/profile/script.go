package profile

import (
	"bytes"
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
	*recording
	samples   []printedSample
	hasStacks bool // some sample was printed without its own address

	processes map[int]process
	// The sample that is being read.
	isOpen  bool
	process process
	stack   []SiteID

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

func (r *recording) newScript() *script {
	return &script{recording: r, processes: make(map[int]process)}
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

// close ends the output, and returns its first fault.
func (s *script) close() error {
	_, err := s.Write([]byte("\n\n"))
	return err
}

// word splits off the first word of text.
func word(text []byte) (first, rest []byte) {
	first, rest, _ = bytes.Cut(bytes.TrimLeft(text, " \t"), []byte(" "))
	return first, rest
}

func (s *script) readLine(line []byte) (ok bool) {
	if len(line) > 0 && line[0] == '\t' {
		return s.isOpen && s.readFrame(line, true)
	}
	if s.isOpen {
		s.samples[len(s.samples)-1].stack = s.stackID(s.stack)
		s.isOpen = false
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
	s.samples = append(s.samples, printedSample{period: weight, event: s.eventID(name)})
	s.isOpen, s.process, s.stack = true, s.processes[pid], s.stack[:0]
	if len(bytes.TrimSpace(rest)) == 0 {
		s.hasStacks = true
		return true
	}
	return s.readFrame(rest, false)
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
	s.stack = append(s.stack, s.frameID(f))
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
