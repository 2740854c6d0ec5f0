package dense

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRangeMinMatchesAScan(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for size := range int32(70) {
		keys := make([]int32, size)
		for i := range keys {
			keys[i] = r.Int32N(20) - 1
		}
		index := NewRangeMin(keys)
		for range 200 {
			end, limit := r.Int32N(size+1), r.Int32N(22)-1
			from := r.Int32N(end + 1)
			want := from
			for want < end && keys[want] >= limit {
				want++
			}
			if got := index.Next(from, end, limit); got != want {
				t.Fatalf("%v: Next(%d, %d, %d) is %d, want %d", keys, from, end, limit, got, want)
			}
		}
	}
}

// Huge slices are cleared and moved in steps.
func TestGrowingMatchesAppend(t *testing.T) {
	for _, size := range []int{0, 1, step - 1, step, step + 1, 3*step + 7} {
		var pushed, appended []int
		for i := range size {
			pushed, appended = Push(pushed, i+1), append(appended, i+1)
		}
		reserved := Reserve(pushed, 4*size)
		if !slices.Equal(pushed, appended) || !slices.Equal(reserved, appended) || cap(reserved) < 4*size {
			t.Errorf("%d elements: Push or Reserve has lost some, or has too little room", size)
		}
		zeros := make([]int, size)
		if !slices.Equal(Zeroed(pushed, size), zeros) || !slices.Equal(Extend(reserved[:0], size), zeros) {
			t.Errorf("%d elements: Zeroed or Extend has left some as they were", size)
		}
	}
}

func TestSetMatchesAMap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var set Set[int32]
	members := map[int32]bool{}
	for range 200 {
		x := r.Int32N(40)
		if set.Has(x) != members[x] || set.Add(x) == members[x] {
			t.Fatalf("wrong about %d, given %v", x, members)
		}
		members[x] = true
	}
}

func TestOldContentsDoNotShowThrough(t *testing.T) {
	used := func() []int { return []int{1, 2, 3}[:1] }
	for _, test := range [][2][]int{
		{Zeroed(used(), 2), {0, 0}},
		{Zeroed(used(), 4), {0, 0, 0, 0}},
		{Extend(used(), 0), {1}},
		{Extend(used(), 3), {1, 0, 0}},
	} {
		if !slices.Equal(test[0], test[1]) {
			t.Errorf("got %v, want %v", test[0], test[1])
		}
	}
}

func TestExtendKeepsElementsAndAddsZeros(t *testing.T) {
	for _, n := range []int{3, 4, 9} { // within the capacity, at it and past it
		got := Extend([]int{1, 2, 3, 4}[:2], n)
		if want := append([]int{1, 2}, make([]int, n-2)...); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
