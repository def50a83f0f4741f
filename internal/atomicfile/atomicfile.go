// Package atomicfile writes a file so that a failure leaves the old one whole.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write calls write with a buffered writer. Only if it returns nil does what it wrote
// take the place of the file at path. A device or a pipe is written directly.
func Write(path string, write func(io.Writer) error) error {
	file, err := Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	if err := write(file); err != nil {
		return err
	}
	return file.Commit()
}

// File is a file that appears at its path when it is committed.
type File struct {
	*bufio.Writer
	file    *os.File
	path    string // as the user gave it
	target  string // with links followed
	pending string // the temporary file, or ""
}

// Create opens a temporary file beside path, so that a bad path fails before the work is done.
func Create(path string) (f *File, err error) {
	f = &File{path: path, target: followLinks(path)}
	// Opening the old file first keeps a read-only one from being replaced.
	var old fs.FileInfo
	if f.file, err = os.OpenFile(path, os.O_WRONLY, 0); err == nil {
		old, err = f.file.Stat()
	}
	if errors.Is(err, fs.ErrNotExist) || err == nil && old.Mode().IsRegular() {
		_ = f.file.Close()
		err = f.createPending(old)
	}
	if err != nil {
		return nil, f.describe(err)
	}
	f.Writer = bufio.NewWriterSize(writerFunc(func(data []byte) (int, error) {
		n, err := f.file.Write(data)
		return n, f.describe(err)
	}), 64<<10)
	return f, nil
}

// createPending opens the temporary file, with the permissions of the old one, if any.
func (f *File) createPending(old fs.FileInfo) (err error) {
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
	}
	f.pending = filepath.Join(filepath.Dir(f.target), ".netsim-"+rand.Text())
	f.file, err = os.OpenFile(f.pending, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err == nil && old != nil {
		_ = f.file.Chmod(mode) // undoes the umask, where the file system has modes
	}
	return err
}

// followLinks returns the file that path names, even if it is yet to be made.
func followLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	target, err := os.Readlink(path)
	switch {
	case err != nil:
		return path
	case filepath.IsAbs(target):
		return target
	}
	return filepath.Join(filepath.Dir(path), target)
}

type writerFunc func([]byte) (int, error)

func (w writerFunc) Write(data []byte) (int, error) { return w(data) }

// Commit puts the file in place.
func (f *File) Commit() error {
	if err := f.Flush(); err != nil {
		return err
	}
	if err := f.file.Close(); err != nil || f.pending == "" {
		return f.describe(err)
	}
	return f.describe(os.Rename(f.pending, f.target))
}

// Discard removes the temporary file. After Commit it does nothing, so it can be deferred.
func (f *File) Discard() {
	_ = f.file.Close()
	if f.pending != "" {
		_ = os.Remove(f.pending)
	}
}

// describe names the user's path, not the temporary one.
func (f *File) describe(err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}
