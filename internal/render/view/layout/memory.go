package layout

import "sync"

// A layout makes some ten small objects and lists for each block, and drops them all
// at once. They come from arenas, which the next layout uses again.

// An arena hands out zeroed values.
type arena[T any] struct {
	slab []T
	used int
}

func (a *arena[T]) slice(n int) []T {
	const least, most = 256, 1 << 15 // values in a slab
	if n > len(a.slab)-a.used {
		a.slab, a.used = make([]T, max(n, least, min(2*len(a.slab), most))), 0
	}
	a.used += n
	return a.slab[a.used-n : a.used : a.used]
}

func (a *arena[T]) new(value T) *T {
	p := &a.slice(1)[0]
	*p = value
	return p
}

// push is append.
func (a *arena[T]) push(list *[]T, value T) {
	if len(*list) == cap(*list) {
		larger := a.slice(max(2*len(*list), 2))
		*list = larger[:copy(larger, *list)]
	}
	*list = append(*list, value)
}

// reset takes back all that was handed out.
func (a *arena[T]) reset() {
	clear(a.slab[:a.used])
	a.used = 0
}

// A memory has the arenas of one layout, and the scratch space of its steps.
type memory struct {
	cellStore   arena[cell]
	hopStore    arena[hop]
	columnStore arena[column]
	netStore    arena[net]
	cellLists   arena[*cell]
	hopLists    arena[*hop]
	rowLists    arena[[]*cell]
	laneLists   arena[[]*hop]
	tieLists    arena[tie]
	pointLists  arena[Point]
	intLists    arena[int]

	moving     []*cell
	best       []*cell
	ends       []int64
	tree       []int
	candidates []candidate
	chosen     []*hop
	runs       []run
	nets       []*net
	sorted     []*run
	xs         []int
	skyline    skyline
}

var memories = sync.Pool{New: func() any { return new(memory) }}

func (m *memory) release() {
	m.cellStore.reset()
	m.hopStore.reset()
	m.columnStore.reset()
	m.netStore.reset()
	m.cellLists.reset()
	m.hopLists.reset()
	m.rowLists.reset()
	m.laneLists.reset()
	m.tieLists.reset()
	m.pointLists.reset()
	m.intLists.reset()
	memories.Put(m)
}
