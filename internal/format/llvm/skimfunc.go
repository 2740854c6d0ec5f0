package llvm

import (
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
)

// function reads the function whose "define" is at start, and returns its end.
func (s *skimmer) function(start int32) int {
	f := function{line: s.lineAt(start)}
	s.seek(start)
	s.number = 0
	s.clearParts()
	name := s.signature(func(name span) {
		if name == (span{}) {
			s.number++
		} else {
			s.noteNumber(symbolOf(s.slice(name)[1:]))
		}
	})
	f.name, f.parameters = symbolOf(s.own(s.slice(name)[1:])), name.end-start

	base := functionEnd{len(s.blocks), len(s.succs), len(s.names)}
	s.defs, s.targets, s.counted = s.defs[:0], s.targets[:0], 0
	for first := true; first || s.kind != '}' && !s.atUseListOrder(); first = false {
		s.block(&f, start, base)
	}
	if s.kind != '}' {
		f.directives = s.tok.start - start
	}
	for s.kind != '}' {
		s.useListOrder()
	}
	end := s.tok.end
	s.resolve(&f, start, end, s.blocks[base.blocks:])
	if s.keep {
		f.text = s.src[start:end]
		f.takesAddress = mayTakeAddress(f.text)
	}
	s.functions = append(s.functions, f)
	s.ends = append(s.ends, functionEnd{len(s.blocks), len(s.succs), len(s.names)})
	s.seek(end)
	return int(end)
}

func (l *lexer) atUseListOrder() bool { return l.is("uselistorder") || l.is("uselistorder_bb") }

// useListOrder reads a directive, which ends with a list of numbers in braces.
func (l *lexer) useListOrder() span {
	start := l.tok.start
	if !l.atUseListOrder() {
		l.unexpected("'}'")
	}
	for l.skip(); !l.accept(',') || l.kind != '{'; {
		l.skip()
	}
	l.skip()
	return l.since(start)
}

// signature reads from "define" to the start of the body. It calls parameter
// with the name of each, which may be empty, and returns the function's name.
func (p *parser) signature(parameter func(name span)) span {
	name := p.functionName()
	p.expect('(')
	for first := true; !p.accept(')'); first = false {
		if !first {
			p.expect(',')
		}
		if p.acceptWord("...") {
			continue
		}
		var last span
		for p.typ(); p.kind != ',' && p.kind != ')'; p.skip() {
			if p.kind == tLocal {
				last = p.tok
			}
		}
		parameter(last)
	}
	for p.kind != '{' {
		switch {
		case p.acceptWord("prefix") || p.acceptWord("prologue") || p.acceptWord("personality"):
			p.typedValue()
		case p.accept(tMeta):
			p.node()
		case p.kind == tEnd || p.kind == tLabel || p.kind == tLocal || p.is("define") || p.is("declare"):
			p.unexpected("'{'")
		default:
			p.skip()
		}
	}
	p.next()
	return name
}

// functionName reads up to and including the name in a define or a declare.
func (l *lexer) functionName() span {
	for l.kind != tGlobal {
		if l.kind == tEnd || l.kind == tLabel {
			l.unexpected("a function name such as @f")
		}
		l.skip()
	}
	name := l.tok
	l.next()
	return name
}

func (s *skimmer) noteNumber(name symbol) {
	if name.isNumber() {
		s.number = name.number + 1
	}
}

// block reads one block of f, which starts at origin.
func (s *skimmer) block(f *function, origin int32, base functionEnd) {
	b := block{start: s.tok.start - origin, line: s.lineAt(s.tok.start) - f.line}
	name, written, body := symbol{number: -1}, "", s.tok.start
	if s.kind == tLabel {
		written = s.src[s.tok.start : s.tok.end-1]
		name, body = symbolOf(written), skipPredsComment(s.src, s.tok.start, s.tok.end)
	}
	if name == (symbol{number: -1}) {
		name = s.implicitLabel(origin, s.blocks[base.blocks:])
	}
	if b.numbered = name.isNumber(); b.numbered && written > "1" {
		s.names = append(s.names, written...)
	} else if b.numbered {
		s.names = strconv.AppendInt(s.names, int64(name.number), 10)
	} else {
		s.names = append(s.names, name.name...)
	}

	s.clearParts()
	s.findTerminator(f, name, body)
	s.terminator()
	s.targets = append(s.targets, s.parts.labels...)
	b.terminator, b.nameEnd, b.succEnd = s.op, int32(len(s.names)-base.names), int32(len(s.targets))
	if len(s.attached) > 0 {
		b.loop, b.dbg = s.reference(f, "!llvm.loop"), s.reference(f, "!dbg")
	}
	s.blocks, s.defs = append(s.blocks, b), append(s.defs, name)
}

// skipPredsComment returns the end of the comment that LLVM prints after the
// label from start to end, or else end. It spares the scanner a stop.
func skipPredsComment(src string, start, end int32) int32 {
	const padding = "                                                  "
	if at := start + commentColumn; end < at && int(at) < len(src) && src[at] == ';' && src[end:at] == padding[:at-end] {
		return int32(commentEnd(src, int(at)))
	}
	return end
}

// reference returns the node attached to the terminator under name.
func (s *skimmer) reference(f *function, name string) reference {
	text := s.attachment(name)
	if text == "" {
		return 0
	}
	if id := symbolOf(text[1:]); id.isNumber() {
		return reference(id.number + 1)
	}
	f.inline = append(f.inline, s.own(text))
	return reference(-len(f.inline))
}

// findTerminator makes the opcode that ends a block the current token.
func (s *skimmer) findTerminator(f *function, name symbol, body int32) {
	src, scan := s.src, bodyScanner()
	inside := lexer{src: src, tok: span{body, body}} // follows parentheses, for the rare colon
	braces, parens := 0, 0
	for pos := int(body); ; {
		start, end := scan.next(src, pos)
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
			for inside.tok.end <= int32(start) {
				if inside.next(); inside.kind == '(' {
					parens++
				} else if inside.kind == ')' {
					parens--
				}
			}
			if start = int(inside.tok.start); parens > 0 {
				continue
			}
		case "", "define":
			at := int32(len(strings.TrimRight(src[:start], " \t\r\n")))
			panic(&fault{at, "function @" + brief(f.name.spelling()) + " is cut short here: it has no closing '}'", word == ""})
		default:
			if s.op = opcodeOf(word); !s.op.isTerminator() {
				continue
			}
			s.kind, s.tok = tWord, span{int32(start), int32(end)}
			return
		}
		failAt(int32(start), "block %"+brief(name.spelling())+" ends here without a terminator such as br or ret")
	}
}

// implicitLabel returns the number of a block that has no label. That depends
// on every unnamed value before it, so the earlier blocks are parsed in full.
func (s *skimmer) implicitLabel(origin int32, before []block) symbol {
	p := parser{lexer: lexer{src: s.src}, parts: s.parts}
	for i := len(before) - 1; i > s.counted; i-- {
		if before[i].numbered { // what comes before it does not matter
			s.counted = i
		}
	}
	for ; s.counted < len(before); s.counted++ {
		s.noteNumber(s.defs[s.counted])
		p.seek(origin + before[s.counted].start)
		p.accept(tLabel)
		for p.op = opUnknown; !p.op.isTerminator(); {
			if p.instruction(); p.name != (span{}) {
				s.noteNumber(symbolOf(p.slice(p.name)[1:]))
			} else if p.hasValue {
				s.number++
			}
		}
	}
	s.parts = p.parts
	return symbol{number: s.number}
}

// resolve turns the labels that terminators name into nodes, and finds the pads.
func (s *skimmer) resolve(f *function, origin, end int32, blocks []block) {
	s.labels.reset(len(blocks))
	nameOf := func(block value) symbol { return s.defs[^block] }
	for i, name := range s.defs {
		if !s.labels.add(name, ^value(i), nameOf) {
			failAt(origin+blocks[i].start, "label %"+brief(name.spelling())+" is defined twice in @"+brief(f.name.spelling()))
		}
	}
	base := len(s.succs)
	for _, target := range s.targets {
		found, _ := s.labels.slot(symbolOf(s.slice(target)[1:]), nameOf)
		if found.meaning == none {
			failAt(target.start, "no block of @"+brief(f.name.spelling())+" has the label "+brief(s.slice(target)))
		}
		s.succs = append(s.succs, graph.Node(^found.meaning))
	}

	pads := padFinder{src: s.src[origin:end]}
	start := int32(0)
	for _, b := range blocks {
		if b.terminator >= opInvoke && b.terminator != opCallBr && b.terminator != opCatchRet {
			unwinds := s.succs[base:][start:b.succEnd]
			if b.terminator == opInvoke {
				unwinds = unwinds[1:]
			}
			for _, n := range unwinds {
				if blocks[n].pad == noPad {
					blocks[n].pad = pads.classify(blocks[n].start)
				}
			}
		}
		start = b.succEnd
	}
}

// A padFinder tells what kind of pad a block of one function is.
type padFinder struct {
	src      string
	mentions map[symbol]int // how often each local name occurs, once a token pad asks
}

func (f *padFinder) classify(start int32) pad {
	l := lexer{src: f.src}
	name := ""
	for l.seek(start); l.kind != tEnd; l.next() {
		if l.kind == tLocal && l.peek() == '=' {
			name = l.text()
		} else if l.kind == tWord {
			switch op := opcodeOf(l.text()); {
			case op == opPhi:
				name = ""
			case op == opLandingPad:
				if l.next(); l.is("token") && (name == "" || f.isUsed(name)) {
					return tokenPad
				}
				return landingPad
			case op == opFuncletPad || op.isTerminator():
				return funcletPad
			}
		}
	}
	return funcletPad
}

func (f *padFinder) isUsed(name string) bool {
	if f.mentions == nil {
		f.mentions = make(map[symbol]int)
		for l := lex(f.src); l.kind != tEnd; l.next() {
			if l.kind == tLocal {
				f.mentions[symbolOf(l.text()[1:])]++
			}
		}
	}
	return f.mentions[symbolOf(name[1:])] > 1
}
