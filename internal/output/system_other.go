//go:build !unix

package output

import (
	"errors"
	"io/fs"
	"os"
)

// Only Unix has names for descriptors, and a FileInfo that tells of owners and links.

func isDescriptor(string) bool              { return false }
func ownDescriptor(string) (int, bool)      { return 0, false }
func duplicate(int) (*os.File, error)       { return nil, errors.ErrUnsupported }
func hardLinks(fs.FileInfo) int             { return 1 }
func copyOwner(*os.File, fs.FileInfo) error { return nil }
func isReadOnlyVolume(error) bool           { return false }
