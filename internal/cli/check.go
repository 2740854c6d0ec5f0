package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/render/json"
	"github.com/gyre/gyre/internal/render/text"
	"github.com/gyre/gyre/internal/render/words"
	"github.com/gyre/gyre/internal/source"
)

// A checker is one run of the check command.
type checker struct {
	*explainer
	required    facts.Requirements
	targets     []origin.Target
	annotations bool
	asJSON      bool
}

const formNames = "reducible, simplified, lcssa, annotations"

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [--require FORM,...] [--vectorized FILE:LINE] [--max-depth N] INPUT...",
		Short: "Fail unless loops are vectorised, or in the required forms",
		Long: `Print one line for each violation, and exit with 1 if there is any.

A loop passes --vectorized only if it is there, and is vectorised wherever it was
inlined. --require annotations asks that of each loop that has the comment
gyre:vectorized on or above it. The form lcssa is for ` + a.chooser.Offering(ir.Values) + ` only.`,
		Example: `  gyre check --vectorized kernel.c:42 --remarks kernel.opt.yaml kernel.ll
  gyre check --require annotations build/...
  gyre check --require reducible,simplified kernel.ll`,
	}
	format := formatFlag(cmd)
	c := &checker{explainer: a.newExplainer(cmd)}
	c.remarksFlag(cmd)
	forms := cmd.Flags().StringSlice("require", nil, "the `forms`: any of "+formNames)
	targets := cmd.Flags().StringArray("vectorized", nil, "require the loop at `FILE:LINE` to be vectorised; FILE matches the end of a path")
	cmd.Flags().IntVar(&c.required.MaxDepth, "max-depth", 0, "allow loops to nest at most `n` deep, after inlining")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		c.asJSON, c.required.Depth = *format == "json", cmd.Flags().Changed("max-depth")
		if err := c.parse(*forms, *targets); err != nil {
			return err
		}
		return c.check(args)
	}
	return cmd
}

func (c *checker) parse(forms, targets []string) error {
	for _, name := range forms {
		switch facts.Form(strings.TrimSpace(name)) {
		case facts.Reducible:
			c.required.Reducible = true
		case facts.Simplified:
			c.required.Simplified = true
		case facts.LCSSA:
			c.required.LCSSA = true
		case "annotations":
			c.annotations = true
		default:
			return fmt.Errorf("--require %q: choose among %s", name, formNames)
		}
	}
	for _, text := range targets {
		target, err := origin.ParseTarget(text)
		if err != nil {
			return fmt.Errorf("--vectorized: %w", err)
		}
		c.targets = append(c.targets, target)
	}
	switch {
	case c.required.MaxDepth < 0:
		return fmt.Errorf("--max-depth %d: a depth is 0 or more", c.required.MaxDepth)
	case c.required == facts.Requirements{} && !c.gates():
		return errors.New("say what to check: --require takes any of " + formNames + "; or use --vectorized or --max-depth")
	}
	return nil
}

// gates reports whether some loops must be vectorised.
func (c *checker) gates() bool { return c.annotations || len(c.targets) > 0 }

func (c *checker) check(args []string) error {
	c.strict = true
	c.app.read.Instructions = c.required.LCSSA || c.gates()
	o, err := c.each(args, task{do: c.checkFunction, forPeople: !c.asJSON, wantsSources: c.annotations})
	if err == nil && c.gates() && c.status == 0 { // with an input missing, so would its loops be
		err = c.gate(&o)
	}
	if o.Unresolved > 0 {
		c.note(errors.New(strings.TrimSpace(text.Hidden(o.Tally))))
	}
	if o.Violations > 0 {
		c.status = max(c.status, statusViolation)
	}
	return err
}

func (c *checker) checkFunction(k *worker) error {
	write := text.Violation
	if c.asJSON {
		write = json.Violation
	}
	err := k.facts.Check(c.required, func(v facts.Violation) {
		k.Violations++
		write(k.out, k.facts, v)
	})
	switch {
	case err != nil:
		return err
	case c.required.LCSSA && !k.facts.HasValues():
		return c.onlyFor("--require lcssa", ir.Values)
	case c.gates():
		return k.collect()
	}
	k.Unresolved += min(len(k.facts.Unresolved()), 1)
	return nil
}

// gate reports the targets that are not met, and counts them in o.
func (c *checker) gate(o *outcome) error {
	loops, err := c.group(o.copies)
	if err != nil {
		return err
	}
	if c.annotations {
		if err := c.readAnnotations(o.sources, loops); err != nil {
			return err
		}
	}
	write, w := text.Failure, words.NewWriter(c.Out, c.report)
	if c.asJSON {
		write = json.Failure
	}
	for _, target := range c.targets {
		for _, failure := range origin.Gate(loops, target, c.report.Folder) {
			o.Violations++
			write(w, failure)
		}
	}
	return w.Flush()
}

// readAnnotations adds the targets in the user's own source files. A gate that finds
// nothing to hold would always pass, so that is an error.
func (c *checker) readAnnotations(files []source.Location, loops []*origin.Loop) error {
	hasLoops := make(map[string]bool)
	for _, l := range loops {
		if l.Own {
			hasLoops[l.Location.Path()] = true
			files = append(files, *l.Location)
		}
	}
	seen, found := make(map[string]bool), 0
	for _, file := range files {
		path := file.Path()
		if seen[path] || !c.owner.Owns(file) {
			continue
		}
		seen[path] = true
		targets, err := origin.Annotations(path)
		if err != nil && hasLoops[path] {
			c.fail(source.In(path, fmt.Errorf("cannot look for annotations in it: %v", errors.Unwrap(err))))
		}
		c.targets = append(c.targets, targets...)
		found += len(targets)
	}
	if found == 0 && c.status == 0 {
		return fmt.Errorf("--require annotations: no comment gyre:vectorized is in your own code (%s); is the input compiled with -g?",
			words.Count(len(seen), "source file"))
	}
	return nil
}
