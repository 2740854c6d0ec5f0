package main

import (
	"fmt"
	"slices"
	"strings"
)

// A Program is source code: blocks of statements, of which the first is run first.
// Variables are 32-bit integers that start at 0. An operand is one, or a number.
//
//	label:             starts a block
//	x = a              also a + b, a - b, a * b, a < b, and read
//	print a
//
// Each block ends in one of these:
//
//	goto l
//	if a l1 l2         goes to l1 unless a is 0
//	switch a l0 l1 …   goes to label number a, or else to the last
//	return
type Program []SourceBlock

// A SourceBlock is a label and the statements up to the next.
type SourceBlock struct {
	Label      string
	Statements []Statement
}

// A Statement is one line. Its Op is the keyword or the operator.
type Statement struct {
	Line     int
	Op       string
	Variable string // that it assigns, if any
	Operands []string
	Labels   []string
}

func (s Statement) endsBlock() bool { return len(s.Labels) > 0 || s.Op == "return" }

func parse(text string) (Program, error) {
	var p Program
	open := false // the last block has not ended
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		if label, ok := strings.CutSuffix(words[0], ":"); ok && len(words) == 1 && !open {
			if p.index(label) >= 0 {
				return nil, fmt.Errorf("line %d: there is a label %q already", i+1, label)
			}
			p, open = append(p, SourceBlock{Label: label}), true
			continue
		}
		s, ok := parseStatement(words)
		if !ok || !open {
			return nil, fmt.Errorf("line %d: unexpected %q", i+1, strings.Join(words, " "))
		}
		s.Line, open = i+1, !s.endsBlock()
		p[len(p)-1].Statements = append(p[len(p)-1].Statements, s)
	}
	if open || len(p) == 0 {
		return nil, fmt.Errorf("line %d: the program does not end in a jump or a return", len(lines))
	}
	return p, p.checkLabels()
}

func parseStatement(w []string) (s Statement, ok bool) {
	switch {
	case len(w) == 3 && w[1] == "=" && w[2] == "read":
		return Statement{Op: "read", Variable: w[0]}, true
	case len(w) == 3 && w[1] == "=":
		return Statement{Op: "=", Variable: w[0], Operands: w[2:]}, true
	case len(w) == 5 && w[1] == "=" && slices.Contains([]string{"+", "-", "*", "<"}, w[3]):
		return Statement{Op: w[3], Variable: w[0], Operands: []string{w[2], w[4]}}, true
	case w[0] == "print" && len(w) == 2, w[0] == "return" && len(w) == 1:
		return Statement{Op: w[0], Operands: w[1:]}, true
	case w[0] == "goto" && len(w) == 2:
		return Statement{Op: w[0], Labels: w[1:]}, true
	case w[0] == "if" && len(w) == 4, w[0] == "switch" && len(w) >= 4:
		return Statement{Op: w[0], Operands: w[1:2], Labels: w[2:]}, true
	}
	return s, false
}

// index returns the number of the block with the given label, or -1.
func (p Program) index(label string) int {
	return slices.IndexFunc(p, func(b SourceBlock) bool { return b.Label == label })
}

func (p Program) checkLabels() error {
	for _, b := range p {
		last := b.Statements[len(b.Statements)-1]
		for _, label := range last.Labels {
			if p.index(label) < 0 {
				return fmt.Errorf("line %d: there is no label %q", last.Line, label)
			}
		}
	}
	return nil
}
