package view

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/render/words"
)

//go:embed assets
var assets embed.FS

// scripts share one scope. Each needs only those before it to be loaded.
var scripts = []string{
	"dom.js", "data.js", "compact.js", "fold.js", "draw.js", "picture.js", "camera.js",
	"list.js", "tree.js", "source.js", "details.js", "frame.js", "panes.js", "address.js",
	"page.js", "keys.js", "start.js",
}

// asset joins files. It makes all line ends the same, as a browser does before it hashes a script.
func asset(names ...string) string {
	var all strings.Builder
	for _, name := range names {
		text, err := assets.ReadFile("assets/" + name)
		if err != nil {
			panic(err) // the build lacks it
		}
		all.Write(text)
	}
	return strings.ReplaceAll(all.String(), "\r\n", "\n")
}

// A Page is the explorer, while it is being written.
type Page struct {
	options  words.Options
	out      io.Writer
	tail     string
	packer   *packer
	entries  []*Entry
	position int64 // where the record of the next entry starts
}

// NewPage writes the start of a page.
func NewPage(w io.Writer, title string, options words.Options, workers int) (*Page, error) {
	script := asset(scripts...)
	hash := sha256.Sum256([]byte(script))
	fill := strings.NewReplacer(
		"{{title}}", html.EscapeString(words.Printable(title)),
		"{{hash}}", base64.StdEncoding.EncodeToString(hash[:]),
		"{{style}}", asset("picture.css", "page.css"),
		"{{legend}}", pageLegend(),
		"{{script}}", script,
	)
	head, tail, _ := strings.Cut(asset("page.html"), "{{data}}")
	_, err := fill.WriteString(w, head)
	return &Page{options: options, out: w, tail: fill.Replace(tail), packer: newPacker(w, workers)}, err
}

// pageLegend holds each sign, of which the script shows those that are drawn.
func pageLegend() string {
	c := canvas{styled: true}
	for _, s := range signs {
		fmt.Fprintf(&c, "<span data-mark='%d' data-word='%s' hidden><svg class='picture' width='%d' height='%d'>", s.mark, s.word, s.width(), tagHeight)
		c.sign(s, 0, 0)
		fmt.Fprintf(&c, "</svg>%s</span>", s.meaning)
	}
	return c.String()
}

// Records takes what Picture.Embed writes.
func (p *Page) Records() io.Writer { return p.packer }

// Add lists the functions whose records have been written since the last call, in
// the same order. Records at the end may be left out.
func (p *Page) Add(entries []*Entry) {
	for _, e := range entries {
		e.Record[0] = p.position
		p.position += e.Record[1]
	}
	p.entries, p.position = append(p.entries, entries...), p.packer.size
}

// Notice tells the reader of a page about an input that is missing from it.
func (p *Page) Notice(missing error) error {
	lines := words.PrintableLines(strings.Split(missing.Error(), "\n"))
	_, err := fmt.Fprintf(p.out, "<p class=notice>%s</p>\n", html.EscapeString(strings.Join(lines, "\n")))
	return err
}

// Copies lists the compiled loops of the page.
func (p *Page) Copies() (copies []*origin.Copy) {
	for _, e := range p.entries {
		for _, c := range e.copies {
			copies = append(copies, c.Copy)
		}
	}
	return copies
}

// Finish writes the end of the page. loops are the source loops of its Copies.
func (p *Page) Finish(loops []*origin.Loop) error {
	contents, err := p.index(loops)
	if err != nil {
		return err
	}
	text, err := json.Marshal(contents) // which escapes each <
	if err != nil {
		return err
	}
	err = p.packer.flush()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(p.out, "<script type=application/json id=index>%s</script>\n%s", text, p.tail)
	return err
}
