package module

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/gyre/gyre/internal/graphtest"
)

func TestAnOctetReadsAsStrconvDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for at := range 9 {
		for other := range 256 {
			text := []byte(strconv.Itoa(1e9 + r.IntN(1e9))[1:])
			text[at] = byte(other)
			eight := string(text[:8])
			digits := len(eight) - len(strings.TrimLeft(eight, "0123456789"))
			graphtest.Equal(t, octetAt(eight, 0).digits(), digits, eight)
			if want, err := strconv.ParseInt(eight[:digits], 10, 64); err == nil {
				graphtest.Equal(t, octetAt(eight, 0).value(digits), want, eight)
			}
		}
	}
}
