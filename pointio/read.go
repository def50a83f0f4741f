// Package pointio reads points from files as people have them: tables, Excel
// workbooks, Parquet, JSON, GeoJSON, WKT, NumPy arrays and OBJ meshes, gzipped or
// not. The content decides the format, so a pipe reads like a file.
//
// Each format, in internal/format, offers its first rows as a sample, from which
// internal/layout decides which numbers are the point. Its rows are then read in
// blocks, on all cores, and gathered in order into a [Table].
//
// The build tag pointio_lite leaves out Excel and Parquet, for a smaller program.
package pointio

import (
	"cmp"
	"context"
	"io"
	"math"
	"os"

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
	return scan(ctx, name, opts, visit, func(g *gatherer) error { return g.read(r) })
}

// ScanFile is [Scan] for the file at path.
func ScanFile(ctx context.Context, path string, opts Options, visit func(part *Table) error) (*Table, error) {
	return scan(ctx, path, opts, visit, func(g *gatherer) error {
		f, err := os.Open(path) // blocks on a named pipe
		if err != nil {
			return err
		}
		defer f.Close()
		return g.read(f)
	})
}

// scan runs read on a goroutine of its own, so that a blocked read cannot outlast ctx.
func scan(ctx context.Context, name string, opts Options, visit func(*Table) error, read func(*gatherer) error) (*Table, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	g := &gatherer{ctx: ctx, opts: opts, table: &Table{Name: name}}
	if visit != nil {
		g.parts, g.opts.MaxNumbers = make(chan *Table), cmp.Or(opts.MaxNumbers, math.MaxInt)
	}
	g.opts.MaxNumbers = cmp.Or(g.opts.MaxNumbers, defaultMaxNumbers)
	g.opts.MaxBytes = cmp.Or(opts.MaxBytes, defaultMaxBytes)
	done := make(chan error, 1)
	go func() { done <- guard.Call(read, g) }()
	for {
		select {
		case <-ctx.Done():
			return nil, &Error{Name: name, Cause: ctx.Err().Error(), err: ctx.Err()}
		case part := <-g.parts:
			if err := visit(part); err != nil {
				return nil, err
			}
		case err := <-done:
			if err != nil {
				return nil, publish(err, g.table)
			}
			return g.table, nil
		}
	}
}
