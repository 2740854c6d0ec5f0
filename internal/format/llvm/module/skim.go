package module

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A skimmer finds the functions, blocks and edges in a chunk of text, and
// notes where the module's other definitions are. It parses only function
// headers and terminators. Its memory is reused from chunk to chunk.
type skimmer struct {
	syntax.Parser
	keep    bool // the text stays in memory, so results may point into it
	out     *chunk
	aliases aliases // nil at the first attempt

	lines, linesUpTo int // how many line ends come before that offset
	pending          []pendingNode

	// The function being read.
	blocks  []Block
	succs   []graph.Node
	names   []byte
	labels  syntax.Scope[graph.Node] // complemented
	defs    []syntax.Symbol
	targets []syntax.Span
	number  int64 // the next unnamed value's, as of block counted
	counted int

	functions []Function
	ends      []functionEnd // beside functions
}

// A functionEnd says where a function's part of the skimmer's arrays ends.
type functionEnd struct{ blocks, succs, names int }

type pendingNode struct {
	id    int64
	start int32
}

// skim reads src, which starts between two top-level entities. After a fault,
// the chunk holds only what was found of aliases.
func (s *skimmer) skim(src string) (*chunk, *syntax.Fault) {
	s.Lexer, s.out = syntax.Lexer{Src: src}, new(chunk)
	s.lines, s.linesUpTo, s.pending = 0, 0, s.pending[:0]
	s.blocks, s.succs, s.names, s.ends = s.blocks[:0], s.succs[:0], s.names[:0], s.ends[:0]
	s.functions = s.functions[:0]
	if f := syntax.Catch(s.module); f != nil {
		return s.out, f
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
		f.Blocks, f.succs, f.names = blocks[start.blocks:end.blocks], succs[start.succs:end.succs], names[start.names:end.names]
		start = end
	}
}

// lineAt counts the line ends before pos, which must not go backwards.
func (s *skimmer) lineAt(pos int32) int32 {
	s.lines += strings.Count(s.Src[s.linesUpTo:pos], "\n")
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
	src, scan := s.Src, syntax.ModuleScanner()
	s.Seek(0)
	s.ExpectEntity()
	stretch, depth := 0, 0 // where the text since the last function starts
	for pos := 0; ; {
		start, end := scan.Next(src, pos)
		previous := pos
		pos = end
		switch src[start:end] {
		case "":
			if depth > 0 {
				s.Seek(int32(end))
				s.Unexpected("'}'")
			}
			s.endStretch(stretch, end)
			return
		case "{":
			depth++
		case "}":
			if depth--; depth < 0 {
				syntax.FailAt(int32(start), "this '}' closes nothing")
			}
		case "=":
			s.definition(previous, start)
		case "declare":
			if s.keep {
				s.out.declarations = append(s.out.declarations, src[end:])
			}
		case "uselistorder", "uselistorder_bb":
			s.Seek(int32(start))
			s.out.ordersUses, pos = true, int(s.UseListOrder().End)
			s.ExpectEntity()
		case "convergent":
			s.out.hasConvergent = true
		case "define":
			if depth > 0 {
				syntax.FailAt(int32(start), "expected '}' before this function")
			}
			s.endStretch(stretch, start)
			pos = s.function(int32(start))
			stretch = pos
			s.ExpectEntity()
		case "br", "ret", "unreachable":
			syntax.FailAt(int32(start), "this instruction is outside any function")
		}
	}
}

// definition notes what the '=' at pos defines. A token ends at from, before it.
func (s *skimmer) definition(from, pos int) {
	token := s.tokenBefore(from, pos)
	if token == "" {
		return
	}
	switch sigil := token[0]; sigil {
	case '!':
		if name := syntax.SymbolOf(token[1:]); name.IsNumber() {
			s.pending = append(s.pending, pendingNode{name.Number, int32(pos + 1)})
		}
	case '#', '%':
		d := definition{sigil, syntax.SymbolOf(token[1:]), s.Src[pos+1:]}
		if sigil == '%' {
			s.noteAlias(d.name, d.text)
		}
		if s.keep {
			s.out.definitions = append(s.out.definitions, d)
		}
	}
}

// tokenBefore returns the last token from from to pos, or for a word that word
// with the byte before it. A word that stands before pos on the same line is no
// part of a comment, so only other layouts need the lexer.
func (s *skimmer) tokenBefore(from, pos int) (token string) {
	if pos > 0 && s.Src[pos-1] == ' ' {
		if start := syntax.WordStart(s.Src, pos-1); 0 < start && start < pos-1 {
			return s.Src[start-1 : pos-1]
		}
	}
	for l := syntax.Lex(s.Src[from:pos]); l.Kind != syntax.EOF; l.Next() {
		if token == "!" && l.Kind == syntax.Word { // LLVM takes "! 0" for "!0"
			token += l.Text()
		} else {
			token = l.Text()
		}
	}
	return token
}

// endStretch stores what is needed of the text between two functions.
func (s *skimmer) endStretch(start, end int) {
	if s.keep {
		text := s.Src[start:end]
		s.out.between = append(s.out.between, Piece{Text: text, TakesAddress: mayTakeAddress(text)})
	}
	if len(s.pending) == 0 {
		return
	}
	first := s.pending[0].start
	text := s.own(s.Src[first:end])
	s.out.hasLocations = s.out.hasLocations || strings.Contains(text, "DILocation")
	for _, n := range s.pending {
		s.out.nodes = append(s.out.nodes, node{n.id, text[n.start-first:]})
	}
	s.pending = s.pending[:0]
}
