package gosrc

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A generator writes functions with counted loops, a statement to a line. The
// comments ENTER, CLAIM, TICK and EACH mark where instrument adds counters.
type generator struct {
	*rand.Rand
	lines  []string
	typ    string   // of the variables of this function
	names  []string // those in scope
	labels []string // of the enclosing loops
}

func (g *generator) pick(from ...string) string { return from[g.IntN(len(from))] }
func (g *generator) name() string               { return g.pick(g.names...) }

func (g *generator) line(format string, args ...any) {
	g.lines = append(g.lines, fmt.Sprintf(format, args...))
}

func (g *generator) number() string {
	return g.pick("0", "1", "2", "3", "7", "10", "100", "126", "127")
}

func (g *generator) operand() string {
	x, y := g.name(), g.name()
	switch g.IntN(8) {
	case 0, 1:
		return g.typ + "(" + g.number() + ")"
	case 2:
		return x + g.pick(" + ", " - ", " * ", " & ", " &^ ") + g.pick(y, g.number())
	case 3:
		return g.pick(x+" / 3", x+" % 4", x+" >> 1", x+" << 2", x+" >> 70", "-"+x, "^"+x, x+" + 1", x+" - 1")
	case 4:
		return g.pick("min("+x+", "+y+")", "max("+x+", 5)", "min("+x+", 9, "+y+" / 2)",
			g.typ+"("+g.pick("len(s)", "len(text)", "len(s)-1", "int8("+x+")", "uint8("+x+")", "p.n", "p.n+1")+")")
	}
	return x
}

func (g *generator) test(counter string) string {
	op, bound := g.pick(" < ", " < ", " <= ", " > ", " > ", " >= ", " != ", " != ", " == "), g.operand()
	switch g.IntN(10) {
	case 0:
		to := g.pick("int8", "uint8", "int32", "int", "uint64")
		return to + "(" + counter + ")" + op + to + "(" + g.name() + ")"
	case 1:
		return counter + g.pick(" + 1", " - 2", " * 2", " << 1") + op + bound
	case 2:
		return bound + op + counter
	case 3:
		return counter + op + bound + g.pick(" && ", " && ", " || ") + g.test(counter)
	}
	return counter + op + bound
}

func (g *generator) step(counter string) string {
	return counter + g.pick("++", "++", "++", "--", "--", " += 2", " -= 2", " += 3", " -= 5", " += 64", " += 127", " <<= 1", " >>= 1", " += "+g.name())
}

func (g *generator) declare(name, value string) {
	g.line("%s := %s; _ = %[1]s", name, value)
	g.names = append(g.names, name)
}

func (g *generator) statements(depth int) {
	for range g.IntN(4) {
		x, y := g.name(), g.name()
		switch kind := g.IntN(16); {
		case kind < 3:
			g.line("%s = %s", x, g.operand())
		case kind == 3 && x != y:
			g.line("%s, %s = %[2]s, %[1]s", x, y)
		case kind == 4:
			g.line("if %s {", g.test(x))
			g.line("%s = %s", y, g.operand())
			g.line("}")
		case kind == 5 && depth < 3:
			outer := g.names
			g.line("{")
			g.declare(g.pick(x, "m"), g.operand())
			g.statements(depth + 1)
			g.line("}")
			g.names = outer
		case kind == 6:
			g.line("%s", g.pick("p.n++", "p.grow()", "s = s[len(s)/2:]", "s = append(s, s...)[:min(len(s), 3)]", `text = "abc"`, g.step(x), "func() { "+x+"++ }()"))
		case kind == 7 && len(g.labels) > 0:
			g.line("if %s { %s %s }", g.test(x), g.pick("break", "continue"), g.pick(g.labels...))
		case kind > 11 && depth < 3:
			g.loop(depth + 1)
		}
	}
}

func (g *generator) loop(depth int) {
	outer, label := g.names, fmt.Sprint("L", len(g.lines))
	i, last := g.pick("i", "j", "k", g.name()), ""
	g.line("/*ENTER*/")
	switch kind := g.IntN(10); {
	case kind < 4:
		start := g.operand()
		g.names = append(g.names, i)
		g.line("%s: for %s := %s; /*CLAIM*/ (%s); %s {", label, i, start, g.test(i), g.step(i))
	case kind == 4:
		i = g.name()
		g.line("%s: for /*CLAIM*/ (%s) {", label, g.test(i))
		last = g.step(i)
	case kind == 5:
		i = g.name()
		g.line("%s: for { /*TICK*/", label)
		last = g.step(i) + "; if !(" + g.test(i) + ") { break }"
		if bound := g.name(); g.IntN(3) == 0 {
			last = fmt.Sprintf("%s; { %s %s %s; if %s >= %[2]s { break } }", g.step(i), bound, g.pick("=", ":="), g.operand(), i)
		}
	case kind < 8 && g.typ != "T":
		g.line("%s: for %s := range %s { /*TICK*/ _ = %[2]s", label, i, g.operand())
		g.names = append(g.names, i)
	case kind == 8:
		g.line("%s: for /*CLAIM*/ (len(s) >= 2) {", label)
		last = "s = s[min(len(s), 2):]"
		if g.IntN(3) > 0 {
			last = "if len(s) < 2 { break }; s = s[2:]"
		}
	default:
		over := g.pick("s", "s[len(s)/3:]", "[5]int{}", "text", "[]byte(text)")
		g.line("%s: for index := range /*EACH*/ %s /**/ {", label, over)
		g.declare("e", g.typ+"(index)")
	}
	g.line("sink++")
	g.labels = append(g.labels, label)
	g.statements(depth)
	g.labels = g.labels[:len(g.labels)-1]
	g.line("%s", last)
	g.line("continue %s }", label)
	g.names = outer
}

// generate returns the lines of a main package with so many functions.
func generate(seed uint64, functions int) []string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	g.line("package main")
	g.line("var sink int")
	g.line("type box struct{ n int }")
	g.line("func (p *box) grow() { p.n += 2 }")
	var calls []string
	for n := range functions {
		typ := g.pick("int8", "uint8", "int8", "uint8", "int16", "uint32", "int", "int64", "uint64")
		g.typ, g.names = typ, []string{"a", "b", "c"}
		switch g.IntN(12) {
		case 0:
			g.typ = "T"
			g.line("func f%d[T ~%s](a, b, c T, s []int, text string, p *box) {", n, typ)
		case 1:
			g.line("func f%d[E any, S ~[]E](a, b, c %s, s S, text string, p *box) {", n, typ)
		default:
			g.line("func f%d(a, b, c %s, s []int, text string, p *box) {", n, typ)
		}
		g.declare("n", g.operand())
		g.statements(1)
		g.loop(1)
		g.line("}")
		calls = append(calls, fmt.Sprintf("/*try[%s](f%d)*/", typ, n))
	}
	g.line("func main() { %s }", strings.Join(calls, " "))
	return g.lines
}
