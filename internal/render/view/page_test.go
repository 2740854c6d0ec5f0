package view_test

import (
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"slices"
	"testing"
)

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
		{"numbers in text", testNumbersInText},
		{"order of the tree", testTreeOrder},
		{"sea of nodes", testSea},
		{"too large", testTooLarge},

		{"source", testSource},
		{"a long loop's source", testLongLoop},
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

// A page stores the numbers in a line apart from the rest.
func testNumbersInText(b *browser, _ pages) {
	const odd = "%0 %007 100% %12345678901234567890 %%5 :0 %-3 %999999999 %1"
	line := `call void asm "` + odd + `", ""()`
	input := write(b, "a.ll", "define void @f() {\n\""+odd+"\":\n"+line+"\n"+line+" ;\t\x00\nret void\n}")
	b.open(view(b, "page.html", input), "")
	b.press("]")
	b.expect(texts("#details h3, #details pre > div"), `%"`+odd+`" | `+line+" | "+line+` ; \x00 | ret void`)
	b.expect(texts("#details .where")+`.endsWith('a.ll:1')`, "true")
}

// The tree lists loops as the picture has them, whichever arm of a branch comes first.
func testTreeOrder(b *browser, _ pages) {
	const arms = "entry -> a -> b -> low -> low; entry -> high -> high"
	for _, edges := range []string{arms, "entry -> high; " + arms} {
		b.open(view(b, "page.html", write(b, "a.dot", "digraph { "+edges+" }")), "")
		b.expect(texts("#tree .name"), "high | low")
	}
}

func testSea(b *browser, _ pages) {
	b.open(view(b, "page.html", "../../format/turbofan/testdata/nested.json.gz"), "")
	b.press("j")
	b.expectDetails("control nodes", "Other members", "EffectPhi(")
	b.expect(texts("#details h3")+`.endsWith(' Loop')`, "true")
	b.expect(texts(".tag.preheader, .flaw"), "")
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
