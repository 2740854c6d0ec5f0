package object

import (
	"bytes"
	"encoding/hex"
	"hash/crc32"
	"os"
	"path/filepath"
)

// DebugRoot is where Linux distributions install separate debug files.
const DebugRoot = "/usr/lib/debug"

// A debugLink is the contents of .gnu_debuglink.
type debugLink struct {
	name     string
	checksum uint32
}

// UseSeparateDebugFile looks for the debug information of an image that has none
// and was read from path. It takes the symbols of that file too.
func (im *Image) UseSeparateDebugFile(path, root string) {
	if im.DWARF != nil {
		return
	}
	for _, candidate := range im.debugFiles(path, root) {
		info, err := os.Stat(candidate)
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		data, err := os.ReadFile(candidate)
		if err != nil {
			continue
		}
		for _, other := range openDebugFile(data) {
			if im.isDescribedBy(other, data) {
				im.DWARF = other.DWARF
				if im.Stripped {
					im.Symbols, im.Stripped = append(im.Symbols, other.Symbols...), other.Stripped
				}
				return
			}
		}
	}
}

// debugFiles lists the places that GDB and LLDB search.
func (im *Image) debugFiles(path, root string) (paths []string) {
	if len(im.buildID) > 1 {
		id := hex.EncodeToString(im.buildID)
		paths = append(paths,
			filepath.Join(root, ".build-id", id[:2], id[2:]+".debug"),
			filepath.Join(path+".dSYM", "Contents", "Resources", "DWARF", filepath.Base(path)))
	}
	if name := im.link.name; name != "" && name == filepath.Base(name) {
		if real, err := filepath.EvalSymlinks(path); err == nil {
			path = real
		}
		folder, _ := filepath.Abs(filepath.Dir(path))
		paths = append(paths, filepath.Join(folder, name), filepath.Join(folder, ".debug", name), filepath.Join(root, folder, name))
	}
	return paths
}

// isDescribedBy reports whether other, read from data, is from the same build as im.
func (im *Image) isDescribedBy(other *Image, data []byte) bool {
	if len(im.buildID) > 0 && len(other.buildID) > 0 {
		return bytes.Equal(im.buildID, other.buildID)
	}
	return im.link.name != "" && im.link.checksum == crc32.ChecksumIEEE(data)
}

// openDebugFile returns images with only symbols and debug information.
func openDebugFile(data []byte) (images []*Image) {
	members, _ := Members(data)
	for _, member := range members {
		if isELF(member.Data) {
			if f, err := newELF(member.Data); err == nil {
				f.loadSymbols()
				f.findDebugInformation()
				images = append(images, f.Image)
			}
		} else if im, err := Open(member.Data); err == nil {
			images = append(images, im)
		}
	}
	return images
}
