// Package dense holds the small containers that the analyses share. All are
// indexed by dense integers and keep their memory from one use to the next.
package dense

// Resize returns a slice of length n with unspecified contents, in the memory
// of s if that is large enough.
func Resize[T any](s []T, n int) []T {
	if n <= cap(s) {
		return s[:n]
	}
	return make([]T, n, max(n, min(2*cap(s), n+4096)))
}

// Zeroed is [Resize] with every element zero. It clears even new memory: a fresh
// page that is read before it is written costs two page faults, not one.
func Zeroed[T any](s []T, n int) []T {
	s = Resize(s, n)
	zero(s)
	return s
}

// Reserve returns s with room for n elements in all. It at least doubles a slice
// that it must move. Unlike append it leaves the spare room untouched, so that
// costs no memory until it is used.
func Reserve[T any](s []T, n int) []T {
	if n <= cap(s) {
		return s
	}
	return move(s, max(n, 2*cap(s)))
}

// Push is append for a slice that can be huge. It grows as [Reserve] does, which costs
// less copying and less memory.
func Push[T any](s []T, item T) []T {
	return append(Reserve(s, len(s)+1), item)
}

// Extend appends zeros to s until it has at least n elements.
func Extend[T any](s []T, n int) []T {
	if n <= len(s) {
		return s
	}
	s = Reserve(s, n)
	zero(s[len(s):n])
	return s[:n]
}

// Count returns 1 for true and 0 for false. It compiles to no branch, so a hot
// loop can filter by storing every item and counting only those it keeps.
func Count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// OneOrTwo reports whether list has one or two elements, as most lists of edges
// do. A hot loop can then take the first and the last, even if they are the same,
// and so have no branch that depends on which length it is.
func OneOrTwo[T any](list []T) bool { return uint(len(list)-1) < 2 }

// Find returns the representative of x in a union-find forest, where link[x]
// is x for a representative. It halves the path as it goes.
func Find[N ~int32](link []N, x N) N {
	for link[x] != x {
		link[x] = link[link[x]]
		x = link[x]
	}
	return x
}

// A Set is a set that costs nothing to make and allocates only once it holds
// more than a few members. The zero value is empty.
type Set[N ~int32] struct {
	few  [12]N
	n    int
	many map[N]struct{}
}

// Add inserts x and reports whether it is new.
func (s *Set[N]) Add(x N) bool {
	if s.Has(x) {
		return false
	}
	if s.n < len(s.few) {
		s.few[s.n] = x
		s.n++
		return true
	}
	if s.many == nil {
		s.many = make(map[N]struct{})
	}
	s.many[x] = struct{}{}
	return true
}

// Has reports whether x is a member.
func (s *Set[N]) Has(x N) bool {
	for _, y := range s.few[:s.n] {
		if x == y {
			return true
		}
	}
	if s.many == nil {
		return false
	}
	_, ok := s.many[x]
	return ok
}
