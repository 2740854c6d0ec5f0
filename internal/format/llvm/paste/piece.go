package paste

import "cmp"

// A Piece is one module or one dump. Its names and metadata are its own.
type Piece struct {
	// Text has a line for each line of the input, empty if that was skipped.
	// A loop fragment has no Text.
	Text string
	Line int // of the input, where Text starts
	Banner
	// Layout, for a dump of only functions, defines the target as the last whole
	// module did. It is to be read before Text, and has no line end.
	Layout string
}

// A draft is the piece being collected.
type draft struct {
	banner      Banner
	text        []byte
	start       int
	hasCode     bool // more than comments
	hasHeader   bool // so it is a module, not only some functions
	hasFunction bool
	hasTables   bool // attributes or metadata, with which a module ends
	interrupted bool // by a prompt or the like, since its last code
	open        bool // its last entity must go on
}

// divideBefore starts a new piece if line cannot belong to the current one. After
// a prompt it takes only an unfinished module to go on: if that is wrong, some
// positions are lost, whereas joining two outputs would give wrong ones.
func (d *divider) divideBefore(line string) {
	isNew := startsModule(line) && (line[0] == ';' || d.hasHeader)
	if d.interrupted && (startsFunction(line) || isTarget(line)) {
		isNew = !d.hasHeader || d.hasTables || isTarget(line) && d.hasFunction
	}
	if isNew && d.hasCode {
		d.depart("a second module starts here")
		d.endPiece()
	}
}

// endPiece ends the current piece before the current line. Comments that stand
// alone are kept for the next, so that plain IR comes through unchanged.
func (d *divider) endPiece() {
	if d.hasCode || d.departure != nil {
		d.flush()
		d.draft = draft{text: d.text[:0], start: d.line}
	}
}

func (d *divider) flush() {
	if !d.hasCode {
		return
	}
	piece := Piece{Text: string(d.text), Line: d.start, Banner: d.banner}
	if d.banner.Pass != "" && !d.hasHeader {
		piece.Layout = cmp.Or(d.layout, unknownLayout)
	}
	d.pieces++
	d.yield(piece)
}

// unknownLayout keeps the sizes of types unknown, where LLVM's defaults would be a guess.
const unknownLayout = `target datalayout = "?" `
