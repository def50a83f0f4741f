package input

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
)

// readNPY reads a NumPy array. Memory follows the bytes that arrive, never
// the shape that the header claims.
func readNPY(r *bufio.Reader, b *builder) error {
	a, err := readNPYHeader(r)
	if err != nil {
		return err
	}
	if a.rows > b.opts.MaxNumbers/a.cols {
		return fmt.Errorf("an array of %d by %d is more than the limit of %d numbers; split it", a.rows, a.cols, b.opts.MaxNumbers)
	}
	if a.cols > maxColumns || a.cols > maxDim && b.opts.Columns == "" {
		return fmt.Errorf("%d columns are more than the limit of %d dimensions; the shape must be (points, dimensions)", a.cols, maxDim)
	}
	cs := make(columns, a.cols)
	for j := range cs {
		cs[j] = newColumn(j, "")
		cs[j].seen[numberCell] = 1
	}
	l, err := b.start(cs, nil)
	if err != nil {
		return err
	}
	if err := b.checkLimits(a.rows, 0); err != nil && !b.opts.SkipInvalid {
		return err
	}
	rowSize := a.cols * a.itemSize
	if int64(a.rows)*int64(rowSize) <= b.size {
		b.expect(a.rows)
	}

	var data, byColumn []byte
	if a.fortran {
		if byColumn, err = a.read(r, nil, a.rows*rowSize, b.size); err != nil {
			return err
		}
	}
	rows := &batch{layout: l}
	for done, step := 0, max(1, blockSize/rowSize); done < a.rows; done += step {
		n := min(step, a.rows-done)
		if a.fortran {
			data = a.transpose(data[:0], byColumn, done, n)
		} else if data, err = a.read(r, data[:0], n*rowSize, b.size); err != nil {
			return err
		}
		rows.reset()
		a.addRows(rows, data)
		if err := b.merge(rows, 0); err != nil {
			return err
		}
	}
	// Reading to the end also checks a gzip's sum.
	if _, err := r.ReadByte(); err == nil {
		return errors.New("more data follows the array; save one array in each .npy file")
	} else if !errors.Is(err, io.EOF) {
		return err
	}
	return b.finish(framed(a.header, "", ""))
}

// read appends n bytes to data; size is the file's, if known.
func (a *array) read(r io.Reader, data []byte, n int, size int64) ([]byte, error) {
	for len(data) < n {
		data = roomFor(data, min(n-len(data), max(blockSize, int(size))))
		got, err := io.ReadFull(r, data[len(data):min(n, cap(data))])
		if err == io.EOF || err == io.ErrUnexpectedEOF { //nolint:errorlint // a wrapped one has its own explanation
			return nil, fmt.Errorf("the file is cut short: its header promises %d by %d numbers", a.rows, a.cols)
		} else if err != nil {
			return nil, err
		}
		data = data[:len(data)+got]
	}
	return data, nil
}

// transpose appends n rows, from row first, of an array stored by column.
func (a *array) transpose(data, byColumn []byte, first, n int) []byte {
	for i := first; i < first+n; i++ {
		for j := range a.cols {
			data = append(data, byColumn[(j*a.rows+i)*a.itemSize:][:a.itemSize]...)
		}
	}
	return data
}

func (a *array) addRows(b *batch, data []byte) {
	rowSize := a.cols * a.itemSize
	if b.label == none && b.group == none && b.radius == none && !b.geo && !b.keepSource {
		if a.addPlainRows(b, data) {
			return
		}
		b.reset()
	}
	cells := make([][]byte, a.cols)
	for row := range slices.Chunk(data, rowSize) {
		for _, j := range []int{b.label, b.group} {
			if j != none {
				cells[j] = strconv.AppendFloat(cells[j][:0], a.decode(row[j*a.itemSize:]), 'f', -1, 64)
			}
		}
		if !b.endRow(a.addPoint(b, row), 0, cells, row) {
			return
		}
	}
}

// addPlainRows is the fast path. It reports whether every value was finite.
func (a *array) addPlainRows(b *batch, data []byte) bool {
	rowSize := a.cols * a.itemSize
	values := b.values
	for start := 0; start < len(data); start += rowSize {
		for _, j := range b.coords {
			value := a.decode(data[start+j*a.itemSize:])
			if !isFinite(value) {
				return false
			}
			values = append(values, value)
		}
	}
	b.values = values
	b.endPlainRows(len(data)/rowSize, 0, 0)
	return true
}

func (a *array) addPoint(b *batch, row []byte) *fault {
	add := func(to *[]float64, j int) *fault {
		value := a.decode(row[j*a.itemSize:])
		if !isFinite(value) {
			return b.badCell(j, fmt.Sprintf("%v is not a finite number", value))
		}
		*to = append(*to, value)
		return nil
	}
	for _, j := range b.coords {
		if f := add(&b.values, j); f != nil {
			return f
		}
	}
	if b.radius != none {
		if f := add(&b.radii, b.radius); f != nil {
			return f
		}
	}
	return b.checkRanges()
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
