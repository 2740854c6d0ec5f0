package x86

import (
	"strings"
	"sync"

	"golang.org/x/arch/x86/x86asm"

	"github.com/gyre/gyre/internal/format/native/isa"
)

// vector describes an instruction of SSE, AVX or AVX-512.
func (d *describer) vector() {
	d.InVector = true
	decoded, ok := d.decodeFully(d.code)
	if !ok {
		d.halfPrecision()
		return
	}
	t := traitsOf(decoded.Op)
	d.Class, d.Element, d.Divides, d.Scattered = t.class, t.element, t.divides, t.scattered
	var registers []x86asm.Reg
	for i, arg := range decoded.Args {
		switch arg := arg.(type) {
		case x86asm.Reg:
			registers = append(registers, arg)
			d.Bits = max(d.Bits, widthOf(arg))
		case x86asm.Mem:
			d.Size = uint16(decoded.MemBytes)
			if d.encoding == evex && d.dispSize == 1 { // which counts in units of the operand
				d.Address.Disp = arg.Disp
			}
			if i == 0 {
				d.overwrites()
			}
		}
	}
	if d.Scattered {
		d.Address.Index, d.Size = isa.None, uint16(d.Element.Bytes)
	}
	d.Splats = t.splats || t.shuffles && d.immediate(d.code) == 0
	if d.Class == isa.Move && d.Size > 0 && !d.Scattered {
		d.Bits = min(d.Bits, 8*d.Size)
	}
	last := len(registers) - 1
	makesConstant := t.cancels && !d.hasMemory() && last > 0 && registers[last] == registers[last-1]
	if makesConstant {
		d.Class = isa.Move
	}
	if t.scalar {
		d.Bits = 0
	}
}

// halfPrecision describes the commonest instructions of AVX512-FP16, which x86asm lacks.
func (d *describer) halfPrecision() {
	isBasic := d.opcodeMap == 5 && d.opcode&0xf0 == 0x50 && d.opcode != 0x5a && d.opcode != 0x5b
	isFused := d.opcodeMap == 6 && d.opcode >= 0x98 && d.opcode <= 0xbf
	if !isBasic && !isFused {
		return
	}
	d.Class, d.Element, d.Size = isa.Arithmetic, isa.Element{Bytes: 2, Float: true}, 2
	d.Divides = isBasic && d.opcode == 0x5e
	if isBasic && d.selector == 0 || isFused && d.opcode&1 == 0 {
		d.Bits, d.Size = 128<<d.vectorLen, 16<<d.vectorLen
	}
}

func widthOf(r x86asm.Reg) uint16 {
	switch {
	case x86asm.M0 <= r && r <= x86asm.M7:
		return 64
	case x86asm.X0 <= r && r <= x86asm.X31:
		return 128
	case x86asm.Y0 <= r && r <= x86asm.Y31:
		return 256
	case x86asm.Z0 <= r && r <= x86asm.Z31:
		return 512
	}
	return 0
}

// traits are what the mnemonic of a vector instruction says.
type traits struct {
	class                      isa.Class
	element                    isa.Element
	scalar, divides, scattered bool
	splats                     bool
	shuffles                   bool // by an immediate, of which 0 splats
	cancels                    bool // the same register twice gives a constant
}

var knownTraits sync.Map // from x86asm.Op

func traitsOf(op x86asm.Op) traits {
	if t, ok := knownTraits.Load(op); ok {
		return t.(traits)
	}
	t := parseMnemonic(strings.TrimSuffix(strings.TrimPrefix(op.String(), "V"), "_XMM"))
	knownTraits.Store(op, t)
	return t
}

// parseMnemonic relies on Intel's scheme: a name that starts with P is for packed
// integers and ends in their size, and any other ends in P or S, for packed or
// scalar, and the precision.
func parseMnemonic(name string) (t traits) {
	has := func(parts ...string) bool {
		for _, part := range parts {
			if strings.Contains(name, part) {
				return true
			}
		}
		return false
	}
	t.element, t.scalar = typeOf(name)
	t.cancels = has("XOR", "PCMPEQ", "PSUB")
	t.splats, t.shuffles = has("BROADCAST", "DDUP"), has("PSHUFD", "SHUFPS")
	switch {
	case name[0] == 'K', has("MXCSR", "ZERO", "EMMS", "PF0", "PF1"):
		return traits{scalar: true}
	case has("GATHER", "SCATTER"):
		t.scattered = true
	case has("CVT"):
		return parseConversion(name)
	case has("PMOV", "DUP", "BROADCAST", "SHUF", "PACK", "UNPCK", "PERM", "INSERT", "EXTR", "PINSR", "ALIGN", "BLEND", "LLDQ", "RLDQ",
		"COMPRESS", "EXPAND", "MSK", "AND", "OR", "TERNLOG", "TEST"):
		t.class, t.element = isa.Auxiliary, isa.Element{} // their types are seldom those of the data
	case has("MOV", "LDDQU"):
		t.element = isa.Element{}
	default:
		t.class, t.divides = isa.Arithmetic, has("DIV")
	}
	return t
}

func typeOf(name string) (e isa.Element, scalar bool) {
	name = strings.TrimRight(name, "XYZ") // which give the size of an operand in memory
	if len(name) < 3 {
		return e, false
	}
	shape, size := name[len(name)-2], name[len(name)-1]
	switch {
	case name == "PMULUDQ", name == "PMULDQ":
		return isa.Element{Bytes: 4}, false
	case name == "PSADBW":
		return isa.Element{Bytes: 1}, false
	case name == "PCLMULQDQ":
	case name[0] == 'P':
		if i := strings.IndexByte("BWDQ", size); i >= 0 {
			e.Bytes = 1 << i
		}
	case shape == 'P' || shape == 'S':
		if i := strings.IndexByte("HSD", size); i >= 0 {
			return isa.Element{Bytes: 2 << i, Float: true}, shape == 'S'
		}
	}
	return e, false
}

// parseConversion gives a name such as CVTDQ2PS the wider of its floating-point types.
func parseConversion(name string) traits {
	from, to, _ := strings.Cut(name, "2")
	t := traits{class: isa.Auxiliary}
	for _, side := range []string{from, "CVT" + to} {
		if e, scalar := typeOf(side); e.Float && e.Bytes > t.element.Bytes {
			t.element, t.scalar = e, scalar
		}
	}
	return t
}
