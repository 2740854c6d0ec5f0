package count

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/loops"
)

// Past these limits a name is qualified.
const (
	maxFrames   = 64
	maxScopes   = 256
	maxHomonyms = 256
	maxRetained = 1024
)

// A view is what is in scope at a loop's position, in each of its frames. Frame 0
// is the innermost, and the others are the calls at which that was inlined.
type view struct {
	*debugInfo
	loop   loops.Loop
	places []module.Place
	scopes [][]string // by frame, innermost first; filled when first needed
}

func (d *debugInfo) viewFrom(l loops.Loop) *view {
	if d.view == nil || d.view.loop != l {
		places := d.f.Places(l)
		if len(places) == 0 { // somewhere in the function itself
			places = []module.Place{{}}
		}
		places = places[:min(len(places), maxFrames)]
		d.view = &view{d, l, places, make([][]string, len(places))}
	}
	return d.view
}

// frameOf returns the frame that x belongs to. It has none if its function was
// inlined somewhere else.
func (v *view) frameOf(x variable) (frame int, ok bool) {
	frame = slices.IndexFunc(v.places, func(p module.Place) bool { return p.InlinedAt == x.inlinedAt })
	return frame, frame >= 0
}

// depth returns how many scopes lie between the position in a frame and x, or -1
// if x is not in scope there. Without a position, all variables are equally near.
func (v *view) depth(frame int, x declaration) int {
	place := v.places[frame]
	if place.Scope == "" {
		return 0
	}
	if x.line > place.Line {
		return -1
	}
	if v.scopes[frame] == nil {
		v.scopes[frame] = v.enclosing(place.Scope)
	}
	return slices.Index(v.scopes[frame], x.scope)
}

// encloses reports whether the position in a frame is within the scope of x.
func (v *view) encloses(frame int, x declaration) bool { return v.depth(frame, x) >= 0 }

// hides reports whether the name of x means another variable in its frame. With
// inLoop set, x may be declared in the loop, and so not be in scope itself.
func (v *view) hides(frame int, x variable, inLoop bool) bool {
	declared := v.declaration(x.node)
	others := v.byName(x)[declared.name]
	own := v.depth(frame, declared)
	return len(others) > maxHomonyms || slices.ContainsFunc(others, func(other declaration) bool {
		depth := v.depth(frame, other)
		return other.node != x.node && depth >= 0 && (depth <= own || own < 0 && inLoop)
	})
}

// byName returns the variables of the frame of x. Those that were optimised away
// have no record, but still hide others; the subprogram retains them.
func (d *debugInfo) byName(x variable) map[string][]declaration {
	if names, ok := d.homonyms[x.inlinedAt]; ok {
		return names
	}
	_, fields := d.f.Module.Fields(d.subprogramOf(d.declaration(x.node)), "retainedNodes:")
	retained := d.f.Module.Tuple(fields[0])
	nodes := slices.Clone(retained[:min(len(retained), maxRetained)])
	for _, other := range d.frames[x.inlinedAt] {
		nodes = append(nodes, other.node)
	}
	slices.Sort(nodes)
	names := map[string][]declaration{}
	for _, node := range slices.Compact(nodes) {
		declared := d.declaration(node)
		names[declared.name] = append(names[declared.name], declared)
	}
	d.homonyms[x.inlinedAt] = names
	return names
}

// enclosing returns scope and those around it, up to its subprogram.
func (d *debugInfo) enclosing(scope string) (chain []string) {
	for scope != "" && len(chain) < maxScopes {
		chain = append(chain, scope)
		class, fields := d.f.Module.Fields(scope, "scope:")
		if class == "!DISubprogram" {
			break
		}
		scope = fields[0]
	}
	return chain
}

func (d *debugInfo) subprogramOf(x declaration) string {
	if chain := d.enclosing(x.scope); len(chain) > 0 {
		return chain[len(chain)-1]
	}
	return ""
}

// functionOf returns the name of the function that declares x, without template arguments.
func (d *debugInfo) functionOf(x declaration) string {
	_, fields := d.f.Module.Fields(d.subprogramOf(x), "name:")
	name := stringIn(fields[0])
	if !strings.HasPrefix(name, "operator") {
		name, _, _ = strings.Cut(name, "<")
	}
	return cmp.Or(name, "?")
}
