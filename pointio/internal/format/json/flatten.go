package json

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
	"github.com/netsim/netsim/pointio/internal/layout"
)

const (
	maxNesting = 4   // anything deeper is one cell of text
	maxPrefix  = 256 // likewise under a longer key, which every part would repeat

	hidden       = "\x00" // keeps these apart from any key inside a row
	keyPath      = hidden + "key"
	geometryPath = hidden + "geometry"
)

// A schema is the form of the rows.
type schema struct {
	isArray bool
	length  int      // of arrays
	names   []string // of their elements, if known
	geoJSON bool     // rows are features, geometries or positions
	crs     string
}

// A field is one cell: {"at": {"x": 1}, "v": [2, 3]} has at.x, and v.1 and v.2 in the list v.
type field struct{ path, list, value string }

// isFeature reports whether v is a GeoJSON feature or geometry.
func isFeature(v gjson.Result) bool {
	return cell.IsGeoJSON(v) || v.Get("geometry.coordinates").Exists() ||
		v.Get("type").Str == "Feature" && (v.Get("geometry").Exists() || v.Get("properties").Exists())
}

// flatten appends the fields of a row.
func (s *schema) flatten(fields []field, r row) ([]field, *fault.Error) {
	v := gjson.Parse(r.value)
	if s.geoJSON {
		return s.flattenFeature(fields, v)
	} else if !isContainer(v) || v.IsArray() != s.isArray {
		return fields, fault.Invalid("%s has not the form of the first row", cell.Quote(r.value))
	}
	fields, n := appendParts(fields, v, "", s.names, 0)
	if s.isArray && n != s.length {
		return fields[:0], fault.Invalid("%s, but the table has %s", text.Count(n, "value"), text.Count(s.length, "column"))
	}
	if r.key != "" {
		fields = append(fields, field{path: keyPath, value: gjson.Parse(r.key).Str})
	}
	return fields, nil
}

// flattenFeature appends the geometry, the properties and the id.
func (s *schema) flattenFeature(fields []field, feature gjson.Result) (_ []field, e *fault.Error) {
	fields = append(fields, field{path: geometryPath, value: feature.Raw})
	for key, value := range feature.ForEach {
		switch {
		case key.Str == "geometry":
			fields[0].value = cellOf(value)
		case key.Str == "properties" && value.IsObject():
			fields, _ = appendParts(fields, value, "", nil, 1)
		case key.Str == "crs":
			if crs := cell.DeclaredCRS(value); crs != "" && crs != cmp.Or(s.crs, cell.WGS84) {
				e = layout.TwoSystems(crs)
			}
		}
	}
	id := feature.Get("id")
	for k, f := range fields {
		switch f.path {
		case "longitude", "latitude", "altitude": // those are the geometry's
			fields[k].path = "properties." + f.path
		case "id":
			id = gjson.Result{}
		}
	}
	if id.Exists() {
		fields = append(fields, field{path: "id", value: cellOf(id)})
	}
	return fields, e
}

// appendParts appends the fields inside v, and counts its parts. An array's elements
// have the given names, or numbers.
func appendParts(fields []field, v gjson.Result, prefix string, names []string, depth int) (_ []field, n int) {
	isArray := v.IsArray()
	for key, part := range v.ForEach {
		f := field{path: prefix + key.Str, value: cellOf(part)}
		if n++; isArray && n <= len(names) {
			f.path = names[n-1]
		} else if isArray {
			f.path, f.list = prefix+strconv.Itoa(n), strings.TrimSuffix(prefix, ".")
		}
		if isContainer(part) && depth < maxNesting && len(f.path) < maxPrefix && (part.IsArray() || !cell.IsGeoJSON(part)) {
			fields, _ = appendParts(fields, part, f.path+".", nil, depth+1)
		} else if len(fields) <= layout.MaxColumns {
			fields = append(fields, f)
		}
	}
	return fields, n
}

func cellOf(v gjson.Result) string {
	if v.Type == gjson.String || v.Type == gjson.Null {
		return v.Str
	}
	return v.Raw
}
