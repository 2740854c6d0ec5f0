// Package profile reads the samples of pprof profiles and of perf.data, as stacks of
// places in files. It knows nothing of what those files hold.
package profile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gyre/gyre/internal/source"
)

// A Profile holds the samples of one type. It does not change once it is read.
type Profile struct {
	Name    string    // of its file, as the user gave it
	Written time.Time // zero for a stream
	Type    string    // such as cpu, alloc_space or cycles
	Unit    string    // of a weight: "nanoseconds", "bytes", or anything else for a count
	Others  []string  // the types that it has too
	Notes   []string  // on faults of the recording

	Objects []*Object
	Sites   []Site
	Stacks  []Stack
	Total   int64 // the weight of all stacks; more than 0
	Samples int64 // how often the profiler has struck, or 0 if that is not known

	self    []int64 // by SiteID
	first   []int32 // by SiteID: where its stacks start in through
	through []int32 // indices in Stacks
}

// A SiteID is an index in Sites.
type SiteID int32

// A Site is a place in the code. Two sites may be the same place.
type Site struct {
	Object *Object
	// Offset counts from the start of the file, so it is the same in all processes.
	// If Linked is set it is the address as linked instead.
	Offset uint64
	Linked bool
	// MayReturn is set for a caller whose Offset may be that after its call, rather
	// than one within it.
	MayReturn bool
	GoLine    int // the line that Go's runtime has found there, or 0
}

// A Stack stands for the samples that have the same sites.
type Stack struct {
	Sites  []SiteID // the one that was running, then its callers; never empty
	Weight int64    // more than 0
}

// maxSize limits a pprof profile, after decompression.
const maxSize = 512 << 20

// Read reads a profile of either kind; "-" is a pprof profile on stdin. sampleType may
// be empty for the profile's default.
func Read(path string, stdin io.Reader, sampleType string) (*Profile, error) {
	name := path
	if path == "-" {
		name = "<stdin>"
	}
	p, err := read(path, stdin, sampleType)
	if err == nil {
		err = p.Index()
	}
	if err != nil {
		return nil, source.In(name, err)
	}
	p.Name = name
	return p, nil
}

func read(path string, stdin io.Reader, sampleType string) (*Profile, error) {
	if path == "-" {
		return readPprof(stdin, sampleType)
	}
	start := path
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		start = filepath.Join(path, "data") // as perf record --threads leaves it
	}
	file, err := os.Open(start)
	if start != path && errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("this is a folder; name a pprof profile or perf.data")
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return readPprof(file, sampleType)
	}
	head, err := io.ReadAll(io.LimitReader(file, perfHeaderSize))
	if err != nil {
		return nil, err
	}
	var p *Profile
	if isPerf(head) {
		p, err = readPerf(path, head, sampleType)
	} else {
		p, err = readPprof(io.MultiReader(bytes.NewReader(head), file), sampleType)
	}
	if err != nil {
		return nil, err
	}
	p.Written = info.ModTime()
	return p, nil
}

// choose sets Type and Others, and returns the index of the type. The user may have
// asked for one.
func (p *Profile) choose(types []string, byDefault int, asked string) (int, error) {
	chosen := byDefault
	if asked != "" {
		chosen = -1
		for i, name := range types {
			// perf adds modifiers to the name of an event, as in cycles:u.
			isModified := strings.HasPrefix(name, asked+":") || strings.HasPrefix(name, asked+"/")
			if name == asked || isModified && chosen < 0 {
				chosen = i
			}
		}
	}
	if chosen < 0 {
		return 0, fmt.Errorf("it has no samples of type %q; give --sample-type one of %s", asked, strings.Join(types, ", "))
	}
	p.Type = types[chosen]
	for i, name := range types {
		if i != chosen {
			p.Others = append(p.Others, name)
		}
	}
	return chosen, nil
}

var (
	errNoSamples = errors.New("the profile has no samples; let the program run for longer")
	errOverflow  = errors.New("the profile's samples are too many to add up")
)

// Index sums up Stacks. Whoever makes a Profile calls it once, before any other method.
func (p *Profile) Index() error {
	p.self = make([]int64, len(p.Sites))
	p.first = make([]int32, len(p.Sites)+1)
	frames := 0
	for _, s := range p.Stacks {
		frames += len(s.Sites)
		if s.Weight > math.MaxInt64-p.Total || frames > math.MaxInt32 {
			return errOverflow
		}
		p.Total += s.Weight
		leaf := s.Sites[0]
		p.self[leaf] += s.Weight
		p.Sites[leaf].Object.Self += s.Weight
		for _, site := range s.Sites {
			p.Sites[site].Object.Sampled = true
			p.first[site]++
		}
	}
	if p.Total == 0 && len(p.Others) > 0 {
		return fmt.Errorf("the profile has no samples of type %s; let the program run for longer, or give --sample-type one of %s", p.Type, strings.Join(p.Others, ", "))
	}
	if p.Total == 0 {
		return errNoSamples
	}
	// A counting sort: first holds where each site's stacks end, and moves down to their start.
	for i := 1; i < len(p.first); i++ {
		p.first[i] += p.first[i-1]
	}
	p.through = make([]int32, frames)
	for i, s := range p.Stacks {
		for _, site := range s.Sites {
			p.first[site]--
			p.through[p.first[site]] = int32(i)
		}
	}
	return nil
}

// Self returns the weight of the samples that were taken at a site.
func (p *Profile) Self(site SiteID) int64 { return p.self[site] }

// IsSampled reports whether a site is on any stack.
func (p *Profile) IsSampled(site SiteID) bool { return len(p.stacksThrough(site)) > 0 }

func (p *Profile) stacksThrough(site SiteID) []int32 {
	return p.through[p.first[site]:p.first[site+1]]
}

// HasCallers reports whether the profile was recorded with call stacks.
func (p *Profile) HasCallers() bool { return len(p.through) > len(p.Stacks) }

// A Meter weighs sets of sites. It serves one goroutine.
type Meter struct {
	profile *Profile
	counted []uint64 // a bit for each stack; all clear between calls
}

// NewMeter returns a Meter for the sites of p.
func (p *Profile) NewMeter() *Meter { return &Meter{p, make([]uint64, len(p.Stacks)/64+1)} }

// Total returns the weight of the samples that have any of the sites on their stack.
// Each counts once, however many of them it has, and however often.
func (m *Meter) Total(sites []SiteID) (weight int64) {
	for _, site := range sites {
		for _, i := range m.profile.stacksThrough(site) {
			if bit := uint64(1) << (i % 64); m.counted[i/64]&bit == 0 {
				m.counted[i/64] |= bit
				weight += m.profile.Stacks[i].Weight
			}
		}
	}
	for _, site := range sites {
		for _, i := range m.profile.stacksThrough(site) {
			m.counted[i/64] = 0
		}
	}
	return weight
}
