package input

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"

	"codeberg.org/sbinet/npyio/npy"
	"codeberg.org/sbinet/npyio/npy/float16"
)

const npyMagic = "\x93NUMPY"

var errNPYHeader = errors.New("the .npy header is damaged or cut short")

// An array is what a .npy header describes.
type array struct {
	dtype      string // such as <f8
	rows, cols int
	flat       bool // its shape is (rows,)
	fortran    bool // stored a column at a time
	itemSize   int
	decode     func(item []byte) float64
}

// readNPYHeader leaves r at the array's first item.
func readNPYHeader(r *bufio.Reader) (a *array, err error) {
	// npyio allocates whatever length the header claims, and panics if it is malformed.
	if start, _ := r.Peek(12); len(start) < 12 || start[6] > 1 && binary.LittleEndian.Uint32(start[8:]) > bufferSize {
		return nil, errNPYHeader
	}
	defer func() {
		if recover() != nil {
			a, err = nil, errNPYHeader
		}
	}()
	file, err := npy.NewReader(r)
	if err != nil {
		return nil, errNPYHeader
	}
	descr := file.Header.Descr
	a = &array{dtype: strings.Trim(descr.Type, `'"`), fortran: descr.Fortran, cols: 1, flat: len(descr.Shape) == 1}
	if len(descr.Shape) != 1 && len(descr.Shape) != 2 {
		return nil, fmt.Errorf("the array has %d axes; reshape it to (points, dimensions)", len(descr.Shape))
	}
	if a.rows = descr.Shape[0]; !a.flat {
		a.cols = descr.Shape[1]
	}
	if strings.HasPrefix(a.dtype, "[") {
		return nil, errors.New("the array has named fields; save numpy.lib.recfunctions.structured_to_unstructured(array), or CSV")
	}
	if a.decode = itemDecoder(a.dtype); a.decode == nil {
		return nil, fmt.Errorf("the array's type %s is not a plain integer or float; save it as array.astype(float)", quote(a.dtype))
	}
	a.itemSize = int(a.dtype[2] - '0')
	switch {
	case a.rows < 0 || a.cols < 0:
		return nil, errNPYHeader
	case a.rows == 0 || a.cols == 0:
		return nil, errNoPoints
	}
	return a, nil
}

func itemDecoder(dtype string) func([]byte) float64 {
	if len(dtype) != 3 || !strings.ContainsAny(dtype[:1], "<>|=") {
		return nil
	}
	if dtype == "<f8" { // the usual type, spared a call through the interface
		return func(b []byte) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(b)) }
	}
	var order binary.ByteOrder = binary.LittleEndian
	if dtype[0] == '>' {
		order = binary.BigEndian
	}
	return map[string]func([]byte) float64{
		"f8": func(b []byte) float64 { return math.Float64frombits(order.Uint64(b)) },
		"f4": func(b []byte) float64 { return float64(math.Float32frombits(order.Uint32(b))) },
		"f2": func(b []byte) float64 { return float64(float16.Float16Frombits(order.Uint16(b)).Float32()) },
		"i8": func(b []byte) float64 { return float64(int64(order.Uint64(b))) },
		"i4": func(b []byte) float64 { return float64(int32(order.Uint32(b))) },
		"i2": func(b []byte) float64 { return float64(int16(order.Uint16(b))) },
		"i1": func(b []byte) float64 { return float64(int8(b[0])) },
		"u8": func(b []byte) float64 { return float64(order.Uint64(b)) },
		"u4": func(b []byte) float64 { return float64(order.Uint32(b)) },
		"u2": func(b []byte) float64 { return float64(order.Uint16(b)) },
		"u1": func(b []byte) float64 { return float64(b[0]) },
		"b1": func(b []byte) float64 { return float64(b[0]) },
	}[dtype[1:]]
}

// header returns the .npy header for this many of the array's rows.
func (a *array) header(rows int) string {
	shape := fmt.Sprintf("(%d, %d)", rows, a.cols)
	if a.flat {
		shape = fmt.Sprintf("(%d,)", rows)
	}
	dict := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': %s, }", a.dtype, shape)
	const before = len(npyMagic) + 4
	dict += strings.Repeat(" ", 63-(before+len(dict))%64) + "\n"
	return string(binary.LittleEndian.AppendUint16([]byte(npyMagic+"\x01\x00"), uint16(len(dict)))) + dict
}
