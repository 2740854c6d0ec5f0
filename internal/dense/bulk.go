package dense

// The collector cannot stop a goroutine in the middle of a clear or a copy, and sends
// it one signal after another until it can. On a huge array of fresh pages those take
// longer than the work. So huge arrays go in steps, each a call, where it can stop.
const step = 1 << 13

// zero is clear in steps.
//
//go:noinline
func zero[T any](s []T) {
	for ; len(s) > step; s = s[step:] {
		zero(s[:step])
	}
	clear(s)
}

// move returns s in new memory of the given capacity.
func move[T any](s []T, capacity int) []T {
	moved := make([]T, 0, capacity)
	for ; len(s) > step; s = s[step:] {
		moved = appendStep(moved, s[:step])
	}
	return append(moved, s...)
}

//go:noinline
func appendStep[T any](s, more []T) []T { return append(s, more...) }
