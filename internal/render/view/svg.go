package view

import (
	"bytes"
	"fmt"
	"html"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/internal/render/view/layout"
	"github.com/gyre/gyre/internal/render/words"
)

const (
	maxLabel      = 32 // characters
	labelHeight   = 24
	lineHeight    = 14
	inset         = 8
	panelGap      = 48
	headingHeight = 30
	shades        = 4 // as many as the style sheet has
	cornerRadius  = 7

	// An arrowhead is part of its edge's path, so that it takes on every style.
	arrowDown  = "m0 0l-2.2-5.5h4.4z"
	arrowRight = "m0 0l-5.5-2.2v4.4z"
)

const thinned = "(too tangled: long edges are left out)"

// A canvas collects SVG. The page's draw.js draws the same from a record.
type canvas struct {
	bytes.Buffer
	marks  mark // those that have been drawn
	styled bool // a style sheet will apply, so classes are enough

	parent string // the classes of the open group
	paints map[[2]string]string
}

// open returns the start of an element's tag.
func (c *canvas) open(name, class string) string {
	start := "<" + name
	if class != "" {
		start += " class='" + class + "'"
	}
	if c.styled {
		return start
	}
	key := [2]string{c.parent, name + " " + class}
	if _, ok := c.paints[key]; !ok {
		if c.paints == nil {
			c.paints = make(map[[2]string]string)
		}
		c.paints[key] = paint(key[0], key[1])
	}
	return start + c.paints[key]
}

func (c *canvas) group(class string, at layout.Point, draw func()) {
	fmt.Fprintf(c, "%s transform='translate(%d %d)'>", c.open("g", class), at.X, at.Y)
	outer := c.parent
	c.parent = class
	draw()
	c.parent = outer
	c.WriteString("</g>")
}

func (c *canvas) rect(size layout.Size, radius int) {
	fmt.Fprintf(c, "%s width='%d' height='%d' rx='%d'/>", c.open("rect", ""), size.W, size.H, radius)
}

func (c *canvas) text(class string, x, y int, text string) {
	fmt.Fprintf(c, "%s x='%d' y='%d'>%s</text>", c.open("text", class), x, y, html.EscapeString(text))
}

// WriteSVG writes p as a file of its own, with a title and a legend.
func (p *Picture) WriteSVG(w io.Writer) error {
	if p.refusal != "" {
		return fmt.Errorf("%s is too large to draw: %s", p.listed.Title, p.refusal)
	}
	const margin, top, minWidth = 16, 34, 440
	var drawing, frame canvas
	size, title := drawing.picture(p), words.Clip(p.listed.Title, 100)
	width := max(size.W, minWidth, textWidth(title, 14)+2*margin)
	frame.text("heading", margin, 26, title)
	height := top + size.H + frame.legend(drawing.marks, layout.Point{X: margin, Y: top + size.H}, width-2*margin) + margin/2
	_, err := fmt.Fprintf(w, `%s xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[2]d %[3]d">
<title>%s</title>
%s width="%[2]d" height="%[3]d"/>
%[6]s
<g transform="translate(%d %d)">%s</g>
</svg>
`, frame.open("svg", "picture"), width, height, html.EscapeString(p.listed.Title), frame.open("rect", "paper"),
		frame.Bytes(), (width-size.W)/2, top, drawing.Bytes())
	return err
}

// picture draws the panels side by side.
func (c *canvas) picture(p *Picture) (size layout.Size) {
	for i, panel := range p.panels {
		if i > 0 {
			size.W += panelGap
		}
		origin, whole := layout.Point{X: size.W}, panel.Boxes[0].Size
		heading := p.boxes[panel.firstBox].Title
		if panel.Thinned {
			heading = strings.TrimSpace(heading + " " + thinned)
		}
		if heading != "" {
			c.text("heading", origin.X+16, 22, heading)
			origin.Y, whole.W = headingHeight, max(whole.W, textWidth(heading, 14)+32)
		}
		c.group("", origin, func() { c.panel(p, panel) })
		size = layout.Size{W: size.W + whole.W, H: max(size.H, origin.Y+whole.H)}
	}
	return size
}

func (c *canvas) panel(p *Picture, panel panel) {
	for i := 1; i < len(panel.Boxes); i++ {
		c.box(&p.boxes[panel.firstBox+i], panel.Boxes[i].Rect)
	}
	// Where routes share a lane, the plain ones lie on top.
	for kind, s := range slices.Backward(edgeSigns[:]) {
		for _, r := range panel.Routes {
			if r.Kind == layout.Kind(kind) {
				c.marks |= s.mark
				c.WriteString(c.open("path", "edge "+s.word) + " d='")
				c.route(r.Points)
				c.WriteString("'/>\n")
			}
		}
	}
	starts := make([][]layout.Route, len(panel.Blocks))
	for _, r := range panel.Routes {
		starts[r.From] = append(starts[r.From], r)
	}
	for n, place := range panel.Blocks {
		c.block(&p.blocks[panel.firstBlock+n], place, starts[n])
	}
}

func (b *box) word() string {
	if b.Kind == "region" {
		return "irreducible"
	}
	return "loop"
}

// titleWidths leaves room on the left for the page's button too.
func (b *box) titleWidths() (left, right int) {
	for _, part := range []string{b.Caption, b.Flaw} {
		if part != "" {
			right += textWidth(part, lineSize) + 12
		}
	}
	return textWidth(b.word(), labelSize) + 40, right + inset
}

func (c *canvas) box(b *box, r layout.Rect) {
	const baseline = 19
	c.group(fmt.Sprintf("box %s shade%d", b.Kind, (b.depth-1)%shades), r.Point, func() {
		c.rect(r.Size, 10)
		c.text("word", 12, baseline, b.word())
		x := b.CaptionAt
		if b.Caption != "" {
			c.text("faint", x, baseline, b.Caption)
			x += textWidth(b.Caption, lineSize) + 12
		}
		if b.Flaw != "" {
			c.text("flaw", x, baseline, b.Flaw)
		}
	})
	c.WriteByte('\n')
}

func (b *block) size() layout.Size {
	size := layout.Size{W: textWidth(words.Clip(b.label, maxLabel), labelSize), H: labelHeight + 2}
	for _, s := range signs {
		if b.marks&tagged&s.mark != 0 {
			size.W += s.width() + 4
		}
	}
	if b.heat.Level > 0 {
		size.W += tagWidth(b.heat.Text) + 4
	}
	if b.marks&tagged != 0 || b.heat.Level > 0 {
		size.W += 2
	}
	for _, line := range b.lines {
		size.W, size.H = max(size.W, textWidth(line, lineSize)), size.H+lineHeight
	}
	size.W = max(size.W+2*inset, 64)
	return size
}

func (c *canvas) block(b *block, r layout.Rect, routes []layout.Route) {
	class := "block"
	for _, s := range signs {
		if b.marks&(markHeader|markEntry|markNew|markDead)&s.mark != 0 {
			class += " is-" + s.word
		}
	}
	heat := "heat" + strconv.Itoa(b.heat.Level)
	if b.heat.Level > 0 {
		class += " is-" + heat
	}
	c.marks |= b.marks
	c.group(class, r.Point, func() {
		c.rect(r.Size, 5)
		c.text("label", inset, 17, words.Clip(b.label, maxLabel))
		x := r.W - inset + 6
		for _, s := range slices.Backward(signs[:]) {
			if b.marks&tagged&s.mark != 0 {
				x -= s.width() + 4
				c.sign(s, x, 6)
			}
		}
		if b.heat.Level > 0 {
			c.tag(heat, b.heat.Text, x-tagWidth(b.heat.Text)-4, 6)
		}
		for i, line := range b.lines {
			c.text("faint", inset, labelHeight+8+i*lineHeight, line)
		}
		if b.marks&markConditional != 0 && len(routes) == 2 {
			c.outcomes(r, routes)
		}
	})
	c.WriteByte('\n')
}

// outcomes writes T and F beside the two routes out of a block, on their outer sides.
func (c *canvas) outcomes(r layout.Rect, routes []layout.Route) {
	for i, letter := range []string{"T", "F"} {
		start, other := routes[i].Points[0], routes[1-i].Points[0]
		x, y := start.X-r.X+7, r.H+10
		switch {
		case start.X == r.X:
			x, y = -7, start.Y-r.Y+12
		case start.X < other.X:
			x -= 14
		}
		c.text("outcome", x, y, letter)
	}
}

// route writes the data of a path with rounded corners and an arrowhead.
func (c *canvas) route(points []layout.Point) {
	sign := func(n int) int { return min(max(n, -1), 1) }
	step := func(i int) (dx, dy, length int) { // from point i
		if i+1 == len(points) {
			return 0, 0, 0
		}
		dx, dy = points[i+1].X-points[i].X, points[i+1].Y-points[i].Y
		return sign(dx), sign(dy), max(dx, -dx, dy, -dy)
	}
	fmt.Fprintf(c, "M%d %d", points[0].X, points[0].Y)
	for i := 1; i < len(points); i++ {
		dx, dy, before := step(i - 1)
		nextX, nextY, after := step(i)
		radius, last := min(cornerRadius, before/2, after/2), i == len(points)-1
		if last {
			radius = 2 // the room that the arrowhead's stroke takes
		}
		if dy == 0 {
			fmt.Fprintf(c, "H%d", points[i].X-dx*radius)
		} else {
			fmt.Fprintf(c, "V%d", points[i].Y-dy*radius)
		}
		switch {
		case last && dy == 0:
			c.WriteString(arrowRight)
		case last:
			c.WriteString(arrowDown)
		case radius > 0:
			fmt.Fprintf(c, "q%d %d %d %d", dx*radius, dy*radius, (dx+nextX)*radius, (dy+nextY)*radius)
		}
	}
}
