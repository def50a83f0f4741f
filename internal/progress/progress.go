// Package progress shows on a terminal how a long job is going.
package progress

import (
	"fmt"
	"io"
	"math"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Line is a line of progress, shown only once the job has proved long. Nil shows
// nothing. It is for one goroutine at a time.
type Line struct {
	stderr io.Writer
	bar    *progressbar.ProgressBar
	due    time.Time
}

const interval = 100 * time.Millisecond

// IsTerminal reports whether w is a terminal.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// New returns a line on stderr, or nil if that is not a terminal.
func New(stderr io.Writer) *Line {
	if !IsTerminal(stderr) {
		return nil
	}
	return &Line{stderr: stderr, due: time.Now().Add(500 * time.Millisecond)}
}

// Update calls describe, and shows its text, if the line is due for a change.
func (p *Line) Update(describe func() string) {
	if p == nil || time.Now().Before(p.due) {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(-1, progressbar.OptionSetWriter(p.stderr), progressbar.OptionClearOnFinish(),
			progressbar.OptionSpinnerType(14), progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionSetElapsedTime(false))
	}
	p.bar.Describe(describe())
	p.due = time.Now().Add(interval)
}

// Clear removes the line, which must be done before anything else is printed.
func (p *Line) Clear() {
	if p != nil && p.bar != nil {
		_ = p.bar.Finish() // a failed write to a terminal loses no result
		p.bar = nil
	}
}

// Wait names a step that reports no progress of its own, until done is first called.
func Wait(stderr io.Writer, step string) (done func()) {
	return follow(stderr, func() string { return step })
}

// Gap is Wait for a search, which may report its gap from any goroutine.
func Gap(stderr io.Writer, step string) (report func(gap float64), done func()) {
	var latest atomic.Uint64
	return func(gap float64) { latest.Store(math.Float64bits(gap)) }, follow(stderr, func() string {
		if gap := math.Float64frombits(latest.Load()); gap > 0 {
			return fmt.Sprintf("%s: gap %.0e", step, gap)
		}
		return step
	})
}

// follow keeps a line up to date on a goroutine of its own, until done is first called.
func follow(stderr io.Writer, describe func() string) (done func()) {
	p := New(stderr)
	if p == nil {
		return func() {}
	}
	stop := make(chan struct{})
	var spinner sync.WaitGroup
	spinner.Go(func() {
		defer p.Clear()
		for tick := time.Tick(interval); ; {
			select {
			case <-stop:
				return
			case <-tick:
				p.Update(describe)
			}
		}
	})
	return sync.OnceFunc(func() {
		close(stop)
		spinner.Wait()
	})
}
