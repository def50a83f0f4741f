package npy

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/x448/float16"

	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/format"
)

var (
	// The header is a Python dictionary, with its keys in any order.
	descrKey  = regexp.MustCompile(`['"]descr['"]\s*:\s*(?:\[|['"]([^'"]*))`)
	orderKey  = regexp.MustCompile(`['"]fortran_order['"]\s*:\s*(True|False)`)
	shapeKey  = regexp.MustCompile(`['"]shape['"]\s*:\s*\(([\d\sL,]*)\)`)
	plainType = regexp.MustCompile(`^[<>|=]?(f[248]|[iu][1248]|b1)$`)
)

// An array is what a header describes.
type array struct {
	descr            string // such as <f8
	shape            []string
	rows, cols, size int  // the last is that of an item
	kind             byte // f, i, u or b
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
	case !plainType.MatchString(a.descr):
		return nil, fmt.Errorf("the array's type %s is not a plain integer or float; save it as array.astype(float)", cell.Quote(a.descr))
	case axes == 1:
		a.cols = 1
	case axes == 2, axes == 3 && a.shape[1] == "1": // OpenCV's contours are (n, 1, 2)
		a.cols, _ = strconv.Atoi(a.shape[axes-1]) // too large a number gives the largest int
	default:
		return nil, fmt.Errorf("the array has %d axes; reshape it to (points, dimensions)", axes)
	}
	a.rows, _ = strconv.Atoi(a.shape[0])
	a.kind, a.size = a.descr[len(a.descr)-2], int(a.descr[len(a.descr)-1]-'0')
	return a, nil
}

// bits returns item k as an unsigned integer, or a signed one with its sign extended.
func (a *array) bits(data []byte, k int) uint64 {
	var item [8]byte
	copy(item[:], data[k*a.size:][:a.size])
	spare := 64 - 8*a.size
	top := binary.LittleEndian.Uint64(item[:]) << spare
	if a.descr[0] == '>' {
		top = binary.BigEndian.Uint64(item[:])
	}
	if a.kind == 'i' {
		return uint64(int64(top) >> spare)
	}
	return top >> spare
}

func (a *array) number(data []byte, k int) float64 {
	switch bits := a.bits(data, k); {
	case a.kind == 'i':
		return float64(int64(bits))
	case a.kind != 'f':
		return float64(bits)
	case a.size == 8:
		return math.Float64frombits(bits)
	case a.size == 4:
		return float64(math.Float32frombits(uint32(bits)))
	default:
		return float64(float16.Frombits(uint16(bits)).Float32())
	}
}

// numbers returns every item. NumPy's two usual types have loops of their own.
func (a *array) numbers(data []byte) []float64 {
	numbers := make([]float64, len(data)/a.size)
	switch a.descr {
	case "<f8":
		for k := range numbers {
			numbers[k] = math.Float64frombits(binary.LittleEndian.Uint64(data[8*k:]))
		}
	case "<f4":
		for k := range numbers {
			numbers[k] = float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*k:])))
		}
	default:
		for k := range numbers {
			numbers[k] = a.number(data, k)
		}
	}
	return numbers
}

// text writes item k exactly, which a float64 cannot do for a large integer.
func (a *array) text(data []byte, k int) string {
	switch a.kind {
	case 'i':
		return strconv.FormatInt(int64(a.bits(data, k)), 10)
	case 'u':
		return strconv.FormatUint(a.bits(data, k), 10)
	}
	return strconv.FormatFloat(a.number(data, k), 'f', -1, 64)
}

func (a *array) write(w *bufio.Writer, rows []format.Kept) error {
	dict := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%d,%s), }", a.descr, len(rows), strings.Join(a.shape[1:], ","))
	dict += strings.Repeat(" ", 63-(len(Magic)+4+len(dict))%64) + "\n"
	start := binary.LittleEndian.AppendUint16([]byte(Magic+"\x01\x00"), uint16(len(dict)))
	return format.Framed(string(start)+dict, "", "")(w, rows)
}
