package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// timePage writes the explorer's page for each file.
func timePage(s setup) error {
	table(fmt.Sprintf("`gyre view` beside the older one: wall time and the size of the page, medians of %d pairs.", *runs),
		"Input", "Time", "Older", "Share of time", "Page", "Older")
	ourPage, olderPage := filepath.Join(s.dir, "new.html"), filepath.Join(s.dir, "old.html")
	for _, file := range s.files {
		all, err := interleave(*runs,
			command([]string{s.gyre, "view", "-o", ourPage}, file),
			command([]string{*oldGyre, "view", "-o", olderPage}, file))
		if err != nil {
			return err
		}
		ours, older := all[0], all[1]
		cells := []string{filepath.Base(file), ours.time(), older.time(), figure(100*ours.over(older, seconds), "%")}
		for _, page := range []string{ourPage, olderPage} {
			info, err := os.Stat(page)
			if err != nil {
				return err
			}
			cells = append(cells, figure(float64(info.Size())/1e6, " MB"))
		}
		row(cells...)
	}
	return nil
}
