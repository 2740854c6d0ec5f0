package module

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/mangled"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/loops"
)

// A frame is a DILocation. Its zero value stands for any other node.
type frame struct {
	valid            bool
	line, column     int
	scope, inlinedAt string
}

func (m *Module) frame(node string) frame {
	return m.memos.frames.get(node, func() frame {
		class, v := m.Fields(node, "line:", "column:", "scope:", "inlinedAt:")
		if class != "!DILocation" {
			return frame{}
		}
		line, _ := strconv.Atoi(v[0])
		column, _ := strconv.Atoi(v[1])
		return frame{true, line, column, v[2], v[3]}
	})
}

// frames returns the position in a DILocation, then those of the calls that it
// was inlined at. It returns nil for other nodes, and for line 0.
func (m *Module) frames(node string) (chain []frame) {
	var seen []string
	for node != "" && len(chain) < maxChain && !slices.Contains(seen, node) {
		f := m.frame(node)
		if !f.valid || f.line == 0 && chain == nil {
			break
		}
		// Only every 16th is remembered, which cuts a cycle soon and keeps a long chain cheap.
		if len(chain)%16 == 0 {
			seen = append(seen, node)
		}
		chain, node = append(chain, f), f.inlinedAt
	}
	return chain
}

// Location decodes a DILocation. It returns nil for other nodes and for line 0.
func (m *Module) Location(node string) *source.Location { return m.locate(m.frames(node)) }

func (m *Module) locate(frames []frame) *source.Location {
	if frames == nil {
		return nil
	}
	chain := make([]source.Location, len(frames))
	for i, f := range frames {
		s := m.scope(f.scope)
		chain[i] = source.Location{File: s.file, Directory: s.directory, Line: f.line, Column: f.column, Function: s.function}
	}
	chain[0].InlinedAt = chain[1:]
	return &chain[0]
}

// A scope is what a block, a subprogram or a file says of the positions in it.
type scope struct{ file, directory, function string }

// scope climbs from node to the nearest file and the nearest subprogram.
func (m *Module) scope(node string) scope {
	type step struct{ node, file string }
	var path []step
	s, known := m.memos.scopes.find(node)
	for seen := map[string]bool{}; !known && node != "" && !seen[node]; s, known = m.memos.scopes.find(node) {
		seen[node] = true
		class, v := m.Fields(node, "file:", "scope:")
		if class == "!DIFile" {
			v[0] = node
		}
		path = append(path, step{node, v[0]})
		if class == "!DISubprogram" && v[0] != "" {
			break
		}
		node = v[1]
	}
	for _, at := range slices.Backward(path) {
		if class, _ := m.Fields(at.node); class == "!DISubprogram" {
			s.function = m.subprogramName(at.node)
		}
		if at.file != "" {
			s.file, s.directory = m.file(at.file)
		}
		m.memos.scopes.put(at.node, s)
	}
	return s
}

// file decodes a DIFile.
func (m *Module) file(node string) (name, directory string) {
	s := m.memos.files.get(node, func() scope {
		_, v := m.Fields(node, "filename:", "directory:")
		return scope{file: stringIn(v[0]), directory: stringIn(v[1])}
	})
	return s.file, s.directory
}

// stringIn decodes a field that is a string, and returns "" for any other.
func stringIn(field string) string {
	if l := syntax.Lex(field); l.Kind == syntax.String {
		return syntax.Unquote(l.Text())
	}
	return ""
}

// subprogramName returns the demangled linkage name of a DISubprogram, which is
// how the function would be titled if it had not been inlined. Without one, it
// qualifies the name by the namespaces and types around it.
func (m *Module) subprogramName(node string) string {
	_, v := m.Fields(node, "linkageName:", "name:", "scope:")
	// The body of an OpenMP region has only a name, which is mangled.
	if readable, ok := mangled.Demangle(cmp.Or(stringIn(v[0]), stringIn(v[1]))); ok {
		return readable
	}
	name := cmp.Or(stringIn(v[1]), stringIn(v[0]))
	const maxDepth, maxName = 32, 1 << 10
	for outer, depth := v[2], 0; outer != "" && depth < maxDepth; depth++ {
		class, o := m.Fields(outer, "name:", "scope:")
		if class != "!DINamespace" && class != "!DICompositeType" && class != "!DIModule" || len(name)+len(o[0]) > maxName {
			break
		}
		if qualifier := stringIn(o[0]); qualifier != "" {
			name = qualifier + "::" + name
		}
		outer = o[1]
	}
	return name
}

// precedes reports whether a is on an earlier line than b, in the innermost
// function that both were inlined into at the same place.
func (m *Module) precedes(a, b []frame) bool {
	for i, j := len(a)-1, len(b)-1; i >= 0 && j >= 0; i, j = i-1, j-1 {
		if x, y := a[i], b[j]; x.line != y.line || x.column != y.column {
			return x.line != 0 && x.line < y.line && m.scope(x.scope) == m.scope(y.scope)
		}
	}
	return false
}

// HasLocations reports whether an instruction of f may have a source position.
func (f *Function) HasLocations() bool { return f.Module.hasLocations || len(f.inline) > 0 }

// Locate returns the source position of l, or nil if its metadata is missing or broken.
//
// As in LLVM, that is the position in the loop's llvm.loop node, else that of
// the preheader's branch or the header's. But a pass gives a new preheader the
// position of whatever comes first in the header, such as an inner loop, and
// rustc writes no llvm.loop. A loop statement starts before all that is in it,
// so a back edge or an exit on an earlier line is taken instead.
func (f *Function) Locate(l loops.Loop) *source.Location { return f.Module.locate(f.loopFrames(l)) }

// A Place is one frame of a position, with the nodes that say what is in scope there.
type Place struct {
	Line             int
	Scope, InlinedAt string
}

// Places returns the frames of what Locate gives, innermost first.
func (f *Function) Places(l loops.Loop) (places []Place) {
	for _, at := range f.loopFrames(l) {
		places = append(places, Place{at.line, at.scope, at.inlinedAt})
	}
	return places
}

func (f *Function) loopFrames(l loops.Loop) []frame {
	if !f.HasLocations() {
		return nil
	}
	m := f.Module
	for e := range l.BackEdges() {
		if start := m.LoopStart(f.Spell(f.LoopNode(e.From))); start != "" {
			return m.frames(start)
		}
	}
	var best []frame
	if preheader, ok := l.Preheader(); ok {
		best = f.branchFrames(preheader)
	}
	for n := range l.OwnBlocks() {
		if best != nil && !l.IsLatch(n) && !l.IsExiting(n) {
			continue
		}
		if frames := f.branchFrames(n); best == nil || m.precedes(frames, best) {
			best = frames
		}
	}
	return best
}

// LocateBlock returns the position of the terminator of n, or nil.
func (f *Function) LocateBlock(n graph.Node) *source.Location {
	return f.Module.locate(f.branchFrames(n))
}

func (f *Function) branchFrames(n graph.Node) []frame {
	return f.Module.frames(f.Spell(f.Dbg(n)))
}

// LoopStart returns the first DILocation in an llvm.loop node, or "".
func (m *Module) LoopStart(node string) string {
	if node == "" {
		return ""
	}
	return m.memos.loopStarts.get(node, func() string {
		for _, member := range m.Tuple(node) {
			if m.frame(member).line != 0 {
				return member
			}
		}
		return ""
	})
}
