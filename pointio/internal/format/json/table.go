package json

import (
	"bufio"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
	"github.com/netsim/netsim/pointio/internal/format"
	"github.com/netsim/netsim/pointio/internal/layout"
)

const mostHeld = 32 << 20

// A row is as it was written.
type row struct {
	key   string // in quotes, if the rows are the members of an object
	value string
	line  int
}

func (r row) source() string {
	if r.key == "" {
		return r.value
	}
	return r.key + ": " + r.value
}

// A table gathers rows into blocks. The first of those is the sample, and has a column for each path.
type table struct {
	schema
	opts      layout.Options
	sink      format.Sink
	header    string // a first row that held the names
	awaitsCRS bool
	held      []row
	size      int // of those, in bytes
	paths     map[string]int
	columns   []layout.Column
	layout    *layout.Layout
}

// add holds a row. The first rows wait for a whole sample, or for a crs that may follow them.
func (t *table) add(r row) error {
	t.held, t.size = append(t.held, r), t.size+len(r.value)+1
	waiting := t.layout == nil && t.size < mostHeld && (t.awaitsCRS || len(t.held) < layout.SampleRows)
	if waiting || t.size < format.BlockSize {
		return nil
	}
	return t.flush()
}

func (t *table) flush() (err error) {
	if t.layout == nil {
		err = t.start()
	}
	for rows := range slices.Chunk(t.held, 1+len(t.held)/max(1, t.size/format.BlockSize)) {
		if err == nil {
			err = t.sink.Add(t.block(rows))
		}
	}
	t.held, t.size = nil, 0
	return err
}

func (t *table) block(rows []row) format.Block {
	return func(yield func(*layout.Row) bool) {
		var fields []field
		out := &layout.Row{Cells: make([]string, len(t.columns))}
		for _, r := range rows {
			out.Line, out.Source = r.line, r.source()
			if fields, out.Fault = t.flatten(fields[:0], r); out.Fault == nil {
				out.Fault = t.fill(out.Cells, fields)
			}
			if !yield(out) {
				return
			}
		}
	}
}

// start offers the held rows as the sample.
func (t *table) start() (err error) {
	if len(t.held) > 0 {
		t.findForm(gjson.Parse(t.held[0].value))
	}
	s := &layout.Sample{}
	for i := 0; i < min(len(t.held), layout.SampleRows) && i*len(t.columns) < 4*layout.MaxColumns; i++ {
		fields, _ := t.flatten(nil, t.held[i]) // the block reports the fault
		for _, f := range fields {
			if _, known := t.paths[f.path]; !known {
				c := layout.Column{Name: strings.TrimPrefix(f.path, hidden), List: f.list, Index: f.path == keyPath}
				if t.names == nil && t.isArray && f.path == strconv.Itoa(len(t.columns)+1) {
					c.Name = ""
				}
				t.paths[f.path], t.columns = len(t.columns), append(t.columns, c)
			}
		}
		s.Rows = append(s.Rows, layout.Row{Cells: make([]string, len(t.columns)), Line: t.held[i].line})
		_ = t.fill(s.Rows[i].Cells, fields)
	}
	if s.Columns = t.columns; len(s.Rows) == 0 {
		return fault.ErrNoPoints
	} else if len(s.Columns) > layout.MaxColumns {
		return fault.At(t.held[0].line, "%v", layout.ErrTooWide)
	}
	t.layout, err = t.sink.Start(s)
	return err
}

// findForm learns what rows are from the first. An array of words is their header.
func (t *table) findForm(first gjson.Result) {
	t.paths = map[string]int{}
	if t.geoJSON = t.geoJSON || isFeature(first); t.geoJSON {
		t.crs = cmp.Or(t.crs, cell.DeclaredCRS(first.Get("crs")))
		t.paths[geometryPath], t.columns = 0, layout.VertexColumns(t.crs)
		return
	}
	t.isArray, t.length = first.IsArray(), cmp.Or(len(t.names), int(first.Get("#").Int()))
	if t.isArray && t.names == nil {
		if words, _ := membersOf(first, func(v gjson.Result) bool { return cell.KindOf(v.Str) == cell.Text }); len(words) == t.length {
			for _, word := range words {
				t.names = append(t.names, word.value.Str)
			}
			t.header, t.held = first.Raw, t.held[1:]
		}
	}
}

// fill puts each field in its column.
func (t *table) fill(cells []string, fields []field) *fault.Error {
	clear(cells)
	for _, f := range fields {
		switch j, known := t.paths[f.path]; {
		case known && cells[j] != "":
			return fault.Invalid("the key %s appears twice", cell.Quote(f.path))
		case known:
			cells[j] = f.value
		case t.layout.WouldTake(f.list) && cell.IsNumber(f.value):
			return fault.New("the key %s holds a number, but the first rows do not have it", cell.Quote(f.path)).
				Advise("say which keys are coordinates with --columns")
		}
	}
	return nil
}

// framed is format.Framed under the rows' header, if they turn out to have one.
func (t *table) framed(head, separator, tail string) format.Writer {
	return func(w *bufio.Writer, rows []format.Kept) error {
		if t.header != "" {
			rows = append([]format.Kept{{Source: t.header}}, rows...)
		}
		return format.Framed(head, separator, tail)(w, rows)
	}
}
