package visa

import (
	"strings"
	"unicode"

	"github.com/gyre/gyre/defuse"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
)

// references reads the declarations and operands, which only refs needs.
// Variables belong to the unit, so uniqueness is judged across its functions.
func (u *unit) references(places []place) (map[*function][]ir.Variable, error) {
	c := &scope{unit: u, byName: make(map[string]*variable)}
	for _, decl := range u.decls {
		if err := c.declare(decl); err != nil {
			return nil, err
		}
	}
	for _, b := range u.blocks {
		for _, i := range b.code {
			in := instruction{c, &u.statements[i], defuse.Site{Instruction: i, Block: graph.Node(b.number)}}
			if err := in.record(); err != nil {
				return nil, err
			}
		}
	}
	table, lists := c.Table(), make(map[*function][]ir.Variable)
	for _, v := range c.roots {
		// localise finds v in the function of at, and makes at.Block a node of that.
		localise := func(at *defuse.Site) *ir.Variable {
			p := places[at.Block]
			list := lists[p.function]
			if len(list) == 0 || list[len(list)-1].Name != v.name {
				list = append(list, ir.Variable{Name: v.name, Kind: v.kind, AddressTaken: v.addressTaken})
			}
			at.Block, lists[p.function] = p.node, list
			return &list[len(list)-1]
		}
		for _, d := range table.Defs(v.id) {
			local := localise(&d.Site)
			local.Defs = append(local.Defs, d)
		}
		for _, at := range table.Uses(v.id) {
			local := localise(&at)
			local.Uses = append(local.Uses, at)
		}
	}
	return lists, nil
}

// operand splits off the first operand, and takes the spaces out of it.
func (s span) operand() (text string, rest span) {
	depth, end := 0, 0
	for ; end < len(s.text); end++ {
		switch c := s.text[end]; {
		case strings.IndexByte("(<[{", c) >= 0:
			depth++
		case strings.IndexByte(")>]}", c) >= 0:
			depth--
		case depth <= 0 && (c == ' ' || c == '\t'):
			next := s.from(end)
			if !continuesOperand(next) {
				return squeeze(s.text[:end]), next
			}
			end = next.offset - s.offset - 1
		}
	}
	return squeeze(s.text), s.from(end)
}

func continuesOperand(s span) bool {
	if strings.HasPrefix(s.text, "(") {
		inside := s.from(1).text
		return inside != "" && isDigit(inside[0])
	}
	return strings.IndexAny(s.text[:min(1, len(s.text))], "<[:") == 0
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
const punctuation = "()<>[]{}.,;:&+-*!~ \t"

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
	*scope
	*statement
	site defuse.Site
}

func (in instruction) use(v *variable) {
	if v != nil && v.root != nil {
		in.Use(v.id, in.site)
	}
}

func (in instruction) define(v *variable, first, length int) {
	if v.root != nil {
		in.Define(v.id, in.site, first, first+max(length, 1)-1)
	}
}

func (in instruction) record() error {
	if name, _ := cutName(strings.TrimLeft(in.predicate.text, "! \t")); name != "" {
		if in.use(in.lookup(name)); in.lookup(name) == nil {
			return in.errorAt(in.predicate, "%s is not declared", name)
		}
	}
	var operands []span
	for rest := in.operands; rest.text != ""; {
		at := rest
		if at.text, rest = rest.operand(); at.text[0] != '{' {
			operands = append(operands, at)
		}
	}
	switch opcode := in.opcode(); {
	case in.isDebug() || in.op == "lifetime.start" || opcode == "goto" || opcode == "jmp" || opcode == "call" || opcode == "fcall":
		return nil
	case opcode == "switchjmp":
		operands = operands[:min(1, len(operands))]
	case opcode == "faddr":
		operands = operands[min(1, len(operands)):]
	}
	result, known := rawResult(in.opcode(), operands)
	for i, operand := range operands {
		if !known && isRaw(operand.text) {
			return in.errorAt(in.span, "gyre does not know which operand %s writes, so it cannot list references", in.opcode())
		}
		if err := in.recordOperand(operand, i == 0, i == result); err != nil {
			return err
		}
	}
	return nil
}

// isRaw reports whether an operand has the form V.N.
func isRaw(text string) bool {
	name, rest := cutName(text)
	return name != "" && !isDigit(name[0]) && len(rest) > 1 && rest[0] == '.' && isDigit(rest[1])
}

func (in instruction) recordOperand(at span, isFirst, isResult bool) error {
	text := at.text
	if strings.HasPrefix(text, "(") { // a modifier, such as (-abs)
		_, text, _ = strings.Cut(text, ")")
	}
	text, takesAddress := strings.CutPrefix(strings.TrimLeft(text, "-~!"), "&")
	name, rest := cutName(text)
	if name == "" || isDigit(name[0]) {
		return nil // an immediate
	}
	if strings.Contains(rest, "[") && !takesAddress {
		return in.recordIndirect(at, name, rest)
	}
	v := in.lookup(name)
	switch {
	case v == nil && (rest != "" || takesAddress || isResult || in.opcode() == "lifetime" || isFirst && in.writesFlags()):
		return in.errorAt(at, "%s is not declared", name)
	case v == nil || v.root == nil: // an option, or %null
		return nil
	case takesAddress:
		v.root.addressTaken = true
		return nil
	case isResult:
		return in.defineRaw(at, v, rest)
	case v.kind == general && isDestination(rest), isFirst && (v.kind == address || in.opcode() == "movs"):
		return in.defineRegion(at, v, rest)
	case isFirst && v.kind == predicate && in.writesFlags():
		first, lanes, ok := in.lanes()
		if !ok {
			return in.badSize()
		}
		in.define(v, first/8, (first+lanes-1)/8-first/8+1)
		return nil
	case strings.Count(rest, "(") != strings.Count(rest, ")") || strings.Count(rest, "<") != strings.Count(rest, ">"):
		return in.errorAt(at, "a bracket of this operand is not closed")
	}
	in.use(v)
	return nil
}

func (in instruction) writesFlags() bool {
	switch in.opcode() {
	case "cmp", "setp", "and", "or", "xor", "not":
		return true
	}
	return false
}

func (in instruction) badSize() error {
	return in.errorAt(in.size, "expected an execution size such as (M1, 8), of up to %d lanes", maxLanes)
}

// isDestination reports whether an operand ends in <h>, and not in <v;w,h>.
func isDestination(text string) bool {
	_, region, ok := strings.Cut(text, "<")
	return ok && !strings.ContainsAny(region, ";,")
}

// recordIndirect handles r[A0(i),N]<h>:type and addresses such as flat[V+4]:a64.
func (in instruction) recordIndirect(at span, name, rest string) error {
	words := strings.FieldsFunc(rest[:strings.LastIndexByte(rest, ']')+1], isPunctuation)
	for _, word := range words {
		if !isDigit(word[0]) {
			if in.use(in.lookup(word)); in.lookup(word) == nil {
				return in.errorAt(at, "%s is not declared", word)
			}
		}
	}
	// As in IGC, an indirect write is charged to the address variable.
	if name == "r" && isDestination(rest) && len(words) > 1 {
		v := in.lookup(words[0])
		if i, ok := number(words[1]); ok && v != nil {
			in.define(v, i*v.element, v.element)
		}
	}
	return nil
}

// defineRegion handles V(row,col)<h>, A0(i)<h> and T6(i).
func (in instruction) defineRegion(at span, v *variable, rest string) error {
	_, lanes, ok := in.lanes()
	if !ok {
		return in.badSize()
	}
	var numbers []int
	for word := range strings.FieldsFuncSeq(rest, isPunctuation) {
		n, isNumber := number(word)
		numbers, ok = append(numbers, n), ok && isNumber
	}
	if v.kind != general { // these have no rows, and no gaps
		numbers = append([]int{0}, append(numbers, 0)[0], 1)
	}
	if !ok || len(numbers) != 3 || v.kind == general && !strings.HasSuffix(rest, ">") {
		return in.errorAt(at, "expected a destination such as V(0,0)<1>, with numbers up to %d", maxNumber)
	}
	length := ((lanes-1)*numbers[2] + 1) * v.element
	if in.opcode() == "madw" { // the high halves follow, from the next register on
		length += in.wholeRegisters(length)
	}
	in.define(v, numbers[0]*in.GRFBytes+numbers[1]*v.element, length)
	return nil
}

func (in instruction) wholeRegisters(bytes int) int {
	return (bytes + in.GRFBytes - 1) / in.GRFBytes * in.GRFBytes
}
