package view

import (
	"compress/flate"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/gyre/gyre/internal/render/words"
)

var (
	//go:embed assets/page.html
	pageMarkup string
	//go:embed assets/page.css
	pageStyle string
	//go:embed assets/picture.css
	pictureStyle string
	//go:embed assets/picture.js
	pictureScript string
	//go:embed assets/panels.js
	panelsScript string
	//go:embed assets/page.js
	pageScript string
)

// WritePage writes the explorer around what functions writes, which is any
// number of calls of Embed and Notice.
func WritePage(w io.Writer, title string, functions func() error) error {
	// A browser hashes a script after it has made all line ends the same.
	script := strings.ReplaceAll(pictureScript+panelsScript+pageScript, "\r\n", "\n")
	hash := sha256.Sum256([]byte(script))
	fill := strings.NewReplacer(
		"{{title}}", html.EscapeString(words.Printable(title)),
		"{{hash}}", base64.StdEncoding.EncodeToString(hash[:]),
		"{{style}}", pictureStyle+pageStyle,
		"{{legend}}", pageLegend(),
		"{{script}}", script,
	)
	head, tail, _ := strings.Cut(pageMarkup, "{{functions}}")
	if _, err := fill.WriteString(w, head); err != nil {
		return err
	}
	if err := functions(); err != nil {
		return err
	}
	_, err := fill.WriteString(w, tail)
	return err
}

func pageLegend() string {
	var c canvas
	for _, s := range symbols {
		fmt.Fprintf(&c, "<span data-mark='%d' hidden><svg class='picture' width='%d' height='%d'>", s.mark, s.width()+2, tagHeight+2)
		c.symbol(s, 1, 1)
		fmt.Fprintf(&c, "</svg>%s</span>", s.meaning)
	}
	return c.String()
}

// Notice tells the reader of a page about an input that is missing from it.
func Notice(w io.Writer, missing error) error {
	lines := words.PrintableLines(strings.Split(missing.Error(), "\n"))
	_, err := fmt.Fprintf(w, "<p class=notice>%s</p>\n", html.EscapeString(strings.Join(lines, "\n")))
	return err
}

var compressors = sync.Pool{New: func() any {
	z, _ := flate.NewWriter(nil, flate.BestSpeed) // fails only for a bad level
	return z
}}

// Embed writes p as an element of a page. Its attributes are what the list of
// functions needs, and its text is all the rest, as compressed JSON.
func (p *Picture) Embed(w io.Writer) error {
	var content struct {
		SVG     string  `json:"svg"`
		Width   int     `json:"width"`
		Height  int     `json:"height"`
		Marks   mark    `json:"marks"`
		Blocks  []block `json:"blocks"`
		Boxes   []box   `json:"boxes"`
		Thinned bool    `json:"thinned,omitempty"`
		Refusal string  `json:"refusal,omitempty"`
	}
	content.Refusal = p.refusal
	if p.refusal == "" {
		var c canvas
		size := c.picture(p)
		content.SVG, content.Width, content.Height, content.Marks = c.String(), size.W, size.H, c.marks
		content.Blocks, content.Boxes = p.blocks, p.boxes
		content.Thinned = slices.ContainsFunc(p.panels, func(p panel) bool { return p.Thinned })
	}
	if _, err := fmt.Fprintf(w, `<script type=text/plain data-name="%s" data-title="%s" data-file="%s" data-loops=%d data-depth=%d data-problems=%d>`,
		html.EscapeString(p.name), html.EscapeString(p.title), html.EscapeString(p.file), p.loops, p.depth, p.problems); err != nil {
		return err
	}
	text := base64.NewEncoder(base64.StdEncoding, w)
	z := compressors.Get().(*flate.Writer)
	defer compressors.Put(z)
	z.Reset(text)
	encoder := json.NewEncoder(z)
	encoder.SetEscapeHTML(false)
	if err := errors.Join(encoder.Encode(content), z.Close(), text.Close()); err != nil {
		return err
	}
	_, err := io.WriteString(w, "</script>\n")
	return err
}
