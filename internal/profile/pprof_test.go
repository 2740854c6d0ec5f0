package profile

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	runtimepprof "runtime/pprof"
	"strings"
	"testing"

	pprof "github.com/google/pprof/profile"
)

// madeUp has two processes of one program, a library and the kernel.
func madeUp() *pprof.Profile {
	p := &pprof.Profile{
		SampleType: []*pprof.ValueType{{Type: "samples", Unit: "count"}, {Type: "cpu", Unit: "nanoseconds"}},
		Mapping: []*pprof.Mapping{
			{ID: 1, Start: 0x5000, Limit: 0x6000, Offset: 0x1000, File: "/bin/app", BuildID: "AB12"},
			{ID: 2, Start: 0x9000, Limit: 0xa000, Offset: 0x1000, File: "/bin/app", BuildID: "ab12"},
			{ID: 3, Start: 0x7000, Limit: 0x8000, File: `C:\z.dll`, BuildID: `C:\z.dll2026-01-01`},
		},
	}
	for i, address := range []uint64{0x5010, 0x9010, 0x7020, 0xffffffff81000000, 0x1234} {
		l := &pprof.Location{ID: uint64(i + 1), Address: address}
		if i < len(p.Mapping) {
			l.Mapping = p.Mapping[i]
		}
		p.Location = append(p.Location, l)
	}
	p.Sample = []*pprof.Sample{
		{Value: []int64{1, 10}, Location: p.Location[:1]},
		{Value: []int64{2, 20}, Location: p.Location[1:3]},
		{Value: []int64{3, 0}, Location: p.Location[2:3]},
		{Value: []int64{4, 40}, Location: p.Location[3:]},
		{Value: []int64{5, 50}},
	}
	return p
}

func encoded(edit func(*pprof.Profile)) []byte {
	p := madeUp()
	edit(p)
	var data bytes.Buffer
	_ = p.Write(&data)
	return data.Bytes()
}

func unchanged(*pprof.Profile) {}

func TestPprof(t *testing.T) {
	p, err := Read("-", bytes.NewReader(encoded(unchanged)), "")
	if err != nil {
		t.Fatal(err)
	}
	wantSound(t, p)
	const want = "10 app+0x1010\n20 app+0x1010 < z.dll+0x20\n40 kernel < other\n50 other"
	if files := p.Files(); spell(p) != want || p.Samples != 15 || len(files) != 2 || files[0].Self != 30 || files[1].BuildID != "" {
		t.Errorf("got %d samples in %v:\n%s", p.Samples, files, spell(p))
	}
	byDefault := encoded(func(p *pprof.Profile) { p.DefaultSampleType = "samples" })
	for asked, want := range map[string]int64{"": 15, "samples": 15, "cpu": 120} {
		if p, err := Read("-", bytes.NewReader(byDefault), asked); err != nil || p.Total != want {
			t.Errorf("type %q: got %+v, %v", asked, p, err)
		}
	}
}

func TestBadProfiles(t *testing.T) {
	whole := encoded(unchanged)
	for want, data := range map[string][]byte{
		"the profile is empty": nil,
		"cut short":            whole[:len(whole)/2],
		"nor a whole pprof":    []byte("main;work 12\n"),
		"2 values for 4 types": bytes.Repeat(whole, 2),
		"this is a program":    []byte("\x7fELF\x02"),
		"name a plain file":    []byte("PERFILE2"),
		"negative samples":     encoded(func(p *pprof.Profile) { p.Sample[1].Value[1] = -1 }),
		"too many to add up":   encoded(func(p *pprof.Profile) { p.Sample[1].Value[1] = 1<<63 - 1 }),
		"one of samples":       encoded(func(p *pprof.Profile) { p.Sample = p.Sample[2:3] }),
		"has no addresses": encoded(func(p *pprof.Profile) {
			for _, l := range p.Location {
				l.Address = 0
			}
		}),
	} {
		if _, err := Read("-", bytes.NewReader(data), ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
}

func TestMatch(t *testing.T) {
	p, err := Read("-", bytes.NewReader(encoded(unchanged)), "")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ path, buildID, want string }{
		{"renamed", "ab12", "app"},
		{"padded", "ab1200", "app"},
		{"elsewhere/z.dll", "", "z.dll"},
		{"elsewhere/app", "ab13", "other build"},
		{"app", "", "other build"},
		{"renamed", "ab13", "other build"},
		{"libq.so", "ab13", "stranger"},
	} {
		objects, err := p.Match(c.path, c.buildID)
		got := "stranger"
		if errors.Is(err, ErrOtherBuild) {
			got = "other build"
		} else if err == nil {
			got = objects[0].Name()
		}
		if got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

// wantAsPackagePprof holds the decoder to that package, if both accept the data.
func wantAsPackagePprof(t *testing.T, data []byte) (compared bool) {
	theirs, err := pprof.ParseUncompressed(data)
	if err != nil || theirs.CheckValid() != nil {
		return false
	}
	ours, err := decode(data)
	if err != nil || ours.check() != nil {
		return false
	}
	var got, want strings.Builder
	for _, t := range ours.types {
		fmt.Fprintf(&got, "type %s %s\n", ours.strings[t.name], ours.strings[t.unit])
	}
	for _, t := range theirs.SampleType {
		fmt.Fprintf(&want, "type %s %s\n", t.Type, t.Unit)
	}
	for _, m := range ours.mappings {
		fmt.Fprintln(&got, m.id, m.start, m.limit, m.offset, string(ours.strings[m.file]), string(ours.strings[m.buildID]))
	}
	for _, m := range theirs.Mapping {
		fmt.Fprintln(&want, m.ID, m.Start, m.Limit, m.Offset, m.File, m.BuildID)
	}
	for _, l := range ours.locations {
		fmt.Fprintln(&got, l.id, l.address, string(ours.strings[ours.files[l.function]]), int64(l.line))
	}
	for _, l := range theirs.Location {
		first := append(l.Line, pprof.Line{Function: new(pprof.Function)})[0]
		fmt.Fprintln(&want, l.ID, l.Address, first.Function.Filename, first.Line)
	}
	for _, s := range ours.samples {
		fmt.Fprintln(&got, s.locations, s.values)
	}
	for _, s := range theirs.Sample {
		var ids, values []uint64
		for _, l := range s.Location {
			ids = append(ids, l.ID)
		}
		for _, value := range s.Value {
			values = append(values, uint64(value))
		}
		fmt.Fprintln(&want, ids, values)
	}
	if got.String() != want.String() {
		t.Fatalf("got\n%s\nwant\n%s", &got, &want)
	}
	return true
}

func TestDecoderAgreesWithPackagePprof(t *testing.T) {
	var own bytes.Buffer
	if err := runtimepprof.Lookup("goroutine").WriteTo(&own, 0); err != nil {
		t.Fatal(err)
	}
	r := rand.New(rand.NewPCG(1, 2))
	for _, zipped := range [][]byte{own.Bytes(), encoded(unchanged)} {
		data, err := unzip(bytes.NewReader(zipped))
		if err != nil || !wantAsPackagePprof(t, data) {
			t.Fatalf("a sound profile is refused: %v", err)
		}
		for range 2000 {
			changed := bytes.Clone(data)
			changed[r.IntN(len(changed))] = byte(r.Uint32())
			wantAsPackagePprof(t, changed)
		}
	}
}

func FuzzPprof(f *testing.F) {
	var data bytes.Buffer
	_ = madeUp().WriteUncompressed(&data)
	f.Add(data.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		wantAsPackagePprof(t, data)
		if p, err := Read("-", bytes.NewReader(data), ""); err == nil {
			wantSound(t, p)
		}
	})
}
