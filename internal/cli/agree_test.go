package cli

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const samples = "../format/testdata/"

// A claim is what a renderer says of one loop or region.
type claim struct{ position, size, trips string }

func sorted(claims []claim) []claim {
	slices.SortFunc(claims, func(a, b claim) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	return claims
}

func only(claims []claim, keep func(claim) claim) (kept []claim) {
	for _, c := range claims {
		kept = append(kept, keep(c))
	}
	return sorted(kept)
}

var (
	tripLine = regexp.MustCompile(`(?m)(?:^|  |│ |\\l)(trip count unknown[^\n\\]*|[^\n\\│ ][^\n\\│]* iterations?\b[^\n\\]*)`)
	textHead = regexp.MustCompile(`^(?:loop .*?|range-over-func loop|irreducible region)  (\S+)(?:  (\d+) block)?`)
)

func tripsIn(text string) string {
	if m := tripLine.FindStringSubmatch(text); m != nil {
		return m[1]
	}
	return ""
}

func textClaims(text string) (loops, regions []claim) {
	for _, item := range regexp.MustCompile(`[├└]─ `).Split(text, -1)[1:] {
		m := textHead.FindStringSubmatch(item)
		if c := (claim{m[1], m[2], tripsIn(item)}); strings.HasPrefix(item, "irreducible") {
			regions = append(regions, c)
		} else {
			loops = append(loops, c)
		}
	}
	return sorted(loops), sorted(regions)
}

type box struct {
	Kind, Title, Summary string
	Where, Facts         []string
}

// pageClaims returns what the explorer says in the panels that have one of the headings.
func pageClaims(t *testing.T, page string, headings ...string) (loops, regions []claim) {
	var records []byte
	for _, m := range regexp.MustCompile(`<script type=text/plain>([^<]*)`).FindAllStringSubmatch(page, -1) {
		chunk, err := io.ReadAll(flate.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(m[1]))))
		if err != nil {
			t.Fatal(err)
		}
		records = append(records, chunk...)
	}
	var index struct{ Functions []struct{ Record [2]int } }
	_, text, _ := strings.Cut(page, "id=index>")
	if err := json.NewDecoder(strings.NewReader(text)).Decode(&index); err != nil {
		t.Fatal(err)
	}
	for _, f := range index.Functions {
		var content struct{ Boxes []box }
		if err := json.NewDecoder(bytes.NewReader(records[f.Record[0]:])).Decode(&content); err != nil {
			t.Fatal(err)
		}
		wanted := false
		for _, b := range content.Boxes {
			if b.Kind == "panel" {
				wanted = slices.Contains(headings, b.Title)
			}
			if b.Kind == "panel" || !wanted {
				continue
			}
			size, _, _ := strings.Cut(b.Summary, " ")
			if c := (claim{b.Where[0], size, tripsIn(strings.Join(b.Facts, "\n"))}); b.Kind == "region" {
				regions = append(regions, c)
			} else {
				loops = append(loops, c)
			}
		}
	}
	return sorted(loops), sorted(regions)
}

func dotClaims(dot string) (loops []claim) {
	for _, m := range regexp.MustCompile(`subgraph cluster_\w+ \{\s+graph \[label="(.*?)", font`).FindAllStringSubmatch(dot, -1) {
		loops = append(loops, claim{trips: tripsIn(m[1])})
	}
	return sorted(loops)
}

type jsonFunction struct {
	Reducible bool
	Loops     []struct {
		BlockCount  int    `json:"block_count"`
		TripUnknown string `json:"trip_unknown"`
		Location    *struct{ Line, Column int }
	}
}

// checkJSON wants a claim for each loop of the JSON.
func checkJSON(t *testing.T, functions []jsonFunction, loops, regions []claim) {
	left := slices.Clone(loops)
	for _, f := range functions {
		for _, l := range f.Loops {
			i := slices.IndexFunc(left, func(c claim) bool {
				placed := l.Location == nil || strings.Contains(c.position+":0", fmt.Sprintf(":%d:%d", l.Location.Line, l.Location.Column))
				return placed && cmp.Or(c.size, "0") == fmt.Sprint(l.BlockCount) && strings.Contains(c.trips, l.TripUnknown)
			})
			if i < 0 {
				t.Fatalf("only JSON has %+v; the text has %v", l, left)
			}
			left = slices.Delete(left, i, i+1)
		}
	}
	if irreducible := slices.ContainsFunc(functions, func(f jsonFunction) bool { return !f.Reducible }); len(left) > 0 || irreducible != (len(regions) > 0) {
		t.Errorf("JSON lacks %v, or disagrees on the regions %v", left, regions)
	}
}

func TestRenderersAgree(t *testing.T) {
	for _, c := range []struct {
		input []string
		trips bool
	}{
		{[]string{samples + "llvm.ll"}, true},
		{[]string{samples + "go.go"}, true},
		{[]string{samples + "dot.dot"}, false},
		{[]string{samples + "turbofan-blocks.json"}, false},
		{[]string{"../format/visa/testdata/irreducible.visaasm", "../format/visa/testdata/subroutine.visaasm"}, false},
		{[]string{"../format/visa/testdata", "--calls", "follow"}, false},
	} {
		t.Run(c.input[0], func(t *testing.T) {
			if testing.Short() && strings.HasSuffix(c.input[0], ".go") {
				t.Skip("it runs the Go tool")
			}
			t.Parallel()
			run := func(args ...string) string { return outputOf(t, append(args, c.input...)...) }
			trips := fmt.Sprint("--trips=", c.trips)
			same := func(what string, got, want []claim) {
				if !slices.Equal(got, want) {
					t.Errorf("%s has\n%v\nbut the text\n%v", what, got, want)
				}
			}
			loops, regions := textClaims(run("loops", trips))
			if len(loops) == 0 || c.trips && slices.ContainsFunc(loops, func(c claim) bool { return c.trips == "" }) {
				t.Fatalf("the text has %v", loops)
			}
			checkJSON(t, objects[jsonFunction](t, run("loops", trips, "--format", "json")), loops, regions)
			tripsAlone := func(c claim) claim { return claim{trips: c.trips} }
			same("DOT", dotClaims(run("loops", trips, "--format", "dot")), only(loops, tripsAlone))
			pageLoops, pageRegions := pageClaims(t, run("view"), "")
			same("the explorer", pageLoops, loops)
			same("the explorer", pageRegions, regions)

			// Simplifying adds blocks and moves lines, but keeps these loops and regions.
			after, afterRegions := pageClaims(t, run("view", "--simplified"), "After", "Simplifying changes nothing")
			same("After", only(after, tripsAlone), only(loops, tripsAlone))
			same("After", only(afterRegions, tripsAlone), only(regions, tripsAlone))
		})
	}
}
