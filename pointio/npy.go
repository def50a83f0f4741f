package pointio

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/x448/float16"

	"github.com/netsim/netsim/pointio/internal/cell"
)

const npyMagic = "\x93NUMPY"

var (
	errNPYHeader = errors.New("the .npy header is damaged or cut short")

	// The header is a Python dictionary, with its keys in any order.
	npyDescr = regexp.MustCompile(`['"]descr['"]\s*:\s*(?:\[|['"]([^'"]*))`)
	npyOrder = regexp.MustCompile(`['"]fortran_order['"]\s*:\s*(True|False)`)
	npyShape = regexp.MustCompile(`['"]shape['"]\s*:\s*\(([\d\sL,]*)\)`)
	npyType  = regexp.MustCompile(`^[<>|=]?(f[248]|[iu][1248]|b1)$`)
)

// An array is what a .npy header describes.
type array struct {
	descr      string // such as <f8
	shape      []string
	rows, cols int
	fortran    bool // stored a column at a time
	bigEndian  bool
	kind       byte // f, i, u or b
	itemSize   int
}

// readNPYHeader leaves r at the array's first item.
func readNPYHeader(r *bufio.Reader) (*array, error) {
	start, _ := r.Peek(12)
	if len(start) < 12 {
		return nil, errNPYHeader
	}
	size := 10 + int64(binary.LittleEndian.Uint16(start[8:]))
	if start[6] > 1 {
		size = 12 + int64(binary.LittleEndian.Uint32(start[8:]))
	}
	header := make([]byte, min(size, 1<<20))
	_, err := io.ReadFull(r, header)
	descr, order, shape := npyDescr.FindSubmatch(header), npyOrder.FindSubmatch(header), npyShape.FindSubmatch(header)
	if err != nil || int64(len(header)) < size || descr == nil || order == nil || shape == nil {
		return nil, errNPYHeader
	}
	a := &array{descr: string(descr[1]), fortran: order[1][0] == 'T', cols: 1}
	a.shape = strings.FieldsFunc(string(shape[1]), func(r rune) bool { return r < '0' || r > '9' })
	// OpenCV's contours are (n, 1, 2).
	axes := slices.Clone(a.shape)
	if len(axes) == 3 && axes[1] == "1" {
		axes = slices.Delete(axes, 1, 2)
	}
	switch {
	case descr[1] == nil:
		return nil, errors.New("the array has named fields; save numpy.lib.recfunctions.structured_to_unstructured(array), or CSV")
	case !npyType.MatchString(a.descr):
		return nil, fmt.Errorf("the array's type %s is not a plain integer or float; save it as array.astype(float)", cell.Quote(a.descr))
	case len(axes) != 1 && len(axes) != 2:
		return nil, fmt.Errorf("the array has %d axes; reshape it to (points, dimensions)", len(axes))
	}
	a.bigEndian, a.kind, a.itemSize = a.descr[0] == '>', a.descr[len(a.descr)-2], int(a.descr[len(a.descr)-1]-'0')
	if a.rows, _ = strconv.Atoi(axes[0]); len(axes) == 2 { // too large a number gives the largest int
		a.cols, _ = strconv.Atoi(axes[1])
	}
	if a.rows == 0 || a.cols == 0 {
		return nil, errNoPoints
	}
	return a, nil
}

// bits returns an item as an unsigned integer, or a signed one with its sign extended.
func (a *array) bits(item []byte) (bits uint64) {
	if a.itemSize == 8 && !a.bigEndian {
		return binary.LittleEndian.Uint64(item)
	}
	for k := range a.itemSize {
		if !a.bigEndian {
			k = a.itemSize - 1 - k
		}
		bits = bits<<8 | uint64(item[k])
	}
	if spare := 64 - 8*a.itemSize; a.kind == 'i' {
		return uint64(int64(bits<<spare) >> spare)
	}
	return bits
}

func (a *array) number(item []byte) float64 {
	switch bits := a.bits(item); {
	case a.kind == 'i':
		return float64(int64(bits))
	case a.kind != 'f':
		return float64(bits)
	case a.itemSize == 8:
		return math.Float64frombits(bits)
	case a.itemSize == 4:
		return float64(math.Float32frombits(uint32(bits)))
	default:
		return float64(float16.Frombits(uint16(bits)).Float32())
	}
}

// text writes an item exactly, which a float64 cannot do for a large integer.
func (a *array) text(item []byte) string {
	switch a.kind {
	case 'i':
		return strconv.FormatInt(int64(a.bits(item)), 10)
	case 'u':
		return strconv.FormatUint(a.bits(item), 10)
	}
	return strconv.FormatFloat(a.number(item), 'f', -1, 64)
}

// header returns the .npy header for this many of the array's rows.
func (a *array) header(rows int) string {
	dict := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%d,%s), }", a.descr, rows, strings.Join(a.shape[1:], ","))
	const before = len(npyMagic) + 4
	dict += strings.Repeat(" ", 63-(before+len(dict))%64) + "\n"
	return string(binary.LittleEndian.AppendUint16([]byte(npyMagic+"\x01\x00"), uint16(len(dict)))) + dict
}
