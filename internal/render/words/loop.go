package words

import (
	"iter"
	"strings"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/source"
)

// LoopName gives "loop %for.cond" or "range-over-func loop".
func LoopName(f *facts.Function, l facts.Loop) string {
	if l.Kind == facts.Call {
		return l.Call().Kind + " loop"
	}
	return "loop " + f.BlockLabel(l.Header)
}

// Position gives a source position, or else the place of block n in the input.
func (o Options) Position(f *facts.Function, at *source.Location, n graph.Node) string {
	if at == nil {
		return f.Where(n)
	}
	return o.At(*at)
}

// At gives a position as file:line:column, with a path that opens from the working folder.
func (o Options) At(at source.Location) string { return at.From(o.Folder).String() }

// Line is At without the column.
func (o Options) Line(at source.Location) string {
	at.Column = 0
	return o.At(at)
}

// Title gives the name of a function in a report for people.
func (o Options) Title(f *facts.Function) string {
	if short, ok := o.ShortNames[f.Title()]; ok {
		return short
	}
	return f.Title()
}

// InlinedAt says where a position was inlined, innermost site first.
func (o Options) InlinedAt(sites ...source.Location) string {
	const shown = 3
	var names []string
	for _, site := range sites {
		names = append(names, o.At(site))
	}
	if len(names) > shown {
		names = []string{names[0], "… " + Grouped(len(names)-2) + " more …", names[len(names)-1]}
	}
	return "inlined at " + strings.Join(names, " ← ")
}

// A list names at most listShown blocks, and counts at most listCounted, so that
// neither the size nor the time of a report is quadratic.
const (
	listShown   = 6
	listCounted = 10_000
)

// ListLimit returns how many blocks of a list AppendList needs to see.
func ListLimit(f *facts.Function) int {
	if f.Graph().Len() > listCounted {
		return 10*listShown + 1
	}
	return listCounted + 1
}

// List gives "no exit", "exit %a" or "9 exits: %a, %b and 7 more".
func List(f *facts.Function, noun string, nodes iter.Seq[graph.Node]) string {
	var first []graph.Node
	for n := range nodes {
		first = append(first, n)
		if len(first) == ListLimit(f) {
			break
		}
	}
	return string(AppendList(nil, f, noun, first))
}

// AppendList appends the List of which these are the blocks, up to ListLimit.
func AppendList(out []byte, f *facts.Function, noun string, nodes []graph.Node) []byte {
	count, limit := len(nodes), ListLimit(f)
	switch count {
	case 0:
		return append(append(out, "no "...), noun...)
	case 1:
		out = append(append(out, noun...), ' ')
	case limit:
		out = append(AppendCount(append(out, "over "...), limit-1, noun), ": "...)
	default:
		out = append(AppendCount(out, count, noun), ": "...)
	}
	for i, n := range nodes[:min(count, listShown)] {
		if i > 0 {
			out = append(out, ", "...)
		}
		out = append(out, f.BlockLabel(n)...)
	}
	switch {
	case count == limit:
		return append(out, ", …"...)
	case count > listShown:
		return append(out, " and "+Grouped(count-listShown)+" more"...)
	}
	return out
}

// Tag names the kind of a problem in a few words.
func Tag(p canon.Problem) string {
	switch p.Kind {
	case canon.NoPreheader:
		return "no preheader"
	case canon.SeveralBackEdges:
		return "several back edges"
	case canon.SharedExit:
		return "shared exit"
	}
	return p.Kind.String()
}

// CanBeFixed follows Why for a problem that a rewrite would remove.
const CanBeFixed = " (can be fixed)"

// Why explains a problem of a loop or cycle.
func Why(f *facts.Function, p canon.Problem) string {
	return string(AppendWhy(make([]byte, 0, 128), f, p))
}

// AppendWhy appends a Why.
func AppendWhy(out []byte, f *facts.Function, p canon.Problem) []byte {
	switch p.Kind {
	case canon.NoPreheader:
		out = append(out, "no preheader: "...)
		out = appendEntering(out, f, f.LoopAt(p.Header))
	case canon.SeveralBackEdges:
		out = AppendCount(out, f.LoopAt(p.Header).NumBackEdges(), "back edge")
		out = append(out, " instead of one"...)
	case canon.SharedExit:
		out = append(out, "exit "...)
		out = appendClause(out, f, p.Block, "is also reached from outside the loop")
	case canon.Irreducible:
		out = append(out, "the cycle has several entries"...)
	default:
		out = append(out, p.Kind.String()...)
	}
	if p.Fixable() {
		return out
	}
	out = append(out, "; this cannot be fixed, because "...)
	return appendClause(out, f, p.Obstacle, f.Explain(p.Obstacle, p.Mark))
}

func appendEntering(out []byte, f *facts.Function, l facts.Loop) []byte {
	how, from := l.Entering()
	switch how {
	case facts.AtEntry:
		return append(out, "the function starts at the header"...)
	case facts.FromSeveral:
		return append(out, "the loop is entered from several blocks"...)
	case facts.FromNoHoist:
		return appendClause(out, f, from, f.Explain(from, graph.NoHoist))
	}
	return appendClause(out, f, from, "enters the loop but has other edges too")
}

// appendClause appends a clause that has a block for its subject.
func appendClause(out []byte, f *facts.Function, subject graph.Node, predicate string) []byte {
	out = append(out, f.BlockLabel(subject)...)
	out = append(out, ' ')
	return append(out, predicate...)
}

// Violation says how a function falls short of a requirement.
func (o Options) Violation(f *facts.Function, v facts.Violation) string {
	switch v.Form {
	case facts.Reducible:
		return "irreducible region with " + List(f, "entry", v.Region.Entries())
	case facts.Shallow:
		text := LoopName(f, v.Loop)
		if at := v.Loop.Location(); at != nil {
			text += " at " + o.At(*at)
		}
		return text + " is at depth " + Grouped(v.Loop.Depth())
	case facts.Simplified:
		return "loop " + f.BlockLabel(v.Problem.Header) + " is not simplified: " + Why(f, v.Problem)
	}
	return v.Escape.Value + " is used outside loop " + f.BlockLabel(v.Escape.Header) + " without an LCSSA phi at its exit"
}
