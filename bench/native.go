package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

var programs = flag.String("programs", "/usr/lib/postgresql/15/bin/postgres"+string(os.PathListSeparator)+"/usr/lib/llvm-22/lib/libLLVM.so",
	"for native, the machine code to read, as a `list` like PATH; the default is from Debian's postgresql-15 and llvm-22")

// maxPeerSize spares objdump the files that take it minutes.
const maxPeerSize = 32e6

// timeNative finds the loops of whole programs. No common tool does that, so the peer
// is one that only disassembles them.
func timeNative(s setup) error {
	objdump, err := exec.LookPath("objdump")
	if err != nil {
		log.Printf("no times for objdump: %v", err)
	}
	table(fmt.Sprintf("`gyre loops --format json` on machine code, beside `objdump -d`: wall time and peak memory, medians of %d pairs.\n"+
		"objdump prints every instruction, on one core; gyre decodes only lengths and branches, and finds the loops.", *runs),
		"Program", "Size", "gyre", "For each MB", "objdump", "Times faster", "gyre's memory", "objdump's memory")
	for _, program := range filepath.SplitList(*programs) {
		info, err := os.Stat(program)
		if err != nil {
			return fmt.Errorf("%w; name others with -programs", err)
		}
		var peer work
		if objdump != "" && info.Size() <= maxPeerSize {
			peer = command([]string{objdump, "-d"}, program)
		}
		all, err := interleave(*runs,
			command([]string{s.gyre, "loops", "--format", "json"}, program),
			peer,
			command([]string{s.gyre, "loops", "--format", "json", "-j", "1"}, program))
		if err != nil {
			return err
		}
		theirs := all[1]
		size := float64(info.Size()) / 1e6
		report := func(title string, ours series) {
			row(title, figure(size, " MB"), ours.time(), figure(1000*ours.median(seconds)/size, " ms"),
				theirs.time(), figure(theirs.over(ours, seconds), ""), ours.memory(), theirs.memory())
		}
		report(info.Name(), all[0])
		report(info.Name()+", `-j 1`", all[2])
	}
	return nil
}
