package gosrc

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gyre/gyre/internal/graphtest"
)

func TestOnlyALaterReleaseIsRefused(t *testing.T) {
	for tool, want := range map[string]string{
		"":                         "",
		"go1.9":                    "",
		"go1.26.99 X:jsonv2":       "",
		"go1.27rc1":                "GOTOOLCHAIN=go1.27rc1 go install",
		"go1.100.2":                "GOTOOLCHAIN=go1.100.2 go install",
		"devel go1.27-0123abc Mon": "GOTOOLCHAIN=local go install",
	} {
		err := checkVersion(tool, "go1.26.1")
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %q", tool, err, want)
		}
	}
}

func TestFlagValue(t *testing.T) {
	for goflags, want := range map[string]string{
		"":                                "",
		"-tags=overlay=x":                 "",
		"-overlay=a --overlay=b -mod=mod": "b",
		`-x '-overlay=my "o".json'`:       `my "o".json`,
	} {
		graphtest.Equal(t, flagValue(goflags, "overlay"), want, goflags)
	}
}
