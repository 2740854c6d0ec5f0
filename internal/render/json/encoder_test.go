package json

import (
	stdjson "encoding/json"
	"strings"
	"testing"
)

func TestStringsMatchTheStandardLibrary(t *testing.T) {
	for at := range 27 {
		for c := range 256 {
			s := strings.Repeat("a", at) + string([]byte{byte(c)}) + strings.Repeat("~", 26-at)
			want, _ := stdjson.Marshal(s)
			if strings.ContainsAny(s, "<>&") { // which only HTML needs escaped
				want = []byte(`"` + s + `"`)
			}
			if got := appendString([]byte("x"), s); string(got) != "x"+string(want) {
				t.Fatalf("%q gives %s, want x%s", s, got, want)
			}
		}
	}
}
