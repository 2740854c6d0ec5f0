package visa

import (
	"slices"
	"strconv"
	"strings"
)

// Wherever vISA takes a count or an offset, it takes an integer expression.
// Compilers print plain numbers, but inline assembly has such as 2*%sizeof GRF.

const (
	sizeOf       = "%sizeof"
	dispatchSIMD = "%DispatchSimd"
)

// operators are the binary ones, from those that bind least. The order is IGC's,
// in which & binds less than |. Comparisons and ?: are not read.
var operators = [][]string{{"&"}, {"^"}, {"|"}, {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"}}

// maxExpression limits the length of an expression, and so its depth.
const maxExpression = 256

// An evaluator reads an expression that has no spaces.
type evaluator struct {
	view
	rest   string
	failed bool
}

// number evaluates a count, offset, row, column or stride.
func (v view) number(text string) (n int, ok bool) {
	if len(text) > maxExpression {
		return 0, false
	}
	e := evaluator{view: v, rest: text}
	value := e.binary(0)
	return int(value), !e.failed && e.rest == "" && 0 <= value && value <= maxNumber
}

func (e *evaluator) accept(token string) (found bool) {
	e.rest, found = strings.CutPrefix(e.rest, token)
	return found
}

func (e *evaluator) require(holds bool) { e.failed = e.failed || !holds }

// binary reads operands that are joined by operators of the given level or above.
func (e *evaluator) binary(level int) int64 {
	if level == len(operators) {
		return e.unary()
	}
	value := e.binary(level + 1)
	for {
		i := slices.IndexFunc(operators[level], func(op string) bool { return strings.HasPrefix(e.rest, op) })
		if i < 0 {
			return value
		}
		op := operators[level][i]
		e.accept(op)
		value = e.apply(op, value, e.binary(level+1))
	}
}

func (e *evaluator) apply(op string, x, y int64) int64 {
	switch {
	case op == "&":
		return x & y
	case op == "^":
		return x ^ y
	case op == "|":
		return x | y
	case op == "<<" && y >= 0:
		return x << y
	case op == ">>" && y >= 0:
		return x >> y
	case op == "+":
		return x + y
	case op == "-":
		return x - y
	case op == "*":
		return x * y
	case op == "/" && y != 0:
		return x / y
	case op == "%" && y != 0:
		return x % y
	}
	e.failed = true
	return 0
}

func (e *evaluator) unary() int64 {
	switch {
	case e.accept("-"):
		return -e.unary()
	case e.accept("~"):
		return ^e.unary()
	case e.accept("("):
		value := e.binary(0)
		e.require(e.accept(")"))
		return value
	case e.accept(dispatchSIMD):
		e.require(e.simdSize > 0)
		return int64(e.simdSize)
	case e.accept(sizeOf):
		parenthesised := e.accept("(")
		name := e.word()
		e.require(!parenthesised || e.accept(")"))
		if v := e.lookup(name); v != nil {
			return int64(v.size)
		}
		e.require(name == "GRF")
		return int64(e.GRFBytes)
	}
	base := 10
	if e.accept("0x") || e.accept("0X") {
		base = 16
	}
	value, err := strconv.ParseInt(e.word(), base, 64)
	e.require(err == nil)
	return value
}

func (e *evaluator) word() (word string) {
	end := 0
	for end < len(e.rest) && isNamePart(e.rest[end]) {
		end++
	}
	word, e.rest = e.rest[:end], e.rest[end:]
	return word
}
