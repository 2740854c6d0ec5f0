//go:build !unix

package source

import "os"

// Here every file is streamed.

func mapFile(*os.File, int) []byte { return nil }

func unmapFile([]byte) {}

func releasePages([]byte) {}
