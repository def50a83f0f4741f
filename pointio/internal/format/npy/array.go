package npy

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/x448/float16"

	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/format"
)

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
	halves, _ := any(items).([]float16.Float16)
	for k, item := range items {
		if numbers[k] = float64(item); halves != nil {
			numbers[k] = float64(halves[k].Float32())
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

func (a *array) decode(data []byte) (numbers []float64, text func(k int) string) {
	var order binary.ByteOrder = binary.LittleEndian
	if a.descr[0] == '>' {
		order = binary.BigEndian
	}
	return decoders[strings.TrimLeft(a.descr, "<>|=")](data, order)
}

func (a *array) write(w *bufio.Writer, rows []format.Kept) error {
	dict := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%d,%s), }", a.descr, len(rows), strings.Join(a.shape[1:], ","))
	dict += strings.Repeat(" ", 63-(len(Magic)+4+len(dict))%64) + "\n"
	start := binary.LittleEndian.AppendUint16([]byte(Magic+"\x01\x00"), uint16(len(dict)))
	return format.Framed(string(start)+dict, "", "")(w, rows)
}
