package cell

import (
	"cmp"
	_ "embed"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

// WGS84 is the crs of GeoJSON and GeoParquet that declare none.
const WGS84 = "EPSG:4326"

// The codes of each kind in the EPSG dataset; its first lines give the source.
//
//go:embed epsg.txt
var epsg string

var epsgName = regexp.MustCompile(`(?i)epsg.*?(\d+)$`)

// NormalCRS writes the names of one crs, such as its URN and its URL, as "EPSG:32632".
func NormalCRS(name string) string {
	for suffix, code := range map[string]string{"CRS84": WGS84, "CRS84H": WGS84, "CRS:84": WGS84, "CRS83": "EPSG:4269", "CRS27": "EPSG:4267"} {
		if strings.HasSuffix(strings.ToUpper(name), suffix) {
			return code
		}
	}
	// In a compound name, the first crs is the horizontal one.
	if parts := strings.Split(name, ",crs:"); len(parts) > 1 {
		name = parts[1]
	}
	switch match := epsgName.FindStringSubmatch(name); {
	case match == nil:
		return name
	case match[1] == "0": // PostGIS's "unknown"
		return ""
	case match[1] == "900913": // the old code of Web Mercator
		return "EPSG:3857"
	default:
		return "EPSG:" + match[1]
	}
}

// DeclaredCRS returns the name of a crs in GeoJSON or PROJJSON, or "" for null.
func DeclaredCRS(v gjson.Result) string {
	if v.Type == gjson.Null {
		return ""
	}
	for _, horizontal := range []string{"components.0", "source_crs"} {
		if part := v.Get(horizontal); part.Exists() {
			return DeclaredCRS(part)
		}
	}
	name := cmp.Or(v.Get("properties.name").Str, v.Get("properties.href").Str, v.Get("name").Str, v.String())
	if code := v.Get("id.code"); code.Exists() {
		name = v.Get("id.authority").Str + ":" + code.String()
	} else if code := v.Get("properties.code"); code.Exists() {
		name = v.Get("type").Str + ":" + code.String()
	}
	return NormalCRS(name)
}

// A Surface is what the coordinates of a crs lie on.
type Surface int

// The surfaces.
const (
	Unknown Surface = iota
	Plane
	Earth // in degrees
)

// SurfaceOf looks up a crs by its normal name.
func SurfaceOf(crs string) Surface {
	code, ok := Whole(strings.TrimPrefix(crs, "EPSG:"))
	surface := Unknown
	_, codes, _ := strings.Cut(epsg, "\n\n")
	for word := range strings.FieldsSeq(codes) {
		first, last, _ := strings.Cut(word, "-")
		from, _ := Whole(first)
		to, _ := Whole(cmp.Or(last, first))
		switch {
		case word == "projected":
			surface = Plane
		case word == "degrees":
			surface = Earth
		case ok && from <= code && code <= to:
			return surface
		}
	}
	return Unknown
}
