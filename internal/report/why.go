package report

import (
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
)

// Why explains a problem of a loop or cycle in plain words, unescaped.
func (s Subject) Why(p canon.Problem) string {
	var why string
	switch l, _ := s.Loops().LoopOf(p.Header); p.Kind {
	case canon.NoPreheader:
		why = "no preheader: "
		switch pred, ok := l.Predecessor(); {
		case p.Header == s.Graph().Entry():
			why += "the function starts at the header"
		case !ok:
			why += "the loop is entered from several blocks"
		case s.Graph().Marks(pred)&graph.NoHoist != 0:
			why += s.BlockLabel(pred) + " " + s.Explain(pred, graph.NoHoist)
		default:
			why += s.BlockLabel(pred) + " enters the loop but has other edges too"
		}
	case canon.SeveralBackEdges:
		why = Count(l.NumBackEdges(), "back edge") + " instead of one"
	case canon.SharedExit:
		why = "exit " + s.BlockLabel(p.Block) + " is also reached from outside the loop"
	case canon.Irreducible:
		why = "the cycle has several entries"
	}
	if p.Fixable() {
		return why
	}
	return why + "; this cannot be mended, because " + s.BlockLabel(p.Obstacle) + " " + s.Explain(p.Obstacle, p.Mark)
}

// Violation is the message of the check command about p, without a line end.
func (s Subject) Violation(p canon.Problem) string {
	subject := "loop "
	if p.Kind == canon.Irreducible {
		subject = "cycle "
	}
	return Printable(s.where(p.Header) + ": in " + s.Title() + ", " + subject + s.BlockLabel(p.Header) + ": " + s.Why(p))
}
