// Package transform is the table of rewrites, and a function before and after one.
// It knows no format.
package transform

import (
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/ir"
)

// A Rewrite is one way to transform functions.
type Rewrite struct {
	Needs     ir.Ability // of the format
	KeepLCSSA bool

	applies func(*facts.Function) bool // whether it may change the function
	run     func(*canon.Transformer) canon.Result
}

// The rewrites.
var (
	Simplify  = Rewrite{Needs: ir.Rewriting, applies: hasLoops, run: (*canon.Transformer).Simplify}
	LCSSA     = Rewrite{Needs: ir.Rewriting | ir.Values, applies: hasLoops, run: (*canon.Transformer).CloseLoops}
	Reducible = Rewrite{Needs: ir.Rewriting, applies: hasRegions, run: (*canon.Transformer).MakeReducible}
)

func hasLoops(f *facts.Function) bool   { return f.NumLoops() > 0 }
func hasRegions(f *facts.Function) bool { return len(f.Regions()) > 0 }

// Apply rewrites f for its module's Write, and returns the problems that are left.
// f then describes the rewritten graph. After an error the function stays as it was.
func (r Rewrite) Apply(f *facts.Function) (left []canon.Problem, err error) {
	if !r.applies(f) {
		return nil, nil
	}
	err = f.Code().Features().Rewriter.Rewrite(f.Analysis, func(t *canon.Transformer) {
		t.KeepLCSSA = r.KeepLCSSA
		left = r.run(t).Left
	})
	f.Forget()
	if err != nil {
		return nil, err
	}
	return left, nil
}
