package cli

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
)

// writeOutput calls write with standard output if path is empty or "-".
// Otherwise it replaces that file with what write writes, or leaves it as it was.
func writeOutput(path string, write func(io.Writer) error) error {
	if path == "" || path == "-" {
		return buffered(os.Stdout, write)
	}
	if strings.HasSuffix(strings.ToLower(path), ".gz") {
		plain := write
		write = func(w io.Writer) error {
			z := gzip.NewWriter(w)
			return errors.Join(plain(z), z.Close())
		}
	}
	if err := replaceFile(path, write); err != nil {
		if inPath := new(fs.PathError); errors.As(err, &inPath) {
			err = inPath.Err
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func buffered(w io.Writer, write func(io.Writer) error) error {
	b := bufio.NewWriterSize(w, 256<<10)
	if err := write(b); err != nil {
		return err
	}
	return b.Flush()
}

func replaceFile(path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() { // such as /dev/null, which must not be replaced
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(buffered(file, write), file.Close())
	}
	if exists {
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}

	name := filepath.Join(filepath.Dir(path), fmt.Sprintf(".gyre-%016x.tmp", rand.Uint64()))
	defer removeOnInterrupt(name)()
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(name) // which finds nothing once it has been renamed
	if err := errors.Join(buffered(file, write), file.Close()); err != nil {
		return err
	}
	if exists {
		if err := os.Chmod(name, old.Mode().Perm()); err != nil {
			return err
		}
	}
	return os.Rename(name, path)
}

// removeOnInterrupt makes an interrupt remove the named file on its way out,
// until stop is called.
func removeOnInterrupt(name string) (stop func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		if s, ok := <-signals; ok {
			os.Remove(name)
			os.Exit(128 + int(s.(syscall.Signal)))
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}
