package body

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/llvmtest"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

// function reads the first function of text, and its graph.
func function(t *testing.T, text string) (*module.Function, *graph.Graph) {
	t.Helper()
	m, err := module.Read(source.FromString("t.ll", text), ir.Options{Workers: 1, Instructions: true}, module.ChunkSize)
	if err != nil {
		t.Fatal(err)
	}
	a := gyre.New(new(graph.Graph))
	if err := m.Functions[0].Load(a); err != nil {
		t.Fatal(err)
	}
	return m.Functions[0], a.Graph()
}

// listing gives each instruction with its tokens and the values that it uses.
func listing(t *testing.T, f *module.Function, g *graph.Graph, fast bool) (lines []string) {
	err := Open(f, g, nil, func(b *Body) {
		b.pristine = fast
		b.Complete()
		for n := range g.Nodes() {
			for _, v := range b.Instructions(n) {
				line := fmt.Sprint(b.Op(v), b.Span(v), b.Symbol(v))
				for user := range b.Users(v) {
					line += fmt.Sprint(" ", b.Span(user).Start)
				}
				lines = append(lines, line)
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func TestFastPathAgreesWithParser(t *testing.T) {
	all := llvmtest.Samples(t)
	all["generated"] = llvmtest.Generate(rand.New(rand.NewPCG(3, 0)), 10, true)
	for name, code := range map[string]string{
		"hidden value":       "%3 = add i32 %2, 1 add i32 %2, 2\n  %5 = add i32 %3, %4",
		"hidden last value":  "%3 = add i32 %2, 1 add i32 %2, 2\n  store i32 %4, ptr %p",
		"hidden store":       "%3 = add i32 %2, 1 store i32 %3, ptr %p",
		"continued by name":  "%3 = add i32 %2,\n  %2",
		"continued by word":  "%3 = bitcast ptr\n  getelementptr (i8, ptr null, i32 1) to ptr",
		"named like a type":  "%T = getelementptr %T, ptr %p, i32 1\n  store ptr %T, ptr %p",
		"hidden terminator":  "%3 = add i32 %2, 1 br label %4\n  %5 = add i32 %3, 1",
		"tail on other line": "%3 = tail\n  call i32 @g(i32 %2)",
	} {
		all[name] = "%T = type { i8 }\ndefine void @f(ptr %p) {\n  br label %1\n1:\n  %2 = load i32, ptr %p\n  " + code + "\n  ret void\n}"
	}
	for name, text := range all {
		first, _ := function(t, text)
		for _, f := range first.Module.Functions {
			a := gyre.New(new(graph.Graph))
			if err := f.Load(a); err != nil {
				t.Fatal(err)
			}
			graphtest.SameList(t, listing(t, f, a.Graph(), true), listing(t, f, a.Graph(), false), name)
		}
	}
}

// Any instruction may follow another on its line, and need not have a name.
func TestFastPathSeesTwoInstructionsOnALine(t *testing.T) {
	firsts := []string{
		"%a = add i32 %x, 2 ", "%a = add i32 %x, 2", "%a = load i32, ptr %p, align 4", "call void @g()", "store i32 %x, ptr %p ",
		"%a = fneg double 1.", "%a = fneg double 1.0e+1", "%a = fneg double 0x3FF000000000000F", "%a = load i32, ptr @recall ",
	}
	seconds := []string{
		"udiv i32 %x, %x", "load volatile i32, ptr %p", "store i32 %x, ptr %p", "tail call void @g()", "notail call i32 @h()",
		"%b = mul i32 %x, %x", "icmp eq i32 %x, 0",
	}
	for _, around := range [][2]string{{"", ""}, {"%0 = load i32, ptr %p", ""}, {"", "%c = load i32, ptr %p"}, {"", "%1 = load i32, ptr %p"}} {
		for _, first := range firsts {
			for _, second := range seconds {
				text := func(between string) string {
					return "define void @f(ptr %p, i32 %x) {\nentry:\n  " + around[0] + "\n  " + first + between + second + "\n  " + around[1] + "\n  ret void\n}"
				}
				f, g := function(t, text(""))
				got := listing(t, f, g, true)
				graphtest.SameList(t, got, listing(t, f, g, false), f.Text)
				f, g = function(t, text("\n"))
				graphtest.Equal(t, len(got), len(listing(t, f, g, true)), text(""))
			}
		}
	}
}

func TestOnlyWhatIsAskedIsParsed(t *testing.T) {
	f, g := function(t, `define i32 @f(i1 %c) {
  br label %1
1:
  %2 = phi i32 [ 0, %0 ], [ %6, %5 ]
  br label %3
3:
  %4 = add i32 %2, 1
  br label %5
5:
  %6 = mul i32 %4, 2
  br label %1
}`)
	err := Open(f, g, nil, func(b *Body) {
		parsed := func() string {
			return fmt.Sprint(len(b.Parsed(0)), len(b.Parsed(1)), len(b.Parsed(2)), len(b.Parsed(3)))
		}
		incoming := b.Incoming(b.Phis(1)[0], 3)
		graphtest.Equal(t, b.Spell(incoming)+" "+parsed(), "%6 0 1 0 0")
		graphtest.Equal(t, b.Block(incoming), 3)
		graphtest.Equal(t, parsed(), "0 1 0 2")
		graphtest.Equal(t, b.IsUsed(incoming), true)
		graphtest.Equal(t, parsed(), "1 2 2 2")
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestRefusalLetsTheCallerFinish(t *testing.T) {
	f, g := function(t, "define void @f() {\n  %v = call i32\n  ret void\n}")
	finished := false
	err := With(f, g, func(b *Body) {
		v := b.Instructions(0)[0]
		graphtest.Equal(t, b.Decode(v).Op, syntax.OpUnknown)
		b.TypeOf(v)
		finished = b.TouchesMemory(v)
	})
	graphtest.Equal(t, fmt.Sprint(finished, err), "true t.ll:2:3: this instruction is not understood")
}

func TestWhatACallMayDo(t *testing.T) {
	const declarations = `
declare i32 @plain(i32)
declare i32 @quiet(i32) #0
declare i32 @pure(i32) speculatable memory( /* all */ none)
declare i32 @llvm.amdgcn.readlane.i32(i32) speculatable memory(none)
declare i32 @llvm.amdgcn.sffbh.i32(i32) speculatable memory(none)
attributes #0 = { "convergent" readnone }`
	for call, want := range map[string]string{
		"@plain(i32 1)":                      "memory",
		"@plain(i32 1) convergent #0":        "convergent",
		"@quiet(i32 1)":                      "",
		"@pure(i32 1)":                       "speculatable",
		`@"llvm.ctpop\2Ei32"(i32 1)`:         "speculatable",
		"@llvm.amdgcn.readlane.i32(i32 1)":   "convergent",
		"@llvm.amdgcn.sffbh.i32(i32 1)":      "speculatable",
		"@llvm.amdgcn.yet.unheard.of(i32 1)": "memory convergent",
	} {
		f, g := function(t, "define void @f() {\n  %v = call i32 "+call+"\n  ret void\n}"+declarations)
		var got []string
		err := With(f, g, func(b *Body) {
			v := b.Instructions(0)[0]
			if b.TouchesMemory(v) {
				got = append(got, "memory")
			}
			if len(b.Convergent()) > 0 {
				got = append(got, "convergent")
			}
			if _, ok := b.Speculatable(v); ok {
				got = append(got, "speculatable")
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		graphtest.Equal(t, strings.Join(got, " "), want, call)
	}
}
