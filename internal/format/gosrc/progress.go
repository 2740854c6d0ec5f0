package gosrc

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// A progress keeps one line of a terminal up to date during a long load. The
// nil progress shows nothing.
type progress struct {
	files   atomic.Int64
	done    chan struct{}
	drawing sync.WaitGroup
}

const (
	progressInterval = 500 * time.Millisecond
	eraseLine        = "\r\x1b[K"
)

func showProgress(terminal io.Writer) *progress {
	if terminal == nil {
		return nil
	}
	p := &progress{done: make(chan struct{})}
	p.drawing.Go(func() {
		start, ticks, erase := time.Now(), time.Tick(progressInterval), ""
		for {
			select {
			case <-p.done:
				fmt.Fprint(terminal, erase)
				return
			case <-ticks:
			}
			stage := "the go command is listing and compiling"
			if files := p.files.Load(); files > 0 {
				stage = fmt.Sprintf("%d files read", files)
			}
			erase = eraseLine
			fmt.Fprintf(terminal, "%sLoading Go packages: %s (%v)", erase, stage, time.Since(start).Round(time.Second))
		}
	})
	return p
}

func (p *progress) parsedFile() {
	if p != nil {
		p.files.Add(1)
	}
}

// stop erases the line.
func (p *progress) stop() {
	if p != nil {
		close(p.done)
		p.drawing.Wait()
	}
}
