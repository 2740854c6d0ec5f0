package profile

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// spell lists the stacks of p, as "3 app+0x10 < kernel".
func spell(p *Profile) string {
	var lines []string
	for _, s := range p.Stacks {
		var frames []string
		for _, id := range s.Sites {
			site := p.Sites[id]
			frames = append(frames, [...]string{File: fmt.Sprintf("%s+%#x", site.Object.Name(), site.Offset), Kernel: "kernel", Other: "other"}[site.Object.Kind])
		}
		lines = append(lines, fmt.Sprint(s.Weight, " ", strings.Join(frames, " < ")))
	}
	return strings.Join(lines, "\n")
}

// parseScript writes text in pieces of a given size. If it has a line of dashes, what follows
// that is the output without call stacks.
func parseScript(text string, size int, sampleType string) (*Profile, error) {
	r := newRecording(parseBuildIDs("abc1 /bin/my app (2)\n     /tmp/none\n"))
	var scripts []*script
	for _, part := range strings.SplitN(text, "---\n", 2) {
		s := r.newScript()
		for piece := range slices.Chunk([]byte(part), size) {
			_, _ = s.Write(piece) // close has the error
		}
		if err := s.close(); err != nil {
			return nil, err
		}
		scripts = append(scripts, s)
	}
	p, err := r.finish(scripts[len(scripts)-1], scripts[0], sampleType)
	if err != nil {
		return nil, err
	}
	return p, p.Index()
}

// twice gives both outputs for one sample, which was taken at leaf.
func twice(mappings, leaf string, frames ...string) string {
	text := mappings + "7 1 cycles: \n"
	for _, frame := range frames {
		text += "\t  " + frame + "\n"
	}
	return text + "\n---\n" + mappings + "7 1 cycles: " + leaf + "\n"
}

const app, libz, kernel = " (/bin/my app (2))", " (/lib/libz.so.1)", "ffffffff81000010 ([kernel.kallsyms])"

const mappings = `    0 PERF_RECORD_MMAP -1/0: [0xffffffff81000000(0x13fbb20) @ 0xffffffff81000000]: x [kernel.kallsyms]_text
    7 PERF_RECORD_COMM exec: my app:7/7
    7 PERF_RECORD_MMAP2 7/7: [0x55000000(0x1000) @ 0x1000 fe:00 99 96]: r-xp /bin/my app (2)
    7 PERF_RECORD_MMAP2 7/7: [0x56000000(0x1000) @ 0 fe:00 98 96]: r--p /etc/ld.so.cache
    7 PERF_RECORD_MMAP2 7/7: [0x7f000000(0x9000) @ 0x2000 <def2>]: r-xp /lib/libz.so.1
`

// In this program, the numbers from 0x400000 to 0x600000 are both addresses and offsets.
const large = "7 PERF_RECORD_MMAP2 7/7: [0x400000(0x600000) @ 0 fe:00 99 96]: r-xp /large\n"

var scripts = []struct{ name, text, want string }{
	{"without stacks", mappings + `7 5 cycles:  55000010 (/bin/my app (2))
7 2 cycles:  7f000020 (/lib/libz.so.1)
7 4 cycles:  55000010 (/bin/my app (2))
7 1 cycles:  ffffffffc0000000 (/lib/modules/xfs.ko.zst)
7 1 cycles:  7fff0000 ([vdso])
7 3 cycles:  60000000 (/tmp/perf-7.map)
7 3 cycles:  56000000 (/etc/ld.so.cache)`, "9 my app (2)+0x1010\n2 libz.so.1+0x2020\n1 kernel\n1 kernel\n6 other"},

	{"processes", mappings + `7 PERF_RECORD_FORK(7:8):(7:7)
7 PERF_RECORD_FORK(9:9):(7:7)
9 1 cycles:  7f000020 (/lib/libz.so.1)
9 PERF_RECORD_MMAP2 9/9: [0x7f001000(0x9000) @ 0x2000 <def2>]: r-xp /lib/libz.so.1
9 2 cycles:  7f001020 (/lib/libz.so.1)
7 4 cycles:  7f001020 (/lib/libz.so.1)
9 PERF_RECORD_EXIT(9:9):(7:7)
`, "3 libz.so.1+0x2020\n4 libz.so.1+0x3020"},

	{"a stack of offsets", twice(mappings, "7f000020"+libz, "2020"+libz, "1010"+app, "0 ([unknown])"), "1 libz.so.1+0x2020 < my app (2)+0x100f < other"},
	{"a stack of addresses", twice(mappings, "7f000020"+libz, "7f000020"+libz, "55001000"+app), "1 libz.so.1+0x2020 < my app (2)+0x1fff"},
	{"an interrupted frame made no call", twice(mappings, kernel, kernel, "2020"+libz, "1010"+app), "1 kernel < libz.so.1+0x2020 < my app (2)+0x100f"},
	{"the vDSO is called", twice(mappings, "7fff09a0 ([vdso])", "9a0 ([vdso])", "2020"+libz), "1 kernel < libz.so.1+0x201f"},
	{"a stack that perf has dropped", twice(mappings, "7f000020"+libz), "1 libz.so.1+0x2020"},
	{"a stack without the kernel's part", twice(mappings, kernel, "2020"+libz), "1 kernel < libz.so.1+0x2020"},
	{"outputs that differ", twice(mappings, kernel) + "7 1 cycles: " + kernel, "the file changed"},

	{"a large program by offsets", twice(large, "900000 (/large)", "500000 (/large)", "500101 (/large)"), "1 large+0x500000 < large+0x500100"},
	{"a large program by addresses", twice(large, "500000 (/large)", "500000 (/large)", "500101 (/large)"), "1 large+0x100000 < large+0x100100"},
	{"a large program without stacks", large + "7 1 cycles: 500000 (/large)\n", "1 large+0x100000"},
	{"a large program by its caller", twice(large, kernel, kernel, "500000 (/large)", "1001 (/large)"), "1 kernel < large+0x500000 < large+0x1000"},
	{"a large program in doubt", twice(large, kernel, kernel, "500000 (/large)"), "cannot tell whether"},

	{"time is the default", mappings + "7 1 page-faults: 0 ([unknown])\n7 1 page-faults: 0 ([unknown])\n7 9 cpu-clock:u: 0 ([unknown])\n", "9 other"},
	{"no samples", mappings, "the profile has no samples"},
	{"a strange line", mappings + "7 cycles: 10 (x)\n", `gyre does not understand line 6 of what perf script prints: "7 cycles`},
	{"a frame by itself", "\t10 (x)\n", "gyre does not understand line 1"},
	{"overflow", strings.Repeat("7 9223372036854775807 cycles: 0 (x)\n", 2), "the profile's samples are too many"},
}

func TestScript(t *testing.T) {
	for _, c := range scripts {
		for _, size := range []int{1, 7, 1 << 16} {
			p, err := parseScript(c.text, size, "")
			if err != nil && !strings.HasPrefix(err.Error(), c.want) {
				t.Errorf("%s: %v", c.name, err)
			}
			if err == nil && spell(p) != c.want {
				t.Errorf("%s: got\n%s\nwant\n%s", c.name, spell(p), c.want)
			}
		}
	}
}

func TestScriptKeepsBuildIDs(t *testing.T) {
	p, err := parseScript(scripts[0].text, 99, "")
	if err != nil {
		t.Fatal(err)
	}
	if files := p.Files(); len(files) != 2 || files[0].BuildID != "abc1" || files[1].BuildID != "def2" || p.Samples != 7 {
		t.Errorf("%d samples in %+v", p.Samples, files)
	}
}

func TestEventIsChosenWithoutItsModifiers(t *testing.T) {
	const text = "7 1 page-faults:u: 0 ([unknown])\n7 9 cycles:P: 0 ([unknown])\n"
	if p, err := parseScript(text, 99, "page-faults"); err != nil || p.Total != 1 || !slices.Equal(p.Others, []string{"cycles:P"}) {
		t.Errorf("got %+v, %v", p, err)
	}
	if _, err := parseScript(text, 99, "page"); err == nil || !strings.HasSuffix(err.Error(), "one of page-faults:u, cycles:P") {
		t.Errorf("got %v", err)
	}
}

// wantSound checks what the users of a Profile rely on.
func wantSound(t *testing.T, p *Profile) {
	var inObjects, atSites int64
	for _, o := range p.Objects {
		inObjects += o.Self
	}
	var all []SiteID
	for id, site := range p.Sites {
		all = append(all, SiteID(id))
		atSites += p.Self(SiteID(id))
		if !slices.Contains(p.Objects, site.Object) {
			t.Fatalf("site %d is in no object", id)
		}
	}
	if total := p.NewMeter().Total(all); p.Total <= 0 || inObjects != p.Total || atSites != p.Total || total != p.Total {
		t.Fatalf("of %d, there are %d in objects, %d at sites and %d through them", p.Total, inObjects, atSites, total)
	}
}

func FuzzScript(f *testing.F) {
	for _, c := range scripts {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		whole, errWhole := parseScript(text, len(text)+1, "")
		cut, errCut := parseScript(text, 3, "")
		if fmt.Sprint(errWhole) != fmt.Sprint(errCut) || errWhole == nil && spell(whole) != spell(cut) {
			t.Fatalf("the pieces matter: %v, or %v", errWhole, errCut)
		}
		if errWhole == nil {
			wantSound(t, whole)
		}
	})
}
