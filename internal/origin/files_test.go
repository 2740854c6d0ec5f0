package origin

import (
	"maps"
	"testing"
)

func TestPairFiles(t *testing.T) {
	set := func(files ...string) map[string]bool {
		s := make(map[string]bool)
		for _, file := range files {
			s[file] = true
		}
		return s
	}
	got := pairFiles(
		set("/old/lib.rs", "/old/sub/lib.rs", "/rustc/1/std/src/lib.rs", "/same/lib.rs", "/old/gone.rs", "/old/a/x.c", "/old/b/x.c"),
		set("/new/here/lib.rs", "/new/here/sub/lib.rs", "/rustc/2/std/src/lib.rs", "/same/lib.rs", "/new/here/c/x.c"))
	want := map[string]string{
		"/old/lib.rs":             "/new/here/lib.rs",
		"/old/sub/lib.rs":         "/new/here/sub/lib.rs",
		"/rustc/1/std/src/lib.rs": "/rustc/2/std/src/lib.rs",
		"/same/lib.rs":            "/same/lib.rs",
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
