package bitcode

// The entries that any block may hold. Higher numbers are records in the form
// of an abbreviation that the block has defined.
const (
	endBlock = iota
	enterBlock
	defineAbbreviation
	plainRecord
	firstAbbreviation
)

// A stream reads bits, lowest first. After an error it gives only zeros.
type stream struct {
	data []byte
	at   uint64 // in bits
	err  error
}

func (s *stream) left() uint64 { return 8*uint64(len(s.data)) - s.at }

// skip passes over count fields of the given width.
func (s *stream) skip(count, width uint64) {
	if s.err == nil && width > 0 && count > s.left()/width {
		s.err = errCutShort
	}
	if s.err == nil {
		s.at += count * width
	}
}

func (s *stream) align() { s.skip(1, -s.at%32) }

func (s *stream) fixed(width uint64) (value uint64) {
	start := s.at
	s.skip(1, width)
	for i := start; i < s.at; i++ {
		value |= uint64(s.data[i/8]>>(i%8)&1) << (i - start)
	}
	return value
}

// variable reads a number in groups of width bits, whose highest says that more follow.
func (s *stream) variable(width uint64) (value uint64) {
	more := uint64(1) << (width - 1)
	for shift := uint64(0); ; shift += width - 1 {
		group := s.fixed(width)
		value |= group &^ more << shift
		if group&more == 0 {
			return value
		}
	}
}

type block struct {
	kind  uint64
	width uint64 // of the number that starts each entry
	body  []byte
	size  int // with its header, at the top level
}

// topBlock returns the block that data starts with.
func topBlock(data []byte) (block, error) {
	s := stream{data: data}
	if s.fixed(2) != enterBlock {
		return block{}, errDamaged
	}
	b := s.block()
	b.size = int(s.at / 8)
	return b, s.err
}

// block passes over a block, from just after its enterBlock.
func (s *stream) block() (b block) {
	b.kind = s.variable(8)
	b.width = s.variable(4)
	s.align()
	words := s.fixed(32)
	start := s.at
	s.skip(words, 32)
	b.body = s.data[start/8 : s.at/8]
	return b
}

// count returns how many blocks of a kind lie directly within b.
func (b block) count(kind uint64) (n int, err error) {
	if b.width < 2 || b.width > 32 {
		return 0, errDamaged
	}
	s := stream{data: b.body}
	var abbreviations [][]operand
	for {
		switch entry := s.fixed(b.width); {
		case s.err != nil:
			return 0, errDamaged
		case entry == endBlock:
			return n, nil
		case entry == enterBlock:
			if s.block().kind == kind {
				n++
			}
		case entry == plainRecord:
			s.variable(6)
			s.skipArray(operand{variableField, 6})
		case entry == defineAbbreviation && len(abbreviations) < maxAbbreviations:
			abbreviations = append(abbreviations, s.abbreviation())
		case entry >= firstAbbreviation && entry-firstAbbreviation < uint64(len(abbreviations)):
			s.skipRecord(abbreviations[entry-firstAbbreviation])
		default:
			return 0, errDamaged
		}
	}
}

// These are far above what LLVM writes in a module's own block, and bound the work on a damaged one.
const maxAbbreviations, maxOperands = 1024, 64

// An operand says how one field of a record is encoded.
type operand struct{ encoding, width uint64 }

const (
	fixedField = 1 + iota
	variableField
	arrayField // of the operand after it
	charField
	blobField
)

// abbreviation reads a definition, and returns the operands that take up bits in a record.
func (s *stream) abbreviation() (operands []operand) {
	count := s.variable(5)
	if count > maxOperands {
		s.err = errDamaged
		return nil
	}
	for range count {
		if isLiteral := s.fixed(1) == 1; isLiteral {
			s.variable(8)
			continue
		}
		o := operand{encoding: s.fixed(3)}
		switch o.encoding {
		case fixedField, variableField:
			o.width = s.variable(5)
		case charField:
			o = operand{fixedField, 6}
		}
		operands = append(operands, o)
	}
	return operands
}

func (s *stream) skipRecord(operands []operand) {
	for i, o := range operands {
		switch {
		case o.encoding == arrayField && i == len(operands)-2:
			s.skipArray(operands[i+1])
			return
		case o.encoding == blobField:
			size := s.variable(6)
			s.align()
			s.skip(size, 8)
			s.align()
		default:
			s.skipFields(1, o)
		}
	}
}

func (s *stream) skipArray(element operand) { s.skipFields(s.variable(6), element) }

func (s *stream) skipFields(count uint64, o operand) {
	switch {
	case o.encoding != fixedField && o.encoding != variableField:
		s.err = errDamaged
	case o.encoding == fixedField || o.width == 0:
		s.skip(count, o.width)
	default:
		for ; count > 0 && s.err == nil; count-- {
			s.variable(o.width)
		}
	}
}
