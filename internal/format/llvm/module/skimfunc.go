package module

import (
	"math"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// readFunction reads the function whose "define" is at start. It leaves the
// cursor at its end, and the parser at the token after it.
func (s *skimmer) readFunction(start int32) {
	s.origin, s.base, s.counted = start, s.end(), 0
	s.function = Function{StartLine: int32(s.cursor.Lines), first: s.base}
	s.labels.startFunction()
	f := &s.function
	name := s.signature()
	f.Symbol = syntax.SymbolOf(s.Slice(name)[1:])
	code := Code{Parameters: name.End - start}

	unwinds := false
	for first := true; first || s.Kind == syntax.Label || s.Kind != '}' && !s.AtUseListOrder(); first = false {
		if s.Kind == syntax.Label && !s.parsesAll {
			s.plainBlocks()
		}
		unwinds = s.block() >= syntax.OpInvoke || unwinds
	}
	if s.Kind != '}' {
		code.Directives = s.Tok.Start - start
	}
	for s.Kind != '}' {
		s.UseListOrder()
	}
	end := s.Tok.End
	s.resolveLabels()
	if s.onlyCycles && s.leadsOnlyForward() {
		s.keepOnlyEntry(s.base)
	} else if unwinds {
		s.findPads(end)
	}
	if s.keep {
		code.Text = s.Src[start:end]
		code.TakesAddress = mayTakeAddress(code.Text)
		s.codes = append(s.codes, code)
	}
	s.count(&s.out.count.functions)
	f.Blocks = s.blocks[s.base.blocks:]
	s.functions = append(s.functions, *f)
	s.cursor.MoveTo(int(end))
	s.Seek(end)
}

// leadsOnlyForward reports whether each edge of the function being read leads to a
// later block. Then it has no cycle; most functions are written so.
func (s *skimmer) leadsOnlyForward() bool {
	blocks, succs := s.blocks[s.base.blocks:], s.succs[s.base.succs:]
	for edge, to := range succs {
		if to == 0 || int32(edge) >= blocks[to-1].succEnd {
			return false // it comes after all edges of the blocks before its target
		}
	}
	return true
}

// signature reads up to the first token of the body, and returns the function's name.
func (s *skimmer) signature() syntax.Span {
	s.ClearParts()
	if !s.parsesAll {
		name, isPlain := s.plainSignature()
		if isPlain {
			return name
		}
	}
	return s.parseSignature()
}

// uncounted is a skimmer's number while the parameters have only been passed over.
const uncounted = -1

// parseSignature is signature for any text. It counts the parameters.
func (s *skimmer) parseSignature() syntax.Span {
	s.Seek(s.origin)
	s.number = 0
	return s.Signature(func(name syntax.Span) {
		if name == (syntax.Span{}) {
			s.number++
		} else {
			s.noteNumber(syntax.SymbolOf(s.Slice(name)[1:]))
		}
	})
}

func (s *skimmer) noteNumber(name syntax.Symbol) {
	if name.IsNumber() {
		s.number = name.Number + 1
	}
}

// block reads the block that starts with the current token, and returns the
// opcode that ends it.
func (s *skimmer) block() syntax.Opcode {
	s.cursor.MoveTo(int(s.Tok.Start))
	start, line := s.Tok.Start-s.origin, int32(s.cursor.Lines)-s.function.StartLine
	name := s.label()
	if !s.labels.define(name.Number) {
		s.failDefinedTwice(name, start)
	}
	s.blocks = append(s.blocks, Block{})
	b := &s.blocks[len(s.blocks)-1]
	b.Line, b.Numbered, b.nameEnd = line, name.IsNumber(), int32(len(s.names))-s.base.names

	op, opcode := s.findTerminator(name)
	b.Terminator = op
	s.offsets = append(s.offsets, Offsets{Start: start, Branch: opcode.Start - s.origin})
	if s.parsesAll || !s.plainTerminator(op, int(opcode.End)) {
		s.terminator()
	}
	b.succEnd = int32(len(s.succs)) - s.base.succs
	return op
}

// label adds the name of the block at the current token to s.names, and moves the
// cursor past its label, if it has one.
func (s *skimmer) label() syntax.Symbol {
	s.names = append(s.names, '%')
	if s.Kind == syntax.Label {
		written := s.Src[s.Tok.Start : s.Tok.End-1]
		name := syntax.SymbolOf(written)
		if written[0] == '"' {
			s.cursor.MoveTo(int(s.Tok.End))
		} else {
			s.cursor.Pos = skipPadding(s.Src, int(s.Tok.Start), int(s.Tok.End))
		}
		switch {
		case name.Name != "":
			s.names = append(s.names, name.Name...)
			return name
		case name.IsNumber() && written[0] != '0':
			s.names = append(s.names, written...)
			return name
		case name.IsNumber():
			s.names = strconv.AppendInt(s.names, name.Number, 10)
			return name
		}
	}
	name := s.implicitLabel()
	s.names = strconv.AppendInt(s.names, name.Number, 10)
	return name
}

// skipPadding returns the start of the comment that LLVM prints after the label
// from start to end, or else end. It spares the scanner a stop.
func skipPadding(src string, start, end int) int {
	const spaces = "                " // as many as are compared without a call
	const n = len(spaces)
	at := start + syntax.CommentColumn
	if at >= len(src) || src[at] != ';' || at-end < n {
		return end
	}
	// A label takes two columns or more, so three such runs cover the padding.
	padding := src[end:at]
	middle := (len(padding) - n) / 2
	if padding[:n] == spaces && padding[middle:][:n] == spaces && padding[len(padding)-n:][:n] == spaces {
		return at
	}
	return end
}

// symbolOf returns the name of an earlier block of the function being read.
func (s *skimmer) symbolOf(n graph.Node) syntax.Symbol {
	name := s.nameOf(n)
	if s.blocks[s.base.blocks+int32(n)].Numbered {
		return syntax.SymbolOf(name)
	}
	return syntax.Symbol{Name: name, Number: -1}
}

// nameOf is symbolOf as text, which is valid until the next chunk.
func (s *skimmer) nameOf(n graph.Node) string {
	blocks, start := s.blocks[s.base.blocks:], int32(0)
	if n > 0 {
		start = blocks[n-1].nameEnd
	}
	return view(s.names[s.base.names:][start+1 : blocks[n].nameEnd])
}

// findTerminator moves the cursor past the opcode that ends the named block.
func (s *skimmer) findTerminator(name syntax.Symbol) (syntax.Opcode, syntax.Span) {
	src, body := s.Src, int32(s.cursor.Pos)
	if s.ahead.Pos > s.cursor.Pos {
		s.cursor = s.ahead
	}
	inside := syntax.Lexer{Src: src, Tok: syntax.Span{Start: body, End: body}} // follows parentheses, for the rare colon
	braces, parens := 0, 0
	for {
		start, end := s.cursor.Next(s.inBody)
		switch word := src[start:end]; word {
		case "{":
			braces++
			continue
		case "}":
			braces--
			if braces >= 0 {
				continue
			}
		case ":":
			for inside.Tok.End <= int32(start) {
				inside.Next()
				if inside.Kind == '(' {
					parens++
				} else if inside.Kind == ')' {
					parens--
				}
			}
			if parens > 0 {
				continue
			}
			start = int(inside.Tok.Start)
		case "", "define":
			at := int32(len(strings.TrimRight(src[:start], " \t\r\n")))
			panic(&syntax.Fault{At: at, Message: "function @" + s.title() + " is cut short here: it has no closing '}'", Short: word == ""})
		default:
			if op := syntax.OpcodeOf(word); op.IsTerminator() {
				return op, syntax.Span{Start: int32(start), End: int32(end)}
			}
			continue
		}
		syntax.FailAt(int32(start), "block %"+syntax.Brief(name.Spelling())+" ends here without a terminator such as br or ret")
	}
}

// title names the function being read, for a message.
func (s *skimmer) title() string { return syntax.Brief(s.function.Symbol.Spelling()) }

// parseTerminator parses the terminator of a block of the chunk in full, into s.Parts.
func (s *skimmer) parseTerminator(block int) {
	s.ClearParts()
	s.Seek(s.origin + s.offsets[block].Branch)
	s.Op = s.blocks[block].Terminator
	s.Terminator()
}

// terminator reads the terminator of the last block, however it is written.
func (s *skimmer) terminator() {
	last := len(s.blocks) - 1
	s.parseTerminator(last)
	s.blocks[last].callsIntrinsic = s.Op == syntax.OpCallBr && strings.HasPrefix(s.Callee(), "llvm.")
	for _, target := range s.Parts.Labels {
		s.succs = append(s.succs, s.labels.use(syntax.SymbolOf(s.Slice(target)[1:]).Number, int(target.Start)))
	}
	s.attach(s.reference("!llvm.loop"), s.reference("!dbg"))
}

// reference returns the node attached to the terminator under name.
func (s *skimmer) reference(name string) Reference {
	text := s.Attachment(name)
	if text == "" {
		return 0
	}
	if id := syntax.SymbolOf(text[1:]); id.IsNumber() && id.Number < math.MaxInt32 {
		return Reference(id.Number + 1)
	}
	s.inline = append(s.inline, strings.Clone(syntax.Tidy(text)))
	return Reference(-len(s.inline))
}

// implicitLabel returns the number of a block that has no label. That depends
// on every unnamed value before it, so the earlier blocks are parsed in full.
func (s *skimmer) implicitLabel() syntax.Symbol {
	if s.number == uncounted {
		here := s.Lexer
		s.parseSignature()
		s.Lexer = here
	}
	before := s.blocks[s.base.blocks:]
	if len(before) == 0 {
		return syntax.Symbol{Number: s.number}
	}
	p := syntax.Parser{Lexer: syntax.Lexer{Src: s.Src}, Parts: s.Parts}
	for i := len(before) - 1; i > s.counted; i-- {
		if before[i].Numbered { // what comes before it does not matter
			s.counted = i
		}
	}
	for ; s.counted < len(before); s.counted++ {
		s.noteNumber(s.symbolOf(graph.Node(s.counted)))
		p.Seek(s.origin + s.offsets[s.base.blocks:][s.counted].Start)
		p.Accept(syntax.Label)
		for p.Op = syntax.OpUnknown; !p.Op.IsTerminator(); {
			p.Instruction()
			if p.Name != (syntax.Span{}) {
				s.noteNumber(syntax.SymbolOf(p.Slice(p.Name)[1:]))
			} else if p.YieldsValue(s.unalias) {
				s.number++
			}
		}
	}
	s.Parts = p.Parts
	return syntax.Symbol{Number: s.number}
}
