package profile

import (
	"encoding/binary"
	"fmt"
)

// A document holds those parts of pprof's profile.proto that say where samples are. Its
// strings are indices in a table, and its messages refer to each other by ids.
//
// Package github.com/google/pprof/profile reads it too, and the tests hold this to that.
// But that package compiles patterns when a program starts, which would add a tenth to
// the time of every short run of gyre.
type document struct {
	types       []valueType
	defaultType uint64
	samples     []sample
	mappings    []protoMapping
	locations   []location
	files       map[uint64]uint64 // by function
	strings     [][]byte
}

type valueType struct{ name, unit uint64 }

type sample struct{ locations, values []uint64 }

type protoMapping struct{ id, start, limit, offset, file, buildID uint64 }

// A location has the function and line of its innermost frame only.
type location struct{ id, mapping, address, function, line uint64 }

// The wire types of protocol buffers.
const (
	varint    = 0
	fixed64   = 1
	delimited = 2
	fixed32   = 5
)

// A field is one of a message. It has a number or, if it is delimited, contents.
type field struct {
	tag, wireType uint64
	number        uint64
	contents      span
}

// A span is a part of a decoder's data.
type span struct{ start, end int }

// A decoder keeps its first fault, and reads nothing after that.
type decoder struct {
	data []byte
	err  error
}

func (d *decoder) fail(offset int, what string) {
	if d.err == nil {
		d.err = fmt.Errorf("%s at byte %d", what, offset)
	}
}

// varint takes a number from the start of s.
func (d *decoder) varint(s *span) uint64 {
	n, size := binary.Uvarint(d.data[s.start:s.end])
	if size <= 0 {
		d.fail(s.start, "a number is cut short")
		return 0
	}
	s.start += size
	return n
}

// fields calls visit with each field of a message.
func (d *decoder) fields(message span, visit func(field)) {
	for message.start < message.end && d.err == nil {
		start := message.start
		key := d.varint(&message)
		f := field{tag: key >> 3, wireType: key & 7}
		var size uint64
		switch f.wireType {
		case varint:
			f.number = d.varint(&message)
		case delimited:
			size = d.varint(&message)
		case fixed64:
			size = 8
		case fixed32:
			size = 4
		default:
			d.fail(start, "a field has no known type")
		}
		if f.tag == 0 || size > uint64(message.end-message.start) {
			d.fail(start, "a field is damaged or cut short")
		}
		if d.err != nil {
			return
		}
		f.contents = span{message.start, message.start + int(size)}
		message.start = f.contents.end
		visit(f)
	}
}

// message returns the contents of a field that must have some.
func (d *decoder) message(f field) span {
	if f.wireType != delimited {
		d.fail(f.contents.start, "a number stands for a message")
	}
	return f.contents
}

// numbers reads the fields 1, 2 and so on of a message. A nil target skips its field.
func (d *decoder) numbers(f field, targets ...*uint64) {
	d.fields(d.message(f), func(f field) {
		if f.tag <= uint64(len(targets)) && targets[f.tag-1] != nil {
			*targets[f.tag-1] = f.number
		}
	})
}

// repeated appends the numbers of a field, which may be packed.
func (d *decoder) repeated(list []uint64, f field) []uint64 {
	if f.wireType == varint {
		return append(list, f.number)
	}
	for rest := d.message(f); rest.start < rest.end && d.err == nil; {
		list = append(list, d.varint(&rest))
	}
	return list
}

func decode(data []byte) (*document, error) {
	const typeTag, sampleTag, mappingTag, locationTag, functionTag, stringTag, defaultTypeTag = 1, 2, 3, 4, 5, 6, 14
	d, doc := &decoder{data: data}, &document{files: make(map[uint64]uint64)}
	d.fields(span{0, len(data)}, func(f field) {
		switch f.tag {
		case typeTag:
			var t valueType
			d.numbers(f, &t.name, &t.unit)
			doc.types = append(doc.types, t)
		case sampleTag:
			doc.samples = append(doc.samples, d.sample(f))
		case mappingTag:
			var m protoMapping
			d.numbers(f, &m.id, &m.start, &m.limit, &m.offset, &m.file, &m.buildID)
			doc.mappings = append(doc.mappings, m)
		case locationTag:
			doc.locations = append(doc.locations, d.location(f))
		case functionTag:
			var id, file uint64
			d.numbers(f, &id, nil, nil, &file)
			doc.files[id] = file
		case stringTag:
			text := d.message(f)
			doc.strings = append(doc.strings, data[text.start:text.end])
		case defaultTypeTag:
			doc.defaultType = f.number
		}
	})
	return doc, d.err
}

func (d *decoder) sample(f field) (s sample) {
	const locationTag, valueTag = 1, 2
	d.fields(d.message(f), func(f field) {
		switch f.tag {
		case locationTag:
			s.locations = d.repeated(s.locations, f)
		case valueTag:
			s.values = d.repeated(s.values, f)
		}
	})
	if len(s.values) == 0 {
		d.fail(f.contents.start, "a sample has no value")
	}
	return s
}

func (d *decoder) location(f field) (l location) {
	const lineTag = 4
	d.numbers(f, &l.id, &l.mapping, &l.address)
	isFirst := true
	d.fields(f.contents, func(f field) {
		if f.tag == lineTag && isFirst {
			d.numbers(f, &l.function, &l.line)
			isFirst = false
		}
	})
	if l.id == 0 {
		d.fail(f.contents.start, "a location has no id")
	}
	return l
}
