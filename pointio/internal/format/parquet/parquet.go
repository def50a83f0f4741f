// Package parquet reads Parquet and GeoParquet.
package parquet

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	spec "github.com/parquet-go/parquet-go/format"
	"github.com/tidwall/gjson"

	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
	"github.com/netsim/netsim/pointio/internal/format"
	"github.com/netsim/netsim/pointio/internal/layout"
)

// A file is read a leaf column at a time, and only where the layout needs it.
type file struct {
	*parquet.File
	data          *io.SectionReader
	leaves        []*leaf
	budget, spent int64  // bytes that it may expand to, and has
	pages, page   []byte // buffers for checking
	zstd          *zstd.Decoder
}

// recoverDamage turns the panic of a cursor, or of the library, into an error.
func recoverDamage(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *fault.Error:
		*err = cause
	default:
		*err = fmt.Errorf("the Parquet file is damaged or cut short: %s", text.Plain(fmt.Sprint(cause)))
	}
}

// Read sends the rows of a file. The Writer reads data again.
func Read(data *io.SectionReader, maxBytes int64, sink format.Sink) (_ format.Writer, err error) {
	defer recoverDamage(&err)
	p := open(data, maxBytes)
	rows := int64(0)
	for _, group := range p.RowGroups() {
		rows += max(group.NumRows(), 0)
	}
	if rows == 0 {
		return nil, fault.ErrNoPoints
	}
	sample := p.sample(int(min(rows, layout.SampleRows)))
	chosen, err := sink.Start(sample)
	if err != nil {
		return nil, err
	}
	needed, width := chosen.Needed(), len(sample.Columns)
	leaves := slices.DeleteFunc(slices.Clone(p.leaves), func(l *leaf) bool {
		k, _ := slices.BinarySearch(needed, l.first)
		return k == len(needed) || !l.fills(needed[k])
	})
	if rows > p.budget/8/int64(len(leaves)) {
		return nil, p.tooLarge()
	}
	for step := int64(max(1, format.BlockSize/8/width)); rows > 0 && err == nil; rows -= step {
		s := &slab{width: width, numbers: make([]float64, int(min(step, rows))*width), faults: map[int]*fault.Error{}}
		for _, l := range leaves {
			l.fill(s, chosen)
		}
		err = sink.Add(s.rows)
	}
	return p.write, err
}

// sample finds the leaves, and the columns that they fill.
func (p *file) sample(n int) *layout.Sample {
	s := &layout.Sample{Rows: make([]layout.Row, n)}
	geo, _ := p.Lookup("geo")
	elements := slices.DeleteFunc(slices.Clone(p.Metadata().Schema), func(e spec.SchemaElement) bool { return !e.Type.Valid })
	for i, path := range p.Schema().Columns() {
		l := p.newLeaf(path, &elements[i], len(s.Columns))
		values := l.sample(min(n, max(layout.LeastSample, layout.MaxColumns/len(elements))))
		if len(s.Columns)+l.width > layout.MaxColumns {
			panic(fault.New("%v", layout.ErrTooWide))
		}
		s.Rows = s.Rows[:min(len(s.Rows), len(values))]
		for i := range s.Rows {
			s.Rows[i].Cells = append(s.Rows[i].Cells, append(values[i], make([]string, l.width)...)[:l.width]...)
		}
		for k := range l.width {
			c := layout.Column{Name: l.name, Index: strings.HasPrefix(l.name, "__index_level_")} // pandas'
			if c.CRS, c.Primary = l.geometry(geo); l.isList {
				c.Name, c.List = fmt.Sprint(l.name, ".", k+1), l.name
			}
			s.Columns = append(s.Columns, c)
		}
	}
	return s
}

// geometry follows GeoParquet's metadata, or Parquet's own geometry types.
func (l *leaf) geometry(geo string) (crs string, primary bool) {
	root := l.column.Path()[0]
	if about := gjson.Get(geo, "columns."+gjson.Escape(root)); about.Exists() {
		if encoding := about.Get("encoding").Str; encoding != "WKB" {
			panic(fault.New("the geometries are encoded as GeoArrow's %s, and netsim reads only WKB", cell.Quote(encoding)))
		}
		if crs = cell.WGS84; about.Get("crs").Exists() {
			crs = cell.DeclaredCRS(about.Get("crs"))
		}
		return crs, gjson.Get(geo, "primary_column").Str == root
	}
	switch t := l.logical.(type) {
	case *spec.GeometryType:
		crs = t.CRS
	case *spec.GeographyType:
		crs = t.CRS
	default:
		return "", false
	}
	if strings.HasPrefix(crs, "{") {
		return cell.DeclaredCRS(gjson.Parse(crs)), false
	}
	return cell.NormalCRS(strings.Replace(cmp.Or(crs, cell.WGS84), "srid:", "EPSG:", 1)), false
}

// A slab is some consecutive rows. It has cells only if some are text.
type slab struct {
	width   int
	numbers []float64
	cells   []string
	faults  map[int]*fault.Error
}

func (s *slab) setText(at int, value string) {
	if s.cells == nil {
		s.cells = make([]string, len(s.numbers))
	}
	s.cells[at], s.numbers[at] = value, math.NaN()
}

func (s *slab) rows(yield func(*layout.Row) bool) {
	var row layout.Row
	for i := range len(s.numbers) / s.width {
		if row.Numbers, row.Fault = s.numbers[i*s.width:][:s.width], s.faults[i]; s.cells != nil {
			row.Cells = s.cells[i*s.width:][:s.width]
		}
		if !yield(&row) {
			return
		}
	}
}
