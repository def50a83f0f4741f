// Package pointio reads points from files as people have them: tables, Excel
// workbooks, Parquet, JSON, GeoJSON, WKT, NumPy arrays and OBJ meshes, gzipped or
// not. The content decides the format, so a pipe reads like a file.
//
// Every format takes the same steps. It offers its columns and first rows as a
// sample, from which chooseLayout decides which numbers are the point. Its rows
// are then checked in batches, on all cores, and joined in order into a [Table].
//
// The build tag pointio_lite leaves out Excel and Parquet, for a smaller program.
package pointio

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/netsim/netsim/internal/guard"
)

// ReadFile reads the points in the file at path.
func ReadFile(ctx context.Context, path string, opts Options) (*Table, error) {
	return ScanFile(ctx, path, opts, nil)
}

// Read reads the points in r; name is for messages, and tells a .xyz cloud. A fault in
// the input is an *[Error]. Read returns as soon as ctx is cancelled, though a call to
// r.Read that is blocked then stays in flight.
func Read(ctx context.Context, name string, r io.Reader, opts Options) (*Table, error) {
	return Scan(ctx, name, r, opts, nil)
}

// Scan is [Read] in constant memory. It calls visit with the points in parts, in order
// and on the caller's goroutine, and stops at its error. A part's rows, lines and
// groups are numbered as in the whole. The result has no points, but has the notes
// and the count of skipped rows. With a nil visit, Scan is Read.
func Scan(ctx context.Context, name string, r io.Reader, opts Options, visit func(part *Table) error) (*Table, error) {
	return scan(ctx, name, opts, visit, func(rd *reader) error { return rd.read(r) })
}

// ScanFile is [Scan] for the file at path.
func ScanFile(ctx context.Context, path string, opts Options, visit func(part *Table) error) (*Table, error) {
	return scan(ctx, path, opts, visit, func(rd *reader) error {
		f, err := os.Open(path) // blocks on a named pipe
		if err != nil {
			return err
		}
		defer f.Close()
		return rd.read(f)
	})
}

// scan runs read on a goroutine of its own, so that a blocked read cannot outlast ctx.
func scan(ctx context.Context, name string, opts Options, visit func(*Table) error, read func(*reader) error) (*Table, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	r := &reader{ctx: ctx, opts: opts.withDefaults(visit != nil), table: &Table{Name: name}}
	if visit != nil {
		r.parts = make(chan *Table)
	}
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() { done <- err }()
		defer guard.Recover(&err)
		err = read(r)
	}()
	for {
		select {
		case <-ctx.Done():
			return nil, &Error{Name: name, Cause: ctx.Err().Error(), err: ctx.Err()}
		case part := <-r.parts:
			if err := visit(part); err != nil {
				return nil, err
			}
		case err := <-done:
			if err != nil {
				return nil, publish(err, r.table)
			}
			return r.table, nil
		}
	}
}

// read tells the format by its first bytes.
func (r *reader) read(input io.Reader) error {
	content, err := openContent(r.ctx, input, r.opts.MaxBytes)
	if err != nil {
		return err
	}
	r.size = content.size
	start, err := peek(content.Reader)
	switch {
	case err != nil:
		return err
	case bytes.HasPrefix(start, []byte("PK\x03\x04")):
		return r.readZip(content)
	case r.opts.Sheet != "":
		return errNoSheets()
	case bytes.HasPrefix(start, []byte("PAR1")) && isBinary(start):
		return r.readParquet(content)
	case bytes.HasPrefix(start, []byte(npyMagic)):
		return r.readNPY(content.Reader)
	}
	text := content.Reader
	if len(start) > 0 && start[0] >= 0xef { // perhaps a byte-order mark
		text = bufio.NewReaderSize(transform.NewReader(text, unicode.BOMOverride(transform.Nop)), bufferSize)
		if start, err = peek(text); err != nil {
			return err
		}
	}
	if err := refuseForeign(start, r.size); err != nil {
		return err
	}
	if looksLikeJSON(string(start)) {
		return r.readJSON(text)
	}
	return r.readText(text)
}

func errNoSheets() error {
	return failf("this is not an Excel workbook, so it has no sheets").advise("leave out --sheet")
}
