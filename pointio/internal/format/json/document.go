package json

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
	"github.com/netsim/netsim/pointio/internal/format"
	"github.com/netsim/netsim/pointio/internal/layout"
)

// A member is a key of an object with its value, or an array's element.
type member struct{ key, value gjson.Result }

// membersOf returns the members that pass a test, and their keys.
func membersOf(v gjson.Result, test func(gjson.Result) bool) (members []member, keys []string) {
	for key, value := range v.ForEach {
		if test(value) {
			members, keys = append(members, member{key, value}), append(keys, key.Str)
		}
	}
	return members, keys
}

func isContainer(v gjson.Result) bool { return v.Type == gjson.JSON }
func isScalar(v gjson.Result) bool    { return v.Type != gjson.JSON }
func holdsRows(v gjson.Result) bool   { return v.IsArray() && isContainer(v.Get("0")) }

// wrapsRows knows the result in {"result": {"points": […]}}.
func wrapsRows(v gjson.Result) bool {
	if !v.IsObject() || cell.IsGeoJSON(v) {
		return false
	}
	lists, _ := membersOf(v, holdsRows)
	return lists != nil
}

// A document is a file that is one JSON value.
type document struct {
	*table
	root gjson.Result
	line int
}

func (t *table) readDocument(root gjson.Result, line int) (format.Writer, error) {
	d := &document{t, root, line}
	d.crs = cell.DeclaredCRS(root.Get("crs"))
	switch kind, positions := root.Get("type").Str, root.Get("coordinates"); {
	case root.IsArray():
		return nil, errors.New("a flat JSON list may be one point or many; write [[1, 2]] for one point, or [[1], [2]] for two")
	case kind == "Topology":
		return nil, fault.Refuse("TopoJSON")
	case strings.HasSuffix(root.Get("metadata.type").Str, "Geometry"):
		return nil, fault.Refuse("a three.js geometry")
	case root.Get("asset.version").Exists() && root.Get("accessors").Exists():
		return nil, fault.Refuse("a glTF model")
	case (kind == "MultiPoint" || kind == "LineString") && positions.IsArray() && !d.opts.Each:
		d.geoJSON = true
		return d.readParts(positions)
	case isFeature(root):
		return d.readSingle()
	}
	return d.readObject(root)
}

func (d *document) readSingle() (format.Writer, error) {
	return format.Framed("", "", "\n"), d.add(row{value: d.root.Raw, line: d.line})
}

// readObject decides whether an object wraps the rows, or its members are columns, or
// rows, or the cells of one row.
func (d *document) readObject(object gjson.Result) (format.Writer, error) {
	if lists, names := membersOf(object, holdsRows); lists != nil {
		return d.readWrapped(object, lists, names)
	}
	containers, names := membersOf(object, isContainer)
	if _, scalars := membersOf(object, isScalar); containers == nil || layout.NamesCoordinates(scalars) {
		return d.readSingle()
	}
	if wrappers, _ := membersOf(object, wrapsRows); len(wrappers) == 1 {
		d.crs = cell.DeclaredCRS(wrappers[0].value.Get("crs"))
		return d.readObject(wrappers[0].value)
	}
	first, listed := containers[0], append(layout.Items(d.opts.Columns), d.opts.Names...)
	inner, innerNames := membersOf(first.value, gjson.Result.Exists)
	areColumns := func(names []string) bool {
		return layout.NamesCoordinates(names) || len(listed) > 0 && slices.Contains(names, listed[0])
	}
	mixed := slices.ContainsFunc(inner, func(m member) bool { // as a column is not
		return isContainer(m.value) || (m.value.Type == gjson.String) != (inner[0].value.Type == gjson.String)
	})
	switch {
	case inner != nil && cell.IsInteger(innerNames[0]), areColumns(names) && len(containers) > 1:
		return d.readColumns(containers, names)
	case len(containers) == 1 && inner == nil:
		return nil, fault.ErrNoPoints
	case len(containers) == 1:
		return d.readSingle()
	case first.value.IsObject() && (areColumns(innerNames) || cell.IsInteger(names[0]) || mixed && containers[1].value.Get(gjson.Escape(innerNames[0])).Exists()):
		return d.readParts(object)
	}
	return nil, fault.New("%s and %s may be columns or points", cell.Quote(names[0]), cell.Quote(names[1])).
		Advise("name the coordinates with --columns, or write a list of rows")
}

// readWrapped reads {"points": […]}, or pandas' {"columns": […], "data": […]}.
func (d *document) readWrapped(object gjson.Result, lists []member, names []string) (format.Writer, error) {
	at := slices.IndexFunc(names, func(name string) bool {
		return len(names) == 1 || name == "points" || name == "data" || name == "vertices"
	})
	if at < 0 {
		return nil, fmt.Errorf(`both %s and %s hold lists of rows; keep one, or call it "points"`, cell.Quote(names[0]), cell.Quote(names[1]))
	}
	for _, other := range slices.Delete(names, at, at+1) {
		d.sink.Note("ignored the list %s", cell.Quote(other))
	}
	list, header := lists[at].value, object.Get("columns")
	if !header.IsArray() || !list.Get("0").IsArray() {
		return d.readParts(list)
	}
	for _, name := range header.ForEach {
		d.names = append(d.names, name.String())
	}
	_, err := d.readParts(list)
	// Without the index, which would no longer match the rows.
	return format.Framed(`{"columns":`+header.Raw+`,"data":[`+"\n", ",\n", "\n]}\n"), err
}

// readParts reads as rows the elements or members of list.
func (d *document) readParts(list gjson.Result) (format.Writer, error) {
	whole, counted := d.root.Raw, 0
	for key, value := range list.ForEach {
		d.line, counted = d.line+lines(whole[counted:value.Index]), value.Index
		if err := d.add(row{key: key.Raw, value: value.Raw, line: d.line}); err != nil {
			return nil, err
		}
	}
	return d.framed(whole[:list.Index+1]+"\n", ",\n", "\n"+whole[list.Index+len(list.Raw)-1:]+"\n"), nil
}

// readColumns reads {"x": [1, 2], "y": [3, 4]}, or the same with each column an
// object keyed by row, as pandas writes by default.
func (d *document) readColumns(columns []member, names []string) (format.Writer, error) {
	d.names = names
	cells := make([][]row, len(columns))
	for k, c := range columns {
		for key, value := range c.value.ForEach {
			cells[k] = append(cells[k], row{key: key.Raw, value: value.Raw})
		}
		if !slices.EqualFunc(cells[k], cells[0], func(a, b row) bool { return a.key == b.key }) {
			return nil, fmt.Errorf("columns %s and %s do not have the same rows: they have %d and %d values",
				cell.Quote(names[0]), cell.Quote(names[k]), len(cells[0]), len(cells[k]))
		}
	}
	parts := make([]string, len(columns))
	for i := range cells[0] {
		for k := range columns {
			parts[k] = cells[k][i].value
		}
		if err := d.add(row{value: "[" + strings.Join(parts, ",") + "]"}); err != nil {
			return nil, err
		}
	}
	return func(w *bufio.Writer, kept []format.Kept) error {
		written := make([]format.Kept, len(columns))
		for k, c := range columns {
			members := make([]string, len(kept))
			for i := range kept {
				members[i] = cells[k][kept[i].Row-1].source()
			}
			written[k].Source = c.key.Raw + ":" + c.value.Raw[:1] + strings.Join(members, ",") + c.value.Raw[len(c.value.Raw)-1:]
		}
		return format.Framed("{", ",\n", "}\n")(w, written)
	}, nil
}
