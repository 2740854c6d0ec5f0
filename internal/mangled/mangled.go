// Package mangled makes the symbols of C++ and Rust readable.
package mangled

import (
	"strings"

	"github.com/ianlancetaylor/demangle"
)

// Demangle returns the readable form of a C++ or Rust symbol, if name is one.
func Demangle(name string) (readable string, ok bool) {
	const maxName = 1 << 12 // and 2^10 bytes of output, for a short name can expand without bound
	if len(name) > maxName {
		return "", false
	}
	readable, err := demangle.ToString(strings.TrimPrefix(name, "\x01"), demangle.LLVMStyle, demangle.MaxLength(10))
	return readable, err == nil
}

// Readable demangles name, or returns it as it is.
func Readable(name string) string {
	if readable, ok := Demangle(name); ok {
		return readable
	}
	return name
}
