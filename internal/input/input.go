// Package input reads points from files as people have them.
package input

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
)

// Options chooses the columns and the limits.
type Options struct {
	Columns, Label, GroupBy, RadiusColumn, Geo string
	SkipInvalid, KeepSource                    bool
	MaxRows, MaxNumbers                        int
	MaxBytes                                   int64
}

// An OptionError is a fault in the options themselves, whatever the file.
type OptionError struct{ Flag, Value, Reason string }

func (e *OptionError) Error() string { return fmt.Sprintf("%s %q: %s", e.Flag, e.Value, e.Reason) }

// Validate reports a fault in the options as an *OptionError.
func (o Options) Validate() error {
	switch o.Geo {
	case "", "lonlat", "latlon", "off":
		return nil
	}
	return &OptionError{"--geo", o.Geo, "use lonlat, latlon or off"}
}

// ErrTooManyRows is wrapped by the error for an input past Options.MaxRows.
var ErrTooManyRows = errors.New("too many rows")

// A Table holds the points of one input.
type Table struct {
	Name            string
	Dim             int
	Coords          []float64
	Geo             bool
	Columns, Unused []string
	Skipped         int
	Radii           []float64
	Groups          []int32
	GroupNames      []string
	header          []string
	records         [][]string
}

// Len returns the number of points.
func (t *Table) Len() int { return len(t.Coords) / t.Dim }

// Row returns the data row, from 1, of point i.
func (t *Table) Row(i int) int { return i + 1 }

// Label returns the name of point i, or "".
func (t *Table) Label(int) string { return "" }

// Where names the place of coordinate j of point i.
func (t *Table) Where(i, j int) string {
	if j < 0 {
		return fmt.Sprintf("%s: row %d", t.Name, i+1)
	}
	return fmt.Sprintf("%s: row %d, column %q", t.Name, i+1, t.Columns[j])
}

// WriteRows writes the header and the kept rows.
func (t *Table) WriteRows(w io.Writer, keep func(i int) bool) error {
	var rows [][]string
	if t.header != nil {
		rows = append(rows, t.header)
	}
	for i, row := range t.records {
		if keep(i) {
			rows = append(rows, row)
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// ReadFile reads the points in the file at path.
func ReadFile(ctx context.Context, path string, opts Options) (*Table, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return Read(ctx, path, f, opts)
}

// Read reads the points in r; name is for messages.
func Read(ctx context.Context, name string, r io.Reader, opts Options) (*Table, error) {
	if err := errors.Join(opts.Validate(), ctx.Err()); err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(r).ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	t := &Table{Name: name}
	if len(rows) > 0 {
		t.Dim = len(rows[0])
		for j := range t.Dim {
			t.Columns = append(t.Columns, strconv.Itoa(j+1))
		}
		if _, err := strconv.ParseFloat(rows[0][0], 64); err != nil {
			t.header, t.Columns, rows = rows[0], rows[0], rows[1:]
		}
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s: no points", name)
	}
	if opts.MaxRows > 0 && len(rows) > opts.MaxRows {
		return nil, fmt.Errorf("%s: %w", name, ErrTooManyRows)
	}
	t.records = rows
	for i, row := range rows {
		for j, cell := range row {
			v, err := strconv.ParseFloat(cell, 64)
			if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
				return nil, fmt.Errorf("%s: %q is not a finite number", t.Where(i, j), cell)
			}
			t.Coords = append(t.Coords, v)
		}
	}
	return t, nil
}
