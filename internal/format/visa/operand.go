package visa

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/gyre/gyre/defuse"
)

// operand splits off the first operand, and takes the spaces out of it.
func (s span) operand() (text string, rest span) {
	depth, end := 0, 0
	for ; end < len(s.text); end++ {
		switch c := s.text[end]; {
		case hasPrefix(s.text[end:], "<<", ">>"): // a shift
			end++
		case strings.IndexByte("(<[{", c) >= 0:
			depth++
		case strings.IndexByte(")>]}", c) >= 0:
			depth--
		case depth <= 0 && c <= ' ' && unicode.IsSpace(rune(c)):
			next := s.from(end)
			if !continuesOperand(s.text[:end], next) {
				return squeeze(s.text[:end]), next
			}
			end = next.offset - s.offset - 1
		}
	}
	return squeeze(s.text), s.from(end)
}

// continuesOperand reports whether next is the rest of an operand that has a space in it.
func continuesOperand(start string, next span) bool {
	if start == "" || next.text == "" {
		return false
	}
	if strings.HasSuffix(start, sizeOf) {
		return true
	}
	switch next.text[0] {
	case '<', ':':
		return true
	case '[': // the address in "V:d32 [A]:a64" is an operand of its own
		return !strings.Contains(start[max(len(start)-maxExpression, 0):], ":")
	case '(': // the offset in "V (0,1)", but not "(-)W", "(S0,1)" or the immediate "(1+2):d"
		near := next.upTo(min(len(next.text), maxExpression))
		inside, end := near.from(1).text, closing(near.text)
		return isNamePart(start[len(start)-1]) && inside != "" && isDigit(inside[0]) && !strings.HasPrefix(near.from(end+1).text, ":")
	}
	return false
}

func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)
}

// punctuation is what can stand between the names and numbers of an operand.
const punctuation = "()<>[]{}.,;:&+-*/!~ \t"

func isPunctuation(r rune) bool { return strings.ContainsRune(punctuation, r) }

// cutName splits text where its first name or number ends.
func cutName(text string) (name, rest string) {
	if i := strings.IndexFunc(text, isPunctuation); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

// An instruction is a statement whose references are being recorded.
type instruction struct {
	view
	*statement
	site defuse.Site
}

// resolve returns the variable with the given name.
func (in instruction) resolve(at span, name string) (*variable, error) {
	switch v := in.lookup(name); {
	case v == nil:
		return nil, in.errorAt(at, "%s is not declared", name)
	case v.ambiguous:
		return nil, in.errorAt(at, "%s stands for two declarations that differ, and nothing says which is meant here", name)
	default:
		return v, nil
	}
}

func (in instruction) use(v *variable) {
	if v.root != nil {
		in.Use(v.id, in.site)
	}
}

// useAll records a use of each variable that text names.
func (in instruction) useAll(at span, text string) error {
	previous := ""
	for name := range names(text) {
		isConstant := previous == sizeOf || isBuiltInConstant(name)
		previous = name
		if isConstant {
			continue
		}
		v, err := in.resolve(at, name)
		if err != nil {
			return err
		}
		in.use(v)
	}
	return nil
}

func isBuiltInConstant(name string) bool { return hasPrefix(name, sizeOf, dispatchSIMD) }

func (in instruction) define(v *variable, first, length int) {
	if v.root != nil {
		in.Define(v.id, in.site, first, first+max(length, 1)-1)
	}
}

func (in instruction) record() error {
	if err := in.recordGuard(); err != nil {
		return err
	}
	operands := in.variableOperands()
	if len(operands) > maxOperands {
		return in.errorAt(operands[maxOperands], "more than the limit of %d operands in one instruction", maxOperands)
	}
	result, known := rawResult(in.opcode(), operands)
	for i, operand := range operands {
		if !known && isRaw(operand.text) {
			return in.errorAt(in.span, "gyre does not know which operand %s writes, so it cannot list references", in.opcode())
		}
		if err := in.recordOperand(operand, i, i == result); err != nil {
			return err
		}
	}
	return nil
}

// recordGuard handles the predicate before the opcode.
func (in instruction) recordGuard() error {
	name, _ := cutName(strings.TrimLeft(in.predicate.text, "! \t"))
	if name == "" {
		return nil
	}
	v, err := in.resolve(in.predicate, name)
	if err != nil {
		return err
	}
	if hasPrefix(in.op+".", "add3.o.") { // it guards nothing, and gets the overflow
		return in.defineFlags(v)
	}
	in.use(v)
	return nil
}

// variableOperands returns the operands, but for labels and names of functions.
func (in instruction) variableOperands() (operands []span) {
	rest := in.operands
	switch in.opcode() {
	case "file", "loc", "goto", "jmp", "call", "fcall", "fccall":
		return nil
	case "lifetime":
		if in.op == "lifetime.start" {
			return nil
		}
	case "switchjmp":
		rest = rest.upTo(strings.LastIndexByte(rest.text, '(')) // buildBlocks has found it
	case "faddr":
		if end := strings.LastIndexByte(rest.text, '"'); end >= 0 {
			rest = rest.from(end + 1)
		} else {
			_, rest = rest.word("")
		}
	case "vme_fbr": // it has three operands where others have their size
		operands = append(operands, span{"(" + in.size.text + ")", in.size.line, in.size.offset})
	}
	for rest.text != "" {
		at := rest
		at.text, rest = rest.operand()
		if !strings.HasPrefix(at.text, "{") { // options, such as {NoMask}
			operands = append(operands, at)
		}
	}
	return operands
}

// isRaw reports whether an operand has the form V.N or V.(N).
func isRaw(text string) bool {
	name, rest := cutName(text)
	return name != "" && !isDigit(name[0]) && len(rest) > 1 && rest[0] == '.' && (isDigit(rest[1]) || rest[1] == '(')
}

// recordOperand handles the operand with the given index. isResult says that it
// is the one which a memory instruction writes.
func (in instruction) recordOperand(at span, index int, isResult bool) error {
	text := at.text
	if strings.HasPrefix(text, "(") {
		end := closing(text)
		if end == len(text)-1 { // a list, such as a sampler with its index
			return in.useAll(at, withoutTypes(text))
		}
		text = text[end+1:] // after a modifier, such as (-abs)
	}
	text, takesAddress := strings.CutPrefix(strings.TrimLeft(text, "-~!"), "&")
	name, rest := cutName(text)
	if !takesAddress && (strings.Contains(rest, "[") || in.isSurfaceModel(name, rest)) {
		return in.recordIndirect(at, name, rest, index)
	}
	if name == "" || isDigit(name[0]) || isBuiltInConstant(name) {
		return nil // an immediate
	}
	isFlags := in.writesFlags(index)
	if in.lookup(name) == nil && rest == "" && !takesAddress && !isResult && !isFlags && in.opcode() != "lifetime" {
		return nil // an option
	}
	v, err := in.resolve(at, name)
	switch {
	case err != nil || v.root == nil: // %null
		return err
	case takesAddress:
		v.root.addressTaken = true
		return nil
	case isResult:
		return in.defineRaw(at, v, rest)
	case v.kind == general && isDestination(rest), index == 0 && (v.kind == address || in.opcode() == "movs"):
		return in.defineRegion(at, v, rest)
	case isFlags && v.kind == predicate:
		return in.defineFlags(v)
	case strings.Count(rest, "(") != strings.Count(rest, ")") || (strings.Count(rest, "<")-strings.Count(rest, ">"))%2 != 0: // a shift counts two
		return in.errorAt(at, "a bracket of this operand is not closed")
	}
	in.use(v)
	return nil
}

// withoutTypes takes each such as :ud out of a list of operands.
func withoutTypes(list string) string {
	parts := strings.Split(list, ":")
	for i := 1; i < len(parts); i++ {
		_, parts[i] = cutName(parts[i])
	}
	return strings.Join(parts, " ")
}

// isSurfaceModel reports whether an operand is such as bti(0x4), without an address.
func (in instruction) isSurfaceModel(name, rest string) bool {
	switch name {
	case "bti", "ss", "bss", "surf":
		return strings.HasPrefix(in.op, "lsc_") && strings.HasPrefix(rest, "(")
	}
	return false
}

// writesFlags reports whether a predicate at the given index is written.
func (in instruction) writesFlags(index int) bool {
	switch in.opcode() {
	case "cmp", "setp", "and", "or", "xor", "not":
		return index == 0
	case "invm", "rsqtm":
		return index == 1
	}
	return false
}

// defineFlags defines the bytes of a predicate that hold a bit for each lane.
func (in instruction) defineFlags(v *variable) error {
	first, lanes, ok := in.lanes()
	if !ok {
		return in.badSize()
	}
	in.define(v, first/8, (first+lanes-1)/8-first/8+1)
	return nil
}

func (in instruction) badSize() error {
	return in.errorAt(in.size, "expected an execution size such as (M1, 8), of up to %d lanes", maxLanes)
}

// cutRegion splits "(row,col)<region>:type" around its angle brackets. Those may
// also stand for shifts inside the parentheses.
func cutRegion(text string) (offset, region string, ok bool) {
	end := 0
	if strings.HasPrefix(text, "(") {
		end = closing(text) + 1
	} else if strings.HasPrefix(text, "[") {
		end = strings.LastIndexByte(text, ']') + 1
	}
	region, ok = strings.CutPrefix(text[end:], "<")
	return text[:end], region, ok
}

// isDestination reports whether an operand ends in <h>, and not in <v;w,h>.
func isDestination(text string) bool {
	_, region, ok := cutRegion(text)
	return ok && !strings.ContainsAny(region, ";,")
}

// recordIndirect handles r[A0(i),N]<h>:type and addresses such as flat[V+4]:a64.
func (in instruction) recordIndirect(at span, name, rest string, index int) error {
	inside := rest[:strings.LastIndexAny(rest, "])")+1]
	if err := in.useAll(at, inside); err != nil {
		return err
	}
	// A source may have the region <h> too, so only its place tells a destination.
	isWritten := index == 0 || index == 1 && (in.opcode() == "addc" || in.opcode() == "subb")
	if name != "r" || !isWritten || !isDestination(rest) {
		return nil
	}
	// As in IGC, an indirect write is charged to the address variable.
	base, element := cutName(strings.TrimPrefix(rest, "["))
	element, _, _ = cutRegion(element)
	v := in.lookup(base)
	if i, ok := in.number(element); ok && v != nil {
		in.define(v, i*v.element, v.element)
	}
	return nil
}

// destination reads the numbers of V(row,col)<h>, V<h>, A0(i)<h> or T6(i).
func (in instruction) destination(v *variable, text string) (row, column, stride int, ok bool) {
	offset, region, _ := cutRegion(text)
	if v.kind != general { // these have no rows, and no gaps
		column, ok = in.number(cmp.Or(offset, "0"))
		return 0, column, 1, ok
	}
	offset = cmp.Or(offset, "(0,0)")
	rowText, columnText, _ := strings.Cut(offset[1:len(offset)-1], ",")
	region, closed := strings.CutSuffix(region, ">")
	row, rowOK := in.number(rowText)
	column, columnOK := in.number(columnText)
	stride, strideOK := in.number(region)
	return row, column, stride, closed && rowOK && columnOK && strideOK
}

func (in instruction) defineRegion(at span, v *variable, rest string) error {
	_, lanes, ok := in.lanes()
	if in.opcode() == "faddr" { // which has no execution size
		lanes, ok = 1, true
	}
	if !ok {
		return in.badSize()
	}
	row, column, stride, ok := in.destination(v, rest)
	if !ok {
		return in.errorAt(at, "expected a destination such as V(0,0)<1>, with numbers up to %d", maxNumber)
	}
	length := ((lanes-1)*stride + 1) * v.element
	if in.opcode() == "madw" { // the high halves follow, from the next register on
		length += in.wholeRegisters(length)
	}
	in.define(v, row*in.GRFBytes+column*v.element, length)
	return nil
}

func (in instruction) wholeRegisters(bytes int) int {
	return (bytes + in.GRFBytes - 1) / in.GRFBytes * in.GRFBytes
}
