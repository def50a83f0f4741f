package pointio

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/netsim/netsim/pointio/internal/cell"
)

// readNPY reads a NumPy array. Memory follows the bytes that arrive, never the shape
// that the header claims.
func (r *reader) readNPY(input *bufio.Reader) error {
	a, err := readNPYHeader(input)
	switch {
	case err != nil:
		return err
	case a.rows > r.opts.MaxNumbers/a.cols:
		return fmt.Errorf("an array of %d by %d is more than the limit of %d numbers; split it", a.rows, a.cols, r.opts.MaxNumbers)
	case a.cols > maxColumns || a.cols > maxDim && r.opts.Columns == "" && r.opts.Names == nil:
		return fmt.Errorf("%d columns are more than the limit of %d dimensions; the shape must be (points, dimensions)", a.cols, maxDim)
	}
	var byColumn []byte
	if a.fortran {
		if byColumn, err = io.ReadAll(io.LimitReader(input, int64(a.rows)*int64(a.cols*a.itemSize))); err != nil {
			return err
		} else if len(byColumn)/a.itemSize < a.rows*a.cols {
			return a.cutShort()
		}
	}
	rowSize := a.cols * a.itemSize
	for done, step := 0, max(leastSample, blockSize/(8*a.cols)); done < a.rows && err == nil; done += step {
		data := make([]byte, min(step, a.rows-done)*rowSize)
		if a.fortran {
			for k := range len(data) / a.itemSize {
				copy(data[k*a.itemSize:][:a.itemSize], byColumn[(k%a.cols*a.rows+done+k/a.cols)*a.itemSize:])
			}
		} else if _, err = io.ReadFull(input, data); err == io.EOF || err == io.ErrUnexpectedEOF { //nolint:errorlint // a wrapped one has its own explanation
			err = a.cutShort()
		}
		if done == 0 && err == nil {
			err, r.mark = r.start(NumPy, a.sample(data)), '.'
		}
		if err == nil {
			err = r.submit(len(data), func(b *batch) { a.addRows(b, data) })
		}
	}
	if err := r.drain(err); err != nil {
		return err
	}
	// Reading to the end also checks a gzip's sum.
	if _, err := input.ReadByte(); err == nil {
		return errors.New("more data follows the array; save one array in each .npy file")
	} else if !errors.Is(err, io.EOF) {
		return err
	}
	return r.finish(framed(a.header, "", ""))
}

func (a *array) cutShort() error {
	return fmt.Errorf("the file is cut short: its header promises %d by %d numbers", a.rows, a.cols)
}

// sample needs the cells of only the first column, which may be an index.
func (a *array) sample(data []byte) *sample {
	s := &sample{columns: make(columns, a.cols)}
	for j := range s.columns {
		s.columns[j] = newColumn(j, "")
		s.columns[j].seen[cell.Number] = 1
	}
	for item := range slices.Chunk(data, a.cols*a.itemSize) {
		if s.rows = append(s.rows, row{cells: []string{a.text(item)}}); len(s.rows) == sampleRows {
			break
		}
	}
	return s
}

func (a *array) addRows(b *batch, data []byte) {
	numbers := make([]float64, len(data)/a.itemSize)
	for k := range numbers {
		numbers[k] = a.number(data[k*a.itemSize:])
	}
	if b.addPlain(numbers) {
		return
	}
	r := row{cells: make([]string, a.cols)}
	for source := range slices.Chunk(data, a.cols*a.itemSize) {
		r.numbers, numbers = numbers[:a.cols], numbers[a.cols:]
		for _, j := range []int{b.label, b.group} {
			if j != none {
				r.cells[j] = a.text(source[j*a.itemSize:])
			}
		}
		if b.opts.KeepSource {
			r.source = string(source)
		}
		if !b.add(&r) {
			return
		}
	}
}
