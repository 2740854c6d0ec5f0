package gosrc

import (
	"encoding/json"
	"fmt"
	"go/version"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"
)

// An environment is what "go env" says. It differs from this process's by the
// file that "go env -w" writes, and by the toolchain that a go.mod asks for.
type environment struct {
	Version      string `json:"GOVERSION"`
	Flags        string `json:"GOFLAGS"`
	CgoEnabled   string `json:"CGO_ENABLED"`
	GOOS, GOARCH string
}

// environment asks the Go tool in dir. If that fails the answer is empty, and
// the load that follows says why.
func (l *loader) environment(dir string) environment {
	env, known := l.environments[dir]
	if !known {
		ask := exec.Command("go", "env", "-json", "GOVERSION", "GOFLAGS", "CGO_ENABLED", "GOOS", "GOARCH")
		ask.Dir = dir
		answer, _ := ask.Output()
		_ = json.Unmarshal(answer, &env)
		l.environments[dir] = env
	}
	return env
}

// checkVersion refuses a Go tool of a later release than own, which built this
// program. The type checker comes from that release, and can read neither a
// later one's compiled packages nor its standard library.
func checkVersion(tool, own string) error {
	release := regexp.MustCompile(`go1\.\d+`)
	theirs, ours := release.FindString(tool), release.FindString(own)
	if ours == "" || version.Compare(theirs, ours) <= 0 {
		return nil
	}
	return toolError(fmt.Sprintf("the go command is %s, newer than the %s that built gyre, so gyre must be rebuilt to read its packages:\n"+
		"\tGOTOOLCHAIN=%s go install github.com/gyre/gyre/cmd/gyre@latest", theirs, ours, toolchainName(tool)))
}

// toolchainName is the value of GOTOOLCHAIN that selects the given version, also
// where only a go.mod has selected it so far.
func toolchainName(goVersion string) string {
	if version.IsValid(goVersion) && !strings.Contains(goVersion, "-") {
		return goVersion
	}
	return "local" // a build that is no release
}

// flagValue returns the value that GOFLAGS gives a flag, or "". Flags are
// separated by spaces, and each may stand in quotes.
func flagValue(goflags, name string) (value string) {
	for _, flag := range regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`).FindAllString(goflags, -1) {
		if flag[0] == '\'' || flag[0] == '"' {
			flag = strings.Trim(flag, flag[:1])
		}
		if rest, ok := strings.CutPrefix(strings.TrimLeft(flag, "-"), name+"="); ok {
			value = rest
		}
	}
	return value
}

// readOverlay returns the contents that the Go tool's -overlay flag gives to
// files, by absolute path. The tool obeys the flag, but go/packages would
// parse the files on disk.
func (l *loader) readOverlay(goflags string) (map[string][]byte, error) {
	contents := make(map[string][]byte)
	name := flagValue(goflags, "overlay")
	if name == "" {
		return contents, nil
	}
	var overlay struct{ Replace map[string]string }
	text, err := os.ReadFile(name)
	if err == nil {
		err = json.Unmarshal(text, &overlay)
	}
	if err != nil {
		return nil, toolError(fmt.Sprintf("-overlay=%s in GOFLAGS: %v", name, err))
	}
	for path, replacement := range overlay.Replace {
		text := []byte(deletedFile)
		if replacement != "" {
			text, err = os.ReadFile(replacement)
		}
		if err != nil {
			return nil, toolError(fmt.Sprintf("-overlay=%s in GOFLAGS: %v", name, err))
		}
		contents[l.absolute(path)] = text
	}
	return contents, nil
}

// deletedFile stands for a file that an overlay deletes, which go/packages has
// no way to say. No set of tags selects it.
const deletedFile = "//go:build ignore && !ignore\n\npackage ignore\n"

// config says how to run the Go tool for a request.
func (l *loader) config(r request, mode packages.LoadMode) (*packages.Config, error) {
	env := l.environment(r.dir)
	if err := checkVersion(env.Version, runtime.Version()); err != nil {
		return nil, err
	}
	overlay, err := l.readOverlay(env.Flags)
	if err != nil {
		return nil, err
	}
	maps.Copy(overlay, r.overlay)
	config := &packages.Config{
		Mode:    mode,
		Dir:     r.dir,
		Tests:   l.Tests || r.namesTestFile(),
		Overlay: overlay,
		// With -cover in GOFLAGS, the tool would list instrumented copies of the files.
		BuildFlags: []string{"-cover=false"},
	}
	if l.Tags != "" {
		config.BuildFlags = append(config.BuildFlags, "-tags="+l.Tags)
	}
	if l.workers > 0 {
		config.BuildFlags = append(config.BuildFlags, "-p="+strconv.Itoa(l.workers))
	}
	return config, nil
}
