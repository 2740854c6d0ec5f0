package profile

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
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
	doc, err := decode(data)
	if err == nil {
		err = doc.check()
	}
	if err != nil {
		return nil, fmt.Errorf("this is neither perf.data nor a whole pprof profile: %w; 'go tool pprof -proto' converts older formats", err)
	}
	return convert(doc, sampleType)
}

// unzip returns a profile's bytes, which are gzipped as a rule, whatever its name.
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
	}
	return data, err
}

// check wants all strings to be in the table, and a value of each type in each sample.
// That also refuses two profiles in one file.
func (doc *document) check() error {
	last := doc.defaultType
	for _, t := range doc.types {
		last = max(last, t.name, t.unit)
	}
	for _, m := range doc.mappings {
		last = max(last, m.file, m.buildID)
	}
	for _, file := range doc.files {
		last = max(last, file)
	}
	if last >= uint64(len(doc.strings)) || len(doc.strings[0]) > 0 {
		return errors.New("its table of strings is not whole")
	}
	for i, s := range doc.samples {
		if len(s.values) != len(doc.types) {
			return fmt.Errorf("sample %d has %d values for %d types", i+1, len(s.values), len(doc.types))
		}
	}
	return nil
}

// A converter makes a Profile of a document that has been checked.
type converter struct {
	*Profile
	doc      *document
	objects  map[Object]*Object
	mappings map[uint64]mapping // by id
	isNamed  bool               // some mapping has a file
	// sites has the site of each location that was running, by its id. That of the same
	// location as a caller is the next.
	sites map[uint64]SiteID
}

func convert(doc *document, sampleType string) (*Profile, error) {
	c := &converter{Profile: new(Profile), doc: doc, objects: make(map[Object]*Object)}
	column, counts, err := c.chooseColumn(sampleType)
	if err != nil {
		return nil, err
	}
	hasAddress := func(l location) bool { return l.address != 0 }
	if len(doc.locations) > 0 && !slices.ContainsFunc(doc.locations, hasAddress) {
		return nil, errors.New("the profile has no addresses, only names and lines, and those cannot tell one loop from another; " +
			"use it as the profiler wrote it, or record the program with 'perf record -g'")
	}
	c.addMappings()
	c.addSites()
	for i, s := range doc.samples {
		weight := int64(s.values[column])
		if weight < 0 {
			return nil, errors.New("the profile has negative samples, as a difference of two has; give each by itself")
		}
		if counts >= 0 {
			c.Samples += int64(s.values[counts])
		}
		if weight > 0 && !c.addStack(s.locations, weight) {
			return nil, fmt.Errorf("sample %d is at a location that the profile does not have", i+1)
		}
	}
	return c.Profile, nil
}

func (c *converter) text(index uint64) string { return string(c.doc.strings[index]) }

// chooseColumn has pprof's default: the type that the profile asks for, or its last.
// counts is the column that counts samples, or -1.
func (c *converter) chooseColumn(asked string) (column, counts int, err error) {
	var types []string
	for _, t := range c.doc.types {
		types = append(types, c.text(t.name))
	}
	if len(types) == 0 {
		return 0, 0, errNoSamples
	}
	byDefault := slices.Index(types, c.text(c.doc.defaultType))
	if byDefault < 0 {
		byDefault = len(types) - 1
	}
	column, err = c.choose(types, byDefault, asked)
	c.Unit = c.text(c.doc.types[column].unit)
	return column, slices.Index(types, "samples"), err
}

// addMappings adds the files without samples too, since the user may name them.
func (c *converter) addMappings() {
	c.mappings = make(map[uint64]mapping)
	for _, m := range c.doc.mappings {
		object := c.object(c.objects, c.text(m.file), c.text(m.buildID))
		c.isNamed = c.isNamed || object.Path != ""
		// A mapping without a limit has no end, and a return address may be at the limit.
		size := cmp.Or(m.limit, math.MaxUint64-1) - m.start + 1
		c.mappings[m.id] = mapping{m.start, size, m.offset, object}
	}
}

func (c *converter) addSites() {
	c.sites = make(map[uint64]SiteID, len(c.doc.locations)+1)
	c.Sites = make([]Site, 0, 2*len(c.doc.locations)+2)
	for _, l := range append(c.doc.locations, location{}) { // the id 0 is for a stack that is empty
		site := c.newSite(l)
		c.sites[l.id] = SiteID(len(c.Sites))
		caller := site
		caller.MayReturn = true
		c.Sites = append(c.Sites, site, caller)
	}
}

func (c *converter) newSite(l location) Site {
	site := Site{Offset: l.address}
	if bytes.HasSuffix(c.doc.strings[c.doc.files[l.function]], []byte(".go")) {
		site.GoLine = int(l.line)
	}
	m, isMapped := c.mappings[l.mapping]
	switch {
	case isKernelAddress(l.address):
		site.Object = c.object(c.objects, kernelName, "")
	case l.address != 0 && !isMapped && !c.isNamed:
		site.Object, site.Linked = c.object(c.objects, "", ""), true
	case l.address == 0 || l.address-m.start >= m.size:
		site.Object = c.object(c.objects, unknownName, "")
	case m.start == 0 && m.offset == 0: // which stands in for a mapping that is not known
		site.Object, site.Linked = m.object, true
	default:
		site.Object, site.Offset = m.object, l.address-m.start+m.offset
	}
	return site
}

func (c *converter) addStack(locations []uint64, weight int64) (ok bool) {
	if len(locations) == 0 {
		locations = []uint64{0}
	}
	sites := make([]SiteID, len(locations))
	for i, id := range locations {
		site, ok := c.sites[id]
		if !ok {
			return false
		}
		sites[i] = site + SiteID(min(i, 1))
	}
	c.Stacks = append(c.Stacks, Stack{sites, weight})
	return true
}

// isKernelAddress holds for x86-64 and arm64, where the upper half is the kernel's.
func isKernelAddress(address uint64) bool { return address>>56 == 0xff }
