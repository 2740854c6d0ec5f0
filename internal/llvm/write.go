package llvm

import (
	"io"
	"iter"
	"strconv"
	"strings"
)

// A rewrite reaches beyond its function in two ways: blockaddress constants
// name its blocks by number, and use-list orders count the uses of globals.

// write writes the module with its rewritten functions.
func (m *module) write(w io.Writer) (err error) {
	renumbered := make(map[symbol]map[int32]int32)
	var changed []*function
	for _, f := range m.functions {
		if r := f.rewritten; r != nil && r.parts != nil {
			if changed = append(changed, f); r.numbers != nil {
				renumbered[f.name] = r.numbers
			}
		}
	}
	var mentioned map[symbol]bool
	put := func(text string, takesAddress, ordersUses bool) {
		if ordersUses && changed != nil {
			if mentioned == nil {
				mentioned = globalsIn(changed)
			}
			text = dropUseListOrders(text, mentioned)
		}
		if takesAddress && len(renumbered) > 0 {
			text = renumberAddresses(text, renumbered)
		}
		if err == nil {
			_, err = io.WriteString(w, text)
		}
	}
	for _, piece := range m.pieces {
		put(piece.text, piece.takesAddress, piece.ordersUses)
		switch f := piece.function; {
		case f == nil:
		case f.rewritten == nil || f.rewritten.parts == nil:
			put(f.text, f.takesAddress, f.ordersUses)
		case f.takesAddress:
			put(strings.Join(f.rewritten.parts, ""), true, false)
		default:
			for _, part := range f.rewritten.parts {
				put(part, false, false)
			}
		}
	}
	return err
}

// mayTakeAddress looks for the end of "blockaddress", whose k is rare enough in
// IR to make the search fast.
func mayTakeAddress(text string) bool { return strings.Contains(text, "kaddress") }

type blockAddress struct{ function, block symbol }

// addressesIn yields each blockaddress in text, with the place of its block.
func addressesIn(text string) iter.Seq2[blockAddress, span] {
	return func(yield func(blockAddress, span) bool) {
		for l := lex(text); l.kind != tEnd; l.next() {
			if !l.acceptWord("blockaddress") || !l.accept('(') || l.kind != tGlobal {
				continue
			}
			function := symbolOf(l.text()[1:])
			if l.next(); l.accept(',') && l.kind == tLocal && !yield(blockAddress{function, symbolOf(l.text()[1:])}, l.tok) {
				return
			}
		}
	}
}

// isAddressed reports whether a blockaddress names the block.
func (m *module) isAddressed(function, block symbol) bool {
	m.addressOnce.Do(func() {
		m.addressed = make(map[blockAddress]bool)
		note := func(text string) {
			for address := range addressesIn(text) {
				m.addressed[address] = true
			}
		}
		for _, piece := range m.pieces {
			if piece.takesAddress {
				note(piece.text)
			}
			if f := piece.function; f != nil && f.takesAddress {
				note(f.text)
			}
		}
	})
	return len(m.addressed) > 0 && m.addressed[blockAddress{function, block}]
}

func renumberAddresses(text string, renumbered map[symbol]map[int32]int32) string {
	var out []byte
	at := int32(0)
	for address, place := range addressesIn(text) {
		if number, ok := renumbered[address.function][address.block.number]; ok {
			out = strconv.AppendInt(append(out, text[at:place.start+1]...), int64(number), 10)
			at = place.end
		}
	}
	return string(out) + text[at:]
}

// globalsIn returns the globals that functions mention, themselves included.
func globalsIn(functions []*function) map[symbol]bool {
	globals := make(map[symbol]bool)
	for _, f := range functions {
		for l := lex(f.text); l.kind != tEnd; l.next() {
			if l.kind == tGlobal {
				globals[symbolOf(l.text()[1:])] = true
			}
		}
	}
	return globals
}

// dropUseListOrders removes the directives whose number of uses may have
// changed: those for the given globals, and for constants without any global.
func dropUseListOrders(text string, globals map[symbol]bool) string {
	var out []byte
	at := int32(0)
	for l := lex(text); l.kind != tEnd; {
		if !l.atUseListOrder() {
			l.next()
			continue
		}
		start := l.tok.start
		var stale, named bool
		for last := tEnd; l.kind != tEnd && (last != ',' || l.kind != '{' || l.peek() != tWord || !startsIndexes(l)); l.next() {
			stale = stale || l.kind == tGlobal && globals[symbolOf(l.text()[1:])]
			named = l.kind == tGlobal || l.kind == tLocal && l.peek() == ',' || named
			last = l.kind
		}
		for l.kind != tEnd && !l.accept('}') {
			l.next()
		}
		if stale || !named {
			out, at = append(out, strings.TrimRight(text[at:start], " \t")...), l.prevEnd
			if out = append(out, ' '); text[lineEnd(text, at)-1] == '\n' && (len(out) == 1 || out[len(out)-2] == '\n') {
				out, at = out[:len(out)-1], lineEnd(text, at)
			}
		}
	}
	return string(out) + text[at:]
}

// startsIndexes reports whether the brace at l opens a list of numbers.
func startsIndexes(l lexer) bool {
	l.next()
	return isDigit(l.text()[0])
}
