package debuginfo

import (
	"sort"

	"github.com/gyre/gyre/internal/format/native/gotab"
)

// goUnit reads the tables of one Go function. They have no columns.
func goUnit(f gotab.Func) *Unit {
	u := &Unit{scopes: make([]scope, 1)}
	u.readGoLines(f)
	u.readGoCalls(f)
	return u
}

// readGoLines merges the table of files with that of lines.
func (u *Unit) readGoLines(f gotab.Func) {
	var changes []row // of the file
	numbers := map[int32]int32{}
	for address, file := range f.Files() {
		number, ok := numbers[file]
		if !ok {
			number = int32(len(u.files))
			numbers[file], u.files = number, append(u.files, f.File(file))
		}
		changes = append(changes, row{address: address, file: number})
	}
	var current row
	changeFilesUpTo := func(address uint64) {
		for ; len(changes) > 0 && changes[0].address <= address; changes = changes[1:] {
			current.address, current.file = changes[0].address, changes[0].file
			u.rows = append(u.rows, current)
		}
	}
	for address, line := range f.Lines() {
		changeFilesUpTo(address)
		current.address, current.line = address, line
		u.rows = append(u.rows, current)
	}
	changeFilesUpTo(f.End)
	u.rows = append(u.rows, row{address: f.End})
}

func (u *Unit) readGoCalls(f gotab.Func) {
	type step struct {
		address uint64
		call    int32
	}
	var steps []step
	for address, call := range f.Calls() {
		steps = append(steps, step{address, call})
	}
	own := u.addScope(Position{})
	names := []string{NoScope: "", 1: f.Name}
	scopes := map[int32]Scope{}

	// A call's parent is whichever call is innermost at the address of its site.
	var scopeOf func(call int32, depth int) Scope
	scopeOf = func(call int32, depth int) Scope {
		if s, ok := scopes[call]; ok {
			return s
		}
		callee, site, ok := f.Call(call)
		if call < 0 || !ok || depth == maxDepth {
			return own
		}
		scopes[call] = own // in case a corrupt call is its own ancestor
		position := u.At(site)
		position.Scope = own
		if i := sort.Search(len(steps), func(i int) bool { return steps[i].address > site }); i > 0 {
			position.Scope = scopeOf(steps[i-1].call, depth+1)
		}
		scopes[call] = u.addScope(position)
		if len(names) < len(u.scopes) {
			names = append(names, callee)
		}
		return scopes[call]
	}
	spans := []span{{f.Start, own}}
	for _, s := range steps {
		spans = append(spans, span{s.address, scopeOf(s.call, 0)})
	}
	u.spans = spans
	u.describe = func(s Scope) declaration { return declaration{name: names[s]} }
}
