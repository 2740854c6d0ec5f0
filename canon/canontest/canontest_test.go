package canontest_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/canon/canontest"
	"github.com/gyre/gyre/graph"
)

func checkPhis(spoil func(phiAdapter) canon.SSA[*value]) error {
	return canontest.CheckSSA(func(p canontest.Program) (canon.SSA[*value], canontest.Run) {
		a := withPhis(p)
		return spoil(a), a.run
	})
}

func checkParams(spoil func(paramAdapter) canon.ParamSSA[*value]) error {
	return canontest.CheckParamSSA(func(p canontest.Program) (canon.ParamSSA[*value], canontest.Run) {
		a := withParams(p)
		return spoil(a), a.run
	})
}

// unshared keeps the targets of a dispatch block from sharing its parameters.
type unshared struct{ paramAdapter }

func (unshared) SameType(_, _ *value) bool { return false }

// thrifty returns all its lists of values in one buffer, as an adapter may.
type thrifty struct {
	paramAdapter
	buffer *[64]*value
}

func (a thrifty) lend(list []*value) []*value {
	clear(a.buffer[:])
	return append(a.buffer[:0], list...)
}

func (a thrifty) Values(n graph.Node) []*value { return a.lend(a.paramAdapter.Values(n)) }
func (a thrifty) Params(n graph.Node) []*value { return a.lend(a.paramAdapter.Params(n)) }
func (a thrifty) Args(e graph.Edge) []*value   { return a.lend(a.paramAdapter.Args(e)) }

func TestRightAdaptersPass(t *testing.T) {
	for _, err := range []error{
		checkPhis(func(a phiAdapter) canon.SSA[*value] { return a }),
		checkParams(func(a paramAdapter) canon.ParamSSA[*value] { return a }),
		checkParams(func(a paramAdapter) canon.ParamSSA[*value] { return unshared{a} }),
		checkParams(func(a paramAdapter) canon.ParamSSA[*value] { return thrifty{a, new([64]*value)} }),
	} {
		if err != nil {
			t.Error(err)
		}
	}
}

// Each of these types makes one mistake that is easy to make.
type (
	phiUsedInItsBlock  struct{ phiAdapter }
	freshUndefined     struct{ phiAdapter }
	valuesWithoutPhis  struct{ phiAdapter }
	usersWithoutWrites struct{ paramAdapter }
	usersWithoutBranch struct{ paramAdapter }
	usersOnce          struct{ paramAdapter }
	redirectsAll       struct{ paramAdapter }
	swapsOnRemoval     struct{ paramAdapter }
	tablesCanPass      struct{ paramAdapter }
	hoistsReads        struct{ paramAdapter }
	selectsOnFirstEdge struct{ paramAdapter }
	clonesNoArguments  struct{ paramAdapter }
)

func (a phiUsedInItsBlock) Uses(v *value) []canon.Use[*value] {
	uses := a.phiAdapter.Uses(v)
	for i, u := range uses {
		uses[i].Block = u.User.block
	}
	return uses
}

func (freshUndefined) Undefined(*value) *value { return &value{block: graph.None} }

func (a valuesWithoutPhis) Values(n graph.Node) []*value { return a.blocks[n].instrs }

func usersBut(v *value, skip func(user *value) bool) (blocks []graph.Node) {
	for _, user := range slices.DeleteFunc(slices.Clone(v.users), skip) {
		blocks = append(blocks, user.block)
	}
	return blocks
}

func (usersWithoutWrites) Users(v *value) []graph.Node {
	return usersBut(v, func(user *value) bool { return user.op == canontest.Write })
}

func (a usersWithoutBranch) Users(v *value) []graph.Node {
	return usersBut(v, func(user *value) bool { return user == a.blocks[user.block].branch })
}

func (a usersOnce) Users(v *value) []graph.Node {
	return slices.Compact(slices.Sorted(slices.Values(a.paramAdapter.Users(v))))
}

func (a redirectsAll) Redirect(e graph.Edge, to graph.Node) {
	for i, old := range a.blocks[e.From].succs {
		if old == e.To {
			a.blocks[e.From].succs[i] = to
		}
	}
}

func (a swapsOnRemoval) RemoveParam(n graph.Node, i int) {
	params := a.blocks[n].phis
	params[i] = params[len(params)-1]
	a.blocks[n].phis = params[:len(params)-1]
}

func (tablesCanPass) CanPass(graph.Edge) bool { return true }

func (hoistsReads) Speculatable(v *value) ([]*value, bool) { return v.operands, v.op != opPhi }

func (a selectsOnFirstEdge) AddDispatch(n graph.Node, targets, routes []graph.Node, choice []int) {
	a.newDispatch(n, targets)
	for i, route := range routes {
		a.blocks[route].passes[0].setOperands(a.add(route, canontest.Const, int32(choice[i])))
	}
}

func (a clonesNoArguments) CloneBlock(n, clone graph.Node) {
	a.paramAdapter.CloneBlock(n, clone)
	for _, pass := range a.blocks[clone].passes {
		pass.setOperands()
	}
}

func TestMistakesAreFound(t *testing.T) {
	type phis = canon.SSA[*value]
	type params = canon.ParamSSA[*value]
	for name, c := range map[string]struct {
		err  error
		want string
	}{
		"phiUsedInItsBlock":  {checkPhis(func(a phiAdapter) phis { return phiUsedInItsBlock{a} }), "Uses"},
		"freshUndefined":     {checkPhis(func(a phiAdapter) phis { return freshUndefined{a} }), "Undefined"},
		"valuesWithoutPhis":  {checkPhis(func(a phiAdapter) phis { return valuesWithoutPhis{a} }), "not among its Values"},
		"usersWithoutWrites": {checkParams(func(a paramAdapter) params { return usersWithoutWrites{a} }), "after building, "},
		"usersWithoutBranch": {checkParams(func(a paramAdapter) params { return usersWithoutBranch{a} }), "after building, "},
		"usersOnce":          {checkParams(func(a paramAdapter) params { return usersOnce{a} }), "of those uses"},
		"redirectsAll":       {checkParams(func(a paramAdapter) params { return redirectsAll{a} }), "after building, "},
		"swapsOnRemoval":     {checkParams(func(a paramAdapter) params { return swapsOnRemoval{a} }), "after building, "},
		"tablesCanPass":      {checkParams(func(a paramAdapter) params { return tablesCanPass{a} }), "for a table"},
		"hoistsReads":        {checkParams(func(a paramAdapter) params { return hoistsReads{a} }), "Hoist(loop at"},
		"selectsOnFirstEdge": {checkParams(func(a paramAdapter) params { return selectsOnFirstEdge{a} }), "UnifyExits(loop at"},
		"clonesNoArguments":  {checkParams(func(a paramAdapter) params { return clonesNoArguments{a} }), "passes 0 arguments"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) || !strings.Contains(c.err.Error(), "b0():") {
			t.Errorf("%s: got %v, want an error with %q and the program", name, c.err, c.want)
		}
	}
}
