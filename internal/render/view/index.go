package view

import (
	"encoding/json"
	"strings"

	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/render/words"
	"github.com/gyre/gyre/internal/symbol"
)

// An Entry is a function in the list of a page. It outlives its input.
type Entry struct {
	Name     string  `json:"name"`
	Title    string  `json:"title,omitempty"` // if that is not Name
	Short    string  `json:"short,omitempty"` // if that is not Title
	Scope    string  `json:"scope,omitempty"` // the qualifiers that Short leaves out
	Hint     string  `json:"hint,omitempty"`  // tells it from others with the same short name
	File     int     `json:"file,omitempty"`  // among the index's Files
	Loops    int     `json:"loops,omitempty"`
	Depth    int     `json:"depth,omitempty"`
	Problems int     `json:"problems,omitempty"` // loops that have any, and regions
	Self     float64 `json:"self,omitempty"`     // its share of a profile
	Heat     warmth  `json:"heat,omitzero"`      // the same
	Samples  string  `json:"samples,omitempty"`
	BodyOf   *place  `json:"bodyOf,omitempty"` // the loop that runs it
	Record   span    `json:"record"`

	file     string
	copies   []boxedCopy
	bodies   []body
	excerpts []excerpt
}

// A boxedCopy is a compiled loop with the box that shows it.
type boxedCopy struct {
	*origin.Copy
	box int
}

// A body is the function that a box of kind "call" runs.
type body struct {
	name string
	box  int
}

// A place is a box of any function on the page.
type place struct {
	Function int `json:"fn"`
	Box      int `json:"box"`
}

// The index is what a page reads when it opens. All else is unpacked when it is needed.
type index struct {
	ChunkSize   int             `json:"chunkSize"`
	Conditional mark            `json:"conditional"` // the one mark that the legend lacks
	Files       []string        `json:"files"`
	Functions   []*Entry        `json:"functions"`
	Hottest     *place          `json:"hottest,omitempty"`
	Origins     span            `json:"origins"` // of the sourceLoops
	Sources     map[string]span `json:"sources"` // of each sourceFile, by its shown path
}

// A sourceLoop is a row of explain.
type sourceLoop struct {
	Fate   string      `json:"fate,omitempty"`
	Copies []copyPlace `json:"copies"`
}

type copyPlace struct {
	place
	Label string `json:"label"`
	Role  string `json:"role,omitempty"`
	Heat  warmth `json:"heat,omitzero"`
}

// entry clones all strings, since a reader's may point into its input.
func (p *Picture) entry() *Entry {
	e := p.listed
	e.Name, e.Title, e.file = strings.Clone(e.Name), strings.Clone(e.Title), strings.Clone(e.file)
	for i, b := range p.boxes {
		if b.Body != "" && b.Panel == 0 {
			e.bodies = append(e.bodies, body{strings.Clone(b.Body), i})
		}
	}
	if p.refusal != "" {
		e.excerpts = nil
	}
	return &e
}

func (p *Page) index(loops []*origin.Loop) (*index, error) {
	all := &index{ChunkSize: chunkSize, Conditional: markConditional, Files: []string{}, Functions: append([]*Entry{}, p.entries...)}
	files := make(map[string]int)
	for _, e := range p.entries {
		if _, ok := files[e.file]; !ok {
			files[e.file], all.Files = len(all.Files), append(all.Files, e.file)
		}
		e.File = files[e.file]
	}
	p.linkBodies()
	p.shortenNames()
	places := p.places()
	if at, ok := places[hottest(loops)]; ok {
		all.Hottest = &at
	}
	origins, err := json.Marshal(p.sourceLoops(loops, places))
	if err != nil {
		return nil, err
	}
	all.Origins = p.packer.add(origins)
	all.Sources, err = p.addSources()
	return all, err
}

func (p *Page) linkBodies() {
	type function struct{ file, name string }
	loops := make(map[function]*place)
	for i, e := range p.entries {
		for _, b := range e.bodies {
			loops[function{e.file, b.name}] = &place{i, b.box}
		}
	}
	for _, e := range p.entries {
		e.BodyOf = loops[function{e.file, e.Name}]
	}
}

func (p *Page) shortenNames() {
	functions := make([]symbol.Function, len(p.entries))
	for i, e := range p.entries {
		functions[i] = symbol.Function{Name: e.Name, Title: e.Title, File: e.file}
	}
	for i, label := range symbol.Labels(functions) {
		e := p.entries[i]
		e.Scope, e.Hint = label.Scope, label.Hint
		if label.Name != e.Title {
			e.Short = label.Name
		}
		if e.Title == e.Name {
			e.Title = ""
		}
	}
}

func (p *Page) places() map[*origin.Copy]place {
	places := make(map[*origin.Copy]place)
	for i, e := range p.entries {
		for _, c := range e.copies {
			places[c.Copy] = place{i, c.box}
		}
	}
	return places
}

func (p *Page) sourceLoops(loops []*origin.Loop, places map[*origin.Copy]place) []sourceLoop {
	all := make([]sourceLoop, 0, len(loops))
	for _, l := range loops {
		row := sourceLoop{Fate: words.Printable(p.options.Fate(l)), Copies: []copyPlace{}}
		for _, c := range l.Copies() {
			row.Copies = append(row.Copies, copyPlace{places[c], words.Printable(c.Label), role(c), warmthOf(c.Share.Total)})
		}
		all = append(all, row)
	}
	return all
}

// role says in a word or two what an optimiser has made of one copy.
func role(c *origin.Copy) string {
	switch c.Role() {
	case origin.VectorBody:
		return words.Printable(words.Vector(c.Vector))
	case origin.VectorEpilogue:
		return "vector epilogue"
	case origin.Remainder:
		return "remainder"
	case origin.Unrolled:
		return "unrolled " + words.Grouped(c.Step)
	}
	return ""
}
