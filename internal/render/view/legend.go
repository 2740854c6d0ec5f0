package view

import (
	"fmt"

	"github.com/gyre/gyre/internal/render/view/layout"
)

// A mark is a set of the things that the legend explains.
type mark uint16

const (
	markHeader mark = 1 << iota
	markPreheader
	markLatch
	markExiting
	markEntry
	markCall
	markNew
	markDead
	markBack
	markExit
	markRetreat

	// These appear as tags beside a block's label.
	tagged = markPreheader | markLatch | markExiting | markEntry | markCall | markNew | markDead
)

// A symbol is how one mark looks and what it means. Its word is its class too.
type symbol struct {
	mark
	word, meaning string
}

var symbols = [...]symbol{
	{markHeader, "header", "starts each iteration"},
	{markPreheader, "preheader", "only way in"},
	{markLatch, "latch", "jumps back"},
	{markExiting, "exiting", "can leave the loop"},
	{markEntry, "entry", "way into an irreducible region"},
	{markCall, "range", "loops by calling a function"},
	{markNew, "new", "added by simplifying"},
	{markDead, "dead", "unreachable"},
	{markBack, "back", "back edge"},
	{markExit, "exit", "exit edge"},
	{markRetreat, "retreat", "closes a cycle that is no loop"},
}

var edgeSymbols = [...]symbol{
	layout.Forward: {word: "flow"},
	layout.Exit:    {mark: markExit, word: "exit"},
	layout.Back:    {mark: markBack, word: "back"},
	layout.Retreat: {mark: markRetreat, word: "retreat"},
}

const (
	tagHeight    = 14
	legendHeight = 20
)

func (s symbol) isEdge() bool { return s.mark >= markBack }

func (s symbol) width() int {
	if s.isEdge() {
		return 26
	}
	return textWidth(s.word, tagSize) + 10
}

// symbol draws s with its top left corner at x, y.
func (c *canvas) symbol(s symbol, x, y int) {
	if s.isEdge() {
		fmt.Fprintf(c, "<path class='edge %s' d='M%d %dh%d%s'/>", s.word, x, y+tagHeight/2, s.width()-2, arrowRight)
		return
	}
	fmt.Fprintf(c, "<g class='tag %s'><rect x='%d' y='%d' width='%d' height='%d' rx='7'/><text x='%d' y='%d'>%s</text></g>",
		s.word, x, y, s.width(), tagHeight, x+s.width()/2, y+tagHeight-4, s.word)
}

// legend explains the marks in rows of the given width, and returns its height.
func (c *canvas) legend(marks mark, at layout.Point, width int) (height int) {
	x := width
	for _, s := range symbols {
		if marks&s.mark == 0 {
			continue
		}
		w := s.width() + 6 + textWidth(s.meaning, lineSize)
		if x+w > width {
			x, height = 0, height+legendHeight
		}
		c.symbol(s, at.X+x, at.Y+height-legendHeight)
		c.text("faint", at.X+x+s.width()+6, at.Y+height-legendHeight+11, s.meaning)
		x += w + 18
	}
	return height
}
