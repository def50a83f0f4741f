package pointio

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/netsim/netsim/pointio/internal/cell"
)

// awaitCRS is how many bytes of features are held back in case a crs follows them, as
// GeoServer writes it.
const awaitCRS = 32 << 20

// A jsonRow is one row as it was written.
type jsonRow struct {
	key   string // in quotes, if the rows are the members of an object
	value string
	line  int
}

func (r jsonRow) source() string {
	if r.key == "" {
		return r.value
	}
	return r.key + ": " + r.value
}

// jsonRows gathers rows into batches. The first of them is the sample.
type jsonRows struct {
	*reader
	jsonSchema
	header    string // a first row that held the names
	awaitsCRS bool
	held      []jsonRow
	heldBytes int
}

func (r *jsonRows) add(next jsonRow) error {
	r.held, r.heldBytes = append(r.held, next), r.heldBytes+len(next.value)+1
	enough := blockSize
	switch {
	case r.layout != nil:
	case r.awaitsCRS && (r.opts.MaxRows == 0 || len(r.held) <= r.opts.MaxRows):
		enough = awaitCRS
	case len(r.held) < sampleRows:
		enough = 8 * sampleBytes
	}
	if r.heldBytes < enough || r.layout == nil && len(r.held) < leastSample && r.heldBytes < awaitCRS {
		return nil
	}
	return r.flush()
}

// flush hands over the rows that are held.
func (r *jsonRows) flush() error {
	if r.layout == nil {
		if err := r.begin(); err != nil {
			return err
		}
	}
	held, schema, size := r.held, r.jsonSchema, r.heldBytes
	r.held, r.heldBytes = nil, 0
	for rows := range slices.Chunk(held, max(1, len(held)/max(1, size/blockSize))) {
		if err := r.submit(int(int64(size)*int64(len(rows))/int64(len(held))), func(b *batch) { schema.addRows(b, rows) }); err != nil {
			return err
		}
	}
	return nil
}

// begin chooses the layout from the held rows.
func (r *jsonRows) begin() error {
	if len(r.held) == 0 {
		return errNoPoints
	}
	r.paths, r.elements = map[string]int{}, none
	f := &flattener{jsonSchema: &r.jsonSchema, growing: true}
	switch first := gjson.Parse(r.held[0].value); {
	case r.geoJSON || isFeature(first):
		r.crs = cmp.Or(r.crs, cell.DeclaredCRS(first.Get("crs")))
		r.geoJSON, f.columns, f.cells = true, shapeColumns(r.crs), make([]string, 3)
		r.order, f.isSet = make([]string, 3), make([]bool, 3)
	case first.IsArray():
		r.nameElements(first, f)
	}
	s, cells := &sample{}, 0
	for _, next := range r.held[:min(len(r.held), sampleRows)] {
		_ = f.fill(next) // addRows reports the fault
		s.rows = append(s.rows, row{cells: slices.Clone(f.cells), line: next.line})
		if cells += len(f.cells); cells > 4*maxColumns {
			break
		}
	}
	if s.columns = f.columns; len(s.rows) == 0 {
		return errNoPoints
	} else if len(s.columns) >= maxColumns {
		return failAt(r.held[0].line, "%v", errTooWide)
	}
	r.mark = '.'
	return r.start(JSON, s)
}

// nameElements sets the length of rows that are arrays, and takes a first row of words
// for their names.
func (r *jsonRows) nameElements(first gjson.Result, f *flattener) {
	var cells []string
	isHeader := r.names == nil
	for _, part := range first.ForEach {
		if cells = append(cells, part.Str); len(cells) > maxColumns {
			break
		}
		isHeader = isHeader && cell.KindOf(part.Str) == cell.Text
	}
	if isHeader && cells != nil {
		r.names, r.header, r.held = cells, first.Raw, r.held[1:]
	}
	if r.elements = len(r.names); r.names == nil {
		r.elements = len(cells)
	}
	// A named element that is itself a list or an object has columns of its own.
	var inside []member
	if len(r.held) > 0 {
		inside = membersOf(gjson.Parse(r.held[0].value))
	}
	for j, name := range r.names {
		if j >= len(inside) || inside[j].value.Type != gjson.JSON {
			f.addColumn(strconv.Itoa(j+1), name)
		}
	}
}

// withHeader returns head followed, if the rows had one, by their header.
func (r *jsonRows) withHeader(head, separator string) func(int) string {
	return func(rows int) string {
		if r.header == "" || rows == 0 {
			return head + r.header
		}
		return head + r.header + separator
	}
}

func (s jsonSchema) addRows(b *batch, rows []jsonRow) {
	f := &flattener{jsonSchema: &s, cells: make([]string, b.width), isSet: make([]bool, b.width)}
	list := b.columns[b.coords[0]].list
	for _, next := range rows {
		r := row{cells: f.cells, line: next.line, fault: f.fill(next)}
		switch key := f.stranger; {
		case key == "" || r.fault != nil:
		case b.byContent || list != "" && b.opts.Columns == "" && strings.HasPrefix(key, list+"."):
			r.fault = failf("the key %s holds a number, but the first rows do not have it", cell.Quote(key)).advise("say which keys are coordinates with --columns")
		case len(b.strangers) < 100 && !slices.Contains(b.strangers, key):
			b.strangers = append(b.strangers, key)
		}
		if b.opts.KeepSource {
			r.source = next.source()
		}
		if !b.add(&r) {
			return
		}
	}
}
