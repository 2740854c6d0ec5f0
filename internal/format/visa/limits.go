package visa

// What one file may hold. Together these limits keep reading within a few
// seconds and 2 GB, however the file spends them.
const (
	maxText     = 128 << 20 // bytes
	maxLine     = 1 << 20   // bytes
	maxItems    = 1_000_000 // instructions, labels, directives, braces and the targets of switches
	maxNames    = 8_000_000
	maxRoutines = 100_000
	maxOperands = 32 // of one instruction
	maxNesting  = 64 // of scopes
)

// Limits far above what any GPU has. They keep byte bounds within 32 bits.
const (
	maxLanes  = 1 << 8
	maxNumber = 1 << 17 // of an element count, offset, row, column or stride
	maxOffset = 1 << 28 // of an alias in its root
)

// A quota counts one kind of thing against its limit.
type quota struct {
	what        string
	used, limit int
}

// spend counts n more things.
func (f *file) spend(q *quota, n int, at span) error {
	q.used += n
	if q.used > q.limit {
		return f.errorAt(at, "more than the limit of %d %s; split the file", q.limit, q.what)
	}
	return nil
}
