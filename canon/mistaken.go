package canon

import (
	"reflect"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// mistaken is the values of an SSA that was given to New, which cannot know their
// type. It panics wherever they would need an update.
type mistaken struct {
	bare
	phis reflect.Value // the IR's method Phis or Params
}

// phisMethod returns the method Phis or Params of an IR that looks like an SSA or
// a ParamSSA of any type.
func phisMethod(ir IR) (phis reflect.Value, ok bool) {
	v := reflect.ValueOf(ir)
	switch {
	case v.MethodByName("SetIncoming").IsValid():
		phis = v.MethodByName("Phis")
	case v.MethodByName("SetArgs").IsValid():
		phis = v.MethodByName("Params")
	}
	if !phis.IsValid() {
		return phis, false
	}
	t := phis.Type()
	takesNode := t.NumIn() == 1 && t.In(0) == reflect.TypeFor[graph.Node]()
	return phis, takesNode && t.NumOut() == 1 && t.Out(0).Kind() == reflect.Slice
}

const needsNewSSA = "canon: this IR is in SSA form, which a Transformer from New does not keep; use NewSSA or NewParamSSA"

func (m mistaken) mustLackPhis(n graph.Node) {
	if m.phis.Call([]reflect.Value{reflect.ValueOf(n)})[0].Len() > 0 {
		panic(needsNewSSA)
	}
}

func (m mistaken) enter(header, _ graph.Node)              { m.mustLackPhis(header) }
func (m mistaken) moveEntries(target graph.Node, _ *group) { m.mustLackPhis(target) }
func (m mistaken) dropEntries(n, _ graph.Node)             { m.mustLackPhis(n) }
func (mistaken) passOn(_, _ graph.Node)                    { panic(needsNewSSA) }
func (mistaken) closeOwn(loops.Loop, bool)                 { panic(needsNewSSA) }
func (mistaken) closeRegion(region)                        { panic(needsNewSSA) }
func (mistaken) isClosed() bool                            { panic(needsNewSSA) }
func (mistaken) readRoutes(*dispatch)                      { panic(needsNewSSA) }
