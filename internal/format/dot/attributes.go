package dot

import (
	"strconv"
	"strings"
)

// A trait is a fact about a graph, node or edge that some attribute states.
type trait uint8

const (
	labelled      trait = 1 << iota
	record              // a node's shape makes its label a list of fields
	invisible           // style=invis
	dashed              // style=dashed or dotted
	unconstrained       // constraint=false
	clustered           // cluster=true
	latin1              // charset=latin1
	goID                // the id attribute that Go's compiler gives its graphs
)

// attributes are those that matter here.
type attributes struct {
	label  label
	given  trait // the traits that they decide, one way or the other
	traits trait // those of given that hold
}

func (a *attributes) set(t trait, holds bool) {
	a.given |= t
	a.traits &^= t
	if holds {
		a.traits |= t
	}
}

// applyTo returns old with the traits that a decides replaced.
func (a attributes) applyTo(old trait) trait { return old&^a.given | a.traits }

// over returns a, and takes from base what a leaves open.
func (a attributes) over(base attributes) attributes {
	if a.given&labelled == 0 {
		a.label = base.label
	}
	return attributes{a.label, a.given | base.given, a.applyTo(base.traits)}
}

// defaults are what "node [...]" and "edge [...]" have set.
type defaults struct{ node, edge attributes }

func (d defaults) over(base defaults) defaults {
	return defaults{d.node.over(base.node), d.edge.over(base.edge)}
}

// settings are the attributes of one statement.
type settings struct {
	attributes
	labelLine int32
	key       string // the name of an edge, if keyed
	keyed     bool
}

func (s *settings) add(name string, value token) {
	switch text := value.value; name {
	case "label":
		s.label, s.labelLine = label{text, value.kind == markup}, value.line
		s.set(labelled, true)
	case "shape":
		s.set(record, text == "record" || text == "Mrecord")
	case "style":
		s.addStyle(text)
	case "constraint":
		s.set(unconstrained, text != "" && !isTrue(text))
	case "cluster":
		s.set(clustered, isTrue(text))
	case "charset":
		s.set(latin1, isLatin1(text))
	case "id":
		s.set(goID, strings.HasPrefix(text, "g_graph_"))
	case "key":
		s.key, s.keyed = text, true
	}
}

// addStyle reads a list such as "setlinewidth(2), dashed".
func (s *settings) addStyle(list string) {
	s.set(invisible|dashed, false)
	for style := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == ')' || r <= ' ' }) {
		switch style {
		case "invis", "invisible":
			s.set(invisible, true)
		case "dashed", "dotted":
			s.set(dashed, true)
		}
	}
}

// isTrue reads a value of Graphviz's type bool.
func isTrue(text string) bool {
	if strings.EqualFold(text, "true") || strings.EqualFold(text, "yes") {
		return true
	}
	n, err := strconv.ParseUint(text, 10, 64)
	return err == nil && n != 0
}

func isLatin1(charset string) bool {
	switch strings.ToLower(charset) {
	case "latin1", "latin-1", "l1", "iso-8859-1", "iso_8859-1", "iso8859-1", "iso-ir-100":
		return true
	}
	return false
}
