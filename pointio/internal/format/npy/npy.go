// Package npy reads NumPy's arrays.
package npy

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/x448/float16"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
	"github.com/netsim/netsim/pointio/internal/format"
	"github.com/netsim/netsim/pointio/internal/layout"
)

// Magic starts every file.
const Magic = "\x93NUMPY"

var (
	// The header is a Python dictionary, with its keys in any order.
	descrKey = regexp.MustCompile(`['"]descr['"]\s*:\s*(?:\[|['"]([^'"]*))`)
	orderKey = regexp.MustCompile(`['"]fortran_order['"]\s*:\s*(True|False)`)
	shapeKey = regexp.MustCompile(`['"]shape['"]\s*:\s*\(([\d\sL,]*)\)`)

	decoders = map[string]func([]byte, binary.ByteOrder) ([]float64, func(k int) string){
		"f2": decode[float16.Float16], "f4": decode[float32], "f8": decode[float64], "b1": decode[uint8],
		"i1": decode[int8], "i2": decode[int16], "i4": decode[int32], "i8": decode[int64],
		"u1": decode[uint8], "u2": decode[uint16], "u4": decode[uint32], "u8": decode[uint64],
	}
)

// decode returns items as numbers, and exactly as text, which a large integer needs.
func decode[T float32 | float64 | int8 | int16 | int32 | int64 | uint8 | ~uint16 | uint32 | uint64](data []byte, order binary.ByteOrder) ([]float64, func(k int) string) {
	items := make([]T, len(data)/binary.Size(T(0)))
	_, _ = binary.Decode(data, order, items)
	numbers := make([]float64, len(items))
	for k, item := range items {
		if half, ok := any(item).(float16.Float16); ok {
			numbers[k] = float64(half.Float32())
		} else {
			numbers[k] = float64(item)
		}
	}
	return numbers, func(k int) string {
		if x := numbers[k]; x > -1<<53 && x < 1<<53 {
			return strconv.FormatFloat(x, 'f', -1, 64)
		}
		return fmt.Sprint(items[k])
	}
}

// An array is what a header describes.
type array struct {
	descr            string // such as <f8
	shape            []string
	rows, cols, size int  // the last is that of an item
	fortran          bool // stored a column at a time
}

// readHeader leaves r at the array's first item.
func readHeader(r *bufio.Reader) (*array, error) {
	var start [12]byte
	peeked, _ := r.Peek(len(start))
	copy(start[:], peeked)
	size := 10 + int64(binary.LittleEndian.Uint16(start[8:]))
	if start[6] > 1 {
		size = 12 + int64(binary.LittleEndian.Uint32(start[8:]))
	}
	header, _ := io.ReadAll(io.LimitReader(r, min(size, 1<<20)))
	descr, order, shape := descrKey.FindSubmatch(header), orderKey.FindSubmatch(header), shapeKey.FindSubmatch(header)
	if int64(len(header)) < size || descr == nil || order == nil || shape == nil {
		return nil, errors.New("the .npy header is damaged or cut short")
	}
	a := &array{descr: string(descr[1]), fortran: order[1][0] == 'T'}
	a.shape = strings.FieldsFunc(string(shape[1]), func(r rune) bool { return r < '0' || r > '9' })
	switch axes := len(a.shape); {
	case descr[1] == nil:
		return nil, errors.New("the array has named fields; save numpy.lib.recfunctions.structured_to_unstructured(array), or CSV")
	case decoders[strings.TrimLeft(a.descr, "<>|=")] == nil:
		return nil, fmt.Errorf("the array's type %s is not a plain integer or float; save it as array.astype(float)", cell.Quote(a.descr))
	case axes == 1:
		a.cols = 1
	case axes == 2, axes == 3 && a.shape[1] == "1": // OpenCV's contours are (n, 1, 2)
		a.cols, _ = strconv.Atoi(a.shape[axes-1]) // too large a number gives the largest int
	default:
		return nil, fmt.Errorf("the array has %d axes; reshape it to (points, dimensions)", axes)
	}
	a.rows, _ = strconv.Atoi(a.shape[0])
	a.size = int(a.descr[len(a.descr)-1] - '0')
	return a, nil
}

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

func (a *array) decode(data []byte) (numbers []float64, text func(k int) string) {
	var order binary.ByteOrder = binary.LittleEndian
	if a.descr[0] == '>' {
		order = binary.BigEndian
	}
	return decoders[strings.TrimLeft(a.descr, "<>|=")](data, order)
}

// sample needs the cells of only the first column, which may be an index.
func (a *array) sample(data []byte) *layout.Sample {
	s := &layout.Sample{Columns: slices.Repeat([]layout.Column{{Numeric: true}}, a.cols)}
	for k := range min(len(data)/(a.cols*a.size), layout.SampleRows) {
		_, text := a.decode(data[k*a.cols*a.size:][:a.size])
		s.Rows = append(s.Rows, layout.Row{Cells: []string{text(0)}})
	}
	return s
}

func (a *array) block(data []byte, l *layout.Layout) format.Block {
	return func(yield func(*layout.Row) bool) {
		numbers, text := a.decode(data)
		row, source := layout.Row{Cells: make([]string, max(l.Label, l.Group)+1)}, string(data)
		for at := 0; at < len(numbers); at += a.cols {
			row.Numbers, row.Source = numbers[at:][:a.cols], source[at*a.size:][:a.cols*a.size]
			for _, j := range [...]int{l.Label, l.Group} {
				if j != layout.None {
					row.Cells[j] = text(at + j)
				}
			}
			if !yield(&row) {
				return
			}
		}
	}
}

func (a *array) write(w *bufio.Writer, rows []format.Kept) error {
	dict := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%d,%s), }", a.descr, len(rows), strings.Join(a.shape[1:], ","))
	dict += strings.Repeat(" ", 63-(len(Magic)+4+len(dict))%64) + "\n"
	start := binary.LittleEndian.AppendUint16([]byte(Magic+"\x01\x00"), uint16(len(dict)))
	return format.Framed(string(start)+dict, "", "")(w, rows)
}
