// Package format is the registry of input formats. Nothing else imports a reader.
package format

import (
	"github.com/gyre/gyre/internal/format/dot"
	"github.com/gyre/gyre/internal/format/gosrc"
	"github.com/gyre/gyre/internal/format/llvm"
	"github.com/gyre/gyre/internal/format/native"
	"github.com/gyre/gyre/internal/format/turbofan"
	"github.com/gyre/gyre/internal/format/visa"
	"github.com/gyre/gyre/internal/ir"
)

// All returns every format, with its flags at their defaults. The first is
// that of standard input.
func All() []*ir.Format {
	return []*ir.Format{
		llvm.Format(),
		dot.Format(),
		turbofan.Format(),
		visa.Format(),
		gosrc.Format(),
		native.Format(),
	}
}
