package pointio

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/netsim/netsim/pointio/internal/cell"
)

// A member is a key of a JSON object with its value, or an array's element.
type member struct{ key, value gjson.Result }

func membersOf(v gjson.Result) (members []member) {
	for key, value := range v.ForEach {
		members = append(members, member{key, value})
	}
	return members
}

func firstOf(v gjson.Result) (first member) {
	v.ForEach(func(key, value gjson.Result) bool {
		first = member{key, value}
		return false
	})
	return first
}

// A document is a file that is one JSON value.
type document struct {
	*jsonRows
	root gjson.Result
	line int
}

func (j *jsonReader) readDocument(root gjson.Result, line int) (rowWriter, error) {
	d := &document{j.jsonRows, root, line}
	d.crs = cell.DeclaredCRS(root.Get("crs"))
	switch kind, positions := root.Get("type").Str, root.Get("coordinates"); {
	case root.IsArray():
		return nil, errors.New("a flat JSON list may be one point or many; write [[1, 2]] for one point, or [[1], [2]] for two")
	case kind == "Topology":
		return nil, refuse("TopoJSON", "")
	case strings.HasSuffix(root.Get("metadata.type").Str, "Geometry"):
		return nil, refuse("a three.js geometry", "")
	case root.Get("asset.version").Exists() && root.Get("accessors").Exists():
		return nil, refuse("a glTF model", "")
	case (kind == "MultiPoint" || kind == "LineString") && positions.IsArray() && !d.opts.Each:
		d.geoJSON = true
		return d.readParts(positions)
	case isFeature(root):
		return d.readSingle()
	}
	return d.readObject(root, 0)
}

// readSingle reads a document that is one row.
func (d *document) readSingle() (rowWriter, error) {
	return framed(fixed(""), "", "\n"), d.add(jsonRow{value: d.root.Raw, line: d.line})
}

// readObject decides whether an object wraps the rows, or its members are columns, or
// rows, or the cells of one row.
func (d *document) readObject(object gjson.Result, depth int) (rowWriter, error) {
	var lists, containers []member
	var names, scalars []string
	for _, m := range membersOf(object) {
		if holdsRows(m.value) {
			lists = append(lists, m)
		}
		if m.value.Type == gjson.JSON {
			containers, names = append(containers, m), append(names, m.key.Str)
		} else {
			scalars = append(scalars, m.key.Str)
		}
	}
	if lists != nil {
		return d.readWrapped(object, lists)
	}
	if len(containers) == 0 || namesCoordinates(scalars) {
		return d.readSingle()
	}
	wrappers := slices.DeleteFunc(slices.Clone(containers), func(m member) bool {
		return !m.value.IsObject() || cell.IsGeoJSON(m.value) || !slices.ContainsFunc(membersOf(m.value), func(m member) bool { return holdsRows(m.value) })
	})
	if len(wrappers) == 1 && depth < maxNesting { // {"result": {"points": […]}}
		d.crs = cell.DeclaredCRS(wrappers[0].value.Get("crs"))
		return d.readObject(wrappers[0].value, depth+1)
	}
	first, listed := containers[0], append(d.opts.columnItems(), d.opts.Names...)
	inner := membersOf(first.value)
	var innerNames []string
	mixed := false // it holds more than one column would
	for _, m := range inner {
		innerNames = append(innerNames, m.key.Str)
		mixed = mixed || m.value.Type == gjson.JSON || (m.value.Type == gjson.String) != (inner[0].value.Type == gjson.String)
	}
	areColumns := func(names []string) bool {
		return namesCoordinates(names) || len(listed) > 0 && slices.Contains(names, listed[0])
	}
	switch {
	case len(inner) > 0 && cell.IsInteger(innerNames[0]), areColumns(names) && len(containers) > 1:
		return d.readColumns(containers)
	case len(containers) == 1 && len(inner) == 0:
		return nil, errNoPoints
	case len(containers) == 1:
		return d.readSingle()
	case first.value.IsObject() && (areColumns(innerNames) || cell.IsInteger(first.key.Str) ||
		mixed && slices.ContainsFunc(membersOf(containers[1].value), func(m member) bool { return m.key.Str == innerNames[0] })):
		return d.readParts(object)
	}
	return nil, failf("%s and %s may be columns or points", cell.Quote(names[0]), cell.Quote(names[1])).
		advise("name the coordinates with --columns, or write a list of rows")
}

func holdsRows(v gjson.Result) bool { return v.IsArray() && firstOf(v).value.Type == gjson.JSON }

// readWrapped reads {"points": […]}, or pandas' {"columns": […], "data": […]}.
func (d *document) readWrapped(object gjson.Result, lists []member) (rowWriter, error) {
	at := slices.IndexFunc(lists, func(m member) bool {
		return len(lists) == 1 || slices.Contains([]string{"points", "data", "vertices"}, m.key.Str)
	})
	if at < 0 {
		return nil, fmt.Errorf(`both %s and %s hold lists of rows; keep one, or call it "points"`, cell.Quote(lists[0].key.Str), cell.Quote(lists[1].key.Str))
	}
	for k, other := range lists {
		if k != at {
			d.note("ignored the list %s", cell.Quote(other.key.Str))
		}
	}
	list, header := lists[at].value, object.Get("columns")
	if !header.IsArray() || !firstOf(list).value.IsArray() {
		return d.readParts(list)
	}
	for _, name := range header.ForEach {
		d.names = append(d.names, name.String())
	}
	_, err := d.readParts(list)
	// Without the index, which would no longer match the rows.
	return framed(fixed(`{"columns":`+header.Raw+`,"data":[`+"\n"), ",\n", "\n]}\n"), err
}

// readParts reads as rows the elements or members of list.
func (d *document) readParts(list gjson.Result) (rowWriter, error) {
	whole, counted := d.root.Raw, 0
	for key, value := range list.ForEach {
		d.line, counted = d.line+jsonLines(whole[counted:value.Index]), value.Index
		if err := d.add(jsonRow{key: key.Raw, value: value.Raw, line: d.line}); err != nil {
			return nil, err
		}
	}
	head, tail := whole[:list.Index+1], whole[list.Index+len(list.Raw)-1:]
	return framed(d.withHeader(head+"\n", ",\n"), ",\n", "\n"+tail+"\n"), nil
}

// readColumns reads {"x": [1, 2], "y": [3, 4]}, or the same with each column an
// object keyed by row, as pandas writes by default.
func (d *document) readColumns(cols []member) (rowWriter, error) {
	keys, values := make([][]string, len(cols)), make([][]string, len(cols))
	for k, c := range cols {
		for key, value := range c.value.ForEach {
			keys[k], values[k] = append(keys[k], key.Raw), append(values[k], value.Raw)
		}
		if !slices.Equal(keys[k], keys[0]) {
			return nil, fmt.Errorf("columns %s and %s do not have the same rows: they have %d and %d values",
				cell.Quote(cols[0].key.Str), cell.Quote(c.key.Str), len(keys[0]), len(keys[k]))
		}
		d.names = append(d.names, c.key.Str)
	}
	cells := make([]string, len(cols))
	for i := range keys[0] {
		for k := range cols {
			cells[k] = values[k][i]
		}
		if err := d.add(jsonRow{value: "[" + strings.Join(cells, ",") + "]"}); err != nil {
			return nil, err
		}
	}
	return func(w *bufio.Writer, t *Table, kept []int) error {
		written := make([]string, len(cols))
		for k, c := range cols {
			members := make([]string, len(kept))
			for n, i := range kept {
				members[n] = jsonRow{key: keys[k][t.Row(i)-1], value: values[k][t.Row(i)-1]}.source()
			}
			written[k] = c.key.Raw + ":" + c.value.Raw[:1] + strings.Join(members, ",") + c.value.Raw[len(c.value.Raw)-1:]
		}
		_, err := w.WriteString("{" + strings.Join(written, ",\n") + "}\n")
		return err
	}, nil
}
