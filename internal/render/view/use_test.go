package view_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/gyre/gyre/internal/graphtest"
)

// inView is a script for whether all of an element is within the window, and within the element with an id.
func inView(element, id string) string {
	return fmt.Sprintf(`((r, f) => r.height > 0 && r.left >= f.left && r.top >= f.top && r.right <= Math.min(f.right, innerWidth) && `+
		`r.bottom <= Math.min(f.bottom, innerHeight) + 1)(%s.getBoundingClientRect(), $(%q).getBoundingClientRect())`, element, id)
}

const selection = "#title, #details h3"

func testBothDominators(b *browser, _ pages) {
	b.open(view(b, "page.html", write(b, "while.dot", "digraph { entry -> cond -> body -> cond -> done }")), "")
	b.click(find(".label", "body"))
	b.expect(texts(".dominator.postdominator .label"), "cond")
	look := func(block string) string {
		return b.eval(`(s => [s.stroke, s.strokeDasharray, s.outlineStyle])(getComputedStyle(` + find(".block", block) + `.firstChild))`)
	}
	if cond, entry := look("cond"), look("entry"); cond != strings.TrimSuffix(entry, "none")+"dashed" {
		b.Errorf("the header looks like %s, and a dominator like %s", cond, entry)
	}
	b.expect(texts("#keys > span"), "dominator | post-dominator | both")
}

// endIsSeen is a script for whether the last letter of a name is within its room.
func endIsSeen(name string) string {
	return `(el => { const r = new Range; r.selectNodeContents(el); const all = r.getBoundingClientRect(), room = el.getBoundingClientRect();` +
		`return all.width > room.width && all.right <= room.right + 1 })(` + name + `)`
}

func testShortNames(b *browser, p pages) {
	b.open(p.goSource, "#function=(*aTypeWhoseNameIsFarTooLongForTheList).warm")
	b.expect(texts("#rows .name, #rows .hint:not(:empty)"), "Shared | other | (*aTypeWhoseNameIsFarTooLongForTheList).warm | hot | Shared | main | main | main$1")
	b.expect(endIsSeen(find("#rows .name", "warm")), "true")
	b.expect(endIsSeen(find("#title .name", "warm")), "true")

	const functions = "define void @_ZN5outer5inner5Thing3runEi() { ret void }\ndefine void @_ZN5outer5inner5Thing3runEd() { ret void }\ndefine void @init() { ret void }"
	b.open(view(b, "page.html", write(b, "a.ll", functions), write(b, "b.ll", "define void @init() { ret void }")), "")
	b.expect(texts("#rows .name, #rows .hint"), "Thing::run | (int) | Thing::run | (double) | init | a.ll | init | b.ll")
	b.expect(texts("#title, .signature"), "Thing::run(int) | outer::inner::Thing::run(int)")
}

func testPanes(b *browser, p pages) {
	b.open(p.source, "")
	for _, c := range []struct {
		pane, length string
		dx, dy       float64
	}{{"left", "Width", 100, 0}, {"right", "Width", -100, 0}, {"list", "Height", 0, 100}, {"source", "Height", 0, 100}} {
		length := fmt.Sprintf("$(%q).offset%s", c.pane, c.length)
		before := b.eval(length)
		b.drag(`(r => ({x: r.x + r.width / 2, y: r.y + r.height / 2}))(document.querySelector('[data-pane=`+c.pane+`]').getBoundingClientRect())`, c.dx, c.dy)
		b.expect(length+" - "+before, "100")
	}
}

func testHistory(b *browser, p pages) {
	b.open(p.nest, "#function=nest")
	b.call("Page.resetNavigationHistory", `{}`)
	b.click(find("#tree .name", "%outer"))
	b.click(find("#tree .name", "%inner"))
	b.click(find("#details button", "%inner.latch"))
	b.expect(`history.length`, "4")
	b.eval(`history.back()`)
	b.expect(texts(selection), "nest | loop %inner")
	b.eval(`history.back()`)
	b.expect(texts(selection), "nest | loop %outer")

	b.press("+")
	const state = `[location.hash, $('drawing').getAttribute('transform'), $('details').textContent]`
	before := b.eval(state)
	b.click(find("#functions .row", "nest"))
	b.expect(state, before)

	b.press("j", "]", "n")
	b.expect(`location.hash`, "#function=twoentries")
	b.eval(`history.back()`)
	b.expect(texts(selection), "nest")
}

func testDetailsScroll(b *browser, p pages) {
	b.resize(1280, 400)
	b.open(p.source, "#function=scale&loop=vector.body")
	b.expect(`($('details').scrollTop = 60, $('details').scrollTop)`, "60")
	b.press("j")
	b.expect(`$('details').scrollTop`, "0")
}

func testSearch(b *browser, _ pages) {
	b.open(view(b, "page.html", write(b, "a.dot", "digraph sum_all { a } digraph checksum { a } digraph sum { a } digraph other { a }")), "")
	b.typeText("/sum")
	b.press("Enter")
	b.expect(texts("#title"), "sum")
	b.typeText("/check") // which replaces the old text
	b.expect(`$('search').value`, "check")
	b.press("Escape")
	b.expect(`$('search').value + $('count').textContent`, "4 functions")
	b.typeText("/su")
	b.press("ArrowDown", "ArrowDown", "Enter")
	b.expect(texts("#title"), "checksum")
}

func testAddresses(b *browser, p pages) {
	for fragment, want := range map[string]string{
		"#function=main.hot&loop=1":          "hot | loop 1.rangeint.body",
		"#function=hot&file=main.go":         "hot",
		"#function=Shared&file=other.go":     "Sharedother",
		"#function=other.Shared":             "Sharedother",
		"#function=hot&loop=nothing":         "hot | hot has no loop nothing.",
		"#function=hot&line=3":               "hot | hot has no loop on line 3.",
		"#function=hot&file=n.go&loop=1":     "(*aTypeWhoseNameIsFarTooLongForTheList).warm | This page has no function named hot in n.go.",
		"#function=cold&number=constructor%": "(*aTypeWhoseNameIsFarTooLongForTheList).warm | This page has no function named cold.",
	} {
		b.open(p.goSource, fragment)
		b.expect(texts(selection+", #message"), want)
	}

	manual, err := os.ReadFile("../../../docs/explorer.md")
	b.check(err)
	examples := regexp.MustCompile(`loops\.html(#[^\s`+"`"+`]+)`).FindAllStringSubmatch(string(manual), -1)
	if len(examples) == 0 {
		b.Fatal("the manual has no example of an address")
	}
	page := view(b, "loops.html", "../../../examples/ir/loops.ll")
	for _, m := range examples {
		b.open(page, m[1])
		b.expect(texts(selection+", #message, .lit > .number"), "matmul | 8 | loop %for.body8")
	}
}

func testRangeBody(b *browser, p pages) {
	b.open(p.goSource, "#function=main$1&line=36")
	b.expectDetails("depth 2 (with 1 loop around this function)")
	b.click(find("#body-of button", "a loop in main"))
	b.expect(texts(selection+", #body-of"), "main | range-over-func loop")
	b.click(find("#details button", "main$1"))
	b.expect(texts("#title"), "main$1")
}

func testProblems(b *browser, p pages) {
	for _, name := range []string{"nest", "twoentries"} { // the outer loop of nest has two
		b.open(p.nest, "#function="+name)
		b.expect(texts("#rows [aria-selected=true] .problems, #tree .problems:not(:empty)"), "1 | !")
	}
}

func testNarrow(b *browser, p pages) {
	for _, width := range []int{800, 400} {
		b.resize(width, 720)
		b.open(p.source, "#function=scale")
		b.click(find("#functions .row", "report"))
		b.click(`$('tree').lastChild.children[1]`)
		b.expect(inView(`document.querySelector('#details h3')`, "details"), "true")
		b.expect(inView(`document.querySelector('.lit > .number')`, "lines"), "true")
		b.expect(inView(`document.querySelectorAll('.is-header')[1]`, "stage"), "true")
		b.expect(`[scrollY, root.scrollHeight, root.scrollWidth]`, fmt.Sprint("0,720,", width))
	}
}

func testListKeys(b *browser, p pages) {
	b.open(p.nest, "#function=nest&loop=inner")
	b.press("/", "Escape")
	b.expect(`document.activeElement.id + ' ' + getComputedStyle($('stage'), '::after').borderTopWidth`, "stage 2px")

	b.eval(`$('tree').focus()`)
	const state = `[...$('tree').children].map(row => row.ariaExpanded + (row.ariaSelected === 'true' ? '*' : ''))`
	for _, step := range [][2]string{
		{"ArrowRight", "true,true*"}, {"ArrowLeft", "true,false*"}, {"ArrowLeft", "true*,false"}, {"ArrowLeft", "false*,false"},
		{"ArrowLeft", "false*,false"}, {"ArrowRight", "true*,false"}, {"ArrowRight", "true,false*"}, {"ArrowRight", "true,true*"},
		{"Home", "true*,true"}, {"End", "true,true*"},
	} {
		b.press(step[0])
		b.expect(state, step[1])
	}

	var many strings.Builder
	for i := range 100 {
		fmt.Fprintf(&many, "digraph f%d { a }\n", i)
	}
	b.open(view(b, "page.html", write(b, "many.dot", many.String())), "")
	b.eval(`$('functions').focus()`)
	for _, step := range [][2]string{{"PageDown", "f11"}, {"End", "f99"}, {"PageUp", "f88"}, {"ArrowUp", "f87"}, {"Home", "f0"}} {
		b.press(step[0])
		b.expect(texts("#title, #rows [aria-selected=true] .name"), step[1]+" | "+step[1])
		b.expect(inView(`document.querySelector('#rows [aria-selected=true]')`, "functions"), "true")
	}
}

func testZoom(b *browser, p pages) {
	b.open(p.nest, "#function=nest&block=entry")
	b.press("+", "+", "+")
	b.expect(`camera.scale > 2 && `+inView(`document.querySelector('.block.selected .label')`, "stage"), "true")
}

func testReload(b *browser, p pages) {
	b.open(p.nest, "")
	b.click(find("#sorts button", "depth"))
	b.press("t")
	const state = `[getComputedStyle(document.body).backgroundColor, $('sorts').querySelector('[aria-pressed=true]').value, $('rows').textContent]`
	before := b.eval(state)
	b.open(p.nest, "")
	b.expect(state, before)
	b.expect(`root.classList.contains('dark') !== darkness.matches`, "true")
}

func testBackEdge(b *browser, p pages) {
	b.open(p.nest, "#function=nest&block=done")
	b.clickAt(`(el => el.getPointAtLength(el.getTotalLength() / 2).matrixTransform(el.getScreenCTM()))(document.querySelector('#drawing .back'))`, 3, 0)
	b.expect(texts("#details h3"), "loop %inner")
}

func testCallees(b *browser, _ pages) {
	input := write(b, "a.ll", "define void @f() {\n  call void @_ZNSt6vectorIiSaIiEE9push_backERKi()\n  ret void\n}")
	b.open(view(b, "page.html", input), "#function=f&block=0")
	b.expect(texts(".block .faint, #details pre > div"), "std::vector::push_back() | call void @std::vector::push_back() | ret void")
}

func testLongLists(b *browser, _ pages) {
	var text strings.Builder
	for i := range 50 {
		fmt.Fprintf(&text, "head -> latch%d -> head\n", i)
	}
	b.open(view(b, "page.html", write(b, "a.dot", "digraph f { entry -> head\n"+text.String()+"}")), "#function=f&loop=head")
	b.expectDetails("… 50 in all")
	b.press("]")
	b.click(find("#details button", "… 51 in all"))
	b.expect(find("#details dt", "From")+".nextSibling.children.length", "51")
}

// The picture has no style sheet, and must look as the script draws it with the page's.
func testPlainPicture(b *browser, p pages) {
	const looks = `[...document.querySelectorAll(':is(.box, .block, .block .tag) > :is(rect, text), %s .edge')].map(el => [getComputedStyle(el), el])` +
		`.map(([s, el]) => [el.textContent, el.getAttribute('y'), el.getAttribute('width'), el.matches('.edge') || el.parentNode.getAttribute('transform'), ` +
		`s.fill, s.stroke, s.strokeWidth, s.strokeDasharray, s.fontSize, s.fontWeight, s.fontFamily, s.textAnchor].join(' ')).join('\n')`
	b.open(view(b, "page.html", "testdata/page.ll", "--simplified"), "#function=nest")
	b.eval(`root.classList.remove('dark')`)
	want := b.eval(fmt.Sprintf(looks, "#drawing"))
	picture := view(b, "nest.svg", "testdata/page.ll", "--function", "nest", "--simplified")
	b.opened[fileURL(picture)] = true
	b.navigate(fileURL(picture))
	b.expect(`document.styleSheets.length + ' ' + getComputedStyle(document.querySelector('.block > rect')).fill`, "0 rgb(255, 255, 255)")
	got := strings.Split(b.eval(fmt.Sprintf(looks, "svg > g")), "\n")
	graphtest.SameBag(b, got, strings.Split(want, "\n"))
}
