package loops

// ForceIndex makes f answer from its index until the next change, as it would
// after many queries.
func (f *Forest) ForceIndex() { f.Refresh().walked.Store(1 << 40) }
