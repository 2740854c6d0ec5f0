package rewrite

import (
	"cmp"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A rewrite reaches beyond its function in two ways: blockaddress constants
// name its blocks by number, and use-list orders count the uses of globals.

// Write writes m with its rewritten functions. results has one for each function, in order.
func Write(w io.Writer, m *module.Module, results []Result) (err error) {
	renumbered := make(map[syntax.Symbol]map[int64]int64)
	var changed []*module.Function
	for i, f := range m.Functions {
		if r := &results[i]; r.parts != nil {
			if changed = append(changed, f); r.numbers != nil {
				renumbered[f.Symbol] = r.numbers
			}
		}
	}
	const nowhere = math.MaxInt32
	var mentioned map[syntax.Symbol]bool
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
	for _, piece := range m.Pieces {
		if piece.OrdersUses {
			put(piece.Text, piece.TakesAddress, 0)
		} else {
			put(piece.Text, piece.TakesAddress, nowhere)
		}
		f := piece.Function
		if f == nil {
			continue
		}
		parts := results[0].parts
		results = results[1:]
		switch {
		case parts == nil:
			put(f.Text, f.TakesAddress, cmp.Or(f.Directives, nowhere))
		case f.TakesAddress:
			put(strings.Join(parts, ""), true, nowhere)
		default:
			for _, part := range parts {
				put(part, false, nowhere)
			}
		}
	}
	return err
}

func renumberAddresses(text string, renumbered map[syntax.Symbol]map[int64]int64) string {
	var out []byte
	at := int32(0)
	for address, place := range syntax.AddressesIn(text) {
		if number, ok := renumbered[address.Function][address.Block.Number]; ok {
			out = strconv.AppendInt(append(out, text[at:place.Start+1]...), int64(number), 10)
			at = place.End
		}
	}
	return string(out) + text[at:]
}

// globalsIn returns the globals that functions mention, themselves included.
func globalsIn(functions []*module.Function) map[syntax.Symbol]bool {
	globals := make(map[syntax.Symbol]bool)
	for _, f := range functions {
		for l := syntax.Lex(f.Text); l.Kind != syntax.EOF; l.Next() {
			if l.Kind == syntax.Global {
				globals[syntax.SymbolOf(l.Text()[1:])] = true
			}
		}
	}
	return globals
}

// dropUseListOrders removes the directives whose number of uses may have
// changed: those for the given globals, and for constants without any global.
func dropUseListOrders(text string, from int32, globals map[syntax.Symbol]bool) string {
	var out []byte
	at := int32(0)
	l := syntax.Lexer{Src: text}
	for l.Seek(from); l.Kind != syntax.EOF; {
		if !l.AtUseListOrder() {
			l.Next()
			continue
		}
		directive := l.UseListOrder()
		var stale, named bool
		for in := syntax.Lex(l.Slice(directive)); in.Kind != syntax.EOF; in.Next() {
			stale = stale || in.Kind == syntax.Global && globals[syntax.SymbolOf(in.Text()[1:])]
			named = named || in.Kind == syntax.Global || in.Kind == syntax.Local && in.Peek() == ','
		}
		if stale || !named {
			out, at = append(out, strings.TrimRight(text[at:directive.Start], " \t")...), directive.End
			if len(out) == 0 || out[len(out)-1] == '\n' {
				at = syntax.LineEnd(text, at)
			} else {
				out = append(out, ' ')
			}
		}
	}
	return string(out) + text[at:]
}
