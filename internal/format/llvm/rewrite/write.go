package rewrite

import (
	"io"
	"strconv"
	"strings"

	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A rewrite reaches beyond its function in two ways: blockaddress constants
// name its blocks by number, and use-list orders count the uses of globals.

// Write writes m with its rewritten functions. results has one for each function,
// in order: nil if it has had no rewrite.
func Write(w io.Writer, m *module.Module, results []*Result) error {
	out := moduleWriter{w: w, renumbered: make(map[syntax.Symbol]map[int64]int64)}
	for i, f := range m.Functions {
		if results[i].isChanged() {
			out.changed = append(out.changed, f)
		}
		if results[i] != nil && results[i].numbers != nil {
			out.renumbered[f.Symbol] = results[i].numbers
		}
	}
	for _, piece := range m.Pieces {
		text := piece.Text
		if piece.OrdersUses {
			text = out.withoutStaleOrders(text, 0)
		}
		out.write(text, piece.TakesAddress)
		if piece.Function != nil {
			out.function(piece.Function, results[0])
			results = results[1:]
		}
	}
	return out.err
}

type moduleWriter struct {
	w          io.Writer
	err        error
	changed    []*module.Function
	mentioned  map[syntax.Symbol]bool            // the globals in those, once it is needed
	renumbered map[syntax.Symbol]map[int64]int64 // by function
}

func (out *moduleWriter) function(f *module.Function, r *Result) {
	switch {
	case !r.isChanged() && f.Directives != 0:
		out.write(out.withoutStaleOrders(f.Text, f.Directives), f.TakesAddress)
	case !r.isChanged():
		out.write(f.Text, f.TakesAddress)
	case r.later != nil:
		w := *r.later // a copy, so that the module can be written again
		w.out = out
		w.function()
	case f.TakesAddress: // a blockaddress may lie across two parts
		out.write(strings.Join(r.parts, ""), true)
	default:
		for _, part := range r.parts {
			out.write(part, false)
		}
	}
}

func (out *moduleWriter) writeBytes(text []byte) {
	if out.err == nil {
		_, out.err = out.w.Write(text)
	}
}

func (out *moduleWriter) write(text string, takesAddress bool) {
	if takesAddress && len(out.renumbered) > 0 {
		text = renumberAddresses(text, out.renumbered)
	}
	if out.err == nil {
		_, out.err = io.WriteString(out.w, text)
	}
}

// withoutStaleOrders returns text less the use-list orders, after from, that no longer hold.
func (out *moduleWriter) withoutStaleOrders(text string, from int32) string {
	if out.changed == nil {
		return text
	}
	if out.mentioned == nil {
		out.mentioned = globalsIn(out.changed)
	}
	return dropUseListOrders(text, from, out.mentioned)
}

func renumberAddresses(text string, renumbered map[syntax.Symbol]map[int64]int64) string {
	var out []byte
	at := int32(0)
	for address, place := range syntax.AddressesIn(text) {
		if number, ok := renumbered[address.Function][address.Block.Number]; ok {
			out = strconv.AppendInt(append(out, text[at:place.Start+1]...), number, 10)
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
	l.Seek(from)
	for l.Kind != syntax.EOF {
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
