// Package input reads points from files as people have them: delimited
// tables, JSON, JSON Lines, GeoJSON, NumPy arrays and OBJ meshes, gzipped or
// not. The content decides the format, so a pipe reads like a file.
//
// Every format takes the same steps. Its first rows are a sample, from which
// chooseLayout decides what each column is for. Rows are then checked into
// batches, and a builder joins the batches into a [Table].
package input

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadFile reads the points in the file at path.
func ReadFile(ctx context.Context, path string, opts Options) (*Table, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	return interruptible(ctx, path, func() (*Table, error) {
		f, err := os.Open(path) // blocks on a named pipe
		if err != nil {
			return nil, err
		}
		defer f.Close()
		return read(ctx, path, f, opts)
	})
}

// Read reads the points in r; name is for messages. It returns as soon as ctx
// is cancelled, though a call to r.Read that is blocked then stays in flight.
func Read(ctx context.Context, name string, r io.Reader, opts Options) (*Table, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	return interruptible(ctx, name, func() (*Table, error) { return read(ctx, name, r, opts) })
}

// interruptible waits for read or for ctx, and puts the input's name on an error.
func interruptible(ctx context.Context, name string, read func() (*Table, error)) (*Table, error) {
	var (
		table *Table
		err   error
		done  = make(chan struct{})
	)
	go func() {
		defer close(done)
		table, err = read()
	}()
	select {
	case <-ctx.Done():
		return nil, fmt.Errorf("%s: %w", name, ctx.Err())
	case <-done:
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // it would repeat the name
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return table, nil
}

func read(ctx context.Context, name string, r io.Reader, opts Options) (*Table, error) {
	opts = opts.withDefaults()
	content, size, err := openContent(ctx, r, opts.MaxBytes)
	if err != nil {
		return nil, err
	}
	start, err := peek(content)
	if err != nil {
		return nil, err
	}
	b := &builder{opts: opts, size: size, table: &Table{Name: name}}
	if bytes.HasPrefix(start, []byte(npyMagic)) {
		b.table.Format = NumPy
		err = readNPY(content, b)
	} else if err = refuseBinaryFormat(start); err == nil {
		err = readText(content, b)
	}
	if err != nil {
		return nil, err
	}
	return b.table, nil
}

func readText(content io.Reader, b *builder) error {
	text := bufio.NewReaderSize(transform.NewReader(content, unicode.BOMOverride(transform.Nop)), peekSize)
	start, err := peek(text)
	if err != nil {
		return err
	}
	if err := refuseTextFormat(start); err != nil {
		return err
	}
	if looksLikeJSON(start) {
		b.table.Format = JSON
		return readJSON(text, b)
	}
	b.table.Format = Delimited
	return readDelimited(text, b)
}
