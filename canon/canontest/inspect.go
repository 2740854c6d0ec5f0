package canontest

import (
	"fmt"
	"slices"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
)

// A view is what both kinds of adapter say of a function, and what they call it.
type view[V comparable] struct {
	values, phis func(graph.Node) []V
	blockOf      func(V) (graph.Node, bool)
	users        func(V) []graph.Node
	// passed returns what an edge passes to each of phis.
	passed func(e graph.Edge, phis []V) ([]V, error)

	phisName, usersName string
}

func inspectPhis[V comparable](a *gyre.Analysis, ir canon.SSA[V]) error {
	for _, v := range slices.Clone(ir.Values(a.Graph().Entry())) {
		if first := ir.Undefined(v); first != ir.Undefined(v) {
			return fmt.Errorf("two results of Undefined(%v) differ", v)
		}
	}
	users := func(v V) (blocks []graph.Node) {
		for _, u := range ir.Uses(v) {
			blocks = append(blocks, u.Block)
		}
		return blocks
	}
	passed := func(e graph.Edge, phis []V) (values []V, err error) {
		for _, phi := range phis {
			values = append(values, ir.Incoming(phi, e.From))
		}
		return values, nil
	}
	return view[V]{ir.Values, ir.Phis, ir.BlockOf, users, passed, "Phis", "Uses"}.inspect(a)
}

func inspectParams[V comparable](a *gyre.Analysis, ir canon.ParamSSA[V]) error {
	passed := func(e graph.Edge, params []V) ([]V, error) {
		args := slices.Clone(ir.Args(e))
		if len(args) != len(params) {
			return nil, fmt.Errorf("edge %v has %d Args, but its target has %d Params", e, len(args), len(params))
		}
		if len(args) > 0 && !ir.CanPass(e) {
			return nil, fmt.Errorf("edge %v has Args, but CanPass is false", e)
		}
		return args, nil
	}
	err := view[V]{ir.Values, ir.Params, ir.BlockOf, ir.Users, passed, "Params", "Users"}.inspect(a)
	if err != nil {
		return err
	}
	return inspectRepeats(a.Graph(), ir)
}

// inspectRepeats checks that Users names a block as often as it passes a value, or more.
func inspectRepeats[V comparable](g *graph.Graph, ir canon.ParamSSA[V]) error {
	for n := range g.Nodes() {
		var args []V
		for e := range g.OutEdges(n) {
			args = append(args, ir.Args(e)...)
		}
		for _, v := range args {
			if _, hasBlock := ir.BlockOf(v); !hasBlock {
				continue
			}
			if passed, named := count(args, v), count(ir.Users(v), n); named < passed {
				return fmt.Errorf("node %d passes %v %d times, but its Users have only %d of those uses", n, v, passed, named)
			}
		}
	}
	return nil
}

func count[T comparable](list []T, x T) (n int) {
	for _, y := range list {
		if y == x {
			n++
		}
	}
	return n
}

func (w view[V]) inspect(a *gyre.Analysis) error {
	defs := make(map[V]graph.Node)
	for n := range a.Graph().Nodes() {
		for _, v := range slices.Clone(w.values(n)) {
			if other, ok := defs[v]; ok {
				return fmt.Errorf("%v is among the Values of node %d, and of node %d too", v, other, n)
			}
			defs[v] = n
			if err := w.inspectValue(a, v, n); err != nil {
				return err
			}
		}
	}
	for n := range a.Graph().Nodes() {
		if err := w.inspectJoin(a, defs, n); err != nil {
			return err
		}
	}
	return nil
}

// inspectValue checks v, which n defines.
func (w view[V]) inspectValue(a *gyre.Analysis, v V, n graph.Node) error {
	if def, ok := w.blockOf(v); !ok || def != n {
		return fmt.Errorf("%v is among the Values of node %d, but BlockOf gives %d, %t", v, n, def, ok)
	}
	for _, user := range w.users(v) {
		if !a.Graph().Has(user) {
			return fmt.Errorf("the %s of %v name node %d, which is not in the graph", w.usersName, v, user)
		}
		if a.Dom().Has(user) && !a.Dom().Dominates(n, user) {
			return fmt.Errorf("the %s of %v name node %d, which its own node %d does not dominate", w.usersName, v, user, n)
		}
	}
	return nil
}

// inspectJoin checks the phis of n, and what its in-edges pass to them.
func (w view[V]) inspectJoin(a *gyre.Analysis, defs map[V]graph.Node, n graph.Node) error {
	phis := slices.Clone(w.phis(n))
	for _, phi := range phis {
		if def, ok := defs[phi]; !ok || def != n {
			return fmt.Errorf("%v is among the %s of node %d, but not among its Values", phi, w.phisName, n)
		}
	}
	for e := range a.Graph().InEdges(n) {
		passed, err := w.passed(e, phis)
		if err != nil {
			return err
		}
		for _, v := range passed {
			if _, hasBlock := w.blockOf(v); !hasBlock {
				continue
			}
			if _, ok := defs[v]; !ok {
				return fmt.Errorf("edge %v passes %v, which is among the Values of no node", e, v)
			}
			if !slices.Contains(w.users(v), e.From) {
				return fmt.Errorf("edge %v passes %v, whose %s do not name node %d", e, v, w.usersName, e.From)
			}
		}
	}
	return nil
}
