package cli

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// testdata/released.txt lists what released versions offer. A line is a command with
// its flags and input, a colon, and then the flags in its help or the fields in its JSON.
func TestReleasedFlagsAndFieldsStay(t *testing.T) {
	text, err := os.ReadFile("testdata/released.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		command, offered, _ := strings.Cut(line, ":")
		t.Run(command, func(t *testing.T) {
			if testing.Short() && strings.HasSuffix(command, ".go") {
				t.Skip("it runs the Go tool")
			}
			t.Parallel()
			stdout := outputOf(t, strings.Fields(command)...)
			var found []string
			if strings.HasSuffix(command, "--help") {
				found = regexp.MustCompile(`--?[a-z][-a-z]*`).FindAllString(stdout[strings.Index(stdout, "Flags:"):], -1)
			} else {
				for _, object := range objects[json.RawMessage](t, stdout) {
					found = append(found, fieldsOf(object, "")...)
				}
			}
			for _, name := range strings.Fields(offered) {
				if !slices.Contains(found, name) {
					t.Errorf("%s is lost", name)
				}
			}
		})
	}
}

// fieldsOf lists the paths to the members of a value, each with the kind of a plain
// value, as in ".loops[].depth=number".
func fieldsOf(value json.RawMessage, path string) (fields []string) {
	var members map[string]json.RawMessage
	var items []json.RawMessage
	switch {
	case json.Unmarshal(value, &members) == nil:
		for name, member := range members {
			fields = append(fields, fieldsOf(member, path+"."+name)...)
		}
	case json.Unmarshal(value, &items) == nil:
		for _, item := range items {
			fields = append(fields, fieldsOf(item, path+"[]")...)
		}
	case value[0] == '"':
		path += "=string"
	case value[0] == 't' || value[0] == 'f':
		path += "=bool"
	default:
		path += "=number"
	}
	return append(fields, path)
}
