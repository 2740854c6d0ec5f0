package visa

import (
	"github.com/gyre/gyre/defuse"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
)

// references reads the declarations and operands, which only refs needs.
// Variables belong to the unit, so uniqueness is judged across its functions.
func (u *unit) references(places []place) (map[*function][]ir.Variable, error) {
	t := &table{unit: u, byName: make(map[scopedName]*variable)}
	for _, decl := range u.decls {
		if err := (view{t, decl.scope, decl.offset}).declare(decl.span); err != nil {
			return nil, err
		}
	}
	for _, b := range u.blocks {
		for _, i := range b.code {
			s := &u.statements[i]
			in := instruction{view{t, s.scope, s.offset}, s, defuse.Site{Instruction: i, Block: graph.Node(b.number)}}
			if err := in.record(); err != nil {
				return nil, err
			}
		}
	}
	return t.byFunction(places), nil
}

// byFunction gives each function the references that lie in it.
func (t *table) byFunction(places []place) map[*function][]ir.Variable {
	found, lists := t.Table(), make(map[*function][]ir.Variable)
	last := make(map[*function]*variable) // two variables may have one name
	for _, v := range t.roots {
		// localise finds v in the function of at, and makes at.Block a node of that.
		localise := func(at *defuse.Site) *ir.Variable {
			p := places[at.Block]
			list := lists[p.function]
			if last[p.function] != v {
				list = append(list, ir.Variable{Name: v.name, Kind: v.kind, AddressTaken: v.addressTaken})
			}
			at.Block, lists[p.function], last[p.function] = p.node, list, v
			return &list[len(list)-1]
		}
		for _, d := range found.Defs(v.id) {
			local := localise(&d.Site)
			local.Defs = append(local.Defs, d)
		}
		for _, at := range found.Uses(v.id) {
			local := localise(&at)
			local.Uses = append(local.Uses, at)
		}
	}
	return lists
}
