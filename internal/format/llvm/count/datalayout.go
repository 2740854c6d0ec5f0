package count

import (
	"math/bits"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/gyre/gyre/internal/format/llvm/module"
)

// A dataLayout is what a "target datalayout" says of sizes. Widths are in bits,
// and alignments in bytes.
type dataLayout struct {
	integers, floats, vectors map[int]int64 // the alignment for each width
	aggregates                int64
	pointers                  map[int]pointerSpec // by address space
	spaces                    map[string]int      // the numbers of "A", "G" and "P"
}

type pointerSpec struct {
	width int
	align int64
	plain bool // it is an address and no more, so it can be counted with
}

const defaultLayout = "p:64:64-i8:8-i16:16-i32:32-i64:32-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128-a:0-A0-G0-P0"

const maxLayoutText = 4096

// readDataLayout returns the layout of m, or nil if that is not understood.
func readDataLayout(m *module.Module) *dataLayout {
	text, _ := m.Target("datalayout")
	if triple, _ := m.Target("triple"); text == "" && triple != "" {
		known, ok := layoutOfTriple(triple)
		if !ok {
			return nil
		}
		text = known
	}
	d := &dataLayout{
		integers: map[int]int64{}, floats: map[int]int64{}, vectors: map[int]int64{},
		pointers: map[int]pointerSpec{}, spaces: map[string]int{},
	}
	if len(text) > maxLayoutText {
		return nil
	}
	for spec := range strings.SplitSeq(defaultLayout+"-"+text, "-") {
		if spec != "" && !d.add(spec) {
			return nil
		}
	}
	return d
}

// layoutOfTriple returns what bears on sizes in the layout that LLVM gives a module
// with a triple but no layout of its own, for the commonest targets.
func layoutOfTriple(triple string) (string, bool) {
	const lp64, mixedPointers = "i64:64-i128:128", "-p270:32:32-p271:32:32-p272:64:64"
	if strings.Contains(triple, "x32") || strings.Contains(triple, "ilp32") || strings.Contains(triple, "nacl") {
		return "", false
	}
	switch arch, _, _ := strings.Cut(triple, "-"); arch {
	case "x86_64":
		return lp64 + "-f80:128" + mixedPointers, true
	case "aarch64", "arm64":
		return lp64 + mixedPointers, true
	case "riscv64":
		return lp64, true
	case "riscv32":
		return "p:32:32-i64:64", true
	}
	return "", false
}

var (
	// A specification of sizes has a letter, a pointer's flags, a number, and more numbers.
	sizeSpec = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([pifvaAGP])([ue]*)(\d{0,8})((?::\d{1,8}){0,4})$`)
	})
	// These give the byte order, the stack, function pointers, mangling, native
	// widths and non-integral spaces, none of which changes a size.
	otherSpec = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:[eE]|S\d+|s\d*(?::\d+)*|F[in]\d+|m:[a-z]|n\d+(?::\d+)*|ni(?::\d+)+)$`)
	})
)

// add reads one specification, such as "p1:32:32", and reports whether it is understood.
func (d *dataLayout) add(spec string) bool {
	parts := sizeSpec().FindStringSubmatch(spec)
	if parts == nil {
		return otherSpec().MatchString(spec)
	}
	letter, flags := parts[1], parts[2]
	n, _ := strconv.Atoi(parts[3])
	var numbers []int
	for _, field := range strings.Split(parts[4], ":")[1:] {
		number, _ := strconv.Atoi(field)
		numbers = append(numbers, number)
	}
	switch {
	case letter == "p":
		return d.addPointer(n, flags, numbers)
	case flags != "":
		return false
	case letter == "A" || letter == "G" || letter == "P":
		d.spaces[letter] = n
		return len(numbers) == 0
	case len(numbers) == 0:
		return false
	}
	align, ok := alignment(numbers[0])
	switch letter {
	case "i":
		d.integers[n] = align
	case "f":
		d.floats[n] = align
	case "v":
		d.vectors[n] = align
	case "a":
		d.aggregates = align
		return ok || numbers[0] == 0
	}
	return ok && n > 0
}

// addPointer reads the width, two alignments and the width of an index.
func (d *dataLayout) addPointer(space int, flags string, numbers []int) bool {
	if len(numbers) < 2 || numbers[0] == 0 {
		return false
	}
	align, ok := alignment(numbers[1])
	d.pointers[space] = pointerSpec{numbers[0], align, flags == "" && (len(numbers) < 4 || numbers[3] == numbers[0])}
	return ok
}

// alignment converts bits to bytes, which must be a power of two.
func alignment(n int) (int64, bool) { return int64(n / 8), n >= 8 && n&(n-1) == 0 }

func (d *dataLayout) pointer(space int) pointerSpec {
	if p, ok := d.pointers[space]; ok {
		return p
	}
	return d.pointers[0]
}

// integerAlign returns the alignment of the narrowest listed integer that is wide
// enough, or else that of the widest.
func (d *dataLayout) integerAlign(width int) int64 {
	best, widest := 0, 0
	for listed := range d.integers {
		widest = max(widest, listed)
		if listed >= width && (best == 0 || listed < best) {
			best = listed
		}
	}
	if best == 0 {
		best = widest
	}
	return d.integers[best]
}

// listedAlign returns the alignment of a float or a vector, which unless it is
// listed is its size, rounded up to a power of two.
func listedAlign(listed map[int]int64, width int) int64 {
	if align, ok := listed[width]; ok {
		return align
	}
	return 1 << bits.Len(uint((width+7)/8-1))
}
