package syntax

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func TestScopeMatchesAMap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	var scope Scope[int32]
	for round := range 60 {
		scope.Reset(r.IntN(50))
		symbols, want := []Symbol{{}}, make(map[Symbol]int32)
		nameOf := func(i int32) Symbol { return symbols[i] }
		limit := []int{9, 3000, 1 << 30}[round%3]
		for range r.IntN(2000) {
			pattern := []string{"%d", "%d000", "b%d", "b%03d", "if.then%d.i", `"%d"`, "x%x"}[r.IntN(7)]
			s := SymbolOf(fmt.Sprintf(pattern, r.IntN(limit)))
			if got := scope.Find(s, nameOf); got != want[s] {
				t.Fatalf("%v stands for %d, want %d", s, got, want[s])
			}
			symbols = append(symbols, s)
			added := scope.Add(s, int32(len(symbols)-1), nameOf)
			if added != (want[s] == 0) {
				t.Fatalf("%v was added: %v", s, added)
			}
			if added {
				want[s] = int32(len(symbols) - 1)
			}
		}
	}
}
