package remarks

import (
	"bufio"
	"bytes"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gyre/gyre/internal/source"
)

const documentStart = "--- !"

// loopPasses are those whose remarks tell the fate of a loop.
var loopPasses = []string{"loop-vectorize", "loop-unroll", "loop-delete", "loop-idiom"}

// A document is a remark in YAML.
type document struct {
	Pass     string `yaml:"Pass"`
	Function string `yaml:"Function"`
	DebugLoc struct {
		File   string `yaml:"File"`
		Line   int    `yaml:"Line"`
		Column int    `yaml:"Column"`
	} `yaml:"DebugLoc"`
	Args []yaml.Node `yaml:"Args"` // each a mapping, whose first value is a piece of the message
}

// readYAML decodes only the documents of loopPasses, which are few among very many.
func readYAML(name string, lines *bufio.Scanner, add func(record)) error {
	var text []byte
	var passed, wanted, open bool
	line, start := 0, 0
	for lines.Scan() {
		line++
		switch current := bytes.TrimRight(lines.Bytes(), " \t"); {
		case bytes.HasPrefix(current, []byte(documentStart)):
			text, start, wanted, open = text[:0], line, true, true
			passed = string(current[len(documentStart):]) == "Passed"
		case string(current) == "...":
			if wanted && open {
				r, err := decode(text)
				if err != nil {
					return &source.Error{File: name, Line: start, Message: "this remark is broken: " + err.Error()}
				}
				r.passed = passed
				add(r)
			}
			open = false
		case bytes.HasPrefix(current, []byte("Pass:")) && !slices.Contains(loopPasses, strings.Trim(string(current[len("Pass:"):]), ` '"`)):
			wanted = false
		case wanted && len(text) < maxRecord:
			text = append(append(text, current...), '\n')
		}
	}
	if open && lines.Err() == nil {
		return &source.Error{File: name, Line: start, Message: "this remark is cut short; did the compiler finish?"}
	}
	return nil
}

func decode(text []byte) (record, error) {
	var d document
	if err := yaml.Unmarshal(text, &d); err != nil {
		return record{}, err
	}
	var message strings.Builder
	for _, arg := range d.Args {
		if len(arg.Content) >= 2 && !strings.HasSuffix(arg.Content[0].Value, "Block") {
			message.WriteString(arg.Content[1].Value)
		}
	}
	at := source.Location{File: d.DebugLoc.File, Line: d.DebugLoc.Line, Column: d.DebugLoc.Column}
	return record{pass: d.Pass, at: at, function: d.Function, message: message.String()}, nil
}
