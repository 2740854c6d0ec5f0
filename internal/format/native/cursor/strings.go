package cursor

import "strings"

// Strings is a table of strings that each end in a zero. Being a copy, it and
// its strings outlive the file.
type Strings string

// At returns the string at an offset, or "" if that is outside the table.
func (table Strings) At(offset uint32) string {
	if uint64(offset) >= uint64(len(table)) {
		return ""
	}
	rest := string(table[offset:])
	text, _, _ := strings.Cut(rest[:min(len(rest), maxString)], "\x00")
	return text
}
