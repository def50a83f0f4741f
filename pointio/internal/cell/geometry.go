package cell

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

const deepest = 16 // nesting of geometries

// A Shape is the vertices of a geometry, without those that close its rings.
type Shape struct {
	XYZ     []float64 // three for each vertex; z is NaN where there is none
	CRS     string    // as declared, if it is
	GeoJSON bool
}

var (
	wktStart = regexp.MustCompile(`^(?i)(SRID=\d+;)?((MULTI)?(POINT|LINESTRING|POLYGON|CURVE|SURFACE)|GEOMETRYCOLLECTION|` +
		`CIRCULARSTRING|COMPOUNDCURVE|CURVEPOLYGON|POLYHEDRALSURFACE|TRIANGLE|TIN) *(Z|M|ZM)?\s*(EMPTY|\(\s*([-+.\d(]|$|[A-Z]+ *(Z|M|ZM)? *(\(|EMPTY)))`)
	wkbStart = regexp.MustCompile(`^(?i)(\\x|0x)?(01(0[1-9a-f]00|[ebd][1-9a-f]0[37b])00[02468ace]0|00[02468ace]000(000[1-9a-f]|0[37b][ebd][1-9a-f]))[0-9a-f]{8}`)
)

// StartsWKT reports whether s starts as a geometry in well-known text does.
func StartsWKT(s string) bool {
	return s != "" && IsLetter(rune(s[0])) && (strings.Contains(s, "(") || strings.Contains(s, "EMPTY")) && wktStart.MatchString(s)
}

func isGeometry(s string) bool {
	switch s[0] {
	case '{':
		return IsGeoJSON(gjson.Parse(s))
	case 0, 1:
		return wkbStart.MatchString(hex.EncodeToString([]byte(s[:min(len(s), 9)])))
	case '0', '\\':
		return len(s) >= 42 && wkbStart.MatchString(s) // the length of a point
	}
	return (strings.HasSuffix(s, ")") || strings.HasSuffix(s, "EMPTY")) && StartsWKT(s)
}

// IsGeoJSON reports whether v is a GeoJSON geometry.
func IsGeoJSON(v gjson.Result) bool {
	switch v.Get("type").Str {
	case "GeometryCollection":
		return v.Get("geometries").Exists()
	case "Point", "MultiPoint", "LineString", "MultiLineString", "Polygon", "MultiPolygon":
		return v.Get("coordinates").Exists()
	}
	return false
}

// ReadShape reads a geometry in WKT, WKB or GeoJSON, or a GeoJSON position.
func ReadShape(s string) (g Shape, err error) {
	if g.GeoJSON = s != "" && (s[0] == '{' || s[0] == '['); g.GeoJSON {
		err = g.addJSON(gjson.Parse(s), false, 0)
	} else if s != "" {
		err = g.addWellKnown(s)
	}
	if err == nil && len(g.XYZ) == 0 {
		err = errors.New("the feature has no geometry, or an empty one")
	}
	return g, err
}

// addJSON walks a geometry, or an array inside one. The positions of one geometry may
// differ in length, and a null is no zero, which rules out decoding into go-geom's types.
func (g *Shape) addJSON(v gjson.Result, rings bool, depth int) error {
	if v.IsObject() {
		rings, g.CRS = strings.HasSuffix(v.Get("type").Str, "Polygon"), cmp.Or(DeclaredCRS(v.Get("crs")), g.CRS)
		if inside := v.Get("coordinates"); inside.Exists() {
			v = inside
		} else {
			v = v.Get("geometries")
		}
		if v.Type == gjson.Null {
			return nil
		}
	}
	parts, start := v.Array(), len(g.XYZ)
	switch {
	case depth > deepest:
		return errors.New("the geometry is nested too deeply")
	case v.IsArray() && len(parts) == 0:
		return nil
	case len(parts) == 0 || parts[0].Type != gjson.JSON:
		return g.addPosition(v.Raw, parts)
	}
	for _, part := range parts {
		if err := g.addJSON(part, rings, depth+1); err != nil {
			return err
		}
	}
	if rings && !parts[0].Get("0").IsArray() {
		g.openRing(start)
	}
	return nil
}

func (g *Shape) addPosition(source string, parts []gjson.Result) error {
	xyz := [3]float64{math.NaN(), math.NaN(), math.NaN()}
	for j, part := range parts[:min(len(parts), 3)] {
		if part.Type == gjson.Number {
			xyz[j] = part.Num
		} else if x, ok := Parse(part.Str, '.'); ok {
			xyz[j] = x
		}
	}
	if g.XYZ = append(g.XYZ, xyz[:]...); !IsFinite(xyz[0]) || !IsFinite(xyz[1]) {
		return fmt.Errorf("%s is not a position", Quote(source))
	}
	return nil
}

// openRing drops the last vertex if it repeats the one at start.
func (g *Shape) openRing(start int) {
	if last := len(g.XYZ) - 3; last > start && slices.Compare(g.XYZ[start:start+3], g.XYZ[last:]) == 0 { // NaNs compare equal
		g.XYZ = g.XYZ[:last]
	}
}
