package native

import (
	"errors"
	"fmt"
	"io"

	"github.com/gyre/gyre/internal/format/native/arm64"
	"github.com/gyre/gyre/internal/format/native/debuginfo"
	"github.com/gyre/gyre/internal/format/native/flow"
	"github.com/gyre/gyre/internal/format/native/gotab"
	"github.com/gyre/gyre/internal/format/native/isa"
	"github.com/gyre/gyre/internal/format/native/object"
	"github.com/gyre/gyre/internal/format/native/x86"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/ordered"
	"github.com/gyre/gyre/internal/source"
)

// An image is one program, library or object of a file.
type image struct {
	name    string // as lib.a(member.o), if the file has several
	program *flow.Program
	debug   *debuginfo.Index
	isGo    bool
	err     error // why it could not be read
}

// Read finds the functions of a file. Each is decoded when it is loaded.
//
// A member that gyre does not read gets a note, unless there is no other.
func Read(file *source.File, options ir.Options) (*ir.Module, error) {
	data, err := file.Bytes()
	if err != nil {
		return nil, err
	}
	members, err := object.Members(data)
	if err != nil {
		return nil, fault(file.Name, err)
	}
	images := make([]image, len(members))
	job := func(i int, _ io.Writer) (after func()) {
		images[i] = readImage(file.Name, members[i], options.Workers)
		return nil
	}
	_ = ordered.Run(len(members), options.Workers, io.Discard, func() ordered.Job { return job }) // which fails only if writing does

	module := new(ir.Module)
	leftOut := 0
	for i := range images {
		im := &images[i]
		if im.err == nil {
			im.addTo(module)
			continue
		}
		leftOut++
		if errors.Is(im.err, object.ErrCorrupt) || leftOut == len(images) {
			return nil, fault(im.name, im.err)
		}
		im.note(module, "left out: %v", im.err)
	}
	if len(images) == 1 {
		module.Program = lazyProgram(&images[0], module.Functions, members[0].Data)
	}
	module.Sources = func() (files []source.Location) {
		for i := range images {
			if images[i].err == nil {
				files = append(files, images[i].debug.Sources()...)
			}
		}
		return files
	}
	return module, nil
}

func fault(name string, err error) *source.Error {
	return &source.Error{File: name, Message: err.Error(), Unsupported: !errors.Is(err, object.ErrCorrupt)}
}

func readImage(path string, member object.Member, workers int) image {
	im := image{name: path}
	if member.Name != "" {
		im.name += "(" + member.Name + ")"
	}
	contents, err := object.Open(member.Data)
	if err != nil {
		im.err = err
		return im
	}
	contents.UseSeparateDebugFile(path, object.DebugRoot)
	var set isa.Set = x86.Set{}
	if contents.Arch == object.ARM64 {
		set = arm64.Set{}
	}
	table := gotab.Find(contents)
	im.program = flow.NewProgram(contents, set, table, workers)
	im.debug = debuginfo.New(contents, table)
	im.isGo = table != nil
	return im
}

func (im *image) addTo(module *ir.Module) {
	functions := make([]function, len(im.program.Functions))
	for i, code := range im.program.Functions {
		functions[i] = function{image: im, code: code}
		module.Functions = append(module.Functions, &functions[i])
	}
	if ranges := im.program.Unclaimed; len(ranges) > 0 {
		var size uint64
		for _, r := range ranges {
			size += r.End - r.Start
		}
		im.note(module, "left out: %d bytes of the text, the first at %#x, are in no known function and may be data", size, ranges[0].Start)
	}
	if im.program.Image.UnreadHandlers > 0 && !im.isGo {
		im.note(module, "left out: the edges to exception handlers, which are not read from PE files")
	}
}

func (im *image) note(module *ir.Module, format string, args ...any) {
	module.Notes = append(module.Notes, &source.Error{File: im.name, Message: fmt.Sprintf(format, args...)})
}
