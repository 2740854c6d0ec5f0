package trips

// A view is a way to read a value's bits as an integer.
type view uint8

const (
	modular view = iota // any integer with those low bits
	signed
	unsigned
)

func (v view) opposite() view { return signed + unsigned - v }

// limits returns the range of a signed or an unsigned integer.
func (v view) limits(width int) interval {
	if v == signed {
		return interval{pow2(width - 1).neg(), lowBits(width - 1)}
	}
	return interval{zero, lowBits(width)}
}

// operands returns how in reads its operands.
func (in *Instr[V]) operands() view {
	if in.Flags&Signed != 0 {
		return signed
	}
	return unsigned
}

// exactIn reports whether in promises not to wrap around in the given view.
func (in *Instr[V]) exactIn(v view) bool {
	return v == signed && in.Flags&NoSignedWrap != 0 || v == unsigned && in.Flags&NoUnsignedWrap != 0
}

// bits returns a Constant, extended with zeros.
func (in *Instr[V]) bits() uint64 { return truncate(uint64(in.Const), in.Width) }

func truncate(x uint64, width int) uint64  { return x << (64 - width) >> (64 - width) }
func signExtend(x uint64, width int) int64 { return int64(x) << (64 - width) >> (64 - width) }

func (op Op) compares() bool { return op >= Equal }

// isUsual reports whether machines have integers of this width.
func isUsual(width int) bool { return width >= 8 && width&(width-1) == 0 }
