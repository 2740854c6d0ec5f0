package native

import (
	"bufio"
	"bytes"
	base16 "encoding/hex"
	"flag"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/gyre/gyre/internal/format/native/isa"
	"github.com/gyre/gyre/internal/format/native/x86"
	"github.com/gyre/gyre/internal/testenv"
)

var disassembled = flag.String("disassembled", "", "hold the lengths of the instructions in this x86-64 `file` to llvm-objdump's")

// onlyPrefixes holds for bytes that llvm-objdump prints as an instruction, though they
// belong to the next.
func onlyPrefixes(code []byte) bool {
	const legacy = "\xf0\xf2\xf3\x26\x2e\x36\x3e\x64\x65\x66\x67"
	return !slices.ContainsFunc(code, func(b byte) bool { return b&0xf0 != 0x40 && strings.IndexByte(legacy, b) < 0 })
}

// holdToObjdump decodes each instruction that llvm-objdump lists. It does so twice: alone,
// and with bytes after it, as the fast path needs.
func (w workshop) holdToObjdump(name string) {
	// Given a separate debug file, it would list that in place of the code.
	cmd := exec.Command(testenv.Tool(w, "llvm-objdump-22"), "-d", "--no-leading-addr", "--no-debuginfod", "--debug-file-directory="+w.dir, w.path(name))
	listing, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		w.Fatal(err)
	}
	const maxReports = 10
	count, wrong := 0, 0
	var code []byte
	lines := bufio.NewScanner(listing)
	lines.Buffer(nil, 1<<20)
	for lines.Scan() {
		encoding, text, isInstruction := bytes.Cut(lines.Bytes(), []byte("\t"))
		more, err := base16.AppendDecode(code, bytes.ReplaceAll(encoding, []byte(" "), nil))
		if !isInstruction || err != nil || len(more) == 0 || bytes.Contains(text, []byte("<unknown>")) {
			code = code[:0]
			continue
		}
		code = more
		if onlyPrefixes(code) {
			continue
		}
		alone := x86.Set{}.Decode(code, 0)
		followed := x86.Set{}.Decode(append(code, make([]byte, 32)...), 0)
		count++
		if int(alone.Len) != len(code) || alone.Flow == isa.Invalid || alone != followed {
			wrong++
			if wrong <= maxReports {
				w.Errorf("% x (%s) is %+v alone, and %+v before other code", code, text, alone, followed)
			}
		}
		code = code[:0]
	}
	if err := cmd.Wait(); err != nil || lines.Err() != nil || count == 0 {
		w.Fatalf("%d instructions; errors: %v, %v", count, err, lines.Err())
	}
	w.Logf("%d of %d instructions differ", wrong, count)
}

// The C library has string functions for every extension through AVX-512, and x87 code.
func TestLengthsAreObjdumps(t *testing.T) {
	w := newWorkshop(t)
	name := *disassembled
	if name == "" {
		name = strings.TrimSpace(w.run("gcc -print-file-name=libc.so.6"))
	}
	w.holdToObjdump(name)
}
