package dense

import (
	"math"
	"math/bits"
)

// A RangeMin lists the keys of a range that lie below a limit, in time
// logarithmic per key listed.
//
// Exits of loops, entries of cycles and dominance frontiers can each be
// quadratic in total. Each is stored once instead, in tree order, keyed by how
// far up the tree it still counts.
type RangeMin struct {
	heap []int32 // the keys are the second half; heap[i] is the least of its two children
}

// NewRangeMin indexes a copy of keys.
func NewRangeMin(keys []int32) RangeMin {
	leaves := 1 << bits.Len(uint(len(keys)))
	heap := make([]int32, 2*leaves)
	for i := leaves + copy(heap[leaves:], keys); i < len(heap); i++ {
		heap[i] = math.MaxInt32
	}
	for i := leaves - 1; i > 0; i-- {
		heap[i] = min(heap[2*i], heap[2*i+1])
	}
	return RangeMin{heap}
}

// Next returns the first index in [from, end) whose key is below limit, or end.
func (r RangeMin) Next(from, end, limit int32) int32 {
	if from >= end {
		return end
	}
	leaves := len(r.heap) / 2
	i := leaves + int(from)
	for r.heap[i] >= limit {
		i++
		if i&(i-1) == 0 {
			return end
		}
		i >>= bits.TrailingZeros(uint(i))
	}
	for i < leaves {
		i *= 2
		if r.heap[i] >= limit {
			i++
		}
	}
	return min(int32(i-leaves), end)
}
