package syntax

import (
	"hash/maphash"
	"math/bits"

	"github.com/gyre/gyre/internal/dense"
)

// A Scope is a hash table from symbols to what they name. It holds no names, so
// it is small and free of pointers; its user tells whether an entry is the one.
type Scope[M ~int32] struct {
	slots []slot[M]
	used  int
}

type slot[M ~int32] struct {
	hash    uint32
	meaning M // 0 if the slot is free
}

var seed = maphash.MakeSeed()

// hash is even, and then distinct, for the numbers below 2^31.
func (s Symbol) hash() uint32 {
	if s.IsNumber() {
		return bits.RotateLeft32(uint32(s.Number), 1)
	}
	return uint32(maphash.String(seed, s.Name)) | 1
}

// Reset empties t and makes room for n symbols.
func (t *Scope[M]) Reset(n int) { t.slots, t.used = dense.Zeroed(t.slots, 2*n+2), 0 }

// slot returns the entry for s, or the free slot where it belongs.
func (t *Scope[M]) slot(s Symbol, nameOf func(M) Symbol) (*slot[M], uint32) {
	hash := s.hash()
	for i := t.home(hash); ; i++ {
		if i == len(t.slots) {
			i = 0
		}
		if at := &t.slots[i]; at.meaning == 0 || at.hash == hash && (hash&1 == 0 || nameOf(at.meaning) == s) {
			return at, hash
		}
	}
}

// home gives each small number a slot of its own, with a gap after it for names.
func (t *Scope[M]) home(hash uint32) int {
	if hash&1 == 0 && uint(hash) < uint(len(t.slots)) {
		return int(hash)
	}
	return int(uint64(hash*0x9e3779b1) * uint64(len(t.slots)) >> 32)
}

// Add makes s stand for meaning, unless it is taken.
func (t *Scope[M]) Add(s Symbol, meaning M, nameOf func(M) Symbol) bool {
	if 5*t.used >= 4*len(t.slots) {
		old := t.slots
		t.slots = make([]slot[M], 2*len(old))
		for _, entry := range old {
			i := t.home(entry.hash)
			for entry.meaning != 0 && t.slots[i].meaning != 0 {
				i = (i + 1) % len(t.slots)
			}
			if entry.meaning != 0 {
				t.slots[i] = entry
			}
		}
	}
	at, hash := t.slot(s, nameOf)
	if at.meaning != 0 {
		return false
	}
	*at = slot[M]{hash, meaning}
	t.used++
	return true
}

// Find returns what s stands for, or 0.
func (t *Scope[M]) Find(s Symbol, nameOf func(M) Symbol) M {
	at, _ := t.slot(s, nameOf)
	return at.meaning
}
