package llvm

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/llvmtest"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

// Neither what stands between tokens, be it comments, line breaks or nothing, nor
// other names for types, may change what gyre says of a program or makes of it.

var (
	lineGaps = []string{
		"\n", "\r\n", "\n\n\t", " ; preds = %1, %entry\n", ";\r", `; "` + "\n",
		"; %.preheader = phi i32 [ 0, %1 ] br label %x ret: }\n", "; noundef volatile token @llvm.dbg.value !0 = convergent\n",
	}
	blockGaps = []string{"/**/", " /* two\n lines */ ", "/* ] [ ; \" */", "/*\ndefine void @f() {\n%x = */", "/* ; preds = %1\n*/"}
)

// scatter puts one of gaps between about one in every so many pairs of tokens.
func scatter(r *rand.Rand, text string, gaps []string, every int) string {
	var out strings.Builder
	before := ""
	for l := syntax.Lex(text); l.Kind != syntax.EOF; l.Next() {
		out.WriteString(text[l.PrevEnd:l.Tok.Start])
		if before != "^" && before != "$" && r.IntN(every) == 0 { // LLVM takes those for part of the next token
			out.WriteString(gaps[r.IntN(len(gaps))])
		}
		before = l.Text()
		out.WriteString(before)
	}
	return out.String() + "\n"
}

// squeeze leaves a space only between tokens that would otherwise run together.
func squeeze(text string) string {
	var out strings.Builder
	before := ""
	for l := syntax.Lex(text); l.Kind != syntax.EOF; l.Next() {
		joined := syntax.Lex(before + l.Text())
		takesDigits := l.Kind == syntax.Label && strings.HasPrefix(before, "!") // to LLVM, "!0a:" is "!" and a label
		if l.PrevEnd < l.Tok.Start && (joined.Text() != before || takesDigits) {
			out.WriteByte(' ')
		}
		before = l.Text()
		out.WriteString(before)
	}
	return out.String() + "\n"
}

// aliases has each name in the order of definition, with the type that it stands for.
var aliases = []struct{ name, definition, typ string }{
	{"%Int", "i32", "i32"}, {`%"an int"`, "%Int", "i32"}, {"%Long", "i64", "i64"}, {"%Bool", "i1", "i1"},
	{"%Byte", "i8", "i8"}, {"%Real", "double", "double"}, {"%Pointer", "ptr", "ptr"}, {"%Token", "token", "token"},
}

// rename writes about half of the types in text by an alias.
func rename(r *rand.Rand, text string, opaquePointers bool) string {
	var out, definitions strings.Builder
	names := make(map[string][]string)
	for _, a := range aliases {
		if a.typ != "ptr" || opaquePointers {
			fmt.Fprintf(&definitions, "%s = type %s\n", a.name, a.definition)
			names[a.typ] = append(names[a.typ], a.name)
		}
	}
	l := syntax.Lex(text)
	for l.AcceptWord("source_filename") || l.AcceptWord("target") && l.Accept(syntax.Word) { // these must stay first
		l.Expect('=')
		l.Next()
	}
	out.WriteString(text[:l.PrevEnd] + "\n" + definitions.String())
	for l.Kind != syntax.EOF {
		out.WriteString(text[l.PrevEnd:l.Tok.Start])
		token := l.Text()
		l.Next()
		if choice := names[token]; choice != nil && !l.Is("addrspace") && r.IntN(2) == 0 {
			token = choice[r.IntN(len(choice))]
		}
		out.WriteString(token)
	}
	return out.String() + "\n"
}

// tokens returns those of the functions in text, with the aliases resolved.
func tokens(t *testing.T, text string) (all []string) {
	for _, f := range mustRead(t, text).Functions {
		for l := syntax.Lex(f.Text); l.Kind != syntax.EOF; l.Next() {
			token := l.Text()
			for _, a := range aliases {
				if token == a.name {
					token = a.typ
				}
			}
			all = append(all, token)
		}
	}
	return all
}

func readModule(t *testing.T, text string) *ir.Module {
	t.Helper()
	m, err := Read(source.FromString("t.ll", text), ir.Options{Workers: 1, Instructions: true})
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return m
}

// facts lists all that is reported of the loops in text, but for lines of the text itself.
func facts(t *testing.T, text string) (all []string) {
	for _, f := range readModule(t, text).Functions {
		a, has := gyre.New(new(graph.Graph)), f.Features()
		loadErr := f.Load(a)
		trips, tripsErr := has.Trips.Trips(a)
		isParallel, parallelErr := has.Annotations.Parallel(a)
		escapes, escapesErr := has.Values.Escapes(a)
		if err := errors.Join(loadErr, tripsErr, parallelErr, escapesErr); err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
		all = append(all, f.Title()+graphtest.Format(a.Graph()))
		for n := range a.Graph().Nodes() {
			all = append(all, fmt.Sprint(f.BlockLabel(n), a.Graph().Marks(n)))
		}
		for l := range a.Loops().All() {
			fact, err := json.Marshal([]any{f.Locate(l), trips[l.Header()], isParallel(l)})
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, string(fact))
		}
		for _, e := range escapes {
			all = append(all, fmt.Sprint(e.Value, e.Header))
		}
	}
	return all
}

// canonicalise returns text after each of the rewrites in turn.
func canonicalise(t *testing.T, text string) string {
	for _, step := range []func(*canon.Transformer) canon.Result{
		(*canon.Transformer).Simplify, (*canon.Transformer).MakeReducible, (*canon.Transformer).CloseLoops, (*canon.Transformer).Simplify,
	} {
		m := readModule(t, text)
		for _, f := range m.Functions {
			a := gyre.New(new(graph.Graph))
			if err := errors.Join(f.Load(a), f.Features().Rewriter.Rewrite(a, func(tr *canon.Transformer) { step(tr) })); err != nil {
				t.Fatalf("%v in\n%s", err, text)
			}
		}
		var out strings.Builder
		if err := m.Write(&out); err != nil {
			t.Fatal(err)
		}
		text = out.String()
	}
	return text
}

func TestSpellingDoesNotMatter(t *testing.T) {
	all := llvmtest.Samples(t)
	programs := []string{"kernels.ll", "kernels-llvm14.ll"}
	for _, name := range programs {
		text, err := os.ReadFile("testdata/programs/" + name)
		if err != nil {
			t.Fatal(err)
		}
		all[name] = string(text)
	}
	if !testing.Short() {
		all["named"], all["numbered"] = llvmtest.Program(t, 8, 25, true), llvmtest.Program(t, 9, 25, true)
		programs = append(programs, "named", "numbered")
	}
	for name, text := range all {
		t.Run(name, func(t *testing.T) {
			version, gaps := "-22", slices.Concat(lineGaps, blockGaps)
			if strings.Contains(name, "llvm14") {
				version, gaps = "-14", lineGaps
			}
			wantFacts, wantTokens := facts(t, text), tokens(t, canonicalise(t, text))
			var variants []string
			for seed, every := range []int{1, 3, 10, 40} {
				r := rand.New(rand.NewPCG(uint64(seed), 0))
				variants = append(variants, scatter(r, rename(r, text, version == "-22"), gaps, every))
			}
			for i, variant := range append(variants, squeeze(text)) {
				graphtest.SameList(t, facts(t, variant), wantFacts, "variant", i)
				got := canonicalise(t, variant)
				graphtest.SameList(t, tokens(t, got), wantTokens, "variant", i)
				switch {
				case testing.Short() || i%2 == 1:
				case slices.Contains(programs, name): // lli verifies it too
					graphtest.Equal(t, llvmtest.Tool(t, "lli"+version, got, "-O0"), llvmtest.Tool(t, "lli"+version, text, "-O0"), "variant", i)
				default:
					llvmtest.Tool(t, "opt"+version, got, "-disable-output", "-passes=verify")
				}
			}
		})
	}
}
