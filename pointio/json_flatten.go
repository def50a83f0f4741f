package pointio

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/pointio/internal/cell"
)

const (
	maxNesting = 4   // anything deeper is one cell of text
	maxPrefix  = 256 // likewise under a longer key, which every part would repeat
)

// A jsonSchema is the form of the rows, as the sample has it.
type jsonSchema struct {
	paths    map[string]int // the column of each
	order    []string       // the path of each column
	elements int            // of rows that are arrays, or none
	names    []string       // of those elements, if known
	geoJSON  bool           // rows are features, geometries or positions
	crs      string
}

// A flattener spreads a JSON row over columns: {"at": {"x": 1}, "v": [2, 3]}
// fills at.x, v.1 and v.2.
type flattener struct {
	*jsonSchema
	growing bool // new paths make columns
	columns columns

	cells    []string
	isSet    []bool
	filled   []int  // the cells that this row has set
	repeated string // a path that this row has twice
	stranger string // a path of this row that holds a number and has no column
	path     []byte
}

// isFeature reports whether v is a GeoJSON feature or geometry.
func isFeature(v gjson.Result) bool {
	return cell.IsGeoJSON(v) || v.Get("geometry.coordinates").Exists() ||
		v.Get("type").Str == "Feature" && (v.Get("geometry").Exists() || v.Get("properties").Exists())
}

// fill sets the cells from a row.
func (f *flattener) fill(r jsonRow) *Error {
	for _, j := range f.filled {
		f.cells[j], f.isSet[j] = "", false
	}
	f.filled, f.path, f.repeated, f.stranger = f.filled[:0], f.path[:0], "", ""
	v := gjson.Parse(r.value)
	switch {
	case f.geoJSON:
		return f.fillFeature(v)
	case v.Type != gjson.JSON || v.IsArray() != (f.elements != none):
		return invalidf("%s has not the form of the first row", cell.Quote(r.value))
	}
	n := f.elements
	if f.growing && v.IsArray() { // a ragged row of the sample must not make columns
		n = int(v.Get("#").Int())
	}
	if n == f.elements {
		n = f.flatten(v, 0)
	}
	if r.key != "" {
		const path = "\x00key" // apart from any key inside the row
		if _, known := f.paths[path]; !known && f.growing {
			j := f.addColumn(path, "key")
			f.columns[j].meaning = meansIndex
		}
		f.path = append(f.path, path...)
		f.set(gjson.Parse(r.key).Str, 0)
	}
	switch {
	case v.IsArray() && n != f.elements:
		return invalidf("%s, but the table has %s", text.Count(n, "value"), text.Count(f.elements, "column"))
	case f.repeated != "":
		return invalidf("the key %s appears twice", cell.Quote(f.repeated))
	}
	return nil
}

// fillFeature puts the geometry in the first cell, and the properties in the others.
func (f *flattener) fillFeature(feature gjson.Result) (e *Error) {
	f.cells[0] = feature.Raw
	var id gjson.Result
	for key, value := range feature.ForEach {
		switch key.Str {
		case "geometry":
			f.cells[0] = cellOf(value)
		case "id":
			id = value
		case "crs":
			if crs := cell.DeclaredCRS(value); crs != "" && crs != cmp.Or(f.crs, cell.WGS84) {
				e = errTwoSystems(crs)
			}
		case "properties":
			for name, property := range value.ForEach {
				if f.path = f.path[:0]; slices.Contains([]string{"longitude", "latitude", "altitude"}, name.Str) {
					f.path = append(f.path, "properties."...)
				}
				if f.path = append(f.path, name.Str...); value.IsObject() {
					f.place(property, 1, 0)
				}
			}
		}
	}
	if f.path = append(f.path[:0], "id"...); id.Exists() {
		f.set(cellOf(id), 0) // unless a property has the name
	}
	return e
}

func cellOf(v gjson.Result) string {
	if v.Type == gjson.String || v.Type == gjson.Null {
		return v.Str
	}
	return v.Raw
}

// flatten sets the cells for the parts of v, under f.path, and counts the parts.
func (f *flattener) flatten(v gjson.Result, depth int) (n int) {
	prefix, isArray := len(f.path), v.IsArray()
	for key, part := range v.ForEach {
		if n++; isArray {
			f.path = strconv.AppendInt(f.path[:prefix], int64(n), 10)
			f.place(part, depth, prefix)
		} else {
			f.path = append(f.path[:prefix], key.Str...)
			f.place(part, depth, 0)
		}
	}
	f.path = f.path[:prefix]
	return n
}

// place sets the cell at f.path, or those under it. If v is an element of a list, the
// list's path and a dot are the first inList bytes.
func (f *flattener) place(v gjson.Result, depth, inList int) {
	if v.Type == gjson.JSON && depth < maxNesting && len(f.path) < maxPrefix && !(v.IsObject() && cell.IsGeoJSON(v)) { //nolint:staticcheck // reads best so
		f.path = append(f.path, '.')
		f.flatten(v, depth+1)
	} else {
		f.set(cellOf(v), inList)
	}
}

func (f *flattener) set(value string, inList int) {
	// Rows nearly always list their keys in the same order, which saves the map.
	j, known := 0, true
	if len(f.filled) > 0 {
		j = f.filled[len(f.filled)-1] + 1
	}
	if j >= len(f.order) || f.order[j] != string(f.path) || len(f.path) == 0 {
		j, known = f.paths[string(f.path)]
	}
	switch {
	case known:
	case f.growing && len(f.columns) < maxColumns:
		path := string(f.path)
		if j = f.addColumn(path, f.nameOf(path)); inList > 0 {
			f.columns[j].list = cmp.Or(f.nameOf(path[:inList-1]), path[:inList-1])
		}
	case cell.IsNumber(value):
		f.stranger = string(f.path)
		return
	default:
		return
	}
	if f.isSet[j] {
		f.repeated = f.order[j]
		return
	}
	f.cells[j], f.isSet[j], f.filled = value, true, append(f.filled, j)
}

// nameOf returns the name for a path, which is empty for an unnamed element of the row.
func (f *flattener) nameOf(path string) string {
	first, _, nested := strings.Cut(path, ".")
	if n, ok := cell.Whole(first); ok && n >= 1 && n <= len(f.names) {
		return f.names[n-1] + path[len(first):]
	}
	if !nested && path == strconv.Itoa(len(f.columns)+1) {
		return ""
	}
	return path
}

func (f *flattener) addColumn(path, name string) int {
	j := len(f.columns)
	f.paths[path], f.order = j, append(f.order, path)
	f.columns, f.cells, f.isSet = append(f.columns, newColumn(j, name)), append(f.cells, ""), append(f.isSet, false)
	return j
}
