// Package npy reads NumPy's arrays.
package npy

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
	"github.com/netsim/netsim/pointio/internal/format"
	"github.com/netsim/netsim/pointio/internal/layout"
)

// Magic starts every file.
const Magic = "\x93NUMPY"

// Read sends the rows of an array. Memory follows the bytes that arrive, never the
// shape that the header claims.
func Read(r *bufio.Reader, maxNumbers int, opts layout.Options, sink format.Sink) (format.Writer, error) {
	a, err := readHeader(r)
	switch {
	case err != nil:
		return nil, err
	case a.rows == 0 || a.cols == 0:
		return nil, fault.ErrNoPoints
	case a.rows > maxNumbers/a.cols:
		return nil, fmt.Errorf("an array of %d by %d is more than the limit of %d numbers; split it", a.rows, a.cols, maxNumbers)
	case a.cols > layout.MaxColumns || a.cols > geom.MaxDim && opts.Columns == "" && opts.Names == nil:
		return nil, fmt.Errorf("%d columns are more than the limit of %d dimensions; the shape must be (points, dimensions)", a.cols, geom.MaxDim)
	}
	var l *layout.Layout
	step := max(layout.LeastSample, format.BlockSize/(8*a.cols))
	if a.fortran {
		step = a.rows
	}
	for done := 0; done < a.rows; done += step {
		data, err := a.readRows(r, min(step, a.rows-done))
		if l == nil && err == nil {
			l, err = sink.Start(a.sample(data))
		}
		if err != nil {
			return nil, err
		}
		for part := range slices.Chunk(data, (1+format.BlockSize/(a.cols*a.size))*a.cols*a.size) {
			if err := sink.Add(a.block(part, l)); err != nil {
				return nil, err
			}
		}
	}
	// Reading to the end also checks a gzip's sum.
	if _, err = r.ReadByte(); err == nil {
		return nil, errors.New("more data follows the array; save one array in each .npy file")
	} else if !errors.Is(err, io.EOF) {
		return nil, err
	}
	return a.write, nil
}

// readRows returns the next n rows, a row at a time.
func (a *array) readRows(r io.Reader, n int) ([]byte, error) {
	size := int64(n) * int64(a.cols*a.size)
	stored := bytes.NewBuffer(make([]byte, 0, min(size, format.BlockSize)+bytes.MinRead))
	if _, err := io.CopyN(stored, r, size); errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("the file is cut short: its header promises %d by %d numbers", a.rows, a.cols)
	} else if err != nil || !a.fortran {
		return stored.Bytes(), err
	}
	data := make([]byte, size)
	for k := range n * a.cols {
		copy(data[(k%n*a.cols+k/n)*a.size:], stored.Next(a.size))
	}
	return data, nil
}

// sample needs the cells of only the first column, which may be an index.
func (a *array) sample(data []byte) *layout.Sample {
	s := &layout.Sample{Columns: slices.Repeat([]layout.Column{{Numeric: true}}, a.cols)}
	for k := range min(len(data)/(a.cols*a.size), layout.SampleRows) {
		s.Rows = append(s.Rows, layout.Row{Cells: []string{a.text(data, k*a.cols)}})
	}
	return s
}

func (a *array) block(data []byte, l *layout.Layout) format.Block {
	return func(yield func(*layout.Row) bool) {
		numbers := a.numbers(data)
		if l.IsPlain() && cell.IsFinite(floats.Sum(numbers)) {
			yield(&layout.Row{Points: numbers})
			return
		}
		row := layout.Row{Cells: make([]string, max(l.Label, l.Group)+1)}
		for at, source := 0, string(data); source != ""; at += a.cols {
			row.Source, source = source[:a.cols*a.size], source[a.cols*a.size:]
			row.Numbers = numbers[at : at+a.cols]
			for _, j := range [...]int{l.Label, l.Group} {
				if j != layout.None {
					row.Cells[j] = a.text(data, at+j)
				}
			}
			if !yield(&row) {
				return
			}
		}
	}
}
