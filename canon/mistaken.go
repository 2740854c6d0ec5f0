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
	phis reflect.Value // the IR's method Phis
}

// phisMethod returns the method Phis of an IR that looks like an SSA of any type.
func phisMethod(ir IR) (phis reflect.Value, ok bool) {
	v := reflect.ValueOf(ir)
	phis = v.MethodByName("Phis")
	if !phis.IsValid() || !v.MethodByName("SetIncoming").IsValid() {
		return phis, false
	}
	t := phis.Type()
	return phis, t.NumIn() == 1 && t.In(0) == reflect.TypeFor[graph.Node]() && t.NumOut() == 1 && t.Out(0).Kind() == reflect.Slice
}

const needsNewSSA = "canon: this IR has phis, which a Transformer from New does not update; use NewSSA"

func (m mistaken) mustLackPhis(n graph.Node) {
	if m.phis.Call([]reflect.Value{reflect.ValueOf(n)})[0].Len() > 0 {
		panic(needsNewSSA)
	}
}

func (m mistaken) enter(header, _ graph.Node)          { m.mustLackPhis(header) }
func (m mistaken) moveEntries(b Block, _ []graph.Node) { m.mustLackPhis(b.Target) }
func (m mistaken) dropEntries(n, _ graph.Node)         { m.mustLackPhis(n) }
func (mistaken) closeOwn(loops.Loop, bool)             { panic(needsNewSSA) }
func (mistaken) dispatchPhis(*dispatch)                { panic(needsNewSSA) }
