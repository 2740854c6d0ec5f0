package module

import (
	"math"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// function reads the function whose "define" is at start, and returns its end.
func (s *skimmer) function(start int32) int {
	f := Function{StartLine: s.lineAt(start)}
	s.Seek(start)
	s.number = 0
	s.ClearParts()
	name := s.Signature(func(name syntax.Span) {
		if name == (syntax.Span{}) {
			s.number++
		} else {
			s.noteNumber(syntax.SymbolOf(s.Slice(name)[1:]))
		}
	})
	f.Symbol, f.Parameters = syntax.SymbolOf(s.own(s.Slice(name)[1:])), name.End-start

	base := functionEnd{len(s.blocks), len(s.succs), len(s.names)}
	s.defs, s.targets, s.counted = s.defs[:0], s.targets[:0], 0
	for first := true; first || s.Kind != '}' && !s.AtUseListOrder(); first = false {
		s.block(&f, start, base)
	}
	if s.Kind != '}' {
		f.Directives = s.Tok.Start - start
	}
	for s.Kind != '}' {
		s.UseListOrder()
	}
	end := s.Tok.End
	s.resolve(&f, start, end, s.blocks[base.blocks:])
	if s.keep {
		f.Text = s.Src[start:end]
		f.TakesAddress = mayTakeAddress(f.Text)
	}
	s.functions = append(s.functions, f)
	s.ends = append(s.ends, functionEnd{len(s.blocks), len(s.succs), len(s.names)})
	s.Seek(end)
	return int(end)
}

func (s *skimmer) noteNumber(name syntax.Symbol) {
	if name.IsNumber() {
		s.number = name.Number + 1
	}
}

// block reads one block of f, which starts at origin.
func (s *skimmer) block(f *Function, origin int32, base functionEnd) {
	b := Block{Start: s.Tok.Start - origin, Line: s.lineAt(s.Tok.Start) - f.StartLine}
	name, written, body := syntax.Symbol{Number: -1}, "", s.Tok.Start
	if s.Kind == syntax.Label {
		written = s.Src[s.Tok.Start : s.Tok.End-1]
		name, body = syntax.SymbolOf(written), skipPredsComment(s.Src, s.Tok.Start, s.Tok.End)
	}
	if name == (syntax.Symbol{Number: -1}) {
		name = s.implicitLabel(origin, s.blocks[base.blocks:])
	}
	if b.Numbered = name.IsNumber(); b.Numbered && written > "1" {
		s.names = append(s.names, written...)
	} else if b.Numbered {
		s.names = strconv.AppendInt(s.names, name.Number, 10)
	} else {
		s.names = append(s.names, name.Name...)
	}

	s.ClearParts()
	s.findTerminator(f, name, body)
	b.Branch = s.Tok.Start - origin
	s.Terminator()
	b.callsIntrinsic = s.Op == syntax.OpCallBr && strings.HasPrefix(s.Callee(), "llvm.")
	s.targets = append(s.targets, s.Parts.Labels...)
	b.Terminator, b.nameEnd, b.succEnd = s.Op, int32(len(s.names)-base.names), int32(len(s.targets))
	if len(s.Attached) > 0 {
		b.Loop, b.Dbg = s.reference(f, "!llvm.loop"), s.reference(f, "!dbg")
	}
	s.blocks, s.defs = append(s.blocks, b), append(s.defs, name)
}

// skipPredsComment returns the end of the comment that LLVM prints after the
// label from start to end, or else end. It spares the scanner a stop.
func skipPredsComment(src string, start, end int32) int32 {
	const padding = "                                                  "
	if at := start + syntax.CommentColumn; end < at && int(at) < len(src) && src[at] == ';' && src[end:at] == padding[:at-end] {
		return int32(syntax.CommentEnd(src, int(at)))
	}
	return end
}

// reference returns the node attached to the terminator under name.
func (s *skimmer) reference(f *Function, name string) Reference {
	text := s.Attachment(name)
	if text == "" {
		return 0
	}
	if id := syntax.SymbolOf(text[1:]); id.IsNumber() && id.Number < math.MaxInt32 {
		return Reference(id.Number + 1)
	}
	f.inline = append(f.inline, s.own(syntax.Tidy(text)))
	return Reference(-len(f.inline))
}

// findTerminator makes the opcode that ends a block the current token.
func (s *skimmer) findTerminator(f *Function, name syntax.Symbol, body int32) {
	src, scan := s.Src, syntax.BodyScanner()
	inside := syntax.Lexer{Src: src, Tok: syntax.Span{Start: body, End: body}} // follows parentheses, for the rare colon
	braces, parens := 0, 0
	for pos := int(body); ; {
		start, end := scan.Next(src, pos)
		pos = end
		switch word := src[start:end]; word {
		case "{":
			braces++
			continue
		case "}":
			if braces--; braces >= 0 {
				continue
			}
		case ":":
			for inside.Tok.End <= int32(start) {
				if inside.Next(); inside.Kind == '(' {
					parens++
				} else if inside.Kind == ')' {
					parens--
				}
			}
			if start = int(inside.Tok.Start); parens > 0 {
				continue
			}
		case "", "define":
			at := int32(len(strings.TrimRight(src[:start], " \t\r\n")))
			panic(&syntax.Fault{At: at, Message: "function @" + syntax.Brief(f.Symbol.Spelling()) + " is cut short here: it has no closing '}'", Short: word == ""})
		default:
			if s.Op = syntax.OpcodeOf(word); !s.Op.IsTerminator() {
				continue
			}
			s.Kind, s.Tok = syntax.Word, syntax.Span{Start: int32(start), End: int32(end)}
			return
		}
		syntax.FailAt(int32(start), "block %"+syntax.Brief(name.Spelling())+" ends here without a terminator such as br or ret")
	}
}

// implicitLabel returns the number of a block that has no label. That depends
// on every unnamed value before it, so the earlier blocks are parsed in full.
func (s *skimmer) implicitLabel(origin int32, before []Block) syntax.Symbol {
	p := syntax.Parser{Lexer: syntax.Lexer{Src: s.Src}, Parts: s.Parts}
	for i := len(before) - 1; i > s.counted; i-- {
		if before[i].Numbered { // what comes before it does not matter
			s.counted = i
		}
	}
	for ; s.counted < len(before); s.counted++ {
		s.noteNumber(s.defs[s.counted])
		p.Seek(origin + before[s.counted].Start)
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

// resolve turns the labels that terminators name into nodes, and finds the pads.
func (s *skimmer) resolve(f *Function, origin, end int32, blocks []Block) {
	s.labels.Reset(len(blocks))
	nameOf := func(block graph.Node) syntax.Symbol { return s.defs[^block] }
	for i, name := range s.defs {
		if !s.labels.Add(name, ^graph.Node(i), nameOf) {
			syntax.FailAt(origin+blocks[i].Start, "label %"+syntax.Brief(name.Spelling())+" is defined twice in @"+syntax.Brief(f.Symbol.Spelling()))
		}
	}
	base := len(s.succs)
	for _, target := range s.targets {
		found := s.labels.Find(syntax.SymbolOf(s.Slice(target)[1:]), nameOf)
		if found == 0 {
			syntax.FailAt(target.Start, "no block of @"+syntax.Brief(f.Symbol.Spelling())+" has the label "+syntax.Brief(s.Slice(target)))
		}
		s.succs = append(s.succs, ^found)
	}

	pads := padFinder{src: s.Src[origin:end], unalias: s.unalias}
	start := int32(0)
	for _, b := range blocks {
		if b.Terminator >= syntax.OpInvoke && b.Terminator != syntax.OpCallBr && b.Terminator != syntax.OpCatchRet {
			unwinds := s.succs[base:][start:b.succEnd]
			if b.Terminator == syntax.OpInvoke {
				unwinds = unwinds[1:]
			}
			for _, n := range unwinds {
				if blocks[n].Pad == NoPad {
					blocks[n].Pad = pads.classify(blocks[n].Start)
				}
			}
		}
		if b.Terminator == syntax.OpCallBr {
			for _, n := range s.succs[base:][start+1 : b.succEnd] {
				if blocks[n].Pad == NoPad && !pads.checked[n] {
					blocks[n].Pad = pads.classifyIndirect(n, blocks[n].Start)
				}
			}
		}
		start = b.succEnd
	}
}

// A padFinder tells what kind of pad a block of one function is.
type padFinder struct {
	src      string
	unalias  func(typ string) string
	checked  map[graph.Node]bool   // the indirect targets of callbr that were looked at
	mentions map[syntax.Symbol]int // how often each local name occurs, once a token pad asks
}

func (f *padFinder) classify(start int32) Pad {
	l := syntax.Lexer{Src: f.src}
	name := ""
	for l.Seek(start); l.Kind != syntax.EOF; l.Next() {
		if l.Kind == syntax.Local && l.Peek() == '=' {
			name = l.Text()
		} else if l.Kind == syntax.Word {
			switch op := syntax.OpcodeOf(l.Text()); {
			case op == syntax.OpPhi:
				name = ""
			case op == syntax.OpLandingPad:
				l.Next()
				if l.Kind != syntax.EOF && f.unalias(l.Text()) == "token" && (name == "" || name == `%""` || f.isUsed(name)) {
					return TokenPad
				}
				return LandingPad
			case op == syntax.OpFuncletPad || op.IsTerminator():
				return FuncletPad
			}
		}
	}
	return FuncletPad
}

// classifyIndirect looks at block n, which a callbr may jump to.
func (f *padFinder) classifyIndirect(n graph.Node, start int32) Pad {
	if f.checked == nil {
		f.checked = make(map[graph.Node]bool)
	}
	f.checked[n] = true
	p := syntax.Parser{Lexer: syntax.Lexer{Src: f.src}}
	p.Seek(start)
	p.Accept(syntax.Label)
	if syntax.Catch(p.Instruction) == nil && strings.HasPrefix(p.Callee(), "llvm.callbr.landingpad") {
		return AsmPad
	}
	return NoPad
}

func (f *padFinder) isUsed(name string) bool {
	if f.mentions == nil {
		f.mentions = make(map[syntax.Symbol]int)
		for l := syntax.Lex(f.src); l.Kind != syntax.EOF; l.Next() {
			if l.Kind == syntax.Local {
				f.mentions[syntax.SymbolOf(l.Text()[1:])]++
			}
		}
	}
	return f.mentions[syntax.SymbolOf(name[1:])] > 1
}
