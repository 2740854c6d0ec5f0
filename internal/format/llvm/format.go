package llvm

import (
	"strings"

	"github.com/gyre/gyre/internal/format/llvm/bitcode"
	"github.com/gyre/gyre/internal/format/llvm/paste"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

const (
	adviceC = "this is source code; compile it to LLVM IR first: clang -O1 -g -S -emit-llvm -o - FILE | gyre loops"
)

// Format is LLVM IR, as text, as bitcode, or within a log.
func Format() *ir.Format {
	return &ir.Format{
		Name:       "llvm",
		Title:      "LLVM IR",
		Extensions: []string{".ll", ".bc"},
		Offers:     ir.Rewriting | ir.Values | ir.Counting,
		Magic:      hasMagic,
		Advice: map[string]string{
			".c": adviceC, ".h": adviceC, ".cc": adviceC, ".cpp": adviceC, ".cxx": adviceC, ".hpp": adviceC,
			".rs": "this is source code; compile it to LLVM IR first: rustc -O -g --emit=llvm-ir FILE",
		},
		InBuild:      func(string) bool { return true },
		ForPositions: "Compile with -g, or with -gline-tables-only.",
		ForRemarks:   "To learn why, and of loops that are gone, add --remarks: compile with -fsave-optimization-record (rustc: -C remark=all).",
		Read: func(file *source.File, options ir.Options) (*ir.Module, error) {
			if bitcode.HasMagic(file.Head()) || strings.HasSuffix(strings.TrimSuffix(strings.ToLower(file.Name), ".gz"), ".bc") {
				return readBitcode(file, options)
			}
			return readAnyText(file, options)
		},
	}
}

// hasMagic also knows text, since a log or a paste may be named anything.
func hasMagic(head []byte) bool {
	return bitcode.HasMagic(head) || paste.Recognizes(startOf(head))
}

// startOf returns head as text. What LLVM itself prints needs no decoding.
func startOf(head []byte) string {
	text := string(head)
	if strings.HasPrefix(text, "; ModuleID") {
		return text
	}
	return source.FromString("", text).Start()
}
