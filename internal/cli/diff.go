package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/render/json"
	"github.com/gyre/gyre/internal/render/text"
	"github.com/gyre/gyre/internal/render/words"
)

func (a *app) diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "List the source loops that differ between two builds",
		Long: `List the source loops that two builds treat differently, losses first: in
vectorisation, width, unrolling, calls or bounds checks, or by being new or gone.
Moved lines, other folders and renumbered blocks are no change. If there is none,
nothing is printed; otherwise the exit status is 1.`,
		Example: "  gyre diff old/k.ll new/k.ll\n  gyre diff build-clang14/... build-clang22/...",
	}
	format := formatFlag(cmd)
	x := a.newExplainer(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) != 2 {
			return fmt.Errorf("diff compares two inputs, not %d; name a folder, or DIR/..., for a whole build", len(args))
		}
		return x.diff(args, *format)
	}
	return cmd
}

func (x *explainer) diff(args []string, format string) error {
	x.strict = true
	var builds [2][]*origin.Loop
	for i := range builds {
		var err error
		builds[i], _, err = x.read(args[i : i+1])
		if err != nil || x.status != 0 { // half a build would show as many loops that are gone
			return err
		}
	}
	before, after := builds[0], builds[1]
	placed := func(l *origin.Loop) bool { return l.Location != nil }
	if len(before) > 0 && len(after) > 0 && slices.ContainsFunc(before, placed) != slices.ContainsFunc(after, placed) {
		return errors.New("only one of the builds has source positions; compile both with -g")
	}
	changes := origin.Diff(before, after)
	if len(changes) > 0 {
		x.status = statusViolation
	}
	w := words.NewWriter(x.Out, x.report)
	if format == "json" {
		json.Diff(w, changes)
	} else {
		text.Diff(w, changes, len(before), len(after))
	}
	return w.Flush()
}
