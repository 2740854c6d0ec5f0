package turbofan

import (
	"cmp"
	"slices"
)

// data is a graph as the file has it. Each at is an offset in the file.
type data struct {
	at     int
	nodes  []node // by rising id
	edges  []edge
	blocks []block // by rising id
}

type node struct {
	at, line      int
	id, block     int
	opcode, label string
	dead, control bool
	position      position
}

// An edge makes source an input of target.
type edge struct {
	at, source, target, index int
	control                   bool
}

type block struct {
	at, line, id int
	preds        []int
}

const missing = -1

func readList[T any](s *scanner, q *quota, read func(*scanner) T) (list []T) {
	for range s.array() {
		s.spend(q)
		if len(list) == cap(list) {
			list = slices.Grow(list, len(list)) // append would add only a quarter
		}
		list = append(list, read(s))
	}
	return list
}

func readData(s *scanner) *data {
	d := &data{at: s.at}
	for key := range s.object() {
		switch key {
		case "nodes":
			d.nodes = readList(s, &s.nodes, readNode)
		case "edges":
			d.edges = readList(s, &s.edges, readEdge)
		case "blocks":
			d.blocks = readList(s, &s.blocks, readBlock)
		}
	}
	sortByID(s, "node", d.nodes, func(n node) (int, int) { return n.id, n.at })
	sortByID(s, "block", d.blocks, func(b block) (int, int) { return b.id, b.at })
	return d
}

func sortByID[T any](s *scanner, noun string, items []T, key func(T) (id, at int)) {
	slices.SortFunc(items, func(a, b T) int {
		aID, aAt := key(a)
		bID, bAt := key(b)
		return cmp.Or(cmp.Compare(aID, bID), cmp.Compare(aAt, bAt))
	})
	last := missing
	for _, item := range items {
		id, at := key(item)
		if id < 0 {
			s.failAt(at, "this %s has no id", noun)
		} else if id == last {
			s.failAt(at, "a second %s with id %d", noun, id)
		}
		last = id
	}
}

func readNode(s *scanner) node {
	n := node{at: s.at, line: s.line(s.at), id: missing, block: missing, position: nowhere}
	title := ""
	for key := range s.object() {
		switch key {
		case "id":
			n.id = s.int()
		case "block_id":
			n.block = s.int()
		case "opcode":
			n.opcode = s.string()
		case "label":
			n.label = s.string()
		case "title":
			title = s.string()
		case "live":
			n.dead = !s.bool()
		case "control":
			n.control = s.bool()
		case "sourcePosition":
			p := readPosition(s)
			n.position.offset, n.position.inlining = p.offset, p.inlining
		case "origin":
			for key := range s.object() {
				if key == "bytecodePosition" {
					n.position.bytecode = s.int()
				}
			}
		}
	}
	n.label = cmp.Or(n.label, title, n.opcode)
	return n
}

func readEdge(s *scanner) edge {
	e := edge{at: s.at, source: missing, target: missing, index: missing}
	for key := range s.object() {
		switch key {
		case "source":
			e.source = s.int()
		case "target":
			e.target = s.int()
		case "index":
			e.index = s.int()
		case "type":
			e.control = s.string() == "control"
		}
	}
	if e.source < 0 || e.target < 0 {
		s.failAt(e.at, "an edge needs a source and a target")
	}
	return e
}

func readBlock(s *scanner) block {
	b := block{at: s.at, line: s.line(s.at), id: missing}
	for key := range s.object() {
		switch key {
		case "id":
			b.id = s.int()
		case "predecessors":
			b.preds = readList(s, &s.edges, (*scanner).int)
		}
	}
	return b
}

// node returns the index of the node with the given id.
func (d *data) node(id int) (int, bool) {
	return slices.BinarySearchFunc(d.nodes, id, func(n node, id int) int { return cmp.Compare(n.id, id) })
}

// block returns the index of the block with the given id.
func (d *data) block(id int) (int, bool) {
	return slices.BinarySearchFunc(d.blocks, id, func(b block, id int) int { return cmp.Compare(b.id, id) })
}
