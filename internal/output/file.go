package output

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// create writes a file that does not exist yet.
func create(path string, write func(io.Writer) error) error {
	draft, err := newDraft(filepath.Dir(path), 0o666)
	if err != nil {
		return err
	}
	defer draft.discard()
	if err := writeAndClose(draft.file, write); err != nil {
		return err
	}
	return os.Rename(draft.name, path)
}

// replace gives new contents to the regular file that old describes. They go to
// a draft first, which then takes the file's place. Where it cannot, or the file
// would lose its owner or its other hard links by that, the draft is copied into the file.
func replace(path string, old fs.FileInfo, write func(io.Writer) error) error {
	if err := checkWritable(path, old); err != nil {
		return err
	}
	const private = 0o600
	draft, err := newDraft(filepath.Dir(path), private)
	beside := err == nil
	if errors.Is(err, fs.ErrPermission) || isReadOnlyVolume(err) {
		draft, err = newDraft(os.TempDir(), private)
	}
	if err != nil {
		return err
	}
	defer draft.discard()

	// The owner comes before the mode, so that no other group may ever open the draft.
	canRename := beside && hardLinks(old) == 1 &&
		copyOwner(draft.file, old) == nil && draft.file.Chmod(old.Mode().Perm()) == nil
	if err := writeAndClose(draft.file, write); err != nil {
		return err
	}
	// A rename still fails for a file that is a mount point, as in a container.
	if canRename && os.Rename(draft.name, path) == nil {
		return nil
	}
	return draft.uninterrupted(func() error { return copyInto(path, draft.name) })
}

// checkWritable refuses a file that may not be written, which a rename would
// replace all the same. The system lets root write any file, hence the look at the mode.
func checkWritable(path string, info fs.FileInfo) error {
	if info.Mode().Perm()&0o222 == 0 {
		return errors.New("the file is read-only")
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

func copyInto(path, draft string) error {
	from, err := os.Open(draft)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if err := overwrite(to, from); err != nil {
		to.Close()
		return err
	}
	return to.Close()
}

// A resizable is the part of a file that overwrite needs.
type resizable interface {
	io.WriteSeeker
	Truncate(size int64) error
}

// overwrite makes to a copy of from. What lies past the old end is written
// first, so that a full disk shows while the old contents are still whole.
func overwrite(to resizable, from io.ReadSeeker) error {
	oldSize, err := to.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	newSize, err := from.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	shared := min(oldSize, newSize)
	if err := copyRange(to, from, shared, newSize); err != nil {
		to.Truncate(oldSize)
		return err
	}
	if err := copyRange(to, from, 0, shared); err != nil {
		return err
	}
	return to.Truncate(newSize)
}

func copyRange(to io.WriteSeeker, from io.ReadSeeker, start, end int64) error {
	if _, err := to.Seek(start, io.SeekStart); err != nil {
		return err
	}
	if _, err := from.Seek(start, io.SeekStart); err != nil {
		return err
	}
	_, err := io.CopyN(to, from, end-start)
	return err
}
