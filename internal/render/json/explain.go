package json

import (
	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/remarks"
	"github.com/gyre/gyre/internal/render/words"
	"github.com/gyre/gyre/internal/source"
)

// Explain writes an object for each source loop.
func Explain(w *words.Writer, loops []*origin.Loop) {
	e := encoder{Writer: w}
	for _, l := range loops {
		e.openSourceLoop(l)
		e.close()
	}
}

func (e encoder) openSourceLoop(l *origin.Loop) { e.openSourceLoopWith(l, func(*origin.Copy) {}) }

// openSourceLoopWith lets more add members to each copy.
func (e encoder) openSourceLoopWith(l *origin.Loop, more func(*origin.Copy)) {
	f := l.Fate()
	e.raw(`{"location":`)
	e.location(l.Location)
	e.key("function").string(l.Function)
	e.key("own").bool(l.Own)
	list(e.key("via"), l.Via, e.frame)
	e.key("fate").string(e.Fate(l))

	e.key("vectorized").bool(f.Vectorized())
	vector := f.Vector
	if f.VectorPlaces == 0 {
		vector.Bits, vector.Lanes, vector.Element = 0, 0, ""
	}
	e.key("vector_bits").int(vector.Bits)
	e.key("lanes").int(vector.Lanes)
	e.key("element").stringOrNull(vector.Element)
	e.key("scalable").bool(vector.Scalable)
	e.key("interleaved").int(max(f.Interleaved, 1))
	e.key("unrolled").int(max(f.Unrolled, 1))
	e.key("guarded").bool(f.Guarded)

	e.key("iterations").stringOrNull(f.Iterations)
	list(e.key("calls"), f.Callees, e.stringOrNull)
	e.key("bounds_checks").int(f.BoundsChecks)
	e.key("other_checks").int(f.OtherChecks)
	e.key("divisions").int(f.Divisions)
	e.key("gathers").int(f.Gathers)
	list(e.key("reasons"), f.Reasons, e.string)
	list(e.key("gone"), f.Gone, func(r remarks.Remark) { e.string(goneKinds[r.Kind]) })
	e.key("copies").copies(l, more)
}

var goneKinds = [...]string{remarks.FullyUnrolled: "fully-unrolled", remarks.Deleted: "deleted", remarks.Replaced: "replaced"}

// frame writes a position with the function that it is in.
func (e encoder) frame(at source.Location) {
	e.openLocation(at)
	e.key("function").string(at.Function)
	e.raw("}")
}

func (e encoder) copies(l *origin.Loop, more func(*origin.Copy)) {
	e.raw("[")
	i := 0
	for _, p := range l.Places {
		for _, c := range p.Copies {
			e.comma(i)
			e.openCopy(c, p)
			more(c)
			e.raw("}")
			i++
		}
	}
	e.raw("]")
}

func (e encoder) openCopy(c *origin.Copy, p *origin.Place) {
	e.raw(`{"file":`)
	e.string(c.In.File)
	e.key("function").string(c.In.Name)
	e.key("header").string(c.Header)
	e.key("role").string(string(c.Role()))
	e.key("inlined_at").locations(p.Sites)
	e.key("vector_bits").int(c.Vector.Bits)
	e.key("instructions").int(c.Instructions)
	if c.Bytes > 0 {
		e.key("bytes").int(c.Bytes)
		e.key("stack_loads").int(c.StackLoads)
		e.key("stack_stores").int(c.StackStores)
	}
}

func (e encoder) sourceLoopOrNull(l *origin.Loop) {
	if l == nil {
		e.null()
		return
	}
	e.openSourceLoop(l)
	e.raw("}")
}

func (e encoder) openChange(c origin.Change) {
	kind := "changed"
	if c.Before == nil {
		kind = "added"
	} else if c.After == nil {
		kind = "removed"
	}
	e.Put(`{"change":"`, kind, `"`)
	e.key("before").sourceLoopOrNull(c.Before)
	e.key("after").sourceLoopOrNull(c.After)
}

// Diff writes an object for each change between two builds.
func Diff(w *words.Writer, changes []origin.Change) {
	e := encoder{Writer: w}
	for _, c := range changes {
		e.openChange(c)
		e.key("loss").bool(c.Aspects[0] <= origin.LastLoss)
		e.key("message").string(e.Change(c))
		e.close()
	}
}

// Failure writes a violation for a loop that is not vectorised as required. Its file
// and line are those of the source.
func Failure(w *words.Writer, failure origin.Failure) {
	e, at, function := encoder{Writer: w}, failure.Position(), ""
	if failure.Loop != nil {
		function = failure.Loop.Function
	}
	e.raw(`{"file":`)
	e.string(at.From(w.Folder).File)
	e.key("function").string(function)
	e.key("line").int(at.Line)
	e.key("form").string("vectorized")
	e.key("message").string(w.Options.Failure(failure))
	e.close()
}
