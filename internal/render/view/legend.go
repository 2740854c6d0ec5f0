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
	markHeat
	markBack
	markExit
	markRetreat
	markConditional // has no sign: its successors are for true and for false

	// These appear as tags beside a block's label.
	tagged = markPreheader | markLatch | markExiting | markEntry | markCall | markNew | markDead
)

// A sign is how one mark looks and what it means. Its word is its class too.
type sign struct {
	mark
	word, meaning string
}

var signs = [...]sign{
	{markHeader, "header", "starts each iteration"},
	{markPreheader, "preheader", "only way in"},
	{markLatch, "latch", "jumps back"},
	{markExiting, "exiting", "can leave the loop"},
	{markEntry, "entry", "way into an irreducible region"},
	{markCall, "range", "loops by calling a function"},
	{markNew, "new", "added by simplifying"},
	{markDead, "dead", "unreachable"},
	{markHeat, "heat3", "of all samples, with callees"},
	{markBack, "back", "back edge"},
	{markExit, "exit", "exit edge"},
	{markRetreat, "retreat", "closes a cycle that is no loop"},
}

var edgeSigns = [...]sign{
	layout.Forward: {word: "flow"},
	layout.Exit:    {mark: markExit, word: "exit"},
	layout.Back:    {mark: markBack, word: "back"},
	layout.Retreat: {mark: markRetreat, word: "retreat"},
}

const (
	tagHeight    = 14
	legendHeight = 20
)

func (s sign) isEdge() bool { return s.mark >= markBack }

func (s sign) text() string {
	if s.mark == markHeat {
		return "%"
	}
	return s.word
}

func (s sign) width() int {
	if s.isEdge() {
		return 26
	}
	return tagWidth(s.text())
}

// sign draws s with its top left corner at x, y.
func (c *canvas) sign(s sign, x, y int) {
	if s.isEdge() {
		fmt.Fprintf(c, "%s d='M%d %dh%d%s'/>", c.open("path", "edge "+s.word), x, y+tagHeight/2, s.width()-2, arrowRight)
		return
	}
	c.tag(s.word, s.text(), x, y)
}

func tagWidth(text string) int { return textWidth(text, tagSize) + 10 }

func (c *canvas) tag(class, text string, x, y int) {
	c.group("tag "+class, layout.Point{X: x, Y: y}, func() {
		c.rect(layout.Size{W: tagWidth(text), H: tagHeight}, tagHeight/2)
		c.text("", tagWidth(text)/2, tagHeight-4, text)
	})
}

// legend explains the marks in rows of the given width, and returns its height.
func (c *canvas) legend(marks mark, at layout.Point, width int) (height int) {
	x := width
	for _, s := range signs {
		if marks&s.mark == 0 {
			continue
		}
		w := s.width() + 6 + textWidth(s.meaning, lineSize)
		if x+w > width {
			x, height = 0, height+legendHeight
		}
		c.sign(s, at.X+x, at.Y+height-legendHeight)
		c.text("faint", at.X+x+s.width()+6, at.Y+height-legendHeight+11, s.meaning)
		x += w + 18
	}
	return height
}
