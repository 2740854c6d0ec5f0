package count

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/gyre/gyre/internal/format/llvm/llvmtest"
	"github.com/gyre/gyre/internal/format/llvm/module"
)

func TestSizesFollowTheDataLayout(t *testing.T) {
	const x86, i386, avr = "e-i64:64-i128:128-f80:128", "e-p:32:32-f64:32:64-f80:32", "e-p:16:8-p1:32:8-i16:8-i32:8-a:8"
	for _, c := range []struct {
		layout, typ string
		size        int64
	}{
		{x86, "i1", 1}, {x86, "i24", 4}, {x86, "x86_fp80", 16}, {i386, "x86_fp80", 12},
		{x86, "%pair", 16}, {i386, "%pair", 12}, {"", "%pair", 12}, {x86, "[3 x %pair]", 48},
		{x86, "{ i8, double }", 16}, {i386, "{ i8, double }", 12}, {x86, "<{ i8, double }>", 9},
		{x86, "{ i64, i8 }", 16}, {x86, "{ i8, i128 }", 32}, {x86, "<3 x float>", 16},
		{x86, "ptr", 8}, {i386, "i8**", 4}, {avr, "{ i8, ptr, i32 }", 7}, {avr, "ptr addrspace(1)", 4},
		{x86, "<vscale x 4 x i32>", 0}, {x86, "%self", 0}, {x86, "%hidden", 0},
		{"z7", "i8", 0}, {"i64:48", "i8", 0}, {"p:64", "i8", 0}, {x86, `ptr addrspace("other")`, 0},
		{x86, "[2000000000 x [2000000000 x i64]]", 0},
	} {
		m, err := readText(`target datalayout = "`+c.layout+`"
			%pair = type { i8, i64 }
			%self = type { %self }
			%hidden = type opaque`, true, module.ChunkSize)
		if err != nil {
			t.Fatal(err)
		}
		var got int64
		if s := NewLayout(m).shapeOf(c.typ); s != nil {
			got = s.size
		}
		if got != c.size {
			t.Errorf("%s takes %d bytes under %q, want %d", c.typ, got, c.layout, c.size)
		}
	}
}

func randomType(r *rand.Rand, depth int) string {
	scalars := []string{
		"i1", "i8", "i16", "i20", "i32", "i48", "i64", "i128", "i200", "half", "float", "double", "x86_fp80", "fp128",
		"ptr", "ptr addrspace(5)", "ptr addrspace(200)", "ptr addrspace(270)", "%alias",
	}
	scalar := scalars[r.IntN(len(scalars))]
	switch kind := r.IntN(6); {
	case depth == 0 || kind < 2:
		return scalar
	case kind == 2:
		return fmt.Sprintf("<%d x %s>", 1+r.IntN(5), scalar)
	case kind == 3:
		return fmt.Sprintf("[%d x %s]", 1+r.IntN(3), randomType(r, depth-1))
	}
	fields := "{ " + randomType(r, depth-1) + ", " + randomType(r, depth-1) + " }"
	if r.IntN(4) == 0 {
		return "<" + fields + ">"
	}
	return fields
}

func TestSizesAgreeWithLLVM(t *testing.T) {
	if testing.Short() {
		t.Skip("runs opt")
	}
	for seed, target := range []string{
		`datalayout = ""`, `datalayout = "e-i24:8-i64:64-a:32-v96:32"`, `datalayout = "E-p:32:32-p5:16:16-f64:32:64-f80:32"`,
		`datalayout = "e-m:e-p:32:32-pe200:64:64:64:32-i64:64-n32-S128-Fi8-ni:5"`, `datalayout = "i16:32-i256:256-A5"`,
		`triple = "x86_64-unknown-linux-gnu"`, `triple = "x86_64-pc-windows-msvc"`, `triple = "aarch64-linux-gnu"`,
		`triple = "arm64-apple-macosx"`, `triple = "riscv64"`, `triple = "riscv32"`,
	} {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		var text strings.Builder
		fmt.Fprintf(&text, "target %s\n%%alias = type i24\n", target)
		types := make([]string, 200)
		for i := range types {
			types[i] = randomType(r, 3)
			fmt.Fprintf(&text, "define i32 @f%d() { ret i32 ptrtoint (ptr getelementptr (%s, ptr null, i32 1) to i32) }\n", i, types[i])
		}
		folded := llvmtest.Tool(t, "opt-22", text.String(), "-S", "-passes=instcombine")
		sizes := regexp.MustCompile(`ret i32 (\d+)`).FindAllStringSubmatch(folded, -1)
		m, err := readText(text.String(), true, module.ChunkSize)
		if err != nil || len(sizes) != len(types) {
			t.Fatalf("%s: %d sizes, %v", target, len(sizes), err)
		}
		layout := NewLayout(m)
		for i, typ := range types {
			if s := layout.shapeOf(typ); s == nil || strconv.FormatInt(s.size, 10) != sizes[i][1] {
				t.Errorf("under %s, %s has the shape %+v, want a size of %s", target, typ, s, sizes[i][1])
			}
		}
	}
}

// A type that is nested too deep has no size, whichever of its parts is met first.
func TestDepthLimitIgnoresOrder(t *testing.T) {
	text := "%t0 = type { i8 }\n"
	for i := range maxTypeDepth {
		text += fmt.Sprintf("%%t%d = type { %%t%d }\n", i+1, i)
	}
	m, err := readText(text, true, module.ChunkSize)
	if err != nil {
		t.Fatal(err)
	}
	deepest, within := "%t"+strconv.Itoa(maxTypeDepth), "%t"+strconv.Itoa(maxTypeDepth-1)
	for _, order := range [][]string{{deepest, within}, {within, deepest}} {
		layout := NewLayout(m)
		for _, typ := range order {
			if known := layout.shapeOf(typ) != nil; known != (typ == within) {
				t.Errorf("in the order %v, the size of %s is known: %v", order, typ, known)
			}
		}
	}
}
