package lazy

import (
	"sync"
	"testing"
)

func TestReadersComputeEachVersionOnce(t *testing.T) {
	var g Guard
	computed := uint64(0)
	for version := range uint64(50) {
		var readers sync.WaitGroup
		for range 4 {
			readers.Go(func() {
				if !g.Current(version) {
					g.Refresh(version, func() { computed++ })
				}
				if computed != version+1 {
					t.Errorf("version %d: computed %d times in all", version, computed)
				}
			})
		}
		readers.Wait()
	}
}

func TestHold(t *testing.T) {
	var g Guard
	g.Hold(func() uint64 {
		g.Hold(func() uint64 { return 3 })
		if !g.Held() || !g.Current(4) {
			t.Error("an inner Hold has ended the outer one")
		}
		return 5
	})
	if g.Held() || !g.Current(5) || g.Current(3) {
		t.Error("the result does not describe just the version that Hold was given")
	}
	defer func() {
		if recover() == nil || g.Held() || g.Current(5) {
			t.Error("the result is still current after a panic")
		}
	}()
	g.Hold(func() uint64 { panic("half done") })
}
