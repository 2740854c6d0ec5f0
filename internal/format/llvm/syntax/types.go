package syntax

// VectorType cuts "<4 x i32>" into "<4 x " and "i32".
func VectorType(typ string) (shape, element string, ok bool) {
	l := Lex(typ)
	if !l.Accept('<') || l.Kind != Word {
		return "", "", false
	}
	if l.AcceptWord("vscale") {
		l.ExpectWord("x")
	}
	l.Next()
	l.ExpectWord("x")
	start := l.Tok.Start
	element = l.Slice(l.Type())
	return typ[:start], element, l.Kind == '>' && l.Peek() == EOF
}

// ShapedLike returns element, or a vector of it if model is a vector.
func ShapedLike(model, element string) string {
	if shape, _, ok := VectorType(model); ok {
		return shape + element + ">"
	}
	return element
}

// ReturnType returns the type of a call's result, given the type that is
// written in the call: that of the result or of the function.
func ReturnType(written string) string {
	l := Lex(written)
	end := int32(len(written))
	for keyword := false; l.Kind != EOF; l.Skip() {
		end = int32(len(written))
		if l.Kind == '(' && !keyword {
			end = l.PrevEnd
		}
		keyword = l.Is("addrspace") || l.Is("target")
	}
	return written[:end]
}

// Tidy returns a type, a constant or a node on one line and without comments.
// Text that is so already stays as it is; any other is spaced as LLVM would.
func Tidy(text string) string {
	if isTidy(text) {
		return text
	}
	var out []byte
	before := ""
	for l := Lex(text); l.Kind != EOF; l.Next() {
		if standApart(before, l.Text()) {
			out = append(out, ' ')
		}
		before = l.Text()
		out = append(out, before...)
	}
	return string(out)
}

// standApart reports whether LLVM prints a space between two tokens.
func standApart(first, second string) bool {
	switch first {
	case "", "(", "[", "<", "!", "c":
		return false
	case "addrspace", "target", "blockaddress", "inrange":
		return second != "("
	}
	switch second {
	case ")", "]", ">", ",", "*":
		return false
	case "}":
		return first != "{"
	case "(":
		return first[0] != '!'
	}
	return true
}

// isTidy may also say no because of what a string holds.
func isTidy(text string) bool {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c == ';' || c == '/' || c == ' ' && (i == 0 || text[i-1] == ' ') {
			return false
		}
	}
	return true
}
