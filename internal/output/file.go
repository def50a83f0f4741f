package output

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/natefinch/atomic"

	"github.com/netsim/netsim/internal/interrupt"
)

const bufferSize = 64 << 10

// file is one output. A regular file is written beside its target and renamed over
// it; a device or a pipe is written directly.
type file struct {
	Request
	info   fs.FileInfo // of what Path names
	target string      // Path with its links followed, for a regular file
	isNew  bool

	handle *os.File
	sink   io.Writer // handle, or a pipe around it
	buffer *bufio.Writer
}

// locate has the operating system say which file the path names. It can only say that
// of a file that exists, so a new one is made, empty, for the caller to remove.
func (f *file) locate() (err error) {
	f.info, err = os.Stat(f.Path)
	missing := errors.Is(err, fs.ErrNotExist)
	if !missing && (err != nil || !f.info.Mode().IsRegular()) {
		return err
	}
	probe, err := os.OpenFile(f.Path, os.O_WRONLY|os.O_CREATE, 0o666) // also refuses a read-only file
	if err != nil {
		return err
	}
	defer probe.Close()
	if f.info, err = probe.Stat(); err != nil {
		return err
	}
	f.target, err = filepath.EvalSymlinks(f.Path)
	f.isNew = missing && err == nil
	return err
}

func (f *file) open(ctx context.Context) (err error) {
	if f.target == "" { // a FIFO opens only when it has a reader
		f.handle, err = interrupt.Await(ctx, func() (*os.File, error) { return os.OpenFile(f.Path, os.O_WRONLY, 0) })
	} else if f.handle, err = os.CreateTemp(filepath.Dir(f.target), ".netsim-"); err == nil {
		_ = f.handle.Chmod(f.info.Mode().Perm()) // where the file system has modes
		interrupt.OnAbort(ctx, f.discard)
	}
	f.sink, f.buffer = f.handle, bufio.NewWriterSize(f, bufferSize)
	if isPipe(f.info) {
		f.sink = &pipe{ctx: ctx, file: f.handle, whenClosed: syscall.EPIPE}
	}
	return err
}

// Write is what the buffer empties into.
func (f *file) Write(data []byte) (int, error) {
	n, err := f.sink.Write(data)
	return n, f.describe(err)
}

// finish does all that can fail for want of space, so that no file is replaced before it.
func (f *file) finish() error {
	if f.target != "" && !f.isNew { // or a crash could leave neither the old file nor the new
		if err := f.handle.Sync(); err != nil {
			return f.describe(err)
		}
	}
	return f.describe(f.handle.Close())
}

// deliver puts a regular file in place. For a pipe, it reports a reader that left early.
func (f *file) deliver() error {
	if p, ok := f.sink.(*pipe); ok {
		return f.describe(p.failure)
	}
	if f.target == "" {
		return nil
	}
	return f.describe(atomic.ReplaceFile(f.handle.Name(), f.target))
}

func (f *file) discard() {
	if f.handle == nil {
		return
	}
	if f.target == "" {
		go f.handle.Close() // it may wait for a write that was left behind
		return
	}
	_ = f.handle.Close()
	_ = os.Remove(f.handle.Name())
}

// describe names the user's path, not the temporary one.
func (f *file) describe(err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", f.Path, err)
}
