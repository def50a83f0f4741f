//go:build !pointio_lite

package pointio

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
	"github.com/tidwall/gjson"

	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/pointio/internal/cell"
)

func (r *reader) readParquet(c *content) error {
	data, err := c.whole(r.opts.KeepSource) // WriteRows reads it again, after the file is closed
	if err != nil {
		return err
	}
	p := &parquetFile{data: data, budget: min(max(parquetFreeExpansion, parquetExpansion*data.Size()), r.opts.MaxBytes)}
	if err := r.drain(p.read(r)); err != nil {
		return err
	}
	return r.finish(p.write)
}

// A parquetFile is read a leaf column at a time, and only where the layout needs it.
type parquetFile struct {
	*parquet.File
	data          *io.SectionReader
	leaves        []*leaf
	budget, spent int64  // bytes that it may expand to, and has
	pages, page   []byte // buffers for checking
	zstd          *zstd.Decoder
}

// damaged is the panic of a cursor, or of the library, as an error.
func damaged(cause any) error {
	if e, ok := cause.(*Error); ok {
		return e
	}
	return fmt.Errorf("the Parquet file is damaged or cut short: %s", text.Plain(fmt.Sprint(cause)))
}

func (p *parquetFile) read(r *reader) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = damaged(cause)
		}
	}()
	if err = p.open(); err != nil {
		return damaged(err)
	}
	rows := int64(0)
	for _, group := range p.RowGroups() {
		rows += max(group.NumRows(), 0)
	}
	if rows == 0 {
		return errNoPoints
	}
	s, err := p.sample(int(min(rows, sampleRows)))
	if err != nil {
		return err
	}
	if err := r.start(Parquet, s); err != nil {
		return err
	}
	r.mark = '.'
	needed := append(r.needed(), r.watched...)
	if r.indexed {
		needed = append(needed, 0)
	}
	slices.Sort(needed)
	leaves := slices.DeleteFunc(slices.Clone(p.leaves), func(l *leaf) bool {
		k, _ := slices.BinarySearch(needed, l.first)
		return k == len(needed) || needed[k] >= l.first+l.width
	})
	if rows > p.budget/8/int64(len(leaves)) {
		return p.tooLarge()
	}
	for _, l := range leaves {
		l.rewind()
	}
	r.size = min(rows, p.budget/8/int64(r.width)) // a batch's size is its rows
	for step := int64(max(1, blockSize/8/r.width)); rows > 0 && err == nil; rows -= step {
		s := &slab{width: r.width, numbers: make([]float64, int(min(step, rows))*r.width)}
		for _, l := range leaves {
			l.fill(s, r.layout)
		}
		err = r.submit(len(s.numbers)/s.width, s.addRows)
	}
	return err
}

// sample finds the leaves, and the columns that they fill.
func (p *parquetFile) sample(n int) (*sample, error) {
	s := &sample{rows: make([]row, n)}
	geo, _ := p.Lookup("geo")
	pandas, _ := p.Lookup("pandas")
	paths := p.Schema().Columns()
	elements := slices.DeleteFunc(slices.Clone(p.Metadata().Schema), func(e format.SchemaElement) bool { return !e.Type.Valid })
	for i, path := range paths {
		column := p.Root()
		for _, name := range path {
			column = column.Column(name)
		}
		l := p.newLeaf(column, &elements[i], len(s.columns))
		values := l.sample(min(n, max(leastSample, maxColumns/len(paths))))
		if len(s.columns)+l.width > maxColumns {
			return nil, errTooWide
		}
		s.rows = s.rows[:min(len(s.rows), len(values))]
		for i := range s.rows {
			s.rows[i].cells = append(s.rows[i].cells, append(values[i], make([]string, l.width)...)[:l.width]...)
		}
		for k := range l.width {
			c := newColumn(len(s.columns), l.name)
			if l.isList {
				c = newColumn(len(s.columns), fmt.Sprint(l.name, ".", k+1))
				c.list = l.name
			}
			if strings.HasPrefix(l.name, "__index_level_") && pandas != "" {
				c.meaning = meansIndex
			}
			if err := declareGeometry(&c, l, geo); err != nil {
				return nil, err
			}
			s.columns = append(s.columns, c)
		}
	}
	return s, nil
}

// declareGeometry follows GeoParquet's metadata, or Parquet's own geometry types.
func declareGeometry(c *column, l *leaf, geo string) error {
	root := l.column.Path()[0]
	if about := gjson.Get(geo, "columns."+gjson.Escape(root)); about.Exists() {
		if encoding := about.Get("encoding").Str; encoding != "WKB" {
			return failf("the geometries are encoded as GeoArrow's %s, and netsim reads only WKB", cell.Quote(encoding))
		}
		if c.primary, c.crs = gjson.Get(geo, "primary_column").Str == root, cell.WGS84; about.Get("crs").Exists() {
			c.crs = cell.DeclaredCRS(about.Get("crs"))
		}
		return nil
	}
	var crs string
	switch t := l.logical.(type) {
	case *format.GeometryType:
		crs = t.CRS
	case *format.GeographyType:
		crs = t.CRS
	default:
		return nil
	}
	if c.crs = cell.WGS84; strings.HasPrefix(crs, "{") {
		c.crs = cell.DeclaredCRS(gjson.Parse(crs))
	} else if crs != "" {
		c.crs = cell.NormalCRS(strings.Replace(crs, "srid:", "EPSG:", 1))
	}
	return nil
}

// A slab is some consecutive rows. It has cells only if some are text.
type slab struct {
	width   int
	numbers []float64
	cells   []string
	faults  map[int]*Error
}

func (s *slab) setText(at int, value string) {
	if s.cells == nil {
		s.cells = make([]string, len(s.numbers))
	}
	s.cells[at], s.numbers[at] = value, math.NaN()
}

func (s *slab) addRows(b *batch) {
	if s.cells == nil && s.faults == nil && b.addPlain(s.numbers) {
		return
	}
	for at := 0; at < len(s.numbers); at += s.width {
		r := row{numbers: s.numbers[at:][:s.width], fault: s.faults[at/s.width]}
		if s.cells != nil {
			r.cells = s.cells[at:][:s.width]
		}
		if !b.add(&r) {
			return
		}
	}
}
