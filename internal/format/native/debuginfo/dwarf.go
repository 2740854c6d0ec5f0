package debuginfo

import (
	"cmp"
	"debug/dwarf"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/gyre/gyre/internal/format/native/object"
	"github.com/gyre/gyre/internal/mangled"
	"github.com/gyre/gyre/internal/source"
)

// A dwarfIndex knows which compilation unit covers an address.
type dwarfIndex struct {
	image        *object.Image
	once         sync.Once
	data         *dwarf.Data
	size         int         // of .debug_info, which bounds the number of entries
	ranges       []unitRange // by start
	units        []func() *Unit
	declarations sync.Map // by the offset of a function's entry
}

type unitRange struct {
	start, end uint64
	unit       func() *Unit
}

func newDWARFIndex(im *object.Image) *dwarfIndex { return &dwarfIndex{image: im} }

// tolerate is deferred around debug/dwarf, which may panic on corrupt data. What
// has been read until then is kept.
func tolerate() { _ = recover() }

func (x *dwarfIndex) unit(address uint64) *Unit {
	if x.image.DWARF == nil {
		return nil
	}
	x.once.Do(x.open)
	i := sort.Search(len(x.ranges), func(i int) bool { return x.ranges[i].start > address })
	if i == 0 || x.ranges[i-1].end <= address {
		return nil
	}
	return x.ranges[i-1].unit()
}

func (x *dwarfIndex) open() {
	defer tolerate()
	section := func(name string) []byte {
		data, err := x.image.DWARF(name)
		if err != nil {
			return nil
		}
		return data
	}
	info := section("info")
	data, err := dwarf.New(section("abbrev"), nil, nil, info, section("line"), nil, section("ranges"), section("str"))
	if err != nil {
		return
	}
	for _, name := range []string{"addr", "line_str", "str_offsets", "rnglists"} {
		_ = data.AddSection(".debug_"+name, section(name)) // which never fails
	}
	x.data, x.size = data, len(info)

	defer func() {
		slices.SortFunc(x.ranges, func(a, b unitRange) int { return cmp.Compare(a.start, b.start) })
	}()
	r := data.Reader()
	for range x.size {
		entry, err := r.Next()
		if entry == nil || err != nil {
			return
		}
		r.SkipChildren()
		unit := sync.OnceValue(func() *Unit { return x.readUnit(entry) })
		x.units = append(x.units, unit)
		for _, e := range x.extents(nil, entry, NoScope) {
			x.ranges = append(x.ranges, unitRange{e.start, e.end, unit})
		}
	}
}

// extents appends the ranges of an entry, but not those of code that the linker
// has dropped.
func (x *dwarfIndex) extents(extents []extent, entry *dwarf.Entry, s Scope) []extent {
	ranges, _ := x.data.Ranges(entry)
	for _, r := range ranges {
		if r[0] < r[1] && x.image.IsCode(r[0]) {
			extents = append(extents, extent{r[0], r[1], s})
		}
	}
	return extents
}

func (x *dwarfIndex) readUnit(entry *dwarf.Entry) *Unit {
	defer tolerate()
	u := &Unit{scopes: make([]scope, 1)}
	u.directory, _ = entry.Val(dwarf.AttrCompDir).(string)
	lines, err := x.data.LineReader(entry)
	if lines == nil || err != nil {
		return nil
	}
	x.readLines(u, lines)
	u.name, _ = entry.Val(dwarf.AttrName).(string)
	u.nameFiles(lines.Files())
	x.readScopes(u, entry)
	return u
}

func (x *dwarfIndex) readLines(u *Unit, lines *dwarf.LineReader) {
	numbers := map[*dwarf.LineFile]int32{}
	for i, file := range lines.Files() {
		numbers[file] = int32(i)
	}
	var sequences [][]row
	var rows []row
	var line dwarf.LineEntry
	for lines.Next(&line) == nil {
		r := row{address: line.Address}
		if !line.EndSequence {
			r.file, r.line, r.column = numbers[line.File], int32(line.Line), int32(line.Column)
		}
		r.isStatement = line.IsStmt
		if last := len(rows) - 1; last >= 0 && rows[last].address == r.address && !rows[last].isStatement {
			rows = rows[:last]
		}
		rows = append(rows, r)
		if line.EndSequence {
			if len(rows) > 1 && x.image.IsCode(rows[0].address) {
				sequences = append(sequences, rows)
			}
			rows = rows[len(rows):]
		}
	}
	slices.SortFunc(sequences, func(a, b []row) int { return cmp.Compare(a[0].address, b[0].address) })
	u.rows = slices.Concat(sequences...)
}

// nameFiles spells the files as the compiler was given them. debug/dwarf has put
// the unit's directory before some.
func (u *Unit) nameFiles(files []*dwarf.LineFile) {
	prefix := strings.TrimSuffix(u.directory, "/") + "/"
	for _, file := range files {
		name := ""
		if file != nil {
			name = file.Name
		}
		if prefix != "/" && !strings.HasPrefix(u.name, prefix) {
			name = strings.TrimPrefix(name, prefix)
		}
		u.files = append(u.files, name)
	}
}

func (x *dwarfIndex) readScopes(u *Unit, unit *dwarf.Entry) {
	var extents []extent
	origins := make([]dwarf.Offset, 1) // by Scope
	r := x.data.Reader()
	r.Seek(unit.Offset)
	around := []Scope{NoScope} // for each open entry
	for range x.size {
		entry, err := r.Next()
		if entry == nil || err != nil {
			break
		}
		inner := around[len(around)-1]
		switch entry.Tag {
		case 0:
			around = around[:len(around)-1]
		case dwarf.TagSubprogram, dwarf.TagInlinedSubroutine:
			var call Position
			if entry.Tag == dwarf.TagInlinedSubroutine {
				call = Position{inner, number(entry, dwarf.AttrCallFile), number(entry, dwarf.AttrCallLine), number(entry, dwarf.AttrCallColumn)}
			}
			hasCode := entry.AttrField(dwarf.AttrLowpc) != nil || entry.AttrField(dwarf.AttrRanges) != nil
			if hasCode {
				inner = u.addScope(call)
				extents = x.extents(extents, entry, inner)
			}
			if len(origins) < len(u.scopes) {
				origins = append(origins, entry.Offset)
			}
		}
		if entry.Children {
			around = append(around, inner)
		}
		if len(around) <= 1 {
			break
		}
	}
	u.flatten(extents)
	u.describe = func(s Scope) declaration { return x.declarationAt(origins[s], maxOrigins) }
}

func number(entry *dwarf.Entry, attribute dwarf.Attr) int32 {
	n, _ := entry.Val(attribute).(int64)
	return int32(n)
}

const (
	// maxOrigins is more than the steps from an inlined call to its declaration.
	maxOrigins                     = 4
	attrMIPSLinkageName dwarf.Attr = 0x2007
)

// declarationAt describes the function whose entry is at an offset.
func (x *dwarfIndex) declarationAt(offset dwarf.Offset, steps int) (d declaration) {
	if known, ok := x.declarations.Load(offset); ok {
		return known.(declaration)
	}
	defer tolerate()
	r := x.data.Reader()
	r.Seek(offset)
	entry, err := r.Next()
	if entry == nil || err != nil {
		return d
	}
	origin, hasOrigin := cmp.Or(entry.Val(dwarf.AttrAbstractOrigin), entry.Val(dwarf.AttrSpecification)).(dwarf.Offset)
	if hasOrigin && steps > 0 {
		d = x.declarationAt(origin, steps-1)
	}
	if symbol, ok := cmp.Or(entry.Val(dwarf.AttrLinkageName), entry.Val(attrMIPSLinkageName)).(string); ok {
		d.name = mangled.Readable(symbol)
	}
	if d.name == "" {
		d.name, _ = entry.Val(dwarf.AttrName).(string)
	}
	d.line = cmp.Or(number(entry, dwarf.AttrDeclLine), d.line)
	x.declarations.Store(offset, d)
	return d
}

// sources lists each unit's own file, and the others that its code comes from.
func (x *dwarfIndex) sources() (files []source.Location) {
	if x.image.DWARF == nil {
		return nil
	}
	x.once.Do(x.open)
	type file struct{ directory, name string }
	seen := map[file]bool{}
	for _, read := range x.units {
		u := read()
		if u == nil {
			continue
		}
		names := []string{u.name}
		hasCode := make([]bool, len(u.files))
		for _, r := range u.rows {
			if r.line != 0 && int(r.file) < len(hasCode) && !hasCode[r.file] {
				hasCode[r.file], names = true, append(names, u.files[r.file])
			}
		}
		for _, name := range names {
			if key := (file{u.directory, name}); name != "" && !seen[key] {
				seen[key], files = true, append(files, source.Location{File: name, Directory: u.directory})
			}
		}
	}
	return files
}
