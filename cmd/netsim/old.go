package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/internal/output"
	bar "github.com/netsim/netsim/internal/progress"
	"github.com/netsim/netsim/internal/report"
)

// These names go when the commands have moved to the internal packages.

type outputs struct {
	*output.Files
	files []struct{}
}

func openOutputs(cmd *cobra.Command, args []string, flags ...string) (*outputs, error) {
	files, err := createOutputs(cmd, args, flags...)
	return &outputs{Files: files}, err
}

func (o *outputs) writer(flag string) io.Writer       { return o.Writer(flag) }
func (o *outputs) flush() error                       { return o.Flush() }
func (o *outputs) commit() error                      { return o.Commit() }
func (o *outputs) discard()                           { o.Discard() }
func profile(files *outputs, work func() error) error { return files.Profile(work) }
func isClosedPipe(err error) bool                     { return errors.Is(err, output.ErrStdoutClosed) }
func useCores(int) error                              { return nil }

const maxCores = 1024

type summary struct{ report.Summary }

func (s *summary) add(name, format string, args ...any) { s.Add(name, format, args...) }
func (s *summary) blank()                               { s.Blank() }
func (s *summary) table(rows [][]string)                { s.Table(rows) }
func (s *summary) print(w io.Writer) error              { return s.Print(w) }

type oldProgress struct{ *bar.Line }

func newProgress(cmd *cobra.Command) *oldProgress {
	if line := bar.New(cmd.ErrOrStderr()); line != nil {
		return &oldProgress{line}
	}
	return nil
}

func (p *oldProgress) update(describe func() string) {
	if p != nil {
		p.Update(describe)
	}
}

func (p *oldProgress) clear() {
	if p != nil {
		p.Clear()
	}
}

func showWait(cmd *cobra.Command, step string) func() { return bar.Wait(cmd.ErrOrStderr(), step) }
