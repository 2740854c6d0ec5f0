package view_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/gyre/gyre/internal/testenv"
)

// line is a script for the row of the source with a number.
func line(number int) string {
	return fmt.Sprintf(`[...document.querySelectorAll('.number')].find(el => el.textContent === '%d')`, number)
}

// allData is a script for all that a page has packed.
const allData = `Promise.all([...chunks].map(inflate)).then(parts => new Blob(parts).text())`

func testSource(b *browser, p pages) {
	b.open(p.source, "#function=report&line=11")
	b.expect(texts("#routines, .lit > code"), "kernels.c report |     for (int j = 0; j < n; j++)")
	b.expect(texts(".inside > .number"), "11 | 12 | 13")
	b.click(find(".block", "note()"))
	b.expect(texts(".line.lit > code"), "        note(j);")

	b.click(line(9))
	b.expect(texts("#details .where"), "kernels.c:8:3")
	b.expect(texts(".inside > .number"), "8 | 9 | 10 | 11 | 12 | 13")
	b.click(line(12))
	b.expect(texts("#details .where"), "kernels.c:11:5")

	b.expect(line(9)+`.nextSibling.textContent`, "    flush(); // </script><img src=x onerror=alert(3)> &amp;")
	b.expect(`document.querySelectorAll('img').length`, "0")
	b.expect(allData+`.then(text => [text.includes('note(j);'), text.includes('no loop needs')])`, "true,false")

	b.open(p.goSource, "#function=hot&line=22")
	b.expect(texts(".inside > code"), "        for range n { |             x = x*x + 3")
}

// All lines of a loop are shown, though many in a row have no code, but not those between two loops.
func testLongLoop(b *browser, _ pages) {
	const loop = "for n > 0 {\nprintln(n)\n%sn--\n}\n"
	source := "package p\nfunc f(n int) {\n" + fmt.Sprintf(loop, strings.Repeat("// inside\n", 30)) +
		"println()\n" + strings.Repeat("// between\n", 30) + "n = 9\n" + fmt.Sprintf(loop, "") + "}\n"
	b.open(view(b, "page.html", write(b, "p.go", source)), "#function=f&line=3")
	b.expect(`document.querySelectorAll('.inside').length`, "33")
	b.expect(allData+`.then(text => text.includes('between'))`, "false")
}

func testWithoutSource(b *browser, _ pages) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		b.check(err)
		return string(text)
	}
	moved := write(b, "kernels.ll", read("testdata/kernels.ll"))
	for _, page := range []string{view(b, "page.html", "testdata/kernels.ll", "--no-source"), view(b, "page.html", moved)} {
		b.open(page, "#function=report&line=11")
		b.expect(texts("#source, #details .where"), "kernels.c:11:5")
		b.expect(allData+`.then(text => [text.includes('@note('), text.includes('note(j);')])`, "true,false")
	}

	// A file that has been edited since is shown with a warning, whatever its line ends.
	edited := "\ufeff" + strings.ReplaceAll(read("testdata/kernels.c"), "\n", "\r\n")
	b.check(os.WriteFile(filepath.Join(filepath.Dir(moved), "kernels.c"), []byte(edited), 0o666))
	b.check(os.Chtimes(moved, time.Time{}, time.Now().Add(-time.Hour)))
	b.open(view(b, "page.html", moved), "#function=scale&line=18")
	b.expect(texts("#caveat, .lit > code"), "This file is newer than kernels.ll, so its lines may have moved. |   for (long i = 0; i < n; i++)")
}

func testFate(b *browser, p pages) {
	b.open(p.source, "#function=scale&loop=vector.body")
	b.expect(texts(".fate"), "vectorised, 4 × i32, interleaved 2; scalar remainder")
	b.expectDetails("mul nsw <4 x i32>") // a loop of one block shows it
	b.expect(texts("#details dl:first-of-type > *"), "Other copies | %for.body · remaindertwice · 4 × i32twice · remainder")
	b.click(find("#details button", "twice · remainder"))
	b.expect(texts("#title, #details h3"), "twice | loop %for.body.i")

	// A line leads to each of its copies in turn.
	b.click(line(18))
	b.expect(texts("#details h3"), "loop %vector.body")
	b.click(line(18))
	b.expect(texts("#details h3"), "loop %for.body.i")
}

func testHeat(b *browser, _ pages) {
	program := filepath.Join(b.TempDir(), "spin")
	b.check(exec.Command(testenv.Tool(b, "go"), "build", "-o", program, "./testdata/spin").Run())
	spin := exec.Command(program)
	spin.Env = append(os.Environ(), "GODEBUG=asyncpreemptoff=1") // or a busy machine puts the samples in the runtime
	profile, err := spin.Output()
	b.check(err)
	b.open(view(b, "page.html", program, "--profile", write(b, "cpu.pprof", string(profile)), "--function", `^main\.`), "")
	b.expect(texts("#title, #sorts [aria-pressed=true], .lit > .number"), "time | main.hot | 22")
	b.expect(texts("#rows > :first-child > .name"), "main.hot")

	// The inner loop of hot does eight ninths of the work.
	for _, selector := range []string{"#rows > :first-child > .heat", "#tree [aria-selected=true] .heat", ".samples", ".box.selected .faint"} {
		b.expect(`parseFloat(`+texts(selector)+`) > 50`, "true")
	}
	const sum = `.split(' | ').reduce((sum, text) => sum + (parseFloat(text) || 0), 0) > 50`
	b.expect(texts(".inside > .heat")+sum, "true")
	b.expect(texts(".block .tag.heat3")+sum, "true")
	b.expect(texts("#details pre .heat")+sum, "true")
	b.click(find("#details dt", "Hottest") + ".nextSibling.firstChild")
	b.expect(`Math.abs(`+strings.TrimSuffix(texts("#details pre .heat")+sum, " > 50")+` - parseFloat(`+texts(".block.selected .heat3")+`)) < 1`, "true")

	// Machine code is disassembled with its symbols, and is not held to simplified form.
	b.open(view(b, "page.html", program, "--function", `^main\.`), "#function=main.main")
	b.eval(`select(current.picture.blocks.find(block => block.text.some(line => line.includes('main.hot'))))`)
	b.expectDetails("<main.hot>")
	b.press("j")
	b.expectDetails("back edge")
	b.expect(`$('details').textContent.includes('simplified form') || functions.some(f => f.problems)`, "false")
}

func testSimplified(b *browser, _ pages) {
	b.open(view(b, "page.html", "testdata/page.ll", "--simplified"), "#function=nest&loop=outer")
	b.expect(texts("#sides span"), "Before | After")
	b.expect(texts(".is-new .label"), "%outer.preheader | %done.loopexit")
	b.expect(texts(".change"), "Simplifying added preheader %outer.preheader; exit %done.loopexit.")
	b.expect(`document.querySelectorAll('.box.selected').length + ' ' + document.querySelectorAll('#tree .related').length`, "2 2")
	b.press("s")
	b.expect(`location.hash`, "#function=nest&loop=%25outer&after=1")
	b.expectDetails("After", "in simplified form")
	b.click(find("#details dt", "Header") + ".nextSibling.firstChild")
	b.expectDetails("[ 0, %outer.preheader ]")

	b.press("+", "+", "+", "+", "+", "+", "+", "+")
	b.expect(texts("#sides span"), "After")
	b.eval(`camera.pan(1e5, 1e5)`)
	b.expect(texts("#sides span"), "Before")
}

// The two back edges of this loop make two loops.
func testSplit(b *browser, _ pages) {
	input := write(b, "split.ll", `define void @f(i1 %c) {
  br label %1
1:
  %2 = phi i32 [ 0, %0 ], [ %2, %1 ], [ %4, %3 ]
  br i1 %c, label %1, label %3
3:
  %4 = add i32 %2, 1
  br i1 %c, label %1, label %5
5:
  ret void
}`)
	b.open(view(b, "page.html", input, "--simplified"), "#function=f&loop=1")
	b.expectDetails("It also split off the outer loop")
	b.press("s")
	b.expect(texts("#tree [aria-selected=true] .size"), "1")
	b.press("k")
	b.expectDetails("After", "Simplifying split this loop off loop %1")
}

func testFold(b *browser, p pages) {
	b.open(p.nest, "#function=nest&block=inner.latch")
	const inner = `document.querySelectorAll('.box')[1]`
	const places = `[...document.querySelectorAll('.block, .edge')].map(el => el.getAttribute('transform') ?? el.getAttribute('d')).sort()`
	const corner = `(r => [r.x, r.y].map(Math.round))(` + inner + `.firstChild.getBoundingClientRect())`
	before, wanted := b.eval(places), b.eval(corner)
	b.click(inner + `.querySelector('.toggle')`)
	b.expect(texts("#drawing .label"), "%inner | %entry | %outer | %outer.latch | %done")
	b.expect(corner, wanted)
	b.expect(texts(".folded.selected .label, #details h3"), "%inner | %inner.latch")
	b.click(`document.querySelector('.folded .toggle')`)
	b.expect(places, before)

	// A wide loop shrinks, and what is left can be read.
	var wide strings.Builder
	for i := range 60 {
		fmt.Fprintf(&wide, "head -> case%d -> latch\n", i)
	}
	b.open(view(b, "page.html", write(b, "wide.dot", "digraph { entry -> head\n"+wide.String()+"latch -> head; latch -> done }")), "")
	b.expect(`current.picture.width > 5000`, "true")
	b.click(`$('fold-all')`)
	b.expect(`current.picture.width < 200 && camera.scale >= 1`, "true")
	b.expect(texts(".folded text"), "head | 62 blocks")
	b.expect(inView(`document.querySelector('.folded')`, "stage"), "true")
}

func testRandomFolds(b *browser, _ pages) {
	var text strings.Builder
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 3))
		size, wild := 2+r.IntN(40), r.IntN(3)
		fmt.Fprintf(&text, "digraph g%d {\n", seed)
		for n := range size {
			fmt.Fprintf(&text, "%d -> %d\n", n, n+1)
			for range []int{0, 0, 1, 1, 1, 3}[r.IntN(6)] {
				to := min(max(n-3+r.IntN(7), 0), size)
				if r.IntN(10) < wild {
					to = r.IntN(size)
				}
				fmt.Fprintf(&text, "%d -> %d\n", n, to)
			}
		}
		text.WriteString("}\n")
	}
	b.open(view(b, "page.html", write(b, "random.dot", text.String())), "")
	script, err := os.ReadFile("testdata/folds.js")
	b.check(err)
	got := b.eval(string(script))
	if got != "sound, with many labels" {
		b.Error(got)
	}
}
