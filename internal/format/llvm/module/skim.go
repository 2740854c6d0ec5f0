package module

import (
	"strings"

	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A skimmer finds the functions, blocks and edges in a chunk of text, and
// notes where the module's other definitions are. It parses only function
// headers and terminators. Its memory is reused from chunk to chunk.
type skimmer struct {
	syntax.Parser
	cursor     syntax.Cursor // never ahead of the parser's next token
	ahead      syntax.Cursor // the first stop in a block, which plainBlocks has found and left
	onlyCycles bool          // a function without one needs only its entry block
	inBody     *syntax.Scanner
	keep       bool // the module is to hold all of its text
	lasting    bool // the text stays valid, so results may point into it
	workers    int  // how many may share one huge function
	parsesAll  bool // it takes no fast path, so that tests can compare the two
	out        *chunk
	aliases    aliases // nil at the first attempt
	pending    []node  // since the last function

	draft

	// The function being read.
	function Function
	origin   int32    // where it starts
	base     position // of its part of the draft
	labels   labelTable
	number   int64 // the next unnamed value's, as of block counted
	counted  int
}

// skim reads src, which starts between two top-level entities. After a fault,
// the chunk holds only its census and what was found of aliases.
func (s *skimmer) skim(src string) (*chunk, *syntax.Fault) {
	s.Lexer, s.cursor, s.out = syntax.Lexer{Src: src}, syntax.Cursor{Src: src}, new(chunk)
	s.inBody, s.ahead = syntax.BodyScanner(), syntax.Cursor{}
	s.pending = s.pending[:0]
	s.draft.start(src)
	s.labels.startChunk(len(src))
	fault := syntax.Catch(s.module)
	if fault != nil {
		return s.out, fault
	}
	huge := len(src) >= hugeChunk
	s.out.lines, s.out.functions = int32(s.cursor.Lines), s.finish(huge)
	if huge {
		s.labels = labelTable{}
	}
	return s.out, nil
}

// forget drops all that points into a text.
func (s *skimmer) forget() {
	s.Lexer, s.cursor, s.out, s.function = syntax.Lexer{}, syntax.Cursor{}, nil, Function{}
	s.ahead = syntax.Cursor{}
	s.draft.forget()
}

func (s *skimmer) module() {
	src, scanner := s.Src, syntax.ModuleScanner()
	s.Seek(0)
	s.ExpectEntity()
	stretch, depth := 0, 0 // where the text since the last function starts
	counted := 0           // how far passBraces has looked
	for {
		previous := s.cursor.Pos
		start, end := s.cursor.Next(scanner)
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
			if depth > 1 && end > counted {
				depth, counted = s.passBraces(depth)
			}
		case "}":
			depth--
			if depth < 0 {
				syntax.FailAt(int32(start), "this '}' closes nothing")
			}
		case "=":
			s.definition(previous, start)
		case "declare":
			if s.keep {
				s.count(&s.out.count.others)
				s.out.declarations = append(s.out.declarations, src[end:])
			}
		case "uselistorder", "uselistorder_bb":
			s.out.ordersUses = true
			s.Seek(int32(start))
			s.cursor.MoveTo(int(s.UseListOrder().End))
			s.ExpectEntity()
		case "convergent":
			s.out.hasConvergent = true
		case "define":
			if depth > 0 {
				syntax.FailAt(int32(start), "expected '}' before this function")
			}
			stretch = s.readFunctions(stretch, start)
		case "br", "ret", "unreachable":
			syntax.FailAt(int32(start), "this instruction is outside any function")
		}
	}
}

// readFunctions reads the function whose "define" is at start, and those that
// directly follow it. It takes the start of the text before them, and returns their end.
func (s *skimmer) readFunctions(stretch, start int) (end int) {
	for {
		s.endStretch(stretch, start)
		s.readFunction(int32(start))
		stretch = s.cursor.Pos
		if !s.Is("define") {
			s.ExpectEntity()
			return stretch
		}
		start = int(s.Tok.Start)
		s.cursor.MoveTo(int(s.Tok.End))
	}
}

// passBraces moves the cursor over the braces of a nested constant, by counting them
// up to the next thing that matters. It returns the new depth, and how far it has looked.
func (s *skimmer) passBraces(depth int) (newDepth, end int) {
	end, _ = syntax.ConstantScanner().FindPart(s.Src, s.cursor.Pos)
	text := s.Src[s.cursor.Pos:end]
	text = text[:strings.LastIndexByte(text, '}')+1]
	newDepth = depth + strings.Count(text, "{") - strings.Count(text, "}")
	if newDepth < 0 {
		return depth, end // taking them one by one will show which closes nothing
	}
	s.cursor.MoveTo(s.cursor.Pos + len(text))
	return newDepth, end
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
			s.noteNode(uint32(name.Number), pos+1)
		}
	case '#', '%':
		d := definition{sigil, syntax.SymbolOf(token[1:]), s.Src[pos+1:]}
		if sigil == '%' {
			s.noteAlias(d.name, d.text)
		}
		if s.keep {
			s.count(&s.out.count.others)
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
	first := s.pending[0].start()
	run := nodeRun{text: s.Src[first:end], nodes: make([]node, len(s.pending))}
	if !s.lasting {
		run.text = strings.Clone(run.text)
	}
	run.rising = true
	for i, n := range s.pending {
		run.rising = run.rising && (i == 0 || s.pending[i-1].id() < n.id())
		run.nodes[i] = newNode(n.id(), n.start()-first)
	}
	s.out.hasLocations = s.out.hasLocations || strings.Contains(run.text, "DILocation")
	s.out.hasParallelHints = s.out.hasParallelHints || strings.Contains(run.text, "_accesses")
	s.out.nodes = append(s.out.nodes, run)
	s.pending = s.pending[:0]
}

// noteNode notes a numbered metadata node whose text starts at start.
func (s *skimmer) noteNode(id uint32, start int) {
	s.count(&s.out.count.nodes)
	s.pending = dense.Push(s.pending, newNode(id, start))
}

// count adds one to a part of the chunk's census, and ends the skim at a limit.
func (s *skimmer) count(entities *int) {
	*entities++
	if err := s.out.count.check(); err != nil {
		syntax.FailAt(int32(s.cursor.Pos), err.Error())
	}
}
