package cell

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/twpayne/go-geom"
	"github.com/twpayne/go-geom/encoding/ewkb"
	"github.com/twpayne/go-geom/encoding/wkb"
	"github.com/twpayne/go-geom/encoding/wkbcommon"
	"github.com/twpayne/go-geom/encoding/wkt"
)

var (
	errWKB = errors.New("the WKB is damaged, or is not made of points, lines and polygons")
	arcs   = regexp.MustCompile(`^(?i)(CIRCULAR|COMPOUND|CURVE|MULTICURVE|MULTISURFACE|POLYHEDRAL|TRIANGLE|TIN)`)
)

func (g *Shape) addWellKnown(s string) (err error) {
	var t geom.T
	switch {
	case s[0] <= 1:
		t, err = decodeWKB([]byte(s))
	case s[0] == '0' || s[0] == '\\':
		data, _ := hex.DecodeString(strings.TrimPrefix(strings.TrimPrefix(s, `\x`), "0x")) // a bad digit cuts it short
		t, err = decodeWKB(data)
	default:
		if srid, rest, ok := strings.Cut(s, ";"); ok && strings.HasPrefix(strings.ToUpper(srid), "SRID=") {
			g.CRS, s = NormalCRS("EPSG:"+srid[len("SRID="):]), rest
		}
		if t, err = wkt.Unmarshal(s); err != nil && arcs.MatchString(s) {
			return fmt.Errorf("%s is not read: netsim takes only points, lines and polygons", Quote(s))
		} else if err != nil {
			reason, _, _ := strings.Cut(err.Error(), " at line")
			return fmt.Errorf("%s is not valid WKT: %s", Quote(s), Quote(reason))
		}
	}
	if err != nil {
		return err
	}
	if t.SRID() != 0 {
		g.CRS = NormalCRS(fmt.Sprint("EPSG:", t.SRID()))
	}
	g.add(t)
	return nil
}

func (g *Shape) add(t geom.T) {
	switch t := t.(type) {
	case *geom.GeometryCollection:
		for _, part := range t.Geoms() {
			g.add(part)
		}
	case *geom.MultiPolygon:
		for k := range t.NumPolygons() {
			g.add(t.Polygon(k))
		}
	case *geom.Polygon:
		for k := range t.NumLinearRings() {
			start := len(g.XYZ)
			g.add(t.LinearRing(k))
			g.openRing(start)
		}
	default:
		for flat := t.FlatCoords(); len(flat) > 0; flat = flat[t.Stride():] {
			z := math.NaN()
			if k := t.Layout().ZIndex(); k >= 0 {
				z = flat[k]
			}
			g.XYZ = append(g.XYZ, flat[0], flat[1], z)
		}
	}
}

// decodeWKB reads ISO's form, or else PostGIS's.
func decodeWKB(data []byte) (geom.T, error) {
	if rest, ok := skipWKB(data, 0); !ok || len(rest) > 0 {
		return nil, errWKB
	}
	t, err := wkb.Unmarshal(data, wkbcommon.WKBOptionEmptyPointHandling(wkbcommon.EmptyPointHandlingNaN))
	if err != nil {
		if t, err = ewkb.Unmarshal(data); err != nil {
			return nil, errWKB
		}
	}
	return t, nil
}

// skipWKB checks that a geometry has the bytes that its counts promise, since go-geom
// allocates whatever they claim.
func skipWKB(data []byte, depth int) (rest []byte, ok bool) {
	if len(data) == 0 || depth > deepest {
		return nil, false
	}
	order := []binary.ByteOrder{binary.BigEndian, binary.LittleEndian}[data[0]&1]
	rest, ok = data[1:], true
	skip := func(n int64) {
		if ok = ok && n <= int64(len(rest)); ok {
			rest = rest[n:]
		}
	}
	count := func() (n int64) {
		if len(rest) >= 4 {
			n = int64(order.Uint32(rest))
		}
		skip(4)
		return n
	}
	code := count()
	skip(code >> 29 & 1 * 4) // an SRID
	vertex := 8 * (2 + code>>31 + code>>30&1 + (code&0xffff/1000+1)/2)
	switch kind := code & 0xffff % 1000; kind {
	case wkbcommon.PointID:
		skip(vertex)
	case wkbcommon.LineStringID:
		skip(count() * vertex)
	default:
		for n := count(); n > 0 && ok; n-- {
			if kind == wkbcommon.PolygonID {
				skip(count() * vertex)
			} else {
				rest, ok = skipWKB(rest, depth+1)
			}
		}
	}
	return rest, ok
}
