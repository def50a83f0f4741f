package parquet

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"
	spec "github.com/parquet-go/parquet-go/format"
	"github.com/x448/float16"

	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/pointio/internal/fault"
	"github.com/netsim/netsim/pointio/internal/format"
	"github.com/netsim/netsim/pointio/internal/layout"
)

// A leaf is a cursor over one of Parquet's columns. If it is a list, it fills a column
// of the table for each element. Its methods panic on damage, as the library's may.
type leaf struct {
	file         *file
	column       *parquet.Column
	name         string
	logical      spec.LogicalTypeValue // or nil
	isList       bool
	first, width int // of the table's columns

	group, checked int // row groups opened, and found sound
	reader         parquet.ColumnChunkValueReader
	values, buffer []parquet.Value
}

func (p *file) newLeaf(path []string, element *spec.SchemaElement, first int) *leaf {
	column := p.Root()
	for _, name := range path {
		column = column.Column(name)
	}
	l := &leaf{file: p, column: column, isList: column.MaxRepetitionLevel() > 0, first: first, width: 1, buffer: make([]parquet.Value, 128)}
	// The library's type has those of old files too, but lacks float16.
	if l.logical = element.LogicalType.Value; l.logical == nil && column.Type().LogicalType() != nil {
		l.logical = column.Type().LogicalType().Value
	}
	if path = slices.Clone(path); l.isList { // without the levels that only make it a list
		path = append(path[:1], slices.DeleteFunc(path[1:], func(name string) bool {
			return slices.Contains([]string{"list", "element", "item", "array", "bag", "array_element"}, name)
		})...)
	}
	l.name, p.leaves = strings.Join(path, "."), append(p.leaves, l)
	return l
}

// fills reports whether column j of the table is one of the leaf's.
func (l *leaf) fills(j int) bool { return j >= l.first && j < l.first+l.width }

// more reports whether there is a value at l.values[0].
func (l *leaf) more() bool {
	for len(l.values) == 0 {
		if l.reader == nil {
			if l.group == len(l.file.RowGroups()) {
				return false
			}
			l.check(l.group)
			l.reader = parquet.NewColumnChunkValueReader(l.file.RowGroups()[l.group].ColumnChunks()[l.column.Index()])
			l.group++
		}
		n, err := l.reader.ReadValues(l.buffer)
		if l.values = l.buffer[:n]; err == io.EOF { //nolint:errorlint // the reader's own
			l.reader = nil
		} else if err != nil {
			panic(err)
		}
	}
	return true
}

// row calls visit with each value of the next row, and counts them.
func (l *leaf) row(visit func(k int, v *parquet.Value)) (n int) {
	for ; l.more() && (n == 0 || l.values[0].RepetitionLevel() > 0); n++ {
		visit(n, &l.values[0])
		if l.values = l.values[1:]; !l.isList {
			return 1
		}
	}
	if n == 0 {
		panic("a column has too few rows")
	}
	return n
}

// sample returns up to n rows as text, and takes a list's commonest length for its width.
func (l *leaf) sample(n int) (rows [][]string) {
	votes := map[int]int{}
	for cells := 0; len(rows) < n && (cells < format.BlockSize/2 || len(rows) < layout.LeastSample); {
		var values []string
		l.row(func(k int, v *parquet.Value) {
			if k <= layout.MaxColumns {
				values = append(values, l.text(v))
			}
		})
		rows, cells = append(rows, values), cells+len(values)
		if votes[len(values)]++; len(values) > 1 && (l.width == 1 || votes[len(values)] > votes[l.width]) {
			l.width = len(values)
		}
	}
	l.group, l.reader, l.values = 0, nil, nil // back to the start
	return rows
}

// fill sets the leaf's columns in every row of a slab.
func (l *leaf) fill(s *slab, chosen *layout.Layout) {
	kind, at := l.column.Type().Kind(), 0
	_, isInteger := l.logical.(*spec.IntType)
	asText := l.fills(chosen.Label) || l.fills(chosen.Group) || kind != parquet.Double && kind != parquet.Float &&
		(kind != parquet.Int32 && kind != parquet.Int64 || l.logical != nil && !isInteger)
	set := func(k int, v *parquet.Value) {
		switch {
		case k >= l.width:
		case asText || v.IsNull():
			s.setText(at+k, l.text(v))
		case kind == parquet.Double:
			s.numbers[at+k] = v.Double()
		case kind == parquet.Float:
			s.numbers[at+k] = float64(v.Float())
		case integer(v) >= 0:
			s.numbers[at+k] = float64(integer(v))
		default: // it may be unsigned
			s.setText(at+k, l.text(v))
		}
	}
	isCoordinate := slices.ContainsFunc(chosen.Coords, l.fills)
	for at = l.first; at < len(s.numbers); at += s.width {
		if n := l.row(set); n != l.width && isCoordinate {
			s.faults[at/s.width] = fault.Invalid("the list %q has %s, but others have %d", l.name, text.Count(n, "value"), l.width)
		}
	}
}

func integer(v *parquet.Value) int64 {
	if v.Kind() == parquet.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

// text writes a value exactly, and a date or a time so that it is no number.
func (l *leaf) text(v *parquet.Value) string {
	if v.IsNull() {
		return ""
	}
	switch t := l.logical.(type) {
	case *spec.DateType:
		return time.Unix(integer(v)*86400, 0).UTC().Format(time.DateOnly)
	case *spec.TimestampType:
		perSecond := int64(time.Second / t.Unit.Value.Duration())
		return time.Unix(integer(v)/perSecond, integer(v)%perSecond*(1e9/perSecond)).UTC().Format(time.RFC3339Nano)
	case *spec.TimeType:
		return time.Time{}.Add(time.Duration(integer(v)) * t.Unit.Value.Duration()).Format("15:04:05.999999999")
	case *spec.UUIDType:
		return "uuid:" + hex.EncodeToString(v.ByteArray())
	case *spec.Float16Type:
		return text.Exact(float64(float16.Frombits(binary.LittleEndian.Uint16(v.ByteArray())).Float32()))
	case *spec.DecimalType:
		return decimalText(v, int(t.Scale))
	case *spec.IntType:
		if !t.IsSigned {
			return strconv.FormatUint(v.Uint64()&(math.MaxUint64>>(64-t.BitWidth)), 10)
		}
	}
	switch v.Kind() {
	case parquet.Double:
		return text.Exact(v.Double())
	case parquet.Float:
		return text.Exact(float64(v.Float()))
	case parquet.Int96: // an old timestamp
		return fmt.Sprint("time:", v.Int96())
	case parquet.ByteArray, parquet.FixedLenByteArray:
		l.file.spend(int64(len(v.ByteArray()))) // a dictionary can repeat a long text without end
	}
	return v.String()
}

func decimalText(v *parquet.Value, scale int) string {
	n := big.NewInt(integer(v))
	if v.Kind() == parquet.ByteArray || v.Kind() == parquet.FixedLenByteArray {
		digits := v.ByteArray()
		if n.SetBytes(digits); len(digits) > 0 && digits[0] >= 0x80 { // two's complement
			n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(digits))))
		}
	}
	if scale == 0 {
		return n.String()
	}
	return fmt.Sprintf("%ve%d", n, -scale)
}
