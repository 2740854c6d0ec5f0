package body

import (
	"slices"
	"sort"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// Finding a definition in text that has not been parsed. The searches here only
// choose which block to parse; what is defined is always the parser's word.

// parsed returns what is known of v, after parsing its definition if need be.
func (b *Body) parsed(v Value) *instr {
	if b.instrs[v].state&forward != 0 {
		b.readForward(v)
	}
	return &b.instrs[v]
}

func (b *Body) readForward(v Value) {
	isForward := func() bool { return b.instrs[v].state&forward != 0 && !b.Failed() }
	s := b.Symbol(v)
	if !s.IsNumber() {
		b.readDefinitionOf(s)
	} else if s.Number < b.names.limit {
		for n := b.blockBefore(s.Number); !b.IsNew(n) && isForward(); n++ {
			b.read(n, allRead)
		}
	}
	if isForward() {
		b.Complete()
	}
}

// blockBefore returns the last block that is known to hold a lower number.
// Numbers rise through the text, so the search for a value can start there.
func (b *Body) blockBefore(number int64) graph.Node {
	b.declareLabels()
	for _, meaning := range slices.Backward(b.names.byNumber[:number]) {
		if meaning < None {
			return graph.Node(^meaning)
		}
		if in := &b.instrs[meaning]; in.block != graph.None && in.state&Moved == 0 {
			return in.block
		}
	}
	return 0
}

// readDefinitionOf parses the instruction that defines the name s, if there is one.
func (b *Body) readDefinitionOf(s syntax.Symbol) {
	if b.complete || b.Failed() {
		return
	}
	x := &b.equals
	if !x.built {
		x.build(b.Func.Text, int(b.start))
	}
	if !x.irregular {
		at := x.find(s)
		if at == 0 {
			return
		}
		after := sort.Search(len(b.blocks), func(n int) bool { return b.Func.Offsets[n].Start > at })
		b.read(graph.Node(max(after-1, 0)), allRead)
		if v := b.names.find(s, b.nameOf); v < None || v > None && b.instrs[v].state&forward == 0 {
			return
		}
	}
	b.Complete()
}

// An equalsIndex knows where each name, other than a number, seems to be defined.
//
// It may be fooled by a comment or a string, but it misses nothing. Every
// definition of a name has an '='. If a word and a space stand right before that,
// no comment can lie between them, so the word is the name. Any other '=' makes
// the text irregular, and the index void.
type equalsIndex struct {
	built, irregular bool
	empty            bool
	text             string
	places           syntax.Scope[int32] // of the first letter
}

func (x *equalsIndex) build(text string, from int) {
	x.built, x.irregular, x.empty, x.text = true, false, true, text
	x.places.Reset(16)
	for i := from; ; i++ {
		n := strings.IndexByte(text[i:], '=')
		if n < 0 {
			return
		}
		i += n
		start := syntax.WordStart(text, i-1)
		if text[i-1] != ' ' || start == i-1 {
			x.irregular = true
			return
		}
		if text[start-1] == '%' && !syntax.IsDigit(text[start]) {
			x.places.Add(syntax.Symbol{Name: text[start : i-1], Number: -1}, int32(start), x.nameAt)
			x.empty = false
		}
	}
}

// find returns the place of s, or 0.
func (x *equalsIndex) find(s syntax.Symbol) int32 {
	if x.empty {
		return 0
	}
	return x.places.Find(s, x.nameAt)
}

func (x *equalsIndex) nameAt(start int32) syntax.Symbol {
	return syntax.Symbol{Name: x.text[start:syntax.WordEnd(x.text, int(start))], Number: -1}
}

// mayMention reports whether the function may name a global that picks accepts.
// It errs only towards yes: for a comment, or for any name in quotes.
func (b *Body) mayMention(picks func(name string) bool) bool {
	for text := b.Func.Text[b.start:]; ; {
		_, rest, found := strings.Cut(text, "@")
		if !found {
			return false
		}
		if strings.HasPrefix(rest, `"`) || picks(rest[:syntax.WordEnd(rest, 0)]) {
			return true
		}
		text = rest
	}
}
