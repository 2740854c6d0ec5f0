package output

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
	"syscall"
)

// A draft is a temporary file that is removed even if a signal ends the process.
type draft struct {
	name    string
	file    *os.File
	signals chan os.Signal
	busy    sync.Mutex // held while a signal has to wait
}

func newDraft(folder string, mode fs.FileMode) (*draft, error) {
	d := &draft{
		name:    filepath.Join(folder, fmt.Sprintf(".gyre-%016x.tmp", rand.Uint64())),
		signals: make(chan os.Signal, 1),
	}
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(s) { // as SIGHUP is under nohup; to ask for it would undo that
			signal.Notify(d.signals, s)
		}
	}
	// A signal waits in the channel until the file is there to be removed.
	defer func() { go d.exitOnSignal() }()
	file, err := os.OpenFile(d.name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		d.stopSignals()
		return nil, err
	}
	d.file = file
	return d, nil
}

func (d *draft) exitOnSignal() {
	s, ok := <-d.signals
	if !ok {
		return
	}
	d.busy.Lock()
	if os.Remove(d.name) != nil {
		d.file.Close() // Windows removes no file that is open
		os.Remove(d.name)
	}
	os.Exit(128 + int(s.(syscall.Signal)))
}

// uninterrupted calls f, and holds back any signal until it has returned.
func (d *draft) uninterrupted(f func() error) error {
	d.busy.Lock()
	defer d.busy.Unlock()
	return f()
}

// discard removes the draft, unless it has been renamed.
func (d *draft) discard() {
	d.file.Close()
	os.Remove(d.name)
	d.stopSignals()
}

func (d *draft) stopSignals() {
	signal.Stop(d.signals)
	close(d.signals)
}
