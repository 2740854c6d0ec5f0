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

func timeCommands(dir, gyre string, files []string) error {
	opt, err := exec.LookPath("opt-22")
	if err != nil {
		log.Printf("no times for opt: %v", err)
	}
	json := []string{"loops", "--format", "json"}
	var races []race
	for _, file := range files {
		name, one := filepath.Base(file), []string{file}
		races = append(races,
			race{"`loops --format json` on " + name, json, optLoops, file, one, *runs},
			race{"`simplify` on " + name, []string{"simplify"}, optSimplify, file, one, *runs})
	}
	small := filepath.Join(dir, "small.ll")
	if err := writeShape(small, "carried", smallBlocks); err != nil {
		return err
	}
	races = append(races, race{"`loops` on 100 lines", []string{"loops"}, optLoops, small, []string{small}, 20 * *runs})
	if *folder != "" {
		all, err := filepath.Glob(filepath.Join(*folder, "*.ll"))
		if err != nil || len(all) == 0 {
			return fmt.Errorf("%s holds no .ll file", *folder)
		}
		races = append(races, race{fmt.Sprintf("`loops --format json` on a folder of %d files", len(all)), json, optLoops, *folder, all, *runs})
	}

	table(fmt.Sprintf("The command beside opt: wall time, best of %d runs, and peak memory. opt parses every instruction, on one\n"+
		"core and one file at a time; gyre skims, and parses only the functions that it rewrites.", *runs),
		"Work", "gyre", "opt", "Times faster", "gyre's memory", "opt's memory", "Share of memory")
	for _, r := range races {
		if err := r.run(gyre, opt); err != nil {
			return err
		}
	}
	return nil
}

func (r race) run(gyre, opt string) error {
	variants := []struct {
		note  string
		flags []string
		cost
	}{{}, {note: ", `-j 1`", flags: []string{"-j", "1"}}}
	var theirs cost
	for range r.runs {
		for i, v := range variants {
			c, err := r.measure(slices.Concat([]string{gyre}, r.gyre, v.flags), r.input)
			if err != nil {
				return err
			}
			variants[i].cost = v.best(c)
		}
		if opt != "" {
			c, err := r.measure(append([]string{opt}, r.opt...), r.files...)
			if err != nil {
				return err
			}
			theirs = theirs.best(c)
		}
	}
	for _, v := range variants {
		row(r.title+v.note, v.time(), theirs.time(), figure(theirs.wall, v.wall, ""), v.memory(), theirs.memory(), figure(100*v.peak, theirs.peak, "%"))
	}
	return nil
}

// measure runs command on each input in turn.
func (r race) measure(command []string, inputs ...string) (total cost, err error) {
	for _, input := range inputs {
		c, err := measure(append(command, input)...)
		if err != nil {
			return total, err
		}
		if c.wall == 0 {
			return total, fmt.Errorf("%s took over %v on %s; raise -limit", filepath.Base(command[0]), *limit, input)
		}
		total = cost{total.wall + c.wall, max(total.peak, c.peak)}
	}
	return total, nil
}
