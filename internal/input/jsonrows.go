package input

import (
	"bytes"
	"slices"
)

// A jsonRow is one row's value and where it came from.
type jsonRow struct {
	key    value // its name, if the rows are the members of an object
	value  value
	source value // what WriteRows writes
	line   int
}

// jsonRows turns JSON values into points. It holds back the first rows until
// it has a sample from which to choose the columns.
type jsonRows struct {
	*builder
	flattener
	names     []string // of the elements of rows that are arrays
	positions bool     // rows are GeoJSON positions
	header    string   // a first row that held the names

	held      []jsonRow
	heldBytes int
	width     int  // of rows that are arrays, or none
	geoJSON   bool // rows are features or geometries
	batch     *batch
}

func newJSONRows(b *builder) *jsonRows {
	return &jsonRows{builder: b, flattener: flattener{index: map[string]int{}}, width: none}
}

func (r *jsonRows) add(row jsonRow) error {
	if r.batch != nil {
		return r.convert(row)
	}
	row.key, row.value, row.source = bytes.Clone(row.key), bytes.Clone(row.value), bytes.Clone(row.source)
	r.held = append(r.held, row)
	if r.heldBytes += len(row.value); len(r.held) < sampleRows && (r.heldBytes < 8*sampleBytes || len(r.held) < 2) {
		return nil
	}
	return r.begin()
}

// begin chooses the layout from the held rows, and converts them.
func (r *jsonRows) begin() error {
	if len(r.held) == 0 {
		return errNoPoints
	}
	var given []int
	switch first := r.held[0].value; {
	case first.is('['):
		r.nameElements(first)
	case isGeoJSON(first):
		r.geoJSON = true
		for _, name := range geometryNames() {
			r.addColumn(name, name)
		}
	}
	if r.geoJSON || r.positions {
		given = []int{0, 1}
	}
	if len(r.held) == 0 {
		return errNoPoints
	}
	for _, row := range r.held {
		_ = r.points(row, func() *fault { return nil }) // convert reports the fault
		for _, j := range r.filled {
			r.columns[j].seen[kindOf(r.cells[j])]++
		}
	}
	if len(r.columns) >= maxColumns {
		return faultAt(r.held[0].line, "%v", errTooWide)
	}
	l, err := r.start(r.columns, given)
	if err != nil {
		return err
	}
	r.frozen, r.batch = true, &batch{layout: l, mark: '.'}
	for _, row := range r.held {
		if err := r.convert(row); err != nil {
			return err
		}
	}
	r.held = nil
	return nil
}

// nameElements sets the width of rows that are arrays, and takes a first row
// of words for their names.
func (r *jsonRows) nameElements(first value) {
	var cells []string
	isHeader := r.names == nil
	for _, part := range first.parts() {
		if cells = append(cells, string(part.cell())); len(cells) > maxColumns {
			break
		}
		isHeader = isHeader && part.is('"') && kindOf(part.cell()) == textCell
	}
	if isHeader && cells != nil {
		r.names, r.header, r.held = cells, string(first), r.held[1:]
	}
	if r.width = len(r.names); r.names == nil {
		r.width = len(cells)
	}
	for j, name := range r.names {
		r.addColumn(string(appendElement(nil, j)), name)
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

// points fills r.cells with each point of a row in turn, and calls visit.
func (r *jsonRows) points(row jsonRow, visit func() *fault) *fault {
	r.clear()
	switch {
	case r.geoJSON:
		return r.featurePoints(row.value, visit)
	case r.width != none && !row.value.is('['), r.width == none && !row.value.is('{'):
		return invalidRow("%s has not the form of the first row", quote([]byte(row.value)))
	}
	// A ragged row of the sample must not make columns.
	n := r.width
	if !r.frozen && r.width != none && !r.positions {
		n = row.value.length()
	}
	if n == r.width {
		n = r.flatten(row.value, 0)
	}
	if row.key != nil {
		r.setKey(row.key.cell())
	}
	switch {
	case r.width != none && n != r.width && !r.positions:
		return invalidRow("%s, but the table has %s", plural(n, "value"), plural(r.width, "column"))
	case r.repeated != "":
		return invalidRow("the key %s appears twice", quote(r.repeated))
	}
	return visit()
}

func (r *jsonRows) convert(row jsonRow) error {
	b := r.batch
	f := r.points(row, func() *fault { return b.addPoint(r.cells) })
	if r.stranger != "" && f == nil {
		const mostUnused = 1000
		if b.byContent {
			f = &fault{cause: "the key " + quote(r.stranger) + " holds a number, but the first rows do not have it; say which keys are coordinates with --columns"}
		} else if t := r.table; len(t.Unused) < mostUnused && !slices.Contains(t.Unused, r.stranger) {
			t.Unused = append(t.Unused, r.stranger)
		}
	}
	if b.endRow(f, row.line, r.cells, row.source) && b.rowCount < sampleRows && len(b.values) < blockSize {
		return nil
	}
	return r.flush()
}

// flush hands over the rows that are waiting.
func (r *jsonRows) flush() error {
	if r.batch == nil {
		if err := r.begin(); err != nil {
			return err
		}
	}
	defer r.batch.reset()
	return r.merge(r.batch, 0)
}
