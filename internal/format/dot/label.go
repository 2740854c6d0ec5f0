package dot

import (
	"html"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
)

// A label is the value of the attribute of that name.
type label struct {
	text   string
	markup bool // it is HTML-like
}

// shared cuts a label short that many nodes may get. Each of them decodes it with
// its own name for \N, so that a long one would take quadratic time.
func (l label) shared() label {
	const maxShared = 1 << 10
	if len(l.text) > maxShared {
		end := maxShared
		for end > maxShared-utf8.UTFMax && !utf8.RuneStart(l.text[end]) {
			end--
		}
		l.text = l.text[:end]
	}
	return l
}

// decode turns text of g into UTF-8.
func (g *digraph) decode(text string) string {
	if g.traits&latin1 != 0 {
		text, _ = charmap.ISO8859_1.NewDecoder().String(text) // every byte is a character
	}
	return text
}

// encode undoes decode. A character that g cannot hold becomes an entity.
func (g *digraph) encode(text string) string {
	if g.traits&latin1 != 0 {
		text, _ = encoding.HTMLEscapeUnsupported(charmap.ISO8859_1.NewEncoder()).String(text)
	}
	return text
}

// A subject is what a label belongs to.
type subject struct {
	node, graph string // what \N and \G stand for
	record      bool
}

// lines yields the lines that Graphviz would show for a label, leaving out blank
// ones. Each field of a record starts a line.
func (g *digraph) lines(l label, of subject) iter.Seq[string] {
	return func(yield func(string) bool) {
		text := g.decode(l.text)
		if l.markup {
			text = withoutTags(text)
		} else {
			text = withoutEscapes(text, of)
		}
		count := 0
		for line := range strings.SplitSeq(text, "\n") {
			if strings.TrimSpace(line) == "" {
				continue
			}
			count++
			if !yield(withoutEntities(strings.TrimRight(line, " \t"))) || count == maxLines {
				return
			}
		}
	}
}

func firstLine(lines iter.Seq[string]) string {
	for line := range lines {
		return line
	}
	return ""
}

func withoutEscapes(text string, of subject) string {
	const maxGrowth = 1 << 10 // by \N and \G, which could otherwise square the length
	var b strings.Builder
	b.Grow(len(text))
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text):
			i++
			switch text[i] {
			case 'n', 'l', 'r':
				b.WriteByte('\n')
			case 'N':
				if b.Len() < i+maxGrowth {
					b.WriteString(of.node)
				}
			case 'G':
				if b.Len()+len(of.graph) < i+maxGrowth {
					b.WriteString(of.graph)
				}
			default:
				b.WriteByte(text[i])
			}
		case of.record && (c == '{' || c == '}' || c == '|'):
			b.WriteByte('\n')
		case of.record && c == '<': // the name of a port
			for i < len(text) && text[i] != '>' {
				i++
			}
		default:
			b.WriteByte(c)
		}
	}
	return b.String()
}

func withoutTags(text string) string {
	var b strings.Builder
	for text != "" {
		var words, tag string
		words, text, _ = strings.Cut(text, "<")
		tag, text, _ = strings.Cut(text, ">")
		b.WriteString(strings.ReplaceAll(words, "\n", ""))
		tag = strings.ToLower(tag)
		switch {
		case strings.HasPrefix(tag, "br") || tag == "/tr":
			b.WriteByte('\n')
		case tag == "/td":
			b.WriteByte(' ')
		}
	}
	return b.String()
}

// withoutEntities decodes such as &lt;. Unlike a browser it wants the semicolon,
// so that C's &param stays as it is.
func withoutEntities(text string) string {
	const maxEntity = len("&thetasym;")
	var b strings.Builder
	for {
		i := strings.IndexByte(text, '&')
		if i < 0 {
			return b.String() + text
		}
		b.WriteString(text[:i])
		text = text[i:]
		n := strings.IndexByte(text[:min(len(text), maxEntity)], ';') + 1
		char := html.UnescapeString(text[:n])
		if utf8.RuneCountInString(char) != 1 {
			char, n = "&", 1
		}
		b.WriteString(char)
		text = text[n:]
	}
}
