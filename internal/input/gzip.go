package input

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
)

// A gunzipper reads the members of a gzip file. Like gzip itself it accepts zeros
// after the last, which tapes and some archivers pad a file with.
type gunzipper struct {
	raw    *bufio.Reader
	member *gzip.Reader
}

// decompress returns the contents of the named file, which r reads.
func decompress(name string, r io.Reader) (io.Reader, error) {
	if !IsGzip(name) {
		return r, nil
	}
	raw := bufio.NewReaderSize(r, 64<<10)
	member, err := gzip.NewReader(raw)
	if err != nil {
		return nil, fmt.Errorf("not a gzip file, despite its name (%w)", err)
	}
	member.Multistream(false)
	return &gunzipper{raw, member}, nil
}

func (g *gunzipper) Read(p []byte) (int, error) {
	n, err := g.member.Read(p)
	if err == io.EOF {
		err = g.nextMember()
	}
	if err == io.ErrUnexpectedEOF {
		err = errors.New("the compressed data is cut short")
	}
	return n, err
}

// nextMember returns io.EOF if there is none.
func (g *gunzipper) nextMember() error {
	for c := byte(0); c == 0; {
		var err error
		c, err = g.raw.ReadByte()
		if err != nil {
			return err
		}
	}
	_ = g.raw.UnreadByte() // it has just been read
	err := g.member.Reset(g.raw)
	g.member.Multistream(false)
	return err
}
