package main

import (
	"fmt"
	"log"
	"os/exec"
	"path/filepath"
	"slices"
)

var (
	optLoops    = []string{"-disable-output", "-disable-verify", "-passes=require<loops>"}
	optSimplify = []string{"-S", "-disable-verify", "-passes=loop-simplify"}
)

// smallBlocks makes the carried shape about 100 lines long.
const smallBlocks = 36

// A race sets one command of gyre beside opt.
type race struct {
	title     string
	gyre, opt []string // flags
	input     string   // for gyre
	files     []string // for opt, which takes one at a time
	runs      int
}

func timeCommands(s setup) error {
	opt, err := exec.LookPath("opt-22")
	if err != nil {
		log.Printf("no times for opt: %v", err)
	}
	json := []string{"loops", "--format", "json"}
	var races []race
	for _, file := range s.files {
		name, one := filepath.Base(file), []string{file}
		races = append(races,
			race{"`loops --format json` on " + name, json, optLoops, file, one, *runs},
			race{"`simplify` on " + name, []string{"simplify"}, optSimplify, file, one, *runs},
			race{"`explain` on " + name, []string{"explain"}, optLoops, file, one, *runs})
	}
	small := filepath.Join(s.dir, "small.ll")
	if err := writeShape(small, "carried", smallBlocks); err != nil {
		return err
	}
	races = append(races, race{"`loops` on 100 lines", []string{"loops"}, optLoops, small, []string{small}, 15 * *runs})
	if *folder != "" {
		all, err := filepath.Glob(filepath.Join(*folder, "*.ll"))
		if err != nil || len(all) == 0 {
			return fmt.Errorf("%s holds no .ll file", *folder)
		}
		races = append(races, race{fmt.Sprintf("`loops --format json` on a folder of %d files", len(all)), json, optLoops, *folder, all, *runs})
	}

	table(fmt.Sprintf("The command beside opt: wall time and peak memory, medians of %d pairs. opt parses every instruction, on one\n"+
		"core and one file at a time; gyre skims, and parses only the functions that it rewrites.", *runs),
		"Work", "gyre", "opt", "Times faster", "gyre's memory", "opt's memory", "Share of memory")
	for _, r := range races {
		if err := r.run(s.gyre, opt); err != nil {
			return err
		}
	}
	return nil
}

func (r race) run(gyre, opt string) error {
	var peer work
	if opt != "" {
		peer = command(append([]string{opt}, r.opt...), r.files...)
	}
	words := append([]string{gyre}, r.gyre...)
	all, err := interleave(r.runs, command(words, r.input), peer, command(slices.Concat(words, []string{"-j", "1"}), r.input))
	if err != nil {
		return err
	}
	theirs := all[1]
	report := func(title string, ours series) {
		row(title, ours.time(), theirs.time(), figure(theirs.over(ours, seconds), ""),
			ours.memory(), theirs.memory(), figure(100*ours.over(theirs, megabytes), "%"))
	}
	report(r.title, all[0])
	report(r.title+", `-j 1`", all[2])
	return nil
}
