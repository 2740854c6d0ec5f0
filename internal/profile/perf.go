package profile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// perfHeaderSize is that of a file. What perf writes to a pipe has a shorter header.
const perfHeaderSize = 104

func isPerf(head []byte) bool { return bytes.HasPrefix(head, []byte("PERFILE2")) }

// hasBuildIDs reports whether the header's features include a table of build ids.
// Without one, perf buildid-list gives those of the files as they are now.
func hasBuildIDs(head []byte) bool {
	const sizeField, featuresField, buildIDFeature = 8, 72, 1 << 2
	return len(head) == perfHeaderSize && binary.LittleEndian.Uint64(head[sizeField:]) == perfHeaderSize && head[featuresField]&buildIDFeature != 0
}

// readPerf has perf decode its own file, since only it can unwind the stacks of
// --call-graph dwarf. It is asked for no symbols, which are most of its time.
func readPerf(path string, head []byte, sampleType string) (*Profile, error) {
	perf, err := exec.LookPath("perf")
	if err != nil {
		return nil, errors.New("reading perf's data takes the perf command, which is not in PATH; install it (linux-perf on Debian, " +
			"linux-tools on Ubuntu, perf on Fedora), or run gyre where the profile was recorded")
	}
	ids := make(map[string]string)
	if hasBuildIDs(head) {
		var list bytes.Buffer
		cmd := exec.Command(perf, "buildid-list", "--input="+path)
		cmd.Stdout = &list
		if _, err := runPerf(cmd); err != nil {
			return nil, err
		}
		ids = parseBuildIDs(list.String())
	}

	r := newRecording(ids)
	printScript := func(flags ...string) (s *script, warnings string, err error) {
		s = r.newScript()
		cmd := exec.Command(perf, append([]string{"script", "--input=" + path, "--fields=pid,period,event,ip,dso",
			"--show-mmap-events", "--show-task-events", "--no-inline", "--kallsyms=" + os.DevNull}, flags...)...)
		cmd.Stdout = s
		warnings, err = runPerf(cmd)
		return s, warnings, cmp.Or(s.close(), err) // after a fault of s, perf has failed to write
	}
	stacks, warnings, err := printScript("--max-stack=8192")
	leaves := stacks
	if err == nil && stacks.hasStacks {
		leaves, _, err = printScript("--hide-call-graph")
	}
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(warnings) {
		if strings.HasPrefix(line, "Processed ") && strings.Contains(line, " lost ") {
			r.Notes = append(r.Notes, "perf warns: "+strings.TrimSpace(line))
		}
	}
	return r.finish(leaves, stacks, sampleType)
}

// runPerf returns what perf has written to its standard error.
func runPerf(cmd *exec.Cmd) (warnings string, err error) {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	cmd.Env = append(os.Environ(), "PERF_CONFIG="+os.DevNull, "LC_ALL=C", "DEBUGINFOD_URLS=")
	err = cmd.Run()
	if err == nil {
		return stderr.String(), nil
	}
	const longest = 400
	said := strings.Join(strings.Fields(stderr.String()), " ")
	if strings.Contains(said, "not owned by current user") {
		return "", errors.New("perf reads only files that are yours or root's; chown this one, or copy it")
	}
	return "", fmt.Errorf("perf %s cannot read it (%v): %.*s", cmd.Args[1], err, longest, said)
}

// parseBuildIDs reads what perf buildid-list prints, and returns the ids by path.
func parseBuildIDs(list string) map[string]string {
	ids := make(map[string]string)
	for line := range strings.Lines(list) {
		id, path, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		ids[strings.TrimLeft(path, " ")] = id
	}
	return ids
}
