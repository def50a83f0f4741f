package cell

import (
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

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

// Read replaces the shape with a geometry in WKT, WKB or GeoJSON, or a GeoJSON position.
func (g *Shape) Read(s string) (err error) {
	*g = Shape{XYZ: g.XYZ[:0], GeoJSON: s != "" && (s[0] == '{' || s[0] == '[')}
	switch {
	case g.GeoJSON:
		err = g.addJSON(gjson.Parse(s), false, 0)
	case s != "":
		err = g.addWellKnown(s)
	}
	if err == nil && len(g.XYZ) == 0 {
		return errors.New("the feature has no geometry, or an empty one")
	}
	return err
}

// addJSON walks a geometry, or an array inside one. The positions of one geometry may
// differ in length, and a null is no zero, which rules out decoding into go-geom's types.
func (g *Shape) addJSON(v gjson.Result, rings bool, depth int) (err error) {
	const deepest = 16
	switch inside := strings.TrimLeft(v.Raw[1:], " \t\r\n"); {
	case depth > deepest:
		return errors.New("the geometry is nested too deeply")
	case v.IsObject():
		rings = strings.HasSuffix(v.Get("type").Str, "Polygon")
		for key, member := range v.ForEach {
			if key.Str == "crs" {
				g.CRS = DeclaredCRS(member)
			} else if (key.Str == "coordinates" || key.Str == "geometries") && member.Type != gjson.Null && err == nil {
				err = g.addJSON(member, rings, depth+1)
			}
		}
		return err
	case !v.IsArray() || inside == "":
		return fmt.Errorf("%s is not a position", Quote(v.Raw))
	case !strings.ContainsAny(inside[:1], "[]{"):
		return g.addPosition(v)
	}
	start := len(g.XYZ)
	for _, part := range v.ForEach {
		if err := g.addJSON(part, rings, depth+1); err != nil {
			return err
		}
	}
	if rings && !v.Get("0.0").IsArray() {
		g.openRing(start)
	}
	return nil
}

func (g *Shape) addPosition(v gjson.Result) error {
	xyz, j := [3]float64{math.NaN(), math.NaN(), math.NaN()}, 0
	for _, part := range v.ForEach {
		if x, ok := Parse(part.Str, '.'); j < 3 && part.Type == gjson.String && ok {
			xyz[j] = x
		} else if j < 3 && part.Type == gjson.Number {
			xyz[j] = part.Num
		}
		j++
	}
	if !IsFinite(xyz[0]) || !IsFinite(xyz[1]) {
		return fmt.Errorf("%s is not a position", Quote(v.Raw))
	}
	g.XYZ = append(g.XYZ, xyz[:]...)
	return nil
}

// openRing drops the last vertex if it repeats the one at start.
func (g *Shape) openRing(start int) {
	if last := len(g.XYZ) - 3; last > start && slices.Compare(g.XYZ[start:start+3], g.XYZ[last:]) == 0 { // NaNs compare equal
		g.XYZ = g.XYZ[:last]
	}
}
