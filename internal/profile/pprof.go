package profile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	pprof "github.com/google/pprof/profile"
)

const gzipMagic = "\x1f\x8b"

func readPprof(r io.Reader, sampleType string) (*Profile, error) {
	data, err := unzip(r)
	switch {
	case err != nil:
		return nil, err
	case len(data) == 0:
		return nil, errors.New("the profile is empty; did the program stop its profiler before it ended?")
	case isPerf(data):
		return nil, errors.New("this is perf's data, which perf must be able to open; name a plain file, not compressed")
	case bytes.HasPrefix(data, []byte("\x7fELF")):
		return nil, errors.New("this is a program, not a profile; record one with 'perf record -g PROGRAM', and name that first")
	}
	parsed, err := parsePprof(data)
	if err != nil {
		return nil, fmt.Errorf("this is neither a whole pprof profile nor perf.data (%w)", err)
	}
	return fromPprof(parsed, sampleType)
}

// unzip does what package pprof would, but within maxSize.
func unzip(r io.Reader) ([]byte, error) {
	buffered := bufio.NewReader(r)
	r = buffered
	if magic, _ := buffered.Peek(len(gzipMagic)); string(magic) == gzipMagic {
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, fmt.Errorf("the compressed data is damaged (%w)", err)
		}
		r = unzipped
	}
	data, err := io.ReadAll(io.LimitReader(r, maxSize+1))
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("the compressed data is cut short; did the program stop its profiler before it ended?")
	case len(data) > maxSize:
		return nil, fmt.Errorf("larger than the limit of %d MiB for a pprof profile", maxSize>>20)
	case bytes.HasPrefix(data, []byte(gzipMagic)):
		return nil, errors.New("the profile is compressed twice; gunzip it once")
	}
	return data, err
}

// parsePprof calls the parser, whose readers of older formats may panic on a damaged file.
func parsePprof(data []byte) (parsed *pprof.Profile, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
	}()
	return pprof.ParseData(data)
}

// A converter makes a Profile of what package pprof has parsed.
type converter struct {
	*Profile
	objects map[Object]*Object
	sites   map[frame]SiteID
}

// A frame is a location in one of its two roles.
type frame struct {
	location *pprof.Location
	isCaller bool
}

func fromPprof(parsed *pprof.Profile, sampleType string) (*Profile, error) {
	c := converter{new(Profile), make(map[Object]*Object), make(map[frame]SiteID)}
	column, err := c.chooseColumn(parsed, sampleType)
	if err != nil {
		return nil, err
	}
	hasAddress := func(l *pprof.Location) bool { return l.Address != 0 }
	if len(parsed.Location) > 0 && !slices.ContainsFunc(parsed.Location, hasAddress) {
		return nil, errors.New("the profile has no addresses, only names and lines, and those cannot tell one loop from another; " +
			"use it as the profiler wrote it, or record the program with 'perf record -g'")
	}
	for _, m := range parsed.Mapping { // also those without samples, which the user may name
		c.object(c.objects, m.File, m.BuildID)
	}
	counts := slices.IndexFunc(parsed.SampleType, func(t *pprof.ValueType) bool { return t.Type == "samples" })
	for _, sample := range parsed.Sample {
		weight := sample.Value[column]
		if weight < 0 {
			return nil, errors.New("the profile has negative samples, as a difference of two has; give each by itself")
		}
		if counts >= 0 {
			c.Samples += sample.Value[counts]
		}
		if weight > 0 {
			c.addStack(sample.Location, weight)
		}
	}
	return c.Profile, nil
}

// chooseColumn has pprof's default: the type that the profile asks for, or its last.
func (c converter) chooseColumn(parsed *pprof.Profile, asked string) (int, error) {
	var types []string
	for _, t := range parsed.SampleType {
		types = append(types, t.Type)
	}
	if len(types) == 0 {
		return 0, errNoSamples
	}
	byDefault := slices.Index(types, parsed.DefaultSampleType)
	if byDefault < 0 {
		byDefault = len(types) - 1
	}
	column, err := c.choose(types, byDefault, asked)
	if err == nil {
		c.Unit = parsed.SampleType[column].Unit
	}
	return column, err
}

func (c converter) addStack(locations []*pprof.Location, weight int64) {
	if len(locations) == 0 {
		locations = []*pprof.Location{nil}
	}
	sites := make([]SiteID, len(locations))
	for i, l := range locations {
		f := frame{l, i > 0}
		id, ok := c.sites[f]
		if !ok {
			id = SiteID(len(c.Sites))
			c.sites[f] = id
			c.Sites = append(c.Sites, c.newSite(f))
		}
		sites[i] = id
	}
	c.Stacks = append(c.Stacks, Stack{sites, weight})
}

func (c converter) newSite(f frame) Site {
	l := f.location
	if l == nil || l.Address == 0 {
		return Site{Object: c.object(c.objects, unknownName, "")}
	}
	site := Site{Offset: l.Address, MayReturn: f.isCaller}
	if len(l.Line) > 0 && l.Line[0].Function != nil && strings.HasSuffix(l.Line[0].Function.Filename, ".go") {
		site.GoLine = int(l.Line[0].Line)
	}
	m := l.Mapping
	switch {
	case isKernelAddress(l.Address):
		site.Object = c.object(c.objects, kernelName, "")
	case m == nil && c.namesNoFile():
		site.Object, site.Linked = c.object(c.objects, "", ""), true
	case m == nil || m.Limit != 0 && (l.Address < m.Start || l.Address > m.Limit):
		site.Object = c.object(c.objects, unknownName, "")
	case m.Start == 0 && m.Offset == 0: // which stands in for a mapping that is not known
		site.Object, site.Linked = c.object(c.objects, m.File, m.BuildID), true
	default:
		site.Object, site.Offset = c.object(c.objects, m.File, m.BuildID), l.Address-m.Start+m.Offset
	}
	return site
}

func (c converter) namesNoFile() bool {
	return !slices.ContainsFunc(c.Objects, func(o *Object) bool { return o.Path != "" })
}

// isKernelAddress holds for x86-64 and arm64, where the upper half is the kernel's.
func isKernelAddress(address uint64) bool { return address>>56 == 0xff }
