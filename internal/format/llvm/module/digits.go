package module

import (
	"encoding/binary"
	"math/bits"
)

// An octet is eight bytes of text, the first of them lowest. It reads a number
// without a loop, whose end the processor could not predict.
type octet uint64

const eachByte = 0x0101010101010101

// octetAt needs eight bytes from pos on.
func octetAt(src string, pos int) octet {
	return octet(binary.LittleEndian.Uint64([]byte(src[pos : pos+8])))
}

// digits counts the decimal digits that o starts with.
func (o octet) digits() int {
	// A digit becomes 0 to 9, and so sets no top bit. Any other byte does; if it
	// also carries, that changes only later bytes.
	o ^= '0' * eachByte
	return bits.TrailingZeros64(uint64((o+(0x80-10)*eachByte|o)&(0x80*eachByte))) / 8
}

// value returns the number in the first n bytes of o, which are one or more digits.
func (o octet) value(n int) int64 {
	o = o & (0x0f * eachByte) << ((64 - 8*n) & 63) // eight digits, with zeros in front
	o = o * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff  // four numbers of two digits
	o = o * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return int64(o * (10000<<32 + 1) >> 32)
}
