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
	status := cli.Run(append([]string{"view", "-o", path}, args...), cli.Streams{Out: t.Output(), Err: t.Output()})
	if status != 0 {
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

// pages are those that several tests open.
type pages struct{ nest, source, goSource string }

func TestPage(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs a browser")
	}
	t.Parallel()
	b := startBrowser(t)
	p := pages{
		nest:     view(t, "page.html", "testdata/page.ll"),
		source:   view(t, "source.html", "testdata/kernels.ll"),
		goSource: view(t, "go.html", "./testdata/spin", "./testdata/other"),
	}
	for _, c := range []struct {
		name string
		test func(*browser, pages)
	}{
		{"list", testList},
		{"select", testSelect},
		{"keyboard and address", testKeyboardAndAddress},
		{"names stay text", testNamesStayText},
		{"sea of nodes", testSea},
		{"too large", testTooLarge},

		{"source", testSource},
		{"without source", testWithoutSource},
		{"fate and copies", testFate},
		{"heat", testHeat},
		{"before and after", testSimplified},
		{"a loop that is split", testSplit},
		{"fold", testFold},
		{"random folds", testRandomFolds},

		{"dominator and post-dominator", testBothDominators},
		{"short names", testShortNames},
		{"panes", testPanes},
		{"history", testHistory},
		{"details start at the top", testDetailsScroll},
		{"search", testSearch},
		{"addresses", testAddresses},
		{"body of a range", testRangeBody},
		{"count of problems", testProblems},
		{"narrow window", testNarrow},
		{"focus and lists", testListKeys},
		{"zoom", testZoom},
		{"reload", testReload},
		{"back edge", testBackEdge},
		{"callees", testCallees},
		{"long lists", testLongLists},
		{"picture without a style sheet", testPlainPicture},
		{"the watch notices faults", testWatch},
	} {
		t.Run(c.name, func(t *testing.T) {
			b.TB, b.complaints, b.requests = t, nil, nil
			defer func() {
				if len(b.complaints)+len(b.requests) > 0 {
					t.Errorf("console: %v\nrequests: %v", b.complaints, b.requests)
				}
			}()
			b.resize(1280, 720)
			c.test(b, p)
			b.eval(`new Promise(requestAnimationFrame).then(() => [localStorage.clear(), sessionStorage.clear()])`)
		})
	}
}

func testWatch(b *browser, p pages) {
	b.open(p.nest, "")
	b.eval(`new Promise(done => Object.assign(new Image, {onerror: done, src: 'missing.png'}))`)
	b.eval(`console.error('on purpose')`)
	if len(b.complaints) == 0 || len(b.requests) == 0 {
		b.Errorf("console: %v\nrequests: %v", b.complaints, b.requests)
	}
	b.complaints, b.requests = nil, nil
}

func testList(b *browser, p pages) {
	b.open(p.nest, "")
	b.expect(texts("#title"), "nest") // the first with a loop
	b.click(find("#sorts button", "depth"))
	b.expect(texts("#functions .row:first-child span"), "nest |  | 2 | 2 | 1")
	b.press("/", "T", "w", "o")
	b.expect(texts("#functions .name, #count"), "twoentries | 1 of 4 functions")
	b.press("Enter")
	b.expect(texts("#tree .name"), "irreducible region")
	b.expect(texts(".is-entry .label"), "%a | %b")
}

func testSelect(b *browser, p pages) {
	b.open(p.nest, "#function=straight")
	b.click(find("#functions .row", "nest"))
	b.expect(texts("#tree .name"), "%outer | %inner")
	b.click(find(".label", "%inner.latch"))
	b.expectDetails("%more = icmp ult i32 %j.next, 64")
	b.expect(texts(".dominator .label"), "%entry | %outer | %inner")
	b.expect(texts(".postdominator .label"), "%outer.latch | %done")

	b.click(`document.querySelector('.box')`)
	b.expectDetails("loop %outer", "page.ll:8", "no preheader: %entry enters the loop but has other edges too", "exit %done is also reached")
	b.expect(`location.hash`, "#function=nest&loop=%25outer")
}

func testKeyboardAndAddress(b *browser, p pages) {
	b.open(p.nest, "#function=nest&loop=inner")
	b.expect(texts("#details h3"), "loop %inner")
	b.expectDetails("64 iterations", "%j starts at 0, steps by 1")
	b.press("k", "f")
	b.expect(texts("#tree .name, .block .label"), "%outer | %entry | %done")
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
}

const hostileName = "</script><img src=x onerror=alert(1)>"

func testNamesStayText(b *browser, p pages) {
	b.open(p.nest, "")
	b.click(find("#functions .row", hostileName))
	b.expect(texts("#title"), hostileName)
	b.expect(`document.title`, hostileName+" · testdata/page.ll · gyre")
	b.press("j", "f", "f")
	b.expect(texts("#tree .name"), `%"</script><img src=x onerror=alert(2)>"`)
	b.click(find(".label", "'><img src=x>"))
	b.expect(texts("#details h3"), `%"'><img src=x>\22&amp;\00"`)
	b.open(p.nest, b.eval(`location.hash`))
	b.expect(texts("#details h3"), `%"'><img src=x>\22&amp;\00"`)
	b.expect(`document.querySelectorAll('img, image').length`, "0")
}

func testSea(b *browser, _ pages) {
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
	return write(t, "row.dot", text.String())
}

func write(t testing.TB, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func testTooLarge(b *browser, _ pages) {
	b.open(view(b, "page.html", loopsInARow(b, 20_000)), "")
	b.expect(texts("#message")+`.includes('too large to draw: it has 20,001 blocks')`, "true")
	b.press("j", "]", "f", "a", "0", "Escape")
	b.expect(texts("#functions span"), "row |  | 4000 | 1 | ·")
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
			if !slices.Contains([]string{"svg", "title", "g", "rect", "text", "path"}, token.Name.Local) {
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
		timed("open-ms", func() {
			b.open(page, "")
			b.eval(painted)
		})
		largest := b.eval(`functions.reduce((a, b) => a.record[1] > b.record[1] ? a : b).number`)
		timed("draw-ms", func() { b.eval(`openFunction(functions[` + largest + `]).then(() => ` + painted + `)`) })
	}
	for unit, total := range totals {
		t.ReportMetric(float64(total.Milliseconds())/float64(t.N), unit)
	}
	var blocks float64
	fmt.Sscan(b.eval(`current.picture.blocks.length`), &blocks)
	t.ReportMetric(blocks, "blocks")
}
