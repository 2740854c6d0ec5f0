package module

import (
	"slices"
	"sort"
	"sync"
)

// A node is a numbered metadata definition: its id, above the offset where its
// text starts, after the '='. So nodes sort by id.
type node uint64

func newNode(id uint32, start int) node { return node(id)<<32 | node(start) }

func (n node) id() uint32 { return uint32(n >> 32) }
func (n node) start() int { return int(uint32(n)) }

// A nodeRun is some nodes that no function comes between.
type nodeRun struct {
	text   string
	nodes  []node // with offsets in text, until the table is indexed
	rising bool   // each id is above the one before
	base   int    // the length of all earlier runs
}

func (r *nodeRun) lastID() uint32 { return r.nodes[len(r.nodes)-1].id() }

// A nodeTable finds the text of metadata nodes. It is indexed when first asked,
// which for a module without debug information is seldom.
type nodeTable struct {
	runs        []nodeRun
	count, size int  // of all runs
	unordered   bool // some id is not above the one before

	once sync.Once
	byID []node // with offsets as if the runs were one text
}

func (t *nodeTable) add(runs []nodeRun) {
	for _, run := range runs {
		if last := len(t.runs) - 1; last >= 0 && t.runs[last].lastID() >= run.nodes[0].id() || !run.rising {
			t.unordered = true
		}
		run.base = t.size
		t.runs = append(t.runs, run)
		t.count += len(run.nodes)
		t.size += len(run.text) + 1 // a node's text may be empty
	}
}

func (t *nodeTable) index() {
	t.byID = make([]node, 0, t.count)
	for i := range t.runs {
		run := &t.runs[i]
		for _, n := range run.nodes {
			t.byID = append(t.byID, n+node(run.base))
		}
		run.nodes = nil
	}
	if t.unordered {
		slices.Sort(t.byID)
	}
}

// text returns the text of a node and of what follows it, or "" if there is none.
func (t *nodeTable) text(id int64) string {
	t.once.Do(t.index)
	if id < 0 {
		return ""
	}
	i := int(min(id, int64(len(t.byID)))) // LLVM numbers them without gaps
	if i == len(t.byID) || int64(t.byID[i].id()) != id {
		i, _ = slices.BinarySearch(t.byID, newNode(uint32(id), 0))
	}
	if i == len(t.byID) || int64(t.byID[i].id()) != id {
		return ""
	}
	start := t.byID[i].start()
	run := &t.runs[sort.Search(len(t.runs), func(r int) bool { return t.runs[r].base > start })-1]
	return run.text[start-run.base:]
}

// RedefinesMetadata reports whether some node's number is defined twice, as it is
// where two modules were joined.
func (m *Module) RedefinesMetadata() bool {
	t := &m.nodes
	if !t.unordered {
		return false
	}
	t.once.Do(t.index)
	for i := 1; i < len(t.byID); i++ {
		if t.byID[i].id() == t.byID[i-1].id() {
			return true
		}
	}
	return false
}
