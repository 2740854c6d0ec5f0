package turbofan

// What one trace may hold. Together these limits keep reading within a few
// seconds and 2 GB, however the file spends them.
const (
	maxText    = 512 << 20 // bytes
	maxPhases  = 100_000
	maxNodes   = 1_000_000 // of the chosen graph, and as many blocks
	maxEdges   = 5_000_000 // between its nodes or its blocks
	maxSources = 1 << 17   // and inlinings; V8 numbers each with 16 bits
	maxListing = 5_000_000 // lines
)

// A quota counts one kind of thing against its limit.
type quota struct {
	what        string
	used, limit int
}

type quotas struct{ phases, nodes, blocks, edges, sources, listing quota }

var fullQuotas = quotas{
	phases:  quota{what: "phases", limit: maxPhases},
	nodes:   quota{what: "nodes in one graph", limit: maxNodes},
	blocks:  quota{what: "blocks in one graph", limit: maxNodes},
	edges:   quota{what: "edges in one graph", limit: maxEdges},
	sources: quota{what: "sources and inlinings", limit: maxSources},
	listing: quota{what: "lines in a listing", limit: maxListing},
}

// spend counts the thing that comes next.
func (s *scanner) spend(q *quota) {
	q.used++
	if q.used > q.limit {
		s.failAt(s.at, "more than the limit of %d %s", q.limit, q.what)
	}
}
