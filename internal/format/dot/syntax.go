package dot

// A digraph is one graph of a file, with as much of its syntax as it takes to
// patch the text. Its nodes are in the order of their first mention.
type digraph struct {
	id         string
	span                        // from { up to }
	index      map[string]int32 // of nodes, by id
	nodes      []node
	edges      []edge
	statements []statement // only if the graph may be rewritten

	strict       bool // edges with the same ends are one
	traits       trait
	dialect      dialect
	clusters     []cluster // those that are in no other
	overlapping  bool      // a node is in two of them
	edgeDefaults trait     // all that edges have by default somewhere
}

type cluster struct {
	id    string
	label label
	span  // from { up to }, where it is last opened
}

type node struct {
	id      string
	label   label
	record  bool  // its shape makes the label a list of fields
	line    int32 // where it gets its label, or else of first
	first   span  // its id where it is first mentioned
	top     int32 // where the top-level statement with first starts
	cluster int32 // index in clusters, or none
}

const none = -1

// An end is a mention of a node, with the port if it has one.
type end struct {
	node int32
	span
}

type edge struct {
	tail, head end
	// original is the index of this edge, unless it only names an earlier one
	// again: by the same ends and key, or in a strict graph by the same ends.
	// The original speaks for them all.
	original int32
	traits   trait
}

// A statement is one that makes edges.
type statement struct {
	span                 // without the semicolon
	attributes span      // empty, at the end, if there are none
	stop       int32     // past the semicolon, if there is one
	edges      span      // as indices in edges
	compound   *compound // nil for a chain of single nodes
	in         *subgraph // nil at the top level
	opened     int32     // where the braces around it start
}

// A compound is the rest of a statement with several nodes in some operand.
type compound struct {
	arrows    []span // each with the space before it
	subgraphs []*subgraph
}

// A subgraph is what is known of one, over all the places that open it.
type subgraph struct {
	parent     *subgraph
	id         string
	attributes attributes
	// defaults are only those that it sets itself. The rest are its parent's at
	// the time, which may have changed when it is opened again.
	defaults defaults
	members  []end
	unread   []span // parts of parser.mentions that are not yet in members
	changed  bool   // a rewrite has changed a statement inside it
}
