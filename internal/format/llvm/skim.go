package llvm

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/graph"
)

// A skimmer finds the functions, blocks and edges in a chunk of text, and
// notes where the module's other definitions are. It parses only function
// headers and terminators. Its memory is reused from chunk to chunk.
type skimmer struct {
	parser
	keep bool // the text stays in memory, so results may point into it
	out  *chunk

	lines, linesUpTo int // how many line ends come before that offset
	pending          []pendingNode

	// The function being read.
	blocks  []block
	succs   []graph.Node
	names   []byte
	labels  scope
	defs    []symbol
	targets []span
	number  int32 // the next unnamed value's, as of block counted
	counted int

	functions []function
	ends      []functionEnd // beside functions
}

// A functionEnd says where a function's part of the skimmer's arrays ends.
type functionEnd struct{ blocks, succs, names int }

type pendingNode struct{ id, start int32 }

// skim reads src, which starts between two top-level entities.
func (s *skimmer) skim(src string) (*chunk, *fault) {
	s.lexer, s.out = lexer{src: src}, new(chunk)
	s.lines, s.linesUpTo, s.pending = 0, 0, s.pending[:0]
	s.blocks, s.succs, s.names, s.ends = s.blocks[:0], s.succs[:0], s.names[:0], s.ends[:0]
	s.functions = s.functions[:0]
	if f := catch(s.module); f != nil {
		return nil, f
	}
	s.out.lines = s.lineAt(int32(len(src)))
	s.store()
	return s.out, nil
}

// store moves the functions' arrays out of the skimmer.
func (s *skimmer) store() {
	blocks, succs, names := slices.Clone(s.blocks), slices.Clone(s.succs), string(s.names)
	s.out.functions = slices.Clone(s.functions)
	clear(s.functions)
	var start functionEnd
	for i, end := range s.ends {
		f := &s.out.functions[i]
		f.blocks, f.succs, f.names = blocks[start.blocks:end.blocks], succs[start.succs:end.succs], names[start.names:end.names]
		start = end
	}
}

// lineAt counts the line ends before pos, which must not go backwards.
func (s *skimmer) lineAt(pos int32) int32 {
	s.lines += strings.Count(s.src[s.linesUpTo:pos], "\n")
	s.linesUpTo = int(pos)
	return int32(s.lines)
}

// own returns text in memory that outlives the chunk.
func (s *skimmer) own(text string) string {
	if s.keep {
		return text
	}
	return strings.Clone(text)
}

func (s *skimmer) module() {
	src, scan := s.src, moduleScanner()
	s.seek(0)
	s.expectEntity()
	stretch, depth := 0, 0 // where the text since the last function starts
	for pos := 0; ; {
		start, end := scan.next(src, pos)
		switch pos = end; src[start:end] {
		case "":
			if depth > 0 {
				s.seek(int32(end))
				s.unexpected("'}'")
			}
			s.endStretch(stretch, end)
			return
		case "{":
			depth++
		case "}":
			if depth--; depth < 0 {
				failAt(int32(start), "this '}' closes nothing")
			}
		case "=":
			s.definition(start)
		case "declare":
			if s.keep {
				s.out.declarations = append(s.out.declarations, src[end:])
			}
		case "uselistorder", "uselistorder_bb":
			s.seek(int32(start))
			s.out.ordersUses, pos = true, int(s.useListOrder().end)
			s.expectEntity()
		case "convergent":
			s.out.hasConvergent = true
		case "define":
			if depth > 0 {
				failAt(int32(start), "expected '}' before this function")
			}
			s.endStretch(stretch, start)
			pos = s.function(int32(start))
			stretch = pos
			s.expectEntity()
		case "br", "ret", "unreachable":
			failAt(int32(start), "this instruction is outside any function")
		}
	}
}

// expectEntity checks that a top-level entity can start at the current token.
func (l *lexer) expectEntity() {
	switch l.kind {
	case tEnd, tGlobal, tLocal, tMeta, '^':
		return
	case tWord:
		switch l.text() {
		case "define", "declare", "source_filename", "target", "attributes", "module", "deplibs", "uselistorder", "uselistorder_bb":
			return
		}
		if l.text()[0] == '$' {
			return
		}
	}
	l.unexpected("a definition")
}

// definition notes what the '=' at pos defines.
func (s *skimmer) definition(pos int) {
	end := len(strings.TrimRight(s.src[:pos], " \t\r\n"))
	start := wordStart(s.src, end)
	if start == end && end > 0 && s.src[end-1] == '"' {
		start = strings.LastIndexByte(s.src[:end-1], '"')
	}
	if start <= 0 {
		return
	}
	switch sigil := s.src[start-1]; {
	case sigil == '!':
		if name := symbolOf(s.src[start:end]); name.isNumber() {
			s.pending = append(s.pending, pendingNode{name.number, int32(pos + 1)})
		}
	case s.keep && (sigil == '#' || sigil == '%'):
		s.out.definitions = append(s.out.definitions, definition{sigil, symbolOf(s.src[start:end]), s.src[pos+1:]})
	}
}

// endStretch stores what is needed of the text between two functions.
func (s *skimmer) endStretch(start, end int) {
	if s.keep {
		text := s.src[start:end]
		s.out.between = append(s.out.between, textPiece{text: text, takesAddress: mayTakeAddress(text)})
	}
	if len(s.pending) == 0 {
		return
	}
	first := s.pending[0].start
	text := s.own(s.src[first:end])
	s.out.hasLocations = s.out.hasLocations || strings.Contains(text, "DILocation")
	for _, n := range s.pending {
		s.out.nodes = append(s.out.nodes, node{n.id, text[n.start-first:]})
	}
	s.pending = s.pending[:0]
}
