package visa

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/gyre/gyre/internal/ir"
)

// Options are the flags of this format.
type Options struct {
	FollowCalls bool // make one graph of a unit, with edges for calls and returns
	GRFBytes    int  // the size of a register
}

// Format is the text form of Intel's virtual instruction set.
func Format() *ir.Format {
	o, calls := &Options{GRFBytes: 32}, "step"
	return &ir.Format{
		Name:       "visa",
		Title:      "vISA",
		Extensions: []string{".visaasm"},
		Offers:     ir.Referring,
		Resembles: func(start string) bool {
			return strings.HasPrefix(start, ".version") || strings.HasPrefix(start, ".kernel")
		},
		Mistaken:     "this is vISA, not %s; use --from visa",
		Advice:       map[string]string{".cl": "this is source code; compile it to vISA with ocloc, or to LLVM IR with clang -S -emit-llvm"},
		InBuild:      func(string) bool { return true },
		ForPositions: "Compile with -g.",
		Flags: func(flags *pflag.FlagSet) {
			flags.StringVar(&calls, "calls", calls, "vISA: `how` to treat calls: step over them, or follow them in one graph as IGC does")
			flags.IntVar(&o.GRFBytes, "grf-bytes", o.GRFBytes, "vISA: the register size, `n` bytes (64 on PVC)")
		},
		CheckFlags: func() error {
			if calls != "step" && calls != "follow" {
				return fmt.Errorf("--calls %q: choose step or follow", calls)
			}
			if o.GRFBytes < 1 || o.GRFBytes > 1024 {
				return fmt.Errorf("--grf-bytes %d: a register has 32 bytes, or 64 on PVC", o.GRFBytes)
			}
			o.FollowCalls = calls == "follow"
			return nil
		},
		Read: o.Read,
	}
}
