//go:build unix

package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// descriptorParts returns the process's folder, if any, and the number in the
// name of a descriptor. The folders of path must have been resolved.
func descriptorParts(path string) (process, number string, ok bool) {
	if filepath.Base(filepath.Dir(path)) != "fd" {
		return "", "", false
	}
	match := regexp.MustCompile(`^(?:/dev|(/proc/\d+)(?:/task/\d+)?)/fd/(\d+)$`).FindStringSubmatch(path)
	if match == nil {
		return "", "", false
	}
	return match[1], match[2], true
}

// isDescriptor reports whether path names a descriptor of any process.
func isDescriptor(path string) bool {
	_, _, ok := descriptorParts(path)
	return ok
}

// ownDescriptor returns the descriptor of this process that path names.
func ownDescriptor(path string) (fd int, ok bool) {
	process, number, ok := descriptorParts(path)
	if !ok {
		return 0, false
	}
	if self, _ := filepath.EvalSymlinks("/proc/self"); process != "" && process != self {
		return 0, false
	}
	fd, err := strconv.Atoi(number)
	return fd, err == nil
}

// duplicate returns a copy of a descriptor that the process was started with.
func duplicate(fd int) (*os.File, error) {
	// One that closes on exec was not inherited: it is an input, or the Go runtime's.
	flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0)
	if err != nil || flags&unix.FD_CLOEXEC != 0 {
		return nil, syscall.EBADF
	}
	copied, err := syscall.Dup(fd)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(copied), "descriptor "+strconv.Itoa(fd)), nil
}

func hardLinks(info fs.FileInfo) int { return int(info.Sys().(*syscall.Stat_t).Nlink) }

func copyOwner(to *os.File, from fs.FileInfo) error {
	stat := from.Sys().(*syscall.Stat_t)
	return to.Chown(int(stat.Uid), int(stat.Gid))
}

func isReadOnlyVolume(err error) bool { return errors.Is(err, syscall.EROFS) }
