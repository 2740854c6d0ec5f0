package llvm

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"

	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

// isBitcode knows bare bitcode, and the wrapper that Apple's targets put around it.
func isBitcode(head []byte) bool {
	return bytes.HasPrefix(head, []byte("BC\xc0\xde")) || bytes.HasPrefix(head, []byte("\xde\xc0\x17\x0b"))
}

func readBitcode(file *source.File, options ir.Options) (*ir.Module, error) {
	bitcode, err := file.Bytes()
	if err != nil {
		return nil, err
	}
	text, err := disassemble(bitcode)
	if err != nil {
		return nil, err
	}
	return Read(source.New(file.Name, bytes.NewReader(text)), options)
}

// disassemble turns bitcode into text with llvm-dis. An LLVM cannot read the
// bitcode of a later one, so next it tries the newest llvm-dis-N that is installed.
func disassemble(bitcode []byte) ([]byte, error) {
	names := []string{"llvm-dis"}
	for version := 40; version >= 14 && len(names) == 1; version-- {
		if path, err := exec.LookPath(fmt.Sprint("llvm-dis-", version)); err == nil {
			names = append(names, path)
		}
	}
	failure := errors.New("reading bitcode needs llvm-dis on PATH; install LLVM, or have the compiler write text (clang -S -emit-llvm)")
	for _, name := range names {
		cmd := exec.Command(name, "-o", "-", "-")
		cmd.Stdin = bytes.NewReader(bitcode)
		text, err := cmd.Output()
		if err == nil {
			return text, nil
		}
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			failure = fmt.Errorf("%s failed: %s", name, bytes.TrimSpace(exit.Stderr))
		}
	}
	return nil, failure
}
