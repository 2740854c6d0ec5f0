package layout

import (
	"math/rand/v2"
	"testing"
)

// twoRows joins two rows of blocks and boxes at random.
func twoRows(r *rand.Rand) (rows [][]*cell, hops []*hop) {
	rows = make([][]*cell, 2)
	for i := range rows {
		for pos := range 1 + r.IntN(6) {
			rows[i] = append(rows[i], &cell{pos: pos})
		}
	}
	for range r.IntN(16) {
		h := &hop{from: rows[0][r.IntN(len(rows[0]))], to: rows[1][r.IntN(len(rows[1]))], fromSlot: slot / 2}
		if h.from.pos%2 == 1 {
			h.from.inner, h.fromSlot = new(level), r.IntN(slot)
		}
		if r.IntN(6) == 0 {
			h.from.up = append(h.from.up, h)
			continue
		}
		h.from.out, h.to.in, hops = append(h.from.out, h), append(h.to.in, h), append(hops, h)
	}
	return rows, hops
}

func slowCrossings(rows [][]*cell, hops []*hop) (total int64) {
	for _, a := range hops {
		for _, b := range hops {
			if a.fromSpot() < b.fromSpot() && a.to.pos > b.to.pos {
				total++
			}
		}
		for _, c := range rows[0][a.from.pos+1:] {
			if len(c.up) > 0 { // it crosses a on its way to the gutter
				total++
			}
		}
	}
	return total
}

func TestCrossings(t *testing.T) {
	var m memory
	for seed := range uint64(2000) {
		rows, hops := twoRows(rand.New(rand.NewPCG(seed, 1)))
		want := slowCrossings(rows, hops)
		if got := m.crossings(rows); got != want {
			t.Fatalf("seed %d: %d crossings, want %d", seed, got, want)
		}
		if top := rows[0]; len(top) > 1 {
			gain := swapGain(top[0], top[1])
			top[0], top[1] = top[1], top[0]
			renumber(top)
			want -= slowCrossings(rows, hops)
			if int64(gain) != want {
				t.Fatalf("seed %d: a swap gains %d, want %d", seed, gain, want)
			}
		}
	}
}
