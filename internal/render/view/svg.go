package view

import (
	"bytes"
	"fmt"
	"html"
	"io"
	"slices"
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

// A canvas collects SVG. The page's script relies on two things. A block or box
// is a group on one line that starts with its rect. And folding rewrites the y of
// each M and V in a path, so no other command there has an absolute y.
type canvas struct {
	bytes.Buffer
	marks mark // those that have been drawn
}

func (c *canvas) text(class string, x, y int, text string) {
	fmt.Fprintf(c, "<text class='%s' x='%d' y='%d'>%s</text>", class, x, y, html.EscapeString(text))
}

// WriteSVG writes p as a file of its own, with a title and a legend.
func (p *Picture) WriteSVG(w io.Writer) error {
	if p.refusal != "" {
		return fmt.Errorf("%s is too large to draw: %s", p.title, p.refusal)
	}
	const margin, top, minWidth = 16, 34, 440
	var drawing, frame canvas
	size, title := drawing.picture(p), words.Clip(p.title, 100)
	width := max(size.W, minWidth, textWidth(title, 14)+2*margin)
	frame.text("heading", margin, 26, title)
	height := top + size.H + frame.legend(drawing.marks, layout.Point{X: margin, Y: top + size.H}, width-2*margin) + margin/2
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" class="picture" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">
<title>%s</title>
<style>
%s</style>
<rect class="paper" width="%[1]d" height="%[2]d"/>
%[5]s
<g transform="translate(%d %d)">%s</g>
</svg>
`, width, height, html.EscapeString(p.title), pictureStyle, frame.Bytes(), (width-size.W)/2, top, drawing.Bytes())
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
		c.panel(p, panel, origin)
		size = layout.Size{W: size.W + whole.W, H: max(size.H, origin.Y+whole.H)}
	}
	return size
}

func (c *canvas) panel(p *Picture, panel panel, origin layout.Point) {
	for i := 1; i < len(panel.Boxes); i++ {
		c.box(panel.firstBox+i, &p.boxes[panel.firstBox+i], panel.Boxes[i], origin)
	}
	// Where routes share a lane, the plain ones lie on top.
	c.WriteString("<g>")
	for kind, s := range slices.Backward(edgeSymbols[:]) {
		for _, r := range panel.Routes {
			if r.Kind == layout.Kind(kind) {
				c.marks |= s.mark
				fmt.Fprintf(c, "<path class='edge %s' data-ends='%d %d' d='", s.word, panel.firstBlock+int(r.From), panel.firstBlock+int(r.To))
				c.route(r.Points, origin)
				c.WriteString("'/>\n")
			}
		}
	}
	c.WriteString("</g>")
	starts := make([][]layout.Route, len(panel.Blocks))
	for _, r := range panel.Routes {
		starts[r.From] = append(starts[r.From], r)
	}
	for n, place := range panel.Blocks {
		c.block(panel.firstBlock+n, &p.blocks[panel.firstBlock+n], place, origin, starts[n])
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
	for _, part := range []string{b.caption, b.flaw} {
		if part != "" {
			right += textWidth(part, lineSize) + 12
		}
	}
	return textWidth(b.word(), labelSize) + 40, right + inset
}

func (c *canvas) box(id int, b *box, f layout.Frame, origin layout.Point) {
	const baseline = 19
	fmt.Fprintf(c, "<g class='box %s shade%d' data-box='%d' transform='translate(%d %d)'><rect width='%d' height='%d' rx='10'/>",
		b.Kind, (b.depth-1)%shades, id, origin.X+f.X, origin.Y+f.Y, f.W, f.H)
	c.text("word", 12, baseline, b.word())
	x, _ := b.titleWidths()
	if len(f.Entries) > 0 {
		x = f.Entries[len(f.Entries)-1] - f.X + 10
	}
	if b.caption != "" {
		c.text("faint", x, baseline, b.caption)
		x += textWidth(b.caption, lineSize) + 12
	}
	if b.flaw != "" {
		c.text("flaw", x, baseline, b.flaw)
	}
	c.WriteString("</g>\n")
}

func (b *block) size() layout.Size {
	size := layout.Size{W: textWidth(words.Clip(b.Label, maxLabel), labelSize), H: labelHeight + 2}
	for _, s := range symbols {
		if b.marks&tagged&s.mark != 0 {
			size.W += s.width() + 4
		}
	}
	if b.marks&tagged != 0 {
		size.W += 2
	}
	for _, line := range b.lines {
		size.W, size.H = max(size.W, textWidth(line, lineSize)), size.H+lineHeight
	}
	size.W = max(size.W+2*inset, 64)
	return size
}

func (c *canvas) block(id int, b *block, r layout.Rect, origin layout.Point, routes []layout.Route) {
	class := "block"
	for _, s := range symbols {
		if b.marks&(markHeader|markEntry|markNew|markDead)&s.mark != 0 {
			class += " is-" + s.word
		}
	}
	c.marks |= b.marks
	fmt.Fprintf(c, "<g class='%s' data-block='%d' transform='translate(%d %d)'><rect width='%d' height='%d' rx='5'/>",
		class, id, origin.X+r.X, origin.Y+r.Y, r.W, r.H)
	c.text("label", inset, 17, words.Clip(b.Label, maxLabel))
	x := r.W - inset + 6
	for _, s := range slices.Backward(symbols[:]) {
		if b.marks&tagged&s.mark != 0 {
			x -= s.width() + 4
			c.symbol(s, x, 6)
		}
	}
	for i, line := range b.lines {
		c.text("faint", inset, labelHeight+8+i*lineHeight, line)
	}
	if b.conditional && len(routes) == 2 {
		c.outcomes(r, routes)
	}
	c.WriteString("</g>\n")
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
func (c *canvas) route(points []layout.Point, origin layout.Point) {
	sign := func(n int) int { return min(max(n, -1), 1) }
	step := func(i int) (dx, dy, length int) { // from point i
		if i+1 == len(points) {
			return 0, 0, 0
		}
		dx, dy = points[i+1].X-points[i].X, points[i+1].Y-points[i].Y
		return sign(dx), sign(dy), max(dx, -dx, dy, -dy)
	}
	fmt.Fprintf(c, "M%d %d", origin.X+points[0].X, origin.Y+points[0].Y)
	for i := 1; i < len(points); i++ {
		dx, dy, before := step(i - 1)
		nextX, nextY, after := step(i)
		radius, last := min(cornerRadius, before/2, after/2), i == len(points)-1
		if last {
			radius = 2 // the room that the arrowhead's stroke takes
		}
		if dy == 0 {
			fmt.Fprintf(c, "H%d", origin.X+points[i].X-dx*radius)
		} else {
			fmt.Fprintf(c, "V%d", origin.Y+points[i].Y-dy*radius)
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
