package view

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/render/words"
	"github.com/gyre/gyre/internal/source"
)

const (
	// Lines without code are shown around those with it, and between two that are near.
	linesBefore, linesAfter = 1, 2
	gapAnywhere, gapInLoop  = 12, 100

	maxSourceLine = 400 // characters
)

// A routine is an origin.Routine for the script.
type routine struct {
	Path     string         `json:"path,omitempty"` // empty if the page lacks its source
	Function string         `json:"function,omitempty"`
	Heat     map[int]warmth `json:"heat,omitempty"` // by line
}

// An excerpt is a range of lines that a function needs.
type excerpt struct {
	path        string
	first, last int
}

// A sourceFile holds the lines of one file that any function needs.
type sourceFile struct {
	Passages []passage `json:"passages"`
	Caveat   string    `json:"caveat,omitempty"`
}

type passage struct {
	First int      `json:"first"`
	Lines []string `json:"lines"`
}

// anchor gives the lines of the statement at a position, as pairs of routine and line.
func (d *describer) anchor(at *source.Location) (anchors [][2]int) {
	if at == nil {
		return nil
	}
	for _, line := range d.listing.Add(*at) {
		anchors = append(anchors, [2]int{line.Routine, line.Number})
		d.needed = append(d.needed, line)
	}
	return anchors
}

// describeSource gives each block its lines. The page needs those of the blocks that
// are in a loop: in a box, or anywhere if the function is a loop's body.
func (d *describer) describeSource() {
	isBody := d.f.OuterDepth() > 0
	if len(d.needed) == 0 && !isBody {
		return
	}
	byNest := make(map[int][]origin.Line) // by outermost box
	nests := d.nests()
	for n := range d.f.Graph().Nodes() {
		b, positions := d.block(n), d.f.BlockLocations(n)
		if first := slices.IndexFunc(positions, func(at *source.Location) bool { return at != nil }); first >= 0 && isBody {
			d.listing.Add(*positions[first])
		}
		b.source = d.listing.Lines(positions...)
		if b.box != d.firstBox || isBody {
			d.needed = append(d.needed, b.source...)
			byNest[nests[b.box]] = append(byNest[nests[b.box]], b.source...)
		}
	}
	for _, r := range d.listing.Routines[len(d.routines):] {
		shown := routine{Function: words.Printable(words.Name(r.Function))}
		if d.Source && r.Path != "" {
			shown.Path = shownPath(r.Path, d.Options)
		}
		d.routines = append(d.routines, shown)
	}
	if d.firstBlock == 0 {
		d.heatLines()
	}
	if !d.Source {
		return
	}
	d.addExcerpts(d.needed, gapAnywhere)
	for _, lines := range byNest {
		d.addExcerpts(lines, gapInLoop)
	}
}

// nests gives each box of the panel the outermost loop or region that holds it.
func (d *describer) nests() []int {
	nests := make([]int, len(d.boxes))
	for i := d.firstBox + 1; i < len(d.boxes); i++ { // parents come first
		nests[i] = cmp.Or(nests[d.boxes[i].Parent], i)
	}
	return nests
}

func shownPath(path string, options words.Options) string {
	return words.Printable(source.Location{File: path}.From(options.Folder).File)
}

// addExcerpts joins lines into ranges, across gaps up to a length.
func (p *Picture) addExcerpts(lines []origin.Line, longestGap int) {
	all := p.listed.excerpts
	slices.SortFunc(lines, origin.CompareLines)
	for i, line := range lines {
		path := p.listing.Routines[line.Routine].Path
		switch {
		case path == "":
		case i > 0 && lines[i-1].Routine == line.Routine && line.Number-lines[i-1].Number <= longestGap:
			all[len(all)-1].last = line.Number + linesAfter
		default:
			all = append(all, excerpt{path, line.Number - linesBefore, line.Number + linesAfter})
		}
	}
	p.listed.excerpts = all
}

// A demand is what the functions of a page need of one source file.
type demand struct {
	path   string
	lines  map[int]bool
	inputs map[string]bool
}

// addSources packs the lines that the entries need. A file that cannot be read is left out.
func (p *Page) addSources() (map[string]span, error) {
	demands := make(map[string]*demand)
	for _, e := range p.entries {
		for _, x := range e.excerpts {
			name := shownPath(x.path, p.options)
			if demands[name] == nil {
				demands[name] = &demand{x.path, make(map[int]bool), make(map[string]bool)}
			}
			d := demands[name]
			d.inputs[e.file] = true
			for line := x.first; line <= x.last; line++ {
				d.lines[line] = true
			}
		}
	}
	spans := make(map[string]span)
	for _, name := range slices.Sorted(maps.Keys(demands)) {
		file, err := demands[name].read()
		if err != nil {
			continue
		}
		text, err := json.Marshal(file)
		if err != nil {
			return nil, err
		}
		spans[name] = p.packer.add(text)
	}
	return spans, nil
}

func (d *demand) read() (sourceFile, error) {
	passages, err := source.Excerpt(d.path, func(line int) bool { return d.lines[line] })
	file := sourceFile{Passages: []passage{}, Caveat: d.caveat()}
	for _, p := range passages {
		// Code that indents with spaces too counts on the usual tab stops. Other code can be narrower.
		tabWidth := 4
		if slices.ContainsFunc(p.Lines, func(line string) bool { return strings.HasPrefix(line, "  ") }) {
			tabWidth = 8
		}
		for i, line := range p.Lines {
			p.Lines[i] = words.Printable(expandTabs(words.Cut(line, maxSourceLine), tabWidth))
		}
		file.Passages = append(file.Passages, passage(p))
	}
	return file, err
}

// caveat warns of a source file that has been written since it was compiled.
func (d *demand) caveat() string {
	const slack = 5 * time.Second // for files that were copied together
	file, err := os.Stat(d.path)
	if err != nil {
		return ""
	}
	for _, name := range slices.Sorted(maps.Keys(d.inputs)) {
		input, err := os.Stat(name)
		if err == nil && file.ModTime().Sub(input.ModTime()) > slack {
			return "This file is newer than " + baseName(name) + ", so its lines may have moved."
		}
	}
	return ""
}

func expandTabs(line string, tabWidth int) string {
	var out strings.Builder
	column := 0
	for _, r := range line {
		if r == '\t' {
			spaces := tabWidth - column%tabWidth
			out.WriteString(strings.Repeat(" ", spaces))
			column += spaces
		} else {
			out.WriteRune(r)
			column += columns(r)
		}
	}
	return out.String()
}
