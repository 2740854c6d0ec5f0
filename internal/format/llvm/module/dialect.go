package module

import "github.com/gyre/gyre/internal/format/llvm/syntax"

// TypedPointers reports whether m writes i8* rather than ptr.
func (m *Module) TypedPointers() bool {
	m.dialectOnce.Do(func() { m.hasTypedPointers = m.firstPointerIsTyped() })
	return m.hasTypedPointers
}

func (m *Module) firstPointerIsTyped() bool {
	for _, piece := range m.Pieces {
		texts := []string{piece.Text}
		if piece.Function != nil {
			texts = append(texts, piece.Function.Text)
		}
		for _, text := range texts {
			for l := syntax.Lex(text); l.Kind != syntax.EOF; l.Next() {
				if l.Kind == '*' || l.Is("ptr") {
					return l.Kind == '*'
				}
			}
		}
	}
	return false
}

// Undefined returns the constant that stands for any value. LLVM 3.7, on which
// DXIL rests, has no poison.
func (m *Module) Undefined() string {
	if triple, _ := m.Target("triple"); m.TypedPointers() || triple == "dxil-ms-dx" {
		return "undef"
	}
	return "poison"
}
