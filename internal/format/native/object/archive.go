package object

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
)

const (
	archiveMagic     = "!<arch>\n"
	thinArchiveMagic = "!<thin>\n"
	memberHeaderSize = 60
	maxMemberName    = 4096
)

func isArchive(head []byte) bool {
	return bytes.HasPrefix(head, []byte(archiveMagic)) || bytes.HasPrefix(head, []byte(thinArchiveMagic))
}

// archiveMembers returns the members of an archive in the GNU, BSD or Windows
// form, or the file itself if it is none.
func archiveMembers(file Member) (members []Member, err error) {
	data := file.Data
	if !isArchive(data) {
		return []Member{file}, nil
	}
	if bytes.HasPrefix(data, []byte(thinArchiveMagic)) {
		return nil, errors.New("this is a thin archive, which only names its object files; give gyre those")
	}
	var longNames string
	for offset := uint64(len(archiveMagic)); offset < uint64(len(data)); offset += offset & 1 {
		header, err := extent(data, offset, memberHeaderSize, "member header")
		if err != nil {
			return nil, err
		}
		name := strings.TrimSpace(string(header[:16]))
		size, err := strconv.ParseUint(strings.TrimSpace(string(header[48:58])), 10, 64)
		if err != nil || string(header[58:]) != "`\n" {
			return nil, corrupt("no member header at offset %#x", offset)
		}
		body, err := extent(data, offset+memberHeaderSize, size, name)
		if err != nil {
			return nil, err
		}
		offset += memberHeaderSize + size

		if name == "//" {
			longNames = string(body)
			continue
		}
		member := named(name, body, longNames)
		if member.isIndex() {
			continue
		}
		if file.Name != "" {
			member.Name = file.Name + ":" + member.Name
		}
		members = append(members, member)
	}
	return members, nil
}

// named finds a member's name, which may be in the table of long names or at the
// start of its body.
func named(field string, body []byte, longNames string) Member {
	number, err := strconv.ParseUint(field[strings.IndexByte(field, '/')+1:], 10, 31)
	switch {
	case err == nil && strings.HasPrefix(field, "#1/") && int(number) <= len(body):
		return Member{string(bytes.TrimRight(body[:number], "\x00")), body[number:]}
	case err == nil && field[0] == '/' && int(number) < len(longNames):
		field = longNames[number:min(len(longNames), int(number)+maxMemberName)]
		if end := strings.IndexAny(field, "\n\x00"); end >= 0 {
			field = field[:end]
		}
	}
	return Member{strings.TrimSuffix(field, "/"), body}
}

// isIndex reports whether m only lists symbols: it is the archive's index, or an
// entry of a Windows import library.
func (m Member) isIndex() bool {
	switch m.Name {
	case "", "/SYM64", "/<ECSYMBOLS>", "__.PKGDEF":
		return true
	}
	return strings.HasPrefix(m.Name, "__.SYMDEF") || bytes.HasPrefix(m.Data, []byte("\x00\x00\xff\xff\x00\x00"))
}
