package words

import (
	"math"
	"strconv"
	"strings"

	"github.com/gyre/gyre/internal/origin"
)

// Percent gives a share with one decimal. Only no share at all is "0%".
func Percent(share float64) string {
	switch {
	case share == 0:
		return "0%"
	case share < 0.0005:
		return "<0.1%"
	}
	return strconv.FormatFloat(100*share, 'f', 1, 64) + "%"
}

// HotFate is Fate, and which copies of the loop have its samples, where that tells
// something. isTime says whether they measure time.
func (o Options) HotFate(l origin.HotLoop, isTime bool) string {
	whole := " of its samples are "
	if isTime {
		whole = " of its time is "
	}
	clauses := []string{o.Fate(l.Loop)}
	add := func(share float64, where string) {
		clauses = append(clauses, strconv.Itoa(int(math.Round(100*share/l.Total)))+"%"+whole+where)
		whole = " "
	}
	const worthSaying = 0.1
	tells := func(role origin.Role) bool { return len(l.Roles) > 1 && l.Roles[role] >= worthSaying*l.Total }
	if tells(origin.VectorEpilogue) {
		add(l.Roles[origin.VectorEpilogue], "in the vector epilogue")
	}
	if tells(origin.Remainder) {
		add(l.Roles[origin.Remainder], "in the remainder")
	}
	if _, isVectorized := l.Roles[origin.VectorBody]; isVectorized && tells(origin.Scalar) {
		add(l.Roles[origin.Scalar], "in scalar copies")
	}
	if l.Hottest != nil && l.HottestShare <= (1-worthSaying)*l.Total {
		add(l.HottestShare, o.Places([]*origin.Place{l.Hottest}))
	}
	return strings.Join(clauses, "; ")
}
