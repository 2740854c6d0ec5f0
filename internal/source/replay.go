package source

import (
	"bytes"
	"io"
	"os"
)

// Replay lets f be read a second time. It must be called before the first.
// The function that it returns is called at most once, when f is no longer being
// read, and gives a File with the same contents, or nil if they are gone.
//
// A regular file is simply read again. Of a stream, such as a pipe, up to limit
// bytes are kept; once more have been read, none are.
func (f *File) Replay(limit int) (again func() *File) {
	if len(f.head) < headSize { // so it holds everything
		return func() *File { return New(f.Name, f.Raw()) }
	}
	if origin, start, ok := f.rewindable(); ok {
		return func() *File {
			if _, err := origin.Seek(start, io.SeekStart); err != nil {
				return nil
			}
			return New(f.Name, origin)
		}
	}
	r := &recorder{Reader: f.rest, left: limit}
	f.rest = r
	return func() *File {
		if r.left < 0 {
			return nil
		}
		parts := append([]io.Reader{bytes.NewReader(f.head)}, r.kept...)
		return New(f.Name, io.MultiReader(append(parts, r.Reader)...))
	}
}

// rewindable returns what f was made from and where its head starts there, if one can go back.
func (f *File) rewindable() (origin io.ReadSeeker, start int64, ok bool) {
	origin, ok = f.origin.(io.ReadSeeker)
	if !ok {
		return nil, 0, false
	}
	if file, ok := origin.(*os.File); ok { // on some systems a terminal pretends to seek
		if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
			return nil, 0, false
		}
	}
	at, err := origin.Seek(0, io.SeekCurrent)
	return origin, at - int64(len(f.head)), err == nil
}

// A recorder keeps what is read through it, until left runs out.
type recorder struct {
	io.Reader
	kept []io.Reader
	left int
}

func (r *recorder) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.left = max(r.left-n, -1)
	if r.left < 0 {
		r.kept = nil
	} else {
		r.kept = append(r.kept, bytes.NewReader(bytes.Clone(p[:n])))
	}
	return n, err
}
