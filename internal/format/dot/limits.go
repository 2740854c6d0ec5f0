package dot

// What one file may hold. Together these limits keep reading within a few
// seconds and 2 GB, however the file spends them.
const (
	maxText      = 256 << 20 // bytes, so that an offset fits in an int32
	maxTokens    = 32_000_000
	maxGraphs    = 500_000
	maxSubgraphs = 1_000_000 // each pair of braces counts
	maxNesting   = 10_000    // of subgraphs
	maxNodes     = 3_000_000 // in the file, and named by one statement
	// maxEdges is needed beside maxTokens, as {a b c} -> {d e f} makes very many
	// edges from little text. Listing a subgraph's nodes counts towards it.
	maxEdges = 6_000_000
	maxLines = 1_000_000 // that are shown of one label
)

// A quota counts one kind of thing against its limit.
type quota struct {
	what        string
	used, limit int64
}

// spend counts n more things, and reports whether they are within the limit.
func (l *lexer) spend(q *quota, n int64, offset int32) bool {
	q.used += n
	if q.used > q.limit {
		l.failAt(offset, "the file has more than the limit of %d %s; split it", q.limit, q.what)
	}
	return q.used <= q.limit
}
