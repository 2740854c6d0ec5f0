package main

import (
	"encoding/binary"
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/structure"
)

// The parts of WebAssembly's binary format that this compiler uses.
const (
	opBlock, opLoop, opIf, opElse, opEnd = 0x02, 0x03, 0x04, 0x05, 0x0b
	opBr, opBrTable, opReturn, opCall    = 0x0c, 0x0e, 0x0f, 0x10
	opGet, opSet, opConst, opEqz         = 0x20, 0x21, 0x41, 0x45

	typeI32, typeFunc, typeEmpty = 0x7f, 0x60, 0x40

	sectionType, sectionImport, sectionFunction, sectionExport, sectionCode = 1, 2, 3, 7, 10

	kindFunc                     = 0
	funcRead, funcPrint, funcRun = 0, 1, 2 // each has the type of the same number
)

// opcodes holds the code of each instruction but "const".
var opcodes = map[string][]byte{
	"+": {0x6a}, "-": {0x6b}, "*": {0x6c}, "<": {0x48}, "read": {opCall, funcRead}, "print": {opCall, funcPrint},
}

// code is the body of a function that keeps each value in a local of its own.
type code []byte

func (c *code) op(bytes ...byte) { *c = append(*c, bytes...) }

// indexed appends an operation and its unsigned operand.
func (c *code) indexed(op byte, index int) { *c = binary.AppendUvarint(append(*c, op), uint64(index)) }

// constant appends an i32.const, whose operand is in signed LEB128.
func (c *code) constant(n int32) {
	c.op(opConst)
	for ; n < -64 || n > 63; n >>= 7 {
		c.op(byte(n) | 0x80)
	}
	c.op(byte(n) & 0x7f)
}

func (c *code) push(values ...*Value) {
	for _, v := range values {
		c.indexed(opGet, v.ID)
	}
}

func (c *code) instruction(v *Value) {
	c.push(v.Args...)
	if v.Op == "const" {
		c.constant(v.Number)
	} else {
		c.op(opcodes[v.Op]...)
	}
	if v.Op != "print" {
		c.indexed(opSet, v.ID)
	}
}

func (c *code) step(f *Func, s structure.Step) {
	switch s.Op {
	case structure.Block:
		c.op(opBlock, typeEmpty)
	case structure.Loop:
		c.op(opLoop, typeEmpty)
	case structure.Code:
		for _, v := range f.Blocks[s.Node].Instrs {
			c.instruction(v)
		}
	case structure.If:
		c.push(f.Blocks[s.Node].Test)
		if f.Blocks[s.Node].Table { // it takes its first edge for 0
			c.op(opEqz)
		}
		c.op(opIf, typeEmpty)
	case structure.Else:
		c.op(opElse)
	case structure.Switch:
		b := f.Blocks[s.Node]
		c.push(b.Test)
		c.indexed(opBrTable, len(b.Edges)-1)
		for depth := range b.Edges {
			*c = binary.AppendUvarint(*c, uint64(depth))
		}
	case structure.Edge: // the operand stack makes the copies parallel
		c.push(f.Args(s.Edge)...)
		for _, param := range slices.Backward(f.Params(s.Edge.To)) {
			c.indexed(opSet, param.ID)
		}
	case structure.Br:
		c.indexed(opBr, s.Depth)
	case structure.Return:
		c.op(opReturn)
	case structure.End:
		c.op(opEnd)
	}
}

// wasm returns a module that exports f as "run", and imports env.read and env.print.
func wasm(f *Func, g *graph.Graph) ([]byte, error) {
	steps, err := structure.Steps(g)
	if err != nil {
		return nil, err
	}
	var body code
	body.indexed(1, f.NumValues) // one run of that many locals
	body.op(typeI32)
	for _, s := range steps {
		body.step(f, s)
	}
	body.op(opEnd)

	sized := func(content []byte) []byte {
		return append(binary.AppendUvarint(nil, uint64(len(content))), content...)
	}
	section := func(id byte, items ...[]byte) []byte {
		return append([]byte{id}, sized(append([]byte{byte(len(items))}, slices.Concat(items...)...))...)
	}
	function := func(name string, index byte) []byte { return append(sized([]byte(name)), kindFunc, index) }
	env := sized([]byte("env"))
	return slices.Concat(
		[]byte("\x00asm\x01\x00\x00\x00"),
		section(sectionType, []byte{typeFunc, 0, 1, typeI32}, []byte{typeFunc, 1, typeI32, 0}, []byte{typeFunc, 0, 0}),
		section(sectionImport, slices.Concat(env, function("read", funcRead)), slices.Concat(env, function("print", funcPrint))),
		section(sectionFunction, []byte{funcRun}),
		section(sectionExport, function("run", funcRun)),
		section(sectionCode, sized(body)),
	), nil
}
