// Package output writes a command's result to the place that -o names.
package output

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Write calls write with a buffered writer for path, or for stdout if path is
// empty or "-". It compresses if path ends in ".gz".
//
// A regular file gets all that write writes or stays as it was, and keeps its
// mode, its owner and the links to it. A read-only file is refused. A device,
// a pipe or an open descriptor, such as /dev/stdout, is added to.
func Write(path string, stdout io.Writer, write func(io.Writer) error) error {
	if path == "" || path == "-" {
		return buffered(stdout, write)
	}
	if strings.HasSuffix(strings.ToLower(path), ".gz") {
		write = compressed(write)
	}
	if err := writePath(path, stdout, write); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, withoutPath(err))
	}
	return nil
}

func writePath(path string, stdout io.Writer, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	target, err := followLinks(path)
	if err != nil {
		return err
	}
	fd, own := ownDescriptor(target)
	var stream *os.File
	switch {
	case own && fd == 1:
		return buffered(stdout, write)
	case own:
		// Opening the name afresh would not move the offset that the shell shares.
		stream, err = duplicate(fd)
	case old == nil:
		return create(target, write)
	case !old.Mode().IsRegular():
		stream, err = os.OpenFile(path, os.O_WRONLY, 0)
	case isDescriptor(target):
		stream, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	default:
		return replace(target, old, write)
	}
	if err != nil {
		return err
	}
	return writeAndClose(stream, write)
}

// followLinks returns the name that path leads to, which need not exist. It
// stops at the name of a descriptor, whose link only describes the open file.
func followLinks(path string) (string, error) {
	for range 255 {
		// Nothing may be cleaned before it is resolved: "link/.." is not ".".
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		target, err := os.Readlink(path)
		if err != nil || isDescriptor(path) {
			return path, nil
		}
		path = target
		if !filepath.IsAbs(target) {
			path = folder + string(filepath.Separator) + target
		}
	}
	return "", errors.New("too many levels of symbolic links")
}

func buffered(w io.Writer, write func(io.Writer) error) error {
	b := bufio.NewWriterSize(w, 256<<10)
	if err := write(b); err != nil {
		return err
	}
	return b.Flush()
}

func compressed(write func(io.Writer) error) func(io.Writer) error {
	return func(w io.Writer) error {
		z := gzip.NewWriter(w)
		if err := write(z); err != nil {
			return err
		}
		return z.Close()
	}
}

func writeAndClose(file *os.File, write func(io.Writer) error) error {
	if err := buffered(file, write); err != nil {
		file.Close()
		return err
	}
	return file.Close()
}

// withoutPath drops the name from a system call's error: it may be that of a temporary file.
func withoutPath(err error) error {
	switch err := err.(type) {
	case *fs.PathError:
		return err.Err
	case *os.LinkError:
		return err.Err
	}
	return err
}
