package loops

// A moment is how far graph and forest had been edited when a range over blocks
// or edges began. The range compares it after each yield.
type moment struct{ version, epoch, moves uint64 }

func (f *Forest) now() moment { return moment{f.g.Version(), f.epoch.Load(), f.moves} }

// mustBeUnchanged panics after any edit.
func (f *Forest) mustBeUnchanged(began moment) {
	if f.now() != began {
		panic("loops: the graph was edited while ranging over a loop's edges or blocks; collect them first")
	}
}

// mustBeInPlace panics after any edit that did more to the forest than add blocks.
func (f *Forest) mustBeInPlace(began moment) {
	if f.moves != began.moves || f.epoch.Load() != began.epoch || !f.guard.Current(f.g.Version()) {
		panic("loops: the loops changed while ranging over their blocks; collect them first")
	}
}
