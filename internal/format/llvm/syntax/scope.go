package syntax

import (
	"hash/maphash"
	"math/bits"

	"github.com/gyre/gyre/internal/dense"
)

// A Scope is a hash table from symbols to what they name. It holds no names, so
// it is small and free of pointers; its user tells whether an entry is the one.
//
// In a huge function, a table that scatters its entries misses the cache on every
// access. But compilers make names distinct with a counter, and use them near
// where they define them. So symbols that differ only in their last three digits
// form a group, whose members have neighbouring slots. One that finds its slot
// taken tries its place in the group's next stretch of the table, not the next
// slot, and so groups do not pile up into long runs.
type Scope[M ~int32] struct {
	slots []slot[M]
	used  int
}

type slot[M ~int32] struct {
	hash    uint32
	meaning M // 0 if the slot is free
}

// A hash has, from the top: the group, the place in it, and a bit that is clear
// if the rest is the symbol's own number, so that equal hashes are equal symbols.
const (
	placeBits = 10
	placeMask = (1<<placeBits - 1) << 1
)

var seed = maphash.MakeSeed()

func (s Symbol) hash() uint32 {
	if s.IsNumber() {
		return bits.RotateLeft32(uint32(s.Number), 1)
	}
	end := len(s.Name)
	for end > 0 && !IsDigit(s.Name[end-1]) {
		end--
	}
	start, counter := end, uint32(0)
	for scale := uint32(1); scale < 1000 && start > 0 && IsDigit(s.Name[start-1]); scale *= 10 {
		start--
		counter += scale * uint32(s.Name[start]-'0')
	}
	var hash uint32
	if start > 0 {
		hash = uint32(maphash.String(seed, s.Name[:start]))
	}
	if end < len(s.Name) { // as in if.then12.i
		hash ^= uint32(maphash.String(seed, s.Name[end:]) >> 32)
	}
	return hash&^placeMask | (hash+counter<<1)&placeMask | 1
}

// A probe goes through the slots that a hash may have.
type probe struct{ state, place uint32 }

func newProbe(hash uint32) probe {
	return probe{state: hash >> (placeBits + 1) * 0x9e3779b1, place: hash & placeMask >> 1}
}

// next returns a slot of a table of the given size. The state is that of a linear
// congruential generator with a full period, so every slot comes up in the end.
func (p *probe) next(size int) int {
	i := uint32(uint64(p.state)*uint64(size)>>32) + p.place
	p.state = p.state*0x2c9277b5 + 0xac564b05
	if i >= uint32(size) {
		i %= uint32(size)
	}
	return int(i)
}

// Reset empties t and makes room for n symbols.
func (t *Scope[M]) Reset(n int) { t.slots, t.used = dense.Zeroed(t.slots, 2*n+2), 0 }

// slot returns the entry for s, or the free slot where it belongs.
func (t *Scope[M]) slot(s Symbol, nameOf func(M) Symbol) (*slot[M], uint32) {
	hash := s.hash()
	for p := newProbe(hash); ; {
		at := &t.slots[p.next(len(t.slots))]
		if at.meaning == 0 || at.hash == hash && (hash&1 == 0 || nameOf(at.meaning) == s) {
			return at, hash
		}
	}
}

func (t *Scope[M]) grow() {
	old := t.slots
	t.slots = make([]slot[M], 2*len(old))
	for _, entry := range old {
		for p := newProbe(entry.hash); entry.meaning != 0; {
			at := &t.slots[p.next(len(t.slots))]
			if at.meaning == 0 {
				*at = entry
				break
			}
		}
	}
}

// Add makes s stand for meaning, unless it is taken.
func (t *Scope[M]) Add(s Symbol, meaning M, nameOf func(M) Symbol) bool {
	if 4*(t.used+1) > 3*len(t.slots) { // so a slot is always free
		t.grow()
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
