package json

import (
	stdjson "encoding/json"
	"strings"
	"testing"
)

func TestStringsMatchTheStandardLibrary(t *testing.T) {
	for length := range 28 {
		for at := range length {
			for c := range 256 {
				text := []byte("abcdefghijklmnopqrstuvwxyz~"[:length])
				text[at] = byte(c)
				compareString(t, string(text))
			}
		}
	}
	compareString(t, "")
}

func compareString(t *testing.T, s string) {
	t.Helper()
	quoted, _ := stdjson.Marshal(s)
	want := "x" + string(quoted)
	if strings.ContainsAny(s, "<>&") { // which only HTML needs escaped
		want = `x"` + s + `"`
	}
	ofString, ofBytes := appendString([]byte("x"), s), appendString([]byte("x"), []byte(s))
	if string(ofString) != want || string(ofBytes) != want {
		t.Fatalf("%q gives %s, and as bytes %s; want %s", s, ofString, ofBytes, want)
	}
}
