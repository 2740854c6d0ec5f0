package turbofan

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/gyre/gyre/internal/source"
)

const (
	maxInlining = 64       // call sites that a location lists
	maxScript   = 64 << 20 // bytes of all scripts that are read to count their lines
	maxExcerpt  = 80       // characters of a line that are shown
)

// A position is an offset into the script of the function or of one inlined
// into it. Some Wasm nodes have only that of their bytecode.
type position struct{ offset, inlining, bytecode int }

var nowhere = position{missing, missing, missing}

// A script is the text of one function.
type script struct {
	name, script, text string
	start              int // the offset of text in the script
	lines              *lines
}

// lines divides a text that starts at some offset of its script. Like V8, it
// counts in UTF-16 code units.
type lines struct {
	file   string
	base   int
	text   []uint16
	starts []int
}

type inlining struct {
	sourceID int
	call     position
}

// positions turns positions into lines and columns. It is for one goroutine.
type positions struct {
	function  script
	sources   map[int]*script
	inlinings map[int]inlining
	sites     map[int][]source.Location // by inlining
	listing   []listed                  // of a Wasm function, by rising offset
	scripts   map[string]*lines         // nil for one that cannot be read
	read      int64                     // bytes of those
	own       int                       // bytes of the functions' own texts that have been divided into lines
	note      string
}

type listed struct{ offset, line int }

func readPosition(s *scanner) position {
	p := nowhere
	for key := range s.object() {
		switch key {
		case "scriptOffset":
			p.offset = s.int()
		case "inliningId":
			p.inlining = s.int()
		}
	}
	return p
}

func readSource(s *scanner) (f script) {
	for key := range s.object() {
		switch key {
		case "functionName":
			f.name = s.string()
		case "sourceName":
			f.script = s.string()
		case "sourceText":
			f.text = s.string()
		case "startPosition":
			f.start = s.int()
		}
	}
	return f
}

func (p *positions) readFunction(s *scanner) {
	if s.peek() == '"' {
		p.function.name = s.string()
	} else {
		p.function = readSource(s)
	}
}

func (p *positions) readSources(s *scanner) {
	p.sources = make(map[int]*script)
	for key := range s.object() {
		s.spend(&s.sources)
		if id, err := strconv.Atoi(key); err == nil {
			p.sources[id] = new(readSource(s))
		}
	}
}

func (p *positions) readInlinings(s *scanner) {
	p.inlinings = make(map[int]inlining)
	for key := range s.object() {
		s.spend(&s.sources)
		in := inlining{missing, nowhere}
		for key := range s.object() {
			switch key {
			case "sourceId":
				in.sourceID = s.int()
			case "inliningPosition":
				in.call = readPosition(s)
			}
		}
		if id, err := strconv.Atoi(key); err == nil {
			p.inlinings[id] = in
		}
	}
}

// readListing reads the offset of each line of a Wasm function's listing.
func (p *positions) readListing(s *scanner) {
	line, base := 0, 0
	for range s.array() {
		s.spend(&s.listing)
		offset := s.int()
		line++
		if line == 2 {
			base = listingBase(p.function.text, offset)
		}
		if line > 1 && offset >= 0 && (p.listing == nil || offset-base > p.listing[len(p.listing)-1].offset) {
			p.listing = append(p.listing, listed{offset - base, line})
		}
	}
}

// listingBase returns the offset at which a function starts, given that of the
// second line of its listing.
//
// Listings in Wasm's text format count from the start of the module. Their second
// line is the locals or, if there are none, one byte after them.
func listingBase(listing string, second int) int {
	first, rest, _ := strings.Cut(listing, "\n")
	switch {
	case !strings.HasPrefix(first, "(func"):
		return 0
	case strings.HasPrefix(strings.TrimSpace(rest), "(local"):
		return second
	}
	return second - 1
}

// locate returns the location of at, if it is known, and the text there.
func (p *positions) locate(at position) (*source.Location, string) {
	if p.listing != nil {
		return p.locateWasm(at), ""
	}
	location, excerpt := p.place(at)
	if location != nil {
		location.InlinedAt = p.callSites(at.inlining)
	}
	return location, excerpt
}

// callSites lists where an inlining was called from, innermost first. All the
// locations in it share the list.
func (p *positions) callSites(id int) []source.Location {
	sites, known := p.sites[id]
	if known {
		return sites
	}
	for next := id; next != missing && len(sites) < maxInlining; {
		call := p.inlinings[next].call
		site, _ := p.place(call)
		if site == nil {
			break
		}
		sites, next = append(sites, *site), call.inlining
	}
	if p.sites == nil {
		p.sites = make(map[int][]source.Location)
	}
	p.sites[id] = slices.Clip(sites)
	return p.sites[id]
}

func (p *positions) locateWasm(at position) *source.Location {
	if at.offset == missing {
		at.offset = at.bytecode
	}
	i, _ := slices.BinarySearchFunc(p.listing, at.offset, func(l listed, offset int) int { return cmp.Compare(l.offset-1, offset) })
	if i == 0 || at.inlining != missing {
		return nil
	}
	p.note = "lines are those of V8's listing, the trace's \"source\""
	return &source.Location{File: "<" + p.function.name + ">", Line: p.listing[i-1].line}
}

func (p *positions) place(at position) (*source.Location, string) {
	f := &p.function
	if at.inlining != missing {
		in, ok := p.inlinings[at.inlining]
		f = p.sources[in.sourceID]
		if !ok || f == nil {
			return nil, ""
		}
	}
	if f.text == "" || at.offset < 0 {
		return nil, ""
	}
	if f.lines == nil {
		if p.own+len(f.text) > maxScript {
			return nil, ""
		}
		p.own += len(f.text)
		f.lines = p.linesOf(f)
	}
	location, excerpt := f.lines.place(at.offset)
	if location != nil {
		location.Function = f.name
	}
	return location, excerpt
}

// linesOf returns the lines of f's script, if that is at hand and unchanged. A
// trace holds only the function's own text, which must serve otherwise.
func (p *positions) linesOf(f *script) *lines {
	own := newLines(f.script, f.start, f.text)
	if f.start == 0 && f.script != "" {
		return own
	}
	if _, tried := p.scripts[f.script]; !tried {
		if p.scripts == nil {
			p.scripts = make(map[string]*lines)
		}
		p.scripts[f.script] = p.readScript(f.script)
	}
	if script := p.scripts[f.script]; script != nil && f.start >= 0 && f.start < len(script.text) {
		// Node keeps the byte-order mark of some scripts, and not of others.
		for base := 0; base == 0 || base == -1 && script.text[0] == '\uFEFF'; base-- {
			if rest := script.text[f.start-base:]; len(rest) >= len(own.text) && slices.Equal(rest[:len(own.text)], own.text) {
				return &lines{script.file, base, script.text, script.starts}
			}
		}
	}
	own.file = "<" + f.title() + ">"
	p.note = "the script is missing or has changed, so lines count from the start of each <function>"
	return own
}

func (f *script) title() string { return cmp.Or(f.name, "(anonymous)") }

func (p *positions) readScript(name string) *lines {
	if u, err := url.Parse(name); err == nil && u.Scheme == "file" {
		name = u.Path
		if filepath.VolumeName(strings.TrimPrefix(name, "/")) != "" {
			name = name[1:]
		}
	}
	// A trace must not lead to a device, or to another machine's share.
	if strings.HasPrefix(filepath.ToSlash(name), "//") {
		return nil
	}
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() == 0 || p.read+info.Size() > maxScript {
		return nil
	}
	text, err := os.ReadFile(name)
	if err != nil {
		return nil
	}
	p.read += int64(len(text))
	return newLines(name, 0, string(text))
}

func newLines(file string, base int, text string) *lines {
	l := &lines{file, base, utf16.Encode([]rune(text)), []int{0}}
	for i, c := range l.text {
		if c == '\n' || c == '\u2028' || c == '\u2029' || c == '\r' && (i+1 == len(l.text) || l.text[i+1] != '\n') {
			l.starts = append(l.starts, i+1)
		}
	}
	return l
}

func (l *lines) place(offset int) (*source.Location, string) {
	offset -= l.base
	if offset < 0 || offset > len(l.text) {
		return nil, ""
	}
	line, _ := slices.BinarySearch(l.starts, offset+1)
	start, end := l.starts[line-1], len(l.text)
	if line < len(l.starts) {
		end = l.starts[line]
	}
	location := &source.Location{File: l.file, Line: line, Column: offset - start + 1}
	from, before, after := start, "", ""
	if offset-start > maxExcerpt*3/4 && end-start > maxExcerpt {
		from, before = offset-maxExcerpt/4, "…"
	}
	if end-from > maxExcerpt {
		end, after = from+maxExcerpt, "…"
	}
	return location, before + strings.Join(strings.Fields(string(utf16.Decode(l.text[from:end]))), " ") + after
}
