package trips

import (
	"regexp"
	"strconv"
	"strings"
)

// A printed is the text of a formula, read as docs/trips.md tells people to read it.
type printed func(valueOf func(valueID) int64) int64

var formulaToken = regexp.MustCompile(`\w+|\S`)

func parseFormula(e *formula) printed {
	if e == nil {
		return nil
	}
	r := formulaReader(append(formulaToken.FindAllString(e.String(), -1), "end"))
	f := r.sum()
	r.expect("end")
	return f
}

type formulaReader []string

func (r *formulaReader) take() (token string) {
	token, *r = (*r)[0], (*r)[1:]
	return token
}

func (r *formulaReader) expect(token string) {
	got := r.take()
	if got != token {
		panic("a formula has " + got + " in place of " + token)
	}
}

func (r *formulaReader) sum() printed {
	f := r.product()
	for (*r)[0] == "+" || (*r)[0] == "-" {
		f = apply(r.take(), f, r.product())
	}
	return f
}

func (r *formulaReader) product() printed {
	f := r.factor()
	for (*r)[0] == "*" || (*r)[0] == "/" || (*r)[0] == "mod" {
		f = apply(r.take(), f, r.factor())
	}
	return f
}

func (r *formulaReader) factor() printed {
	token := r.take()
	n, err := strconv.Atoi(strings.TrimLeft(token, "vuint"))
	switch {
	case token == "-":
		return apply("-", func(func(valueID) int64) int64 { return 0 }, r.factor())
	case token == "(":
		defer r.expect(")")
		return r.sum()
	case token == "min" || token == "max":
		r.expect("(")
		defer r.expect(")")
		first := r.sum()
		r.expect(",")
		return apply(token, first, r.sum())
	case err != nil:
		panic("a formula has " + token)
	case token[0] == 'v':
		return func(valueOf func(valueID) int64) int64 { return valueOf(valueID(n)) }
	case token[0] == 'u' || token[0] == 'i':
		x := r.factor()
		return func(valueOf func(valueID) int64) int64 { return readAs(x(valueOf), n, token[0] == 'i') }
	}
	return func(func(valueID) int64) int64 { return int64(n) }
}

func apply(operator string, left, right printed) printed {
	return func(valueOf func(valueID) int64) int64 {
		x, y := left(valueOf), right(valueOf)
		switch operator {
		case "+":
			return x + y
		case "-":
			return x - y
		case "*":
			return x * y
		case "min":
			return min(x, y)
		case "max":
			return max(x, y)
		case "mod":
			return (x%y + y) % y
		}
		if y <= 0 {
			panic("a formula divides by " + strconv.FormatInt(y, 10))
		}
		return (x - (x%y+y)%y) / y
	}
}
