package object

import "encoding/binary"

// A linker does for an object file what is needed to follow its branches and
// read its tables: it gives addresses to sections and to undefined symbols, and
// applies relocations.
type linker struct {
	*Image
	next      uint64 // the lowest free address
	externals map[string]uint64
	got       map[uint64]uint64 // by target
}

func newLinker(im *Image) *linker {
	im.Imports, im.Movable = map[uint64]string{}, true
	return &linker{Image: im, externals: map[string]uint64{}, got: map[uint64]uint64{}}
}

// allocate returns the address of a new range. A gap follows it, so that its end
// is not taken for the start of another.
func (l *linker) allocate(size uint64) uint64 {
	const alignment = 16
	address := l.next
	l.next = (address + uint64(uint32(size)) + alignment) &^ (alignment - 1)
	return address
}

// external returns the address that stands for an undefined symbol.
func (l *linker) external(name string) uint64 {
	address, ok := l.externals[name]
	if !ok {
		address = l.allocate(0)
		l.externals[name], l.Imports[address] = address, name
	}
	return address
}

// slotFor returns the address of a pointer to target, as in a global offset table.
func (l *linker) slotFor(target uint64) uint64 {
	address, ok := l.got[target]
	if !ok {
		address = l.allocate(0)
		l.got[target] = address
		l.slots = append(l.slots, Slot{Address: address, Target: target, Name: l.Imports[target]})
	}
	return address
}

// notePointer makes a slot of a field that has been relocated, if it is a pointer.
func (l *linker) notePointer(f fixup, place, target uint64) {
	if f == absolute64 {
		l.slots = append(l.slots, Slot{Address: place, Target: target})
	}
}

// A fixup says how a relocation puts an address into a field.
type fixup uint8

const (
	ignored fixup = iota
	absolute64
	absolute32
	relative64
	relative32
	// The rest are fields of arm64 instructions.
	branch26
	branch19
	branch14
	near21
	page21
	pageOffset12
)

// width is the number of bytes that f changes.
func (f fixup) width() uint64 {
	if f == absolute64 || f == relative64 {
		return 8
	}
	return 4
}

// field returns the bytes that f changes at an offset in s.
func (f fixup) field(s *Section, offset uint64) ([]byte, error) {
	if offset > uint64(len(s.Data)) || f.width() > uint64(len(s.Data))-offset {
		return nil, corrupt("a relocation is outside section %q", s.Name)
	}
	return s.Data[offset:][:f.width()], nil
}

// addend returns what a field of data holds before it is relocated. Mach-O and
// COFF keep the addend there.
func (f fixup) addend(field []byte) uint64 {
	switch f {
	case absolute64, relative64:
		return binary.LittleEndian.Uint64(field)
	case absolute32, relative32:
		return uint64(int32(binary.LittleEndian.Uint32(field)))
	}
	return 0
}

// apply makes the field at the address place refer to target.
func (f fixup) apply(field []byte, place, target uint64) {
	old := binary.LittleEndian.Uint32(field)
	insert := func(value uint64, low, bits uint) uint32 {
		mask := uint32(1<<bits-1) << low
		return old&^mask | uint32(value)<<low&mask
	}
	split := func(value uint64) uint32 { return insert(value>>2, 5, 19)&^(3<<29) | uint32(value&3)<<29 }
	distance := target - place
	var word uint32
	switch f {
	case absolute64:
		binary.LittleEndian.PutUint64(field, target)
		return
	case relative64:
		binary.LittleEndian.PutUint64(field, distance)
		return
	case absolute32:
		word = uint32(target)
	case relative32:
		word = uint32(distance)
	case branch26:
		word = insert(distance>>2, 0, 26)
	case branch19:
		word = insert(distance>>2, 5, 19)
	case branch14:
		word = insert(distance>>2, 5, 14)
	case near21:
		word = split(distance)
	case page21:
		word = split(target>>12 - place>>12)
	case pageOffset12:
		word = insert(target&0xfff>>accessShift(old), 10, 12)
	}
	binary.LittleEndian.PutUint32(field, word)
}

// accessShift is the logarithm of the size that an arm64 instruction multiplies
// its 12-bit offset by.
func accessShift(instruction uint32) uint32 {
	switch {
	case instruction&0x3b000000 != 0x39000000: // not a load or store
		return 0
	case instruction&0x04800000 == 0x04800000:
		return 4
	}
	return instruction >> 30
}
