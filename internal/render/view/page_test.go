package view_test

import (
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gyre/gyre/internal/cli"
)

// view runs the command, and returns the path of what it wrote.
func view(t testing.TB, name string, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if status := cli.Run(append([]string{"view", "-o", path}, args...), cli.Streams{Out: t.Output(), Err: t.Output()}); status != 0 {
		t.Fatalf("gyre view %v: exit status %d", args, status)
	}
	return path
}

// find is a script for the first element of a kind that holds some text.
func find(selector, text string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].find(el => el.textContent.includes(%q))`, selector, text)
}

// texts is a script for the text of the visible elements of a kind.
func texts(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(el => el.getClientRects().length).map(el => el.textContent).join(' | ')`, selector)
}

func (b *browser) expectDetails(parts ...string) {
	b.Helper()
	for _, part := range parts {
		b.expect(fmt.Sprintf(`(text => text.includes(%q) || text)($('details').textContent)`, part), "true")
	}
}

func TestPage(t *testing.T) {
	b := startBrowser(t)
	page := view(t, "page.html", "testdata/page.ll")
	run := func(name string, test func(*browser)) {
		t.Run(name, func(t *testing.T) {
			b.TB, b.complaints, b.requests = t, nil, nil
			test(b)
			if b.eval(`new Promise(requestAnimationFrame)`); len(b.complaints)+len(b.requests) > 0 {
				t.Errorf("console: %v\nrequests: %v", b.complaints, b.requests)
			}
		})
	}
	run("list", func(b *browser) { testList(b, page) })
	run("select and fold", func(b *browser) { testSelectAndFold(b, page) })
	run("keyboard and address", func(b *browser) { testKeyboardAndAddress(b, page) })
	run("names stay text", func(b *browser) { testNamesStayText(b, page) })
	run("simplified", testSimplified)
	run("sea of nodes", testSea)
	run("too large", testTooLarge)
	run("the watch notices faults", func(b *browser) {
		b.open(page, "")
		b.eval(`new Promise(done => Object.assign(new Image, {onerror: done, src: 'missing.png'}))`)
		b.eval(`console.error('on purpose')`)
		if len(b.complaints) == 0 || len(b.requests) == 0 {
			b.Errorf("console: %v\nrequests: %v", b.complaints, b.requests)
		}
		b.complaints, b.requests = nil, nil
	})
}

func testList(b *browser, page string) {
	b.open(page, "")
	b.expect(texts("#title"), "nest") // the first with a loop
	b.click(find("#sorts button", "depth"))
	b.expect(texts("#functions .row:first-child span"), "nest | 2 | 2 | 2")
	b.press("/", "T", "w", "o")
	b.expect(texts("#functions .name, #count"), "twoentries | 1 of 4 functions")
	b.press("Enter")
	b.expect(texts("#tree .name"), "irreducible region")
	b.expect(texts(".is-entry .label"), "%a | %b")
}

func testSelectAndFold(b *browser, page string) {
	b.open(page, "#function=straight")
	b.click(find("#functions .row", "nest"))
	b.expect(texts("#tree .name"), "%outer | %inner")
	b.click(find(".label", "%inner.latch"))
	b.expectDetails("%more = icmp ult i32 %j.next, 64")
	b.expect(texts(".dominator .label"), "%entry | %outer | %inner")
	b.expect(texts(".postdominator .label"), "%outer.latch | %done")

	b.click(`document.querySelector('.box')`)
	b.expectDetails("loop %outer", "page.ll:8", "no preheader: %entry enters the loop but has other edges too", "exit %done is also reached")
	b.expect(`location.hash`, "#function=nest&loop=%25outer")

	const inner = `document.querySelectorAll('.box')[1]`
	const places = `[...document.querySelectorAll('.block, .edge')].map(el => JSON.stringify(el.getBoundingClientRect()))`
	before, top := b.eval(places), b.eval(inner+`.getBoundingClientRect().top`)
	done := b.eval(find(".block", "%done") + `.getBoundingClientRect().top`)
	b.click(inner + `.querySelector('.toggle')`)
	b.expect(texts(".block .label, .cover .label"), "%entry | %outer | %outer.latch | %done | %inner · 2 blocks")
	b.expect(inner+`.getBoundingClientRect().top`, top)
	b.expect(find(".block", "%done")+`.getBoundingClientRect().top < `+done, "true")
	b.expect(`current.picture.edges.filter(e => !e.hidden && !e.to.under).every(e => `+
		`(p => Math.hypot(Math.max(e.to.x - p.x, 0), Math.max(current.picture.bounds(e.to).y - p.y, 0)))(e.el.getPointAtLength(1e9)) < 3)`, "true")
	b.click(`document.querySelector('.cover .toggle')`)
	b.expect(places, before)
}

func testKeyboardAndAddress(b *browser, page string) {
	b.open(page, "#function=nest&loop=inner")
	b.expect(texts("#details h3"), "loop %inner")
	b.expectDetails("64 iterations", "%j starts at 0, steps by 1")
	b.press("k", "f")
	b.expect(texts("#tree .name, .block .label"), "%entry | %done | %outer")
	b.press("a", "]", "]")
	b.expect(`location.hash`, "#function=nest&block=%25inner")

	const size = `Math.round(drawing.getBoundingClientRect().width)`
	b.press("0")
	fitted := b.eval(size)
	b.press("+")
	b.expect(size+" > "+fitted, "true")
	left := b.eval(`drawing.getBoundingClientRect().left`)
	b.press("ArrowRight")
	b.expect(`drawing.getBoundingClientRect().left < `+left, "true")
	b.press("0")
	b.expect(size, fitted)

	const paper = `getComputedStyle(document.body).backgroundColor`
	first := b.eval(paper)
	b.press("t")
	b.expect(fmt.Sprintf("%s != %q", paper, first), "true")

	b.press("n")
	b.expect(`location.hash`, "#function=twoentries")
	b.eval(`history.back()`)
	b.expect(texts("#title, #details h3"), "nest | %inner")
}

const hostileName = "</script><img src=x onerror=alert(1)>"

func testNamesStayText(b *browser, page string) {
	b.open(page, "")
	b.click(find("#functions .row", hostileName))
	b.expect(texts("#title"), hostileName)
	b.press("j", "f", "f")
	b.expect(texts("#tree .name"), `%"</script><img src=x onerror=alert(2)>"`)
	b.click(find(".label", "'><img src=x>"))
	b.expect(texts("#details h3"), `%"'><img src=x>\22&amp;\00"`)
	b.open(page, b.eval(`location.hash`))
	b.expect(texts("#details h3"), `%"'><img src=x>\22&amp;\00"`)
	b.expect(`document.querySelectorAll('img, image').length`, "0")
}

func testSimplified(b *browser) {
	b.open(view(b, "page.html", "testdata/page.ll", "--simplified"), "#function=nest&loop=outer&after=1")
	b.expect(texts(".heading"), "Before | After")
	b.expect(texts(".is-new .label"), "%outer.preheader | %done.loopexit")
	b.expectDetails("in simplified form")
	b.click(find("#details button", "%outer"))
	b.expectDetails("[ 0, %outer.preheader ]")
}

func testSea(b *browser) {
	b.open(view(b, "page.html", "../../format/turbofan/testdata/nested.json.gz"), "")
	b.press("j")
	b.expectDetails("control nodes", "Other members", "EffectPhi(")
	b.expect(texts("#details h3")+`.endsWith(' Loop')`, "true")
	b.expect(texts(".tag.preheader, .flaw"), "")
}

// loopsInARow writes a function of about n blocks.
func loopsInARow(t testing.TB, n int) string {
	var text strings.Builder
	text.WriteString("digraph row {\n")
	for i := 0; i < n; i += 5 {
		fmt.Fprintf(&text, "%d -> %d -> %d -> %d -> %d; %[2]d -> %[4]d; %[5]d -> %[2]d; %[2]d -> %[6]d\n", i, i+1, i+2, i+3, i+4, i+5)
	}
	text.WriteString("}\n")
	path := filepath.Join(t.TempDir(), "row.dot")
	if err := os.WriteFile(path, []byte(text.String()), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func testTooLarge(b *browser) {
	b.open(view(b, "page.html", loopsInARow(b, 20_000)), "")
	b.expect(texts("#message")+`.includes('too large to draw: it has 20,001 blocks')`, "true")
	b.press("j", "]", "f", "a", "0", "Escape")
	b.expect(texts("#functions span"), "row | 4000 | 1 | ·")
}

func TestPictureIsWellFormed(t *testing.T) {
	file, err := os.Open(view(t, "f.svg", "testdata/page.ll", "--function", "script", "--instructions"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var texts []string
	for decoder := xml.NewDecoder(file); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !slices.Contains([]string{"svg", "title", "style", "g", "rect", "text", "path"}, token.Name.Local) {
				t.Errorf("the picture has an element %s", token.Name.Local)
			}
		case xml.CharData:
			texts = append(texts, string(token))
		}
	}
	for _, want := range []string{hostileName, `%"'><img src=x>\22&amp;\00"`, "ret void", "back edge"} {
		if !slices.Contains(texts, want) {
			t.Errorf("the picture lacks the text %q", want)
		}
	}
}

// BenchmarkPage times the writing of a page, its opening until a function is
// painted, and the painting of its largest function. The input is $GYRE_VIEW,
// or else one function of 2,000 blocks.
func BenchmarkPage(t *testing.B) {
	input := os.Getenv("GYRE_VIEW")
	if input == "" {
		input = loopsInARow(t, 2000)
	}
	const painted = `new Promise(done => requestAnimationFrame(() => setTimeout(done)))`
	b := startBrowser(t)
	totals := make(map[string]time.Duration)
	timed := func(unit string, do func()) {
		start := time.Now()
		do()
		totals[unit] += time.Since(start)
	}
	for t.Loop() {
		var page string
		timed("write-ms", func() { page = view(t, "page.html", input) })
		timed("open-ms", func() { b.open(page, ""); b.eval(painted) })
		largest := b.eval(`functionList.all.reduce((a, b) => a.el.text.length > b.el.text.length ? a : b).index`)
		timed("draw-ms", func() { b.eval(`visit(functionList.all[` + largest + `]).then(() => ` + painted + `)`) })
	}
	for unit, total := range totals {
		t.ReportMetric(float64(total.Milliseconds())/float64(t.N), unit)
	}
	var blocks float64
	fmt.Sscan(b.eval(`current.picture.blocks.length`), &blocks)
	t.ReportMetric(blocks, "blocks")
}
