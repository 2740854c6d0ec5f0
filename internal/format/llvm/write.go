package llvm

import (
	"cmp"
	"io"
	"iter"
	"math"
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
	const nowhere = math.MaxInt32
	var mentioned map[symbol]bool
	put := func(text string, takesAddress bool, directives int32) { // from where there may be any
		if int(directives) < len(text) && changed != nil {
			if mentioned == nil {
				mentioned = globalsIn(changed)
			}
			text = dropUseListOrders(text, directives, mentioned)
		}
		if takesAddress && len(renumbered) > 0 {
			text = renumberAddresses(text, renumbered)
		}
		if err == nil {
			_, err = io.WriteString(w, text)
		}
	}
	for _, piece := range m.pieces {
		if piece.ordersUses {
			put(piece.text, piece.takesAddress, 0)
		} else {
			put(piece.text, piece.takesAddress, nowhere)
		}
		switch f := piece.function; {
		case f == nil:
		case f.rewritten == nil || f.rewritten.parts == nil:
			put(f.text, f.takesAddress, cmp.Or(f.directives, nowhere))
		case f.takesAddress:
			put(strings.Join(f.rewritten.parts, ""), true, nowhere)
		default:
			for _, part := range f.rewritten.parts {
				put(part, false, nowhere)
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
func dropUseListOrders(text string, from int32, globals map[symbol]bool) string {
	var out []byte
	at := int32(0)
	l := lexer{src: text}
	for l.seek(from); l.kind != tEnd; {
		if !l.atUseListOrder() {
			l.next()
			continue
		}
		directive := l.useListOrder()
		var stale, named bool
		for in := lex(l.slice(directive)); in.kind != tEnd; in.next() {
			stale = stale || in.kind == tGlobal && globals[symbolOf(in.text()[1:])]
			named = named || in.kind == tGlobal || in.kind == tLocal && in.peek() == ','
		}
		if stale || !named {
			out, at = append(out, strings.TrimRight(text[at:directive.start], " \t")...), directive.end
			if len(out) == 0 || out[len(out)-1] == '\n' {
				at = lineEnd(text, at)
			} else {
				out = append(out, ' ')
			}
		}
	}
	return string(out) + text[at:]
}
