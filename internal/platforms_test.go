package internal

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// Checking types from source finds what a cross-build would, without compiling
// the standard library again for each platform.
func TestOtherPlatforms(t *testing.T) {
	if testing.Short() {
		t.Skip("checks the types of all the code, several times")
	}
	for platform, patterns := range map[string]string{
		"darwin/arm64":  "./...",
		"windows/amd64": "./...",
		"linux/386":     "./...",
		"wasip1/wasm":   ". ./graph ./dom ./loops ./cycles ./canon ./sea ./defuse ./freq ./structure ./trips",
	} {
		t.Run(platform, func(t *testing.T) {
			goos, goarch, _ := strings.Cut(platform, "/")
			config := packages.Config{
				Mode: packages.LoadAllSyntax,
				Dir:  "..",
				Env:  append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch, "CGO_ENABLED=0"),
			}
			loaded, err := packages.Load(&config, strings.Fields(patterns)...)
			if err != nil || len(loaded) == 0 {
				t.Fatalf("loaded %d packages: %v", len(loaded), err)
			}
			for pkg := range packages.Postorder(loaded) {
				for _, fault := range pkg.Errors {
					t.Error(fault)
				}
			}
		})
	}
}
