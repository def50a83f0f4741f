package main

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// progress is a line on stderr that says how a long job is going. It shows only on
// a terminal, and only once the job has proved long. Nil shows nothing.
type progress struct {
	stderr io.Writer
	bar    *progressbar.ProgressBar
	due    time.Time
}

const progressInterval = 100 * time.Millisecond

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func newProgress(cmd *cobra.Command) *progress {
	if !isTerminal(cmd.ErrOrStderr()) {
		return nil
	}
	return &progress{stderr: cmd.ErrOrStderr(), due: time.Now().Add(500 * time.Millisecond)}
}

// update calls describe, and shows its text, if the line is due for a change.
func (p *progress) update(describe func() string) {
	if p == nil || time.Now().Before(p.due) {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(-1, progressbar.OptionSetWriter(p.stderr), progressbar.OptionClearOnFinish(),
			progressbar.OptionSpinnerType(14), progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionSetElapsedTime(false))
	}
	p.bar.Describe(describe())
	p.due = time.Now().Add(progressInterval)
}

// clear removes the line, which must be done before anything else is printed.
func (p *progress) clear() {
	if p != nil && p.bar != nil {
		_ = p.bar.Finish() // a failed write to a terminal loses no result
		p.bar = nil
	}
}

// showWait names a step that reports no progress of its own, until done is first called.
func showWait(cmd *cobra.Command, step string) (done func()) {
	p := newProgress(cmd)
	if p == nil {
		return func() {}
	}
	stop := make(chan struct{})
	var spinner sync.WaitGroup
	spinner.Go(func() {
		defer p.clear()
		for tick := time.Tick(progressInterval); ; {
			select {
			case <-stop:
				return
			case <-tick:
				p.update(func() string { return step })
			}
		}
	})
	return sync.OnceFunc(func() {
		close(stop)
		spinner.Wait()
	})
}
