// Package output writes a command's files and standard streams so that nothing is lost:
// no file is replaced by half of one, and no output overwrites an input or another output.
package output

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
)

// ErrInUse is the fault of an output that is also an input, or another output.
var ErrInUse = errors.New("which this command also uses")

// Request is a file to write, and the flag that named it.
type Request struct{ Flag, Path string }

// InUse is what a command reads and writes besides its files.
type InUse struct {
	Paths          []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Files are the files that a command writes. They are opened before the work, so a bad
// path costs nothing, and put in place after it, so a failure spoils nothing.
type Files struct{ files []*file }

// Create opens the files. Defer Discard, and call Commit on success.
//
// A reader that leaves one pipe, [Stdout] included, does not cost the other files: the
// rest of what it was to get is dropped. For all but Stdout, Commit then says so.
func Create(ctx context.Context, inUse InUse, wanted ...Request) (*Files, error) {
	o := new(Files)
	if err := o.locate(inUse, wanted); err != nil {
		return nil, err
	}
	for _, f := range o.files {
		if err := f.open(ctx); err != nil {
			o.Discard()
			return nil, f.describe(err)
		}
		if p, ok := f.sink.(*pipe); ok && len(wanted) > 1 {
			p.whenClosed = nil
		}
	}
	if p, ok := inUse.Stdout.(*pipe); ok && len(wanted) > 0 {
		p.whenClosed = nil
	}
	return o, nil
}

// locate finds the files, and refuses any that is in use.
func (o *Files) locate(inUse InUse, wanted []Request) error {
	for _, request := range wanted {
		f := &file{Request: request}
		if err := f.locate(); err != nil {
			return f.describe(err)
		}
		if f.isNew {
			defer os.Remove(f.target) // only once the others have been compared with it
		}
		isDevice := f.info.Mode()&fs.ModeCharDevice != 0 // such as /dev/null, which holds nothing
		if !isDevice && inUse.has(f.info) {
			return fmt.Errorf("--%s would overwrite %s, %w", f.Flag, f.Path, ErrInUse)
		}
		inUse.Paths = append(slices.Clip(inUse.Paths), f.Path)
		o.files = append(o.files, f)
	}
	return nil
}

func (u InUse) has(target fs.FileInfo) bool {
	same := func(info fs.FileInfo, err error) bool { return err == nil && os.SameFile(info, target) }
	for _, stream := range []any{u.Stdin, u.Stdout, u.Stderr} {
		if file, ok := stream.(*os.File); ok && same(file.Stat()) {
			return true
		}
	}
	return slices.ContainsFunc(u.Paths, func(path string) bool { return same(os.Stat(path)) })
}

// Writer returns the buffered file of a flag, or nil if the flag was not given.
func (o *Files) Writer(flag string) io.Writer {
	for _, f := range o.files {
		if f.Flag == flag {
			return f.buffer
		}
	}
	return nil
}

// Flush returns the failure of any write so far.
func (o *Files) Flush() (err error) {
	for _, f := range o.files {
		err = cmp.Or(err, f.buffer.Flush())
	}
	return err
}

// Commit puts the files in place, if all of them could be written.
func (o *Files) Commit() (err error) {
	if err := o.Flush(); err != nil {
		return err
	}
	for _, f := range o.files {
		if err := f.finish(); err != nil {
			return err
		}
	}
	for _, f := range o.files {
		err = cmp.Or(err, f.deliver())
	}
	return err
}

// Discard removes the temporary files. After Commit it does nothing, so it can be deferred.
func (o *Files) Discard() {
	for _, f := range o.files {
		f.discard()
	}
}
