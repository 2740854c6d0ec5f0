package module

import (
	"strings"

	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// mayTakeAddress looks for the end of "blockaddress", whose k is rare enough in
// IR to make the search fast.
func mayTakeAddress(text string) bool { return strings.Contains(text, "kaddress") }

// IsAddressed reports whether a blockaddress names the block.
func (m *Module) IsAddressed(function, block syntax.Symbol) bool {
	m.addressOnce.Do(func() {
		m.addressed = make(map[syntax.BlockAddress]bool)
		note := func(text string) {
			for address := range syntax.AddressesIn(text) {
				m.addressed[address] = true
			}
		}
		for _, piece := range m.Pieces {
			if piece.TakesAddress {
				note(piece.Text)
			}
			if f := piece.Function; f != nil && f.TakesAddress {
				note(f.Text)
			}
		}
	})
	return len(m.addressed) > 0 && m.addressed[syntax.BlockAddress{Function: function, Block: block}]
}
