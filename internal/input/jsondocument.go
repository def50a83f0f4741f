package input

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A member is a key of a JSON object with its value, or an array's element.
type member struct{ key, value value }

func (m member) name() string { return string(m.key.cell()) }

// text returns the member as it was written.
func (m member) text() value {
	if m.key == nil {
		return m.value
	}
	return m.key[:m.value.offsetIn(m.key)+len(m.value)]
}

func membersOf(v value) []member {
	var members []member
	for key, part := range v.parts() {
		members = append(members, member{key, part})
	}
	return members
}

// readDocument finds the rows in a file that is one JSON value, at offset start.
func (j *jsonReader) readDocument(doc value, start int64) (rowWriter, error) {
	if doc.is('[') {
		return nil, errors.New("a flat JSON list may be one point or many; write [[1, 2]] for one point, or [[1], [2]] for two")
	}
	switch kind := string(doc.member("type").cell()); {
	case kind == "Topology":
		return nil, errors.New("this is TopoJSON, which netsim does not read; " + useOGR)
	case (kind == "MultiPoint" || kind == "LineString") && doc.member("coordinates").is('['):
		j.rows.names = geometryNames()
		j.rows.positions = true
		return j.readParts(doc, doc.member("coordinates"), start)
	case isGeoJSON(doc):
		return j.readSingle(doc, start)
	}
	return j.readObject(doc, start)
}

// readSingle reads a document that is one row.
func (j *jsonReader) readSingle(doc value, start int64) (rowWriter, error) {
	return framed(fixed(""), "", "\n"), j.rows.add(jsonRow{value: doc, source: doc, line: j.lineAt(start)})
}

// readObject decides whether an object wraps a list of rows, or its members
// are columns, or rows, or the cells of one row.
func (j *jsonReader) readObject(doc value, start int64) (rowWriter, error) {
	var lists, containers []member
	var names, scalars []string
	for _, m := range membersOf(doc) {
		if _, first := m.value.first(); m.value.is('[') && first.isContainer() {
			lists = append(lists, m)
		}
		if m.value.isContainer() {
			containers, names = append(containers, m), append(names, m.name())
		} else {
			scalars = append(scalars, m.name())
		}
	}
	if list, err := chooseList(lists); err != nil {
		return nil, err
	} else if list != nil {
		for _, other := range lists {
			if other.value.offsetIn(doc) != list.offsetIn(doc) {
				j.rows.note("ignored the list %s", quote(other.name()))
			}
		}
		return j.readWrapped(doc, list, start)
	}
	if len(containers) == 0 || namesCoordinates(scalars) {
		return j.readSingle(doc, start)
	}
	first, listed := containers[0], j.rows.opts.columnItems()
	var innerNames []string
	if first.value.is('{') {
		for key := range first.value.parts() {
			innerNames = append(innerNames, string(key.cell()))
		}
	}
	areColumns := func(names []string) bool {
		return namesCoordinates(names) || len(listed) > 0 && slices.Contains(names, listed[0])
	}
	switch innerKey, _ := first.value.first(); {
	case isInteger(innerKey.cell()), areColumns(names) && len(containers) > 1:
		return j.readColumns(containers)
	case len(containers) == 1 && string(first.value) == "[]":
		return nil, errNoPoints
	case len(containers) == 1:
		return j.readSingle(doc, start)
	case first.value.is('{') && (areColumns(innerNames) || isInteger(first.key.cell()) || hasMixedTypes(first.value)):
		return j.readParts(doc, doc, start)
	}
	return nil, fmt.Errorf("%s and %s may be columns or points; name the coordinates with --columns, or write a list of rows", quote(names[0]), quote(names[1]))
}

// hasMixedTypes reports whether v holds more than one column would.
func hasMixedTypes(v value) bool {
	_, first := v.first()
	for _, part := range v.parts() {
		if part.isContainer() || part.is('"') != first.is('"') {
			return true
		}
	}
	return false
}

// chooseList picks the rows from an object's lists of objects or arrays.
func chooseList(lists []member) (value, error) {
	for _, m := range lists {
		if len(lists) == 1 || slices.Contains([]string{"points", "data", "vertices"}, m.name()) {
			return m.value, nil
		}
	}
	if len(lists) > 1 {
		return nil, fmt.Errorf(`both %s and %s hold lists of rows; keep one, or call it "points"`, quote(lists[0].name()), quote(lists[1].name()))
	}
	return nil, nil
}

// readWrapped reads {"points": […]}, or pandas' {"columns": […], "data": […]}.
func (j *jsonReader) readWrapped(doc, list value, start int64) (rowWriter, error) {
	header := doc.member("columns")
	if _, row := list.first(); !header.is('[') || !row.is('[') {
		return j.readParts(doc, list, start)
	}
	for _, name := range header.parts() {
		j.rows.names = append(j.rows.names, string(name.cell()))
	}
	// Without the index, which would no longer match the rows.
	write := framed(fixed(`{"columns":`+string(header)+`,"data":[`+"\n"), ",\n", "\n]}\n")
	_, err := j.readParts(doc, list, start)
	return write, err
}

// readParts reads as rows the elements or members of list, which is in doc.
func (j *jsonReader) readParts(doc, list value, start int64) (rowWriter, error) {
	for key, row := range list.parts() {
		line := j.lineAt(start + int64(row.offsetIn(doc)))
		if err := j.rows.add(jsonRow{key: key, value: row, source: member{key, row}.text(), line: line}); err != nil {
			return nil, err
		}
	}
	from := list.offsetIn(doc)
	head, tail := string(doc[:from+1]), string(doc[from+len(list)-1:])
	return framed(j.rows.withHeader(head+"\n", ",\n"), ",\n", "\n"+tail+"\n"), nil
}

// readColumns reads {"x": [1, 2], "y": [3, 4]}, or the same with each column an
// object keyed by row, as pandas writes by default.
func (j *jsonReader) readColumns(cols []member) (rowWriter, error) {
	cells := make([][]member, len(cols))
	for k, c := range cols {
		cells[k] = membersOf(c.value)
		if !slices.EqualFunc(cells[k], cells[0], func(a, b member) bool { return bytes.Equal(a.key, b.key) }) {
			return nil, fmt.Errorf("columns %s and %s do not have the same rows: they have %d and %d values",
				quote(cols[0].name()), quote(c.name()), len(cells[0]), len(cells[k]))
		}
		j.rows.names = append(j.rows.names, c.name())
	}
	var row value
	for i := range cells[0] {
		row = append(row[:0], '[')
		for k := range cols {
			row = append(append(row, cells[k][i].value...), ',')
		}
		row[len(row)-1] = ']'
		if err := j.rows.add(jsonRow{value: row}); err != nil {
			return nil, err
		}
	}
	return func(w *bufio.Writer, t *Table, kept []int) {
		written := make([]string, len(cols))
		for k, c := range cols {
			values := make([][]byte, len(kept))
			for n, i := range kept {
				values[n] = cells[k][t.Row(i)-1].text()
			}
			written[k] = fmt.Sprintf("%s:%c%s%c", c.key, c.value[0], bytes.Join(values, []byte(",")), c.value[len(c.value)-1])
		}
		_, _ = w.WriteString("{" + strings.Join(written, ",\n") + "}\n")
	}, nil
}
