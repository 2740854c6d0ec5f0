package module

import (
	"sync"

	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A memo keeps what has been decoded of the text that functions share, so that
// it is parsed once however many places refer to it. It is safe for concurrent
// use, and its zero value is empty.
type memo[K comparable, V any] struct {
	mu    sync.RWMutex
	known map[K]V
}

// get returns the value for key, and calls decode if there is none yet. No lock
// is held meanwhile, so decode may use the memo.
func (m *memo[K, V]) get(key K, decode func() V) V {
	v, ok := m.find(key)
	if !ok {
		v = decode()
		m.put(key, v)
	}
	return v
}

func (m *memo[K, V]) find(key K) (V, bool) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	v, ok := m.known[key]
	return v, ok
}

func (m *memo[K, V]) put(key K, v V) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.known == nil {
		m.known = make(map[K]V)
	}
	m.known[key] = v
}

// memos are all that a module has decoded on demand. Nodes go by their
// spelling, such as "!7", and types and attributes by their text.
type memos struct {
	tuples        memo[string, []string]
	records       memo[string, record]
	frames        memo[string, frame]
	files         memo[string, scope]
	scopes        memo[string, scope]
	loopStarts    memo[string, string]
	aggregates    memo[string, aggregate]
	groups        memo[string, attributeSet]
	attributeSets memo[string, attributeSet]
	attributes    memo[syntax.Symbol, string]
}

// wide is the length of text from which parsing it again costs more than keeping the outcome.
const wide = 512
