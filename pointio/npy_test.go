package pointio

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"testing"

	"codeberg.org/sbinet/npyio/npy"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"
)

func npyFile(dtype, fortran, shape string, data any) string {
	dict := fmt.Sprintf("{'descr': %s, 'fortran_order': %s, 'shape': %s, }\n", dtype, fortran, shape)
	file := append(binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(dict))), dict...)
	var order binary.ByteOrder = binary.LittleEndian
	if dtype[1] == '>' {
		order = binary.BigEndian
	}
	file, _ = binary.Append(file, order, data)
	return string(file)
}

func floats(shape string, data ...float64) string { return npyFile("'<f8'", "False", shape, data) }

var arrays = []example{
	{"float64", floats("(2, 2)", 1, 2, 3, 4), "1,2: [1 2] [3 4]", Options{}},
	{"gzipped", zipped(floats("(2,)", 1, 2)), "1: [1] [2]", Options{}},
	{"Fortran order", npyFile("'<f4'", "True", "(2, 3)", []float32{1, 4, 2, 5, 3, 6}), "1,2,3: [1 2 3] [4 5 6]", Options{}},
	{"big-endian", npyFile("'>i2'", "False", "(1, 2)", []int16{-1, 300}), "1,2: [-1 300]", Options{}},
	{"int64", npyFile("'<i8'", "False", "(1, 2)", []int64{-1, 1 << 40}), "1,2: [-1 1.099511627776e+12]", Options{}},
	{"bytes", npyFile("'|u1'", "False", "(1, 2)", []byte{255, 1}), "1,2: [255 1]", Options{}},
	{"float16", npyFile("'<f2'", "False", "(1, 2)", []uint16{0x3c00, 0xc100}), "1,2: [1 -2.5]", Options{}},
	{"columns", floats("(1, 4)", 7, 2, 3, 4), "2: 7[2] radii[4] groups[0] [3]", Options{Label: "1", GroupBy: "3", RadiusColumn: "4"}},
	{"places", floats("(1, 2)", 10, 120), "2,1: [120 10] geo", Options{Geo: "latlon"}},
	{"NaN", floats("(2, 2)", 1, 2, 3, math.NaN()), "!row 2, column 2: \"NaN\" is not a finite number", Options{}},
	{"skipping", floats("(2, 2)", 1, math.Inf(1), 3, 4), "1,2: [3 4] skipped 1", Options{SkipInvalid: true}},
	{"empty", floats("(0, 2)"), "!no points", Options{}},
	{"three axes", floats("(1, 2, 1)", 1, 2), "!3 axes", Options{}},
	{"objects", npyFile("'|O'", "False", "(1,)", []byte{}), "!array.astype(float)", Options{}},
	{"cut short", floats("(2, 2)", 1, 2, 3), "!cut short", Options{}},
	{"two arrays", floats("(1,)", 1) + floats("(1,)", 2), "!more data follows", Options{}},
	{"huge shape", floats("(9000000000000000000, 3)"), "!more than the limit of 1073741824 numbers", Options{}},
	{"too wide", floats("(1, 100001)"), "!limit of 100000", Options{}},
	{"huge header", "\x93NUMPY\x02\x00\xff\xff\xff\xff{}", "!header is damaged", Options{}},
	{"malformed header", "\x93NUMPY\x01\x00\x04\x00{}{}", "!header is damaged", Options{}},
}

func TestArrays(t *testing.T) { check(t, arrays) }

func TestWrittenArrayOpensElsewhere(t *testing.T) {
	table := mustRead(t, npyFile("'<f8'", "True", "(3, 2)", []float64{1, 3, 5, 2, 4, 6}), Options{KeepSource: true})
	var out bytes.Buffer
	require.NoError(t, table.WriteRows(&out, func(i int) bool { return i != 1 }))
	require.Zero(t, (out.Len()-4*8)%64, "the data must be aligned")
	var got mat.Dense
	require.NoError(t, npy.Read(&out, &got))
	require.True(t, mat.Equal(&got, mat.NewDense(2, 2, []float64{1, 2, 5, 6})))
}
