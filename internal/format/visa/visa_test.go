package visa

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/render/json"
	"github.com/gyre/gyre/internal/render/words"
	"github.com/gyre/gyre/internal/source"
)

const preamble = `.kernel "k"
.decl V v_type=G type=d num_elts=128
.decl W v_type=G type=d num_elts=128
.decl P v_type=P num_elts=32
.decl A v_type=A num_elts=2
.function "main"
main:
`

// kernel spells out a unit whose statements are separated by "|". "op" is any
// instruction, and "sub S" starts a subroutine.
func kernel(code string) string {
	text := preamble
	for s := range strings.SplitSeq(code, "|") {
		if name, ok := strings.CutPrefix(strings.TrimSpace(s), "sub "); ok {
			s = fmt.Sprintf(".function %q\n%s:", name, name)
		}
		text += strings.TrimSpace(s) + "\n"
	}
	return strings.NewReplacer("op\n", "mov (M1, 1) V(0,0)<1> 0x0:d\n", "goto ", "goto (M1, 8) ", "jmp L", "jmp (M1, 1) L",
		"call ", "call (M1, 8) ", "ret\n", "ret (M1, 1)\n").Replace(text)
}

func edges(s *facts.Function) string {
	var rows []string
	for n := range s.Graph().Nodes() {
		var succs []string
		for _, succ := range s.Graph().Succs(n) {
			succs = append(succs, s.BlockName(succ))
		}
		rows = append(rows, s.BlockName(n)+">"+strings.Join(succs, ","))
	}
	return strings.Join(rows, " ")
}

// The edges are those that GenX_IR 1.0.12504 dumps for such code.
func TestBlocksThatIGCAddsOrFolds(t *testing.T) {
	for code, want := range map[string]string{
		"op | goto L | L: | ret":                                               "0>",
		"(P) goto L1 | L0: | (P) goto L1 | L1: | L2: | ret":                    "0>1,1 1>",
		"op | ret (M1, 8)":                                                     "0>1 1>",
		"call S | call S | ret | sub S | ret":                                  "0>4 1>2 2>4 3> 4>5 5>1,3",
		"(P) call S | ret | sub S | ret":                                       "0>2,3 1>2 2> 3>4 4>1",
		"(P) call S | L: | (P) goto L | ret | sub S | ret":                     "0>2,5 1>2 2>3 3>4,3 4> 5>6 6>1",
		"call S | ret | sub S | (P) ret | op | ret":                            "0>2 1> 2>3,4 3>4 4>1",
		"(P) goto L | call S | L: | ret | sub S | op | ret":                    "0>1,3 1>4 2>3 3> 4>5 5>2",
		"call S | ret | sub U | op | ret | sub S | (P) goto L | op | L: | ret": "0>2 1> 2>3,4 3>4 4>1",
	} {
		if got := edges(must(load(kernel(code), following))[0]); got != want {
			t.Errorf("%s: got %s, want %s", code, got, want)
		}
	}
}

func TestUncalledSubroutineIsNumberedLast(t *testing.T) {
	var got []string
	for _, s := range must(load(kernel("call S | ret | sub U | L: | (P) goto L | ret | sub S | ret"), stepping)) {
		got = append(got, s.Name()+" "+edges(s))
	}
	if want := []string{"k 0>1 1>", "U 4>5 5>6,5 6>", "S 2>3 3>"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCallsCloseNoLoop(t *testing.T) {
	for name, c := range map[string]struct {
		code  string
		loops int
	}{
		"two calls in a row":    {"call S | call S | ret | sub S | op | ret", 0},
		"a loop between them":   {"call S | L: | (P) goto L | call S | ret | sub S | op | ret", 1},
		"a loop in the callee":  {"call S | call S | call S | ret | sub S | L: | (P) goto L | ret", 1},
		"a loop around them":    {"L: | call S | call S | (P) goto L | ret | sub S | op | ret", 1},
		"the first is optional": {"(P) goto L | call S | L: | call S | ret | sub S | op | ret", 0},
		"a branch to the entry": {"call S | call S | ret | sub S | op | (P) goto S | ret", 1},
		"recursion":             {"call S | ret | sub S | (P) call S | ret", 0},
	} {
		s := must(load(kernel(c.code), following))[0]
		if s.Analysis.Loops().Len() != c.loops || len(s.Regions()) > 0 || s.Analysis.Cycles().Len() <= c.loops {
			t.Errorf("%s: %d loops and %d regions in %d cycles, want %d loops", name, s.Analysis.Loops().Len(), len(s.Regions()), s.Analysis.Cycles().Len(), c.loops)
		}
		for l := range s.Analysis.Loops().All() {
			if l.Depth() != 1 || l.NumBackEdges() != 1 {
				t.Errorf("%s: depth %d, %d back edges", name, l.Depth(), l.NumBackEdges())
			}
		}
	}
}

// verdicts says for each loop whether it has a preheader or can get one.
func verdicts(s *facts.Function) string {
	var all []string
	for l := range s.Analysis.Loops().All() {
		verdict := "has"
		for _, p := range canon.Problems(s.Analysis) {
			if p.Header == l.Header() && p.Kind == canon.NoPreheader {
				verdict = "can"
				if !p.Fixable() {
					verdict = s.Explain(p.Obstacle, p.Mark)
				}
			}
		}
		all = append(all, verdict)
	}
	return strings.Join(all, "; ")
}

func TestPreheaders(t *testing.T) {
	for code, want := range map[string]string{
		"(P) goto L | op | L: | (P) goto L | ret":                             "is entered by the per-lane goto that ends BB0",
		"(P) jmp L | op | L: | (P) goto L | ret":                              "is entered by the jmp that ends BB0",
		"switchjmp (M1, 1) V(0,0)<0;1,0> (L, M) | L: | (P) goto L | M: | ret": "is entered by the switchjmp that ends BB0",
		"goto L | M: | ret | L: | (P) goto L | goto M":                        "has",
		"(P) goto M | L: | (P) goto L | M: | (P) goto M | ret":                "can; is entered by the per-lane goto that ends BB0",
	} {
		if got := verdicts(must(load(kernel(code), stepping))[0]); got != want {
			t.Errorf("%s: got %s, want %s", code, got, want)
		}
	}
}

func TestLatchDoesNotForbidAPreheader(t *testing.T) {
	for name, want := range map[string]string{"bounds": "can", "infinite": "can", "reduction": "has; can"} {
		if got := verdicts(whole(name)); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestOperands(t *testing.T) {
	for code, want := range map[string]string{
		"mov (M1, 8) V(2,1)<2> (-abs)W(0,0)<1;1,0>":                                             "V defs $1:132-191u uses; W defs uses $1",
		"mov ( M1 , 8 )\tV (2, 1) <2>  (-) W(0, 0) <1; 1, 0>":                                   "V defs $1:132-191u uses; W defs uses $1",
		"subb (M1, 1) V(0,0)<1> W(0,0)<1> 0x0:ud -1:d":                                          "V defs $1:0-3u uses; W defs $1:0-3u uses",
		"madw (M1, 8) V(0,0)<1> 0x1:d 0x1:d 0x1:d":                                              "V defs $1:0-95u uses",
		"(!P.any) cmp.lt (M5, 16) P V(0,0)<0;1,0> 0x0:d":                                        "V defs uses $1; P defs $1:2-3u uses $1",
		"and (M1, 8) P P P":                                                                     "P defs $1:0-0u uses $1 $1",
		"mov (M1, 1) %null(0,0)<1> %sp(0,0)<0;1,0>":                                             "%sp defs uses $1",
		"addr_add (M1, 1) A(1)<1> A(0)<1> 0x4:uw":                                               "A defs $1:2-3u uses $1",
		"mov (M1, 1) r[A(1),0]<1>:d r[A(0),4]<1,0>:d":                                           "A defs $1:2-3u uses $1 $1",
		"lifetime.start V | lifetime.end W":                                                     "W defs uses $2",
		"gather4_scaled.RGB (M1, 16) T1 0x0:ud W.0 V.64":                                        "V defs $1:64-255u uses; W defs uses $1; T1 defs uses $1",
		"svm_gather.1.1 (M1, 8) W.0 V.0":                                                        "V defs $1:0-31u uses; W defs uses $1",
		"svm_block_ld (4) W(0,0)<0;1,0> V.0":                                                    "V defs $1:0-63u uses; W defs uses $1",
		"svm_atomic.add.64 (M1, 8) W.0 V.0 W.0 %null.0":                                         "V defs $1:0-63u uses; W defs uses $1 $1",
		"dword_atomic.inc (M1, 8) %slm W.0 %null.0 %null.0 V.0":                                 "V defs $1:0-31u uses; W defs uses $1; %slm defs uses $1",
		"sample_lz.RGBA (M1, 16) 0x0:uw S31 T1 V.0 W.0":                                         "V defs $1:0-511u uses; W defs uses $1; S31 defs uses $1; T1 defs uses $1",
		"lsc_load.ugm (M1, 8) V:d32x2 flat[0x4*W+0x10]:a64":                                     "V defs $1:0-95u uses; W defs uses $1",
		"lsc_load.ugm (M1, 1) V.64:d64x4t bti(0x1)[W]:a32":                                      "V defs $1:64-95u uses; W defs uses $1",
		"lsc_atomic_iadd.slm (M1, 16) V:d16u32 flat[W]:a32 W %null":                             "V defs $1:0-63u uses; W defs uses $1 $1",
		"lsc_store.ugm (M1, 16) flat[W]:a64 V:d32":                                              "V defs uses $1; W defs uses $1",
		"dpas.bf.bf.8.2 (M1, 16) V.0 %null.0 W.0 W(0,0)":                                        "V defs $1:0-127u uses; W defs uses $1 $1",
		"raw_sendg.0xF (M1, 16) V.32/64 W.0/128 %null.0/0 W(0,0)<0;1,0> %null(0,0)<0;1,0> 0x12": "V defs $1:32-95u uses; W defs uses $1 $1",
		"raw_sendgc.(1+2) (M1, 1) V.(8/2)/(2*4) W.0/4 %null.0/0 0:uq 0:uq 1":                    "V defs $1:4-11u uses; W defs uses $1",
		"raw_sends.1.1.1.1 (M1, 8) 0x0:ud 0x1:ud W.0 %null.0 V.0":                               "V defs $1:0-511u uses; W defs uses $1",
		"invm (M1, 8) V(0,0)<1> P W(0,0)<1;1,0> 1:d":                                            "V defs $1:0-31u uses; W defs uses $1; P defs $1:0-0u uses",
		"rsqtm (M3, 8) V(0,0)<1> P 1:d":                                                         "V defs $1:0-31u uses; P defs $1:1-1u uses",
		"(P) add3.o (M1, 16) V(0,0)<1> 1:d 1:d 1:d":                                             "V defs $1:0-63u uses; P defs $1:0-1u uses",
		"lsc_read_state_info.tgm V bti(0x4)[W]":                                                 "V defs $1:0-63u uses; W defs uses $1",
		"lsc_load.ugm (M1, 8) V:d32 [W]:a64":                                                    "V defs $1:0-31u uses; W defs uses $1",
		"lsc_load_block2d.tgm V:64x4 bti(0x0)[W,W]":                                             "V defs $1:0-511u uses; W defs uses $1 $1",
		"lsc_apndctr_atomic_add.ugm (M1, 8) V:d32 bti(W(0,0)) W:d32":                            "V defs $1:0-31u uses; W defs uses $1 $1",
		"sample.RGBA (8) S31 T1 W.0 W.0 %null.0 V.0":                                            "V defs $1:0-511u uses; W defs uses $1 $1; S31 defs uses $1; T1 defs uses $1",
		"sample_unorm.R.8-full S31 T1 1:f 1:f 1:f 1:f V.0":                                      "V defs $1:0-511u uses; S31 defs uses $1; T1 defs uses $1",
		"load_lz.R (M1, 8) 0x0:uw (T1, 2) V.0 %null.0 W.0":                                      "V defs $1:0-511u uses; W defs uses $1; T1 defs uses $1",
		"vme_fbr (W(0,0)<0;1,0>, 0x1:ub, 0:ub) T1 W.0 W.0 V.0":                                  "V defs $1:0-511u uses; W defs uses $1 $1 $1; T1 defs uses $1",
		"bdpas.bf.bf.8.8 (M1, 16) V.0 %null.0 W.0 W.0 W(0,0) W(0,0)":                            "V defs $1:0-511u uses; W defs uses $1 $1 $1 $1",
		"rt_write_3d.<LRTW><A> (M1, 8) T1 W.0":                                                  "W defs uses $1; T1 defs uses $1",
		`faddr "a b" V(0,1)<1> | fccall (M1, 1) elsewhere`:                                      "V defs $1:4-7u uses",
		"mov (M1, 8) V<1> r[A(0),0]<1>:d":                                                       "V defs $1:0-31u uses; A defs uses $1",
		"add (M1, 1) V(1<<1, 0x2 + 1)<1> (1 + 2):d %sizeof W:d":                                 "V defs $1:140-143u uses",
		"add (M1, 1) V(0,0)<1> \\\n W(0,0)<0;1,0> 1:d":                                          "V defs $1:0-3u uses; W defs uses $1",
		".kernel_attr SimdSize=16 | .decl X v_type=G type=d num_elts=2 * %DispatchSimd alias=<V, %sizeof GRF + 0x4> | lsc_load_block2d.tgm X:8x8 bti(0)[0,0]": "V defs $1:68-195u uses",
		"{ op | .decl V v_type=G type=w num_elts=1 attrs={Output} | { op | } | op | } op":                                                                     "V defs $1:0-3 $4:0-3 uses; V defs $2:0-1 $3:0-1 uses",
		"{ .decl X v_type=P | setp (8) X 1:uw } { .decl X v_type=P | setp (8) X 1:uw }":                                                                       "X defs $1:0-0u uses; X defs $2:0-0u uses",
		".decl V v_type=G type=ud num_elts=8 | op | op":                                                                                                       "V defs $1:0-3 $2:0-3 uses",
		"op | call S | ret | sub S | op | mov (M1, 1) W(0,0)<1> 0x0:d":                                                                                        "V defs $1:0-3 uses",
	} {
		s := must(load(kernel(code+" | ret"), Options{GRFBytes: 64}))[0]
		if got := strings.Join(refRows(s, func(ir.Variable) bool { return true }), "; "); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", code, got, want)
		}
	}
}

func TestSourceLines(t *testing.T) {
	s := must(load(kernel(`FILE "a//b.cl" | LOC 3 | L: | LOC 5 | M: | op | LOC 4 | (P) goto L | ret`), stepping))[0]
	if l, _ := s.Analysis.Loops().LoopOf(1); edges(s) != "0>1 1>2,1 2>" || s.Code().Locate(l).String() != "a//b.cl:4" {
		t.Errorf("edges %s, location %v", edges(s), s.Code().Locate(l))
	}
}

func TestStringsHaveEscapes(t *testing.T) {
	for code, want := range map[string]string{
		`FILE "jos\xc3\251\'s \"//\\" | LOC 7`: `josé's "//\:7`,
		`.file "C:\src\k.cl" | .loc 7`:         `C:\src\k.cl:7`,
	} {
		s := must(load(kernel(code+` | L: | op | (P) goto "\x4c" | ret`), stepping))[0]
		if l, ok := s.Analysis.Loops().LoopOf(1); !ok || s.Code().Locate(l).String() != want {
			t.Errorf("%s: no loop at %s", code, want)
		}
	}
}

func TestOtherWaysToEndABlock(t *testing.T) {
	for code, want := range map[string]string{
		"switchjmp (M1, 1) V(0,0)<0;1,0> (L M) | L: | op | M: | ret":                "0>2,1 1>2 2>",
		"L: | (P) goto L | raw_sends_eot.1.1.0.0 (8) 0:ud 0:ud V.0 %null.0 %null.0": "0>1 1>2,1 2>",
		"fccall (M1, 1) elsewhere | ret":                                            "0>1 1>",
	} {
		if got := edges(must(load(kernel(code), stepping))[0]); got != want {
			t.Errorf("%s: got %s, want %s", code, got, want)
		}
	}
}

func TestDroppedLoopsGetANote(t *testing.T) {
	const note = "this backward branch may close a loop, but is left out, since nothing reaches it"
	const uncalled = "ret | sub S | L: | (P) goto L | ret"
	for _, c := range []struct {
		code    string
		options Options
		want    string
	}{
		{"L: | (P) goto L | ret | goto L", stepping, "[]"},
		{"ret | L: | (P) goto L | M: | goto M", stepping, "[t:10: " + note + "; 1 more like it]"},
		{uncalled, stepping, "[]"},
		{uncalled, following, "[t:12: " + note + "]"},
	} {
		m := must(c.options.Read(source.FromString("t", kernel(c.code)), ir.Options{}))
		if got := fmt.Sprint(m.Notes); got != c.want {
			t.Errorf("%s: got %s, want %s", c.code, got, c.want)
		}
	}
}

func TestLimits(t *testing.T) {
	if testing.Short() {
		t.Skip("reads tens of megabytes")
	}
	for want, code := range map[string]string{
		"limit of 1 MiB":                strings.Repeat("x", maxLine+1),
		"limit of 1000000 instructions": strings.Repeat("{}\n", maxItems),
		"limit of 8000000 names":        strings.Repeat(strings.Repeat("x ", 1000)+"\n", maxNames/1000+1),
		"limit of 100000 kernels":       strings.Repeat(".kernel k\n", maxRoutines),
	} {
		if _, err := load(preamble+code, stepping); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// describe writes all that the commands say of a file.
func describe(text string, options Options, out io.Writer) error {
	subjects, err := load(text, options)
	w := words.NewWriter(out, words.Options{PerBackEdge: true})
	for _, s := range subjects {
		err = errors.Join(err, json.Refs(w, s), json.Loops(w, s), json.Dom(w, s))
	}
	return errors.Join(err, w.Flush())
}

func TestSpellingsReadAlike(t *testing.T) {
	for _, name := range []string{"bounds", "table", "stackcall", "reduction_pvc"} {
		text := sample(name + ".visaasm")
		var want strings.Builder
		must(0, describe(text, stepping, &want))
		for spelling, r := range map[string]*strings.Replacer{
			"CRLF":     strings.NewReplacer("\n", "\r\n"),
			"tabs":     strings.NewReplacer(" ", "\t"),
			"spaced":   strings.NewReplacer(",", " , ", "=", " = ", "<", " < ", ":\n", " :\n", "\n", " \n  "),
			"tight":    strings.NewReplacer(", ", ",", " (M", "(M", "(P1) ", "(P1)"),
			"comments": strings.NewReplacer("\n.", "\n/* \"é\n ret // */."),
		} {
			var got strings.Builder
			if err := describe(strings.TrimSpace(r.Replace(text)), stepping, &got); err != nil || got.String() != want.String() {
				t.Errorf("%s, %s: reads differently (%v)", name, spelling, err)
			}
		}
	}
}

func TestBadUnits(t *testing.T) {
	for text, want := range map[string]string{
		"":                                            "t.visaasm: not vISA text",
		"int main() {}":                               "t.visaasm:1:1: not vISA text",
		`.kernel "k"`:                                 "1:1: k has no code",
		kernel("op"):                                  "6:1: the code of main runs off its end",
		kernel("/* ret"):                              "8:1: this comment has no end",
		kernel("goto L"):                              "8:14: label L is not defined",
		kernel("L: | L: | ret"):                       "9:1: label L is already defined on line 8",
		kernel("goto S | sub S | ret"):                "label S is in another routine",
		kernel("L: | call L | ret"):                   "L is not a subroutine",
		kernel("(P goto"):                             "8:1: this parenthesis is not closed",
		kernel("%5 = add i32 1, 2"):                   "8:1: expected an instruction",
		kernel("switchjmp (M1, 1) V"):                 "expected an index and a list of labels",
		kernel("mov (8) X(0,0)<1> | ret"):             "8:9: X is not declared",
		kernel("mov (8) V(0)<1> | ret"):               "8:9: expected a destination",
		kernel("mov (0) V(0,0)<1> | ret"):             "8:6: expected an execution size",
		kernel("novel (8) V.0 W.0 | ret"):             "does not know which operand novel writes",
		kernel(".decl V v_type=P | op | ret"):         "9:13: V stands for two declarations that differ",
		kernel("{ .decl X v_type=P } | (X) op | ret"): "9:2: X is not declared",
		kernel("mov (8)" + strings.Repeat(" 1", 33) + " | ret"): "8:73: more than the limit of 32 operands",
		kernel("{ | ret"):                   "8:1: this brace is not closed",
		kernel("ret | }"):                   "9:1: this brace closes no scope",
		kernel(strings.Repeat("{", 99)):     "8:65: scopes are nested more than 64 deep",
		kernel("mov (8) V(1/0,0)<1> | ret"): "8:9: expected a destination",
		kernel(".decl X v_type=G type=d num_elts=1 alias=<X, 0> | ret"): "X is an alias of X, which is not declared before it",
	} {
		if err := describe(text, stepping, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample("bounds.visaasm"))
	f.Add(sample("table.visaasm"))
	f.Add(kernel("(P) call S | L: | call S | (P) ret | (P) goto L | ret | sub S | (P) call U | (P) ret | ret | sub U | M: | goto M | ret"))
	f.Add(kernel("lsc_load.ugm (M1, 8) V:d32x2 flat[W]:a64 | svm_gather.4.2 (8) W.0 V.0 | addr_add (1) A(0)<1> &V | mov (1) r[A(0),0]<1>:d 1:d | ret"))
	f.Add(kernel(`{ .decl V v_type=G type=w num_elts=2*%sizeof(W) alias=<W, 0x4> | .file "\x41\1" | raw_sendg.(1) (8) V.(1)/2 (T1,0) } | ret`))
	f.Fuzz(func(t *testing.T, text string) {
		for _, options := range []Options{stepping, following} {
			if err := describe(text, options, io.Discard); err != nil {
				if _, ok := errors.AsType[*source.Error](err); !ok {
					t.Errorf("%v does not name the file", err)
				}
			}
		}
	})
}
