package dot

import (
	"html"
	"strings"
	"unicode/utf8"
)

// A label is the value of the attribute of that name.
type label struct {
	text   string
	markup bool // it is HTML-like
}

func labelOf(t token) label { return label{t.value, t.kind == markup} }

// lines returns the lines that Graphviz would show for the label of the given
// node, leaving out blank ones. Each field of a record starts a line.
func (l label) lines(id string, record bool) (lines []string) {
	var text string
	if l.markup {
		text = withoutTags(l.text)
	} else {
		text = withoutEscapes(l.text, id, record)
	}
	for line := range strings.SplitSeq(text, "\n") {
		if strings.TrimSpace(line) != "" {
			lines = append(lines, withoutEntities(strings.TrimRight(line, " \t")))
		}
	}
	return lines
}

func withoutEscapes(text, id string, record bool) string {
	const maxGrowth = 1 << 10 // by \N, which could otherwise square the length
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text):
			switch i++; text[i] {
			case 'n', 'l', 'r':
				b.WriteByte('\n')
			case 'N':
				if b.Len() < i+maxGrowth {
					b.WriteString(id)
				}
			default:
				b.WriteByte(text[i])
			}
		case record && (c == '{' || c == '}' || c == '|'):
			b.WriteByte('\n')
		case record && c == '<': // the name of a port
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
		switch tag = strings.ToLower(tag); {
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
