package gis

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"testing"

	"github.com/golang/geo/s1"
	"github.com/golang/geo/s2"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/solver"
)

type collection struct {
	CRS      struct{ Properties struct{ Name string } }
	Features []struct {
		Properties map[string]any
		Geometry   struct {
			Type        string
			Coordinates json.RawMessage
		}
	}
}

func parse(t *testing.T, file *bytes.Buffer) (c collection) {
	require.NoError(t, json.Unmarshal(file.Bytes(), &c))
	return c
}

func TestOneBall(t *testing.T) {
	subject := scene.Subject{
		Points:  testkit.Points(t, []float64{180, 0.1}, []float64{179, 0}, []float64{181, 0}),
		Options: solver.Options{Divergence: geom.GreatCircle{}},
		Label:   func(i int) string { return []string{"", "west", `"east"`}[i] },
		Row:     func(i int) int { return 10 + i },
	}
	ball, err := solver.Exact(t.Context(), subject.Points, subject.Options)
	require.NoError(t, err)
	var file bytes.Buffer
	require.NoError(t, WriteBall(&file, subject, "", ball))
	features := parse(t, &file).Features
	require.Len(t, features, 4)
	assert.NotContains(t, file.String(), "crs")
	assert.Equal(t, "MultiPolygon", features[0].Geometry.Type, "a polygon on each side of the antimeridian")
	assert.Equal(t, map[string]any{"role": "center", "radius": ball.Radius}, features[1].Properties)
	assert.Equal(t, map[string]any{"role": "site", "row": 12.0, "label": `"east"`}, features[3].Properties)
	assert.JSONEq(t, "[-179, 0]", string(features[3].Geometry.Coordinates))

	subject.Options.Divergence = geom.KL{}
	assert.ErrorContains(t, WriteBall(&file, subject, "", ball), "longitude and latitude")
}

func layer(t *testing.T, divergence geom.Divergence, crs string, balls ...[]float64) *bytes.Buffer {
	var groups []scene.Group
	for _, b := range balls {
		groups = append(groups, scene.Group{Name: `Zürich "1"`, Ball: geom.Ball{Center: b[:2], Radius: b[2]}, Members: []int{0}})
	}
	file, subject := new(bytes.Buffer), scene.Subject{Points: testkit.Points(t, balls[0][:2]), Options: solver.Options{Divergence: divergence}}
	require.NoError(t, WriteLayer(file, subject, crs, groups))
	return file
}

func TestProjectedOutlineHoldsTheDisk(t *testing.T) {
	for divergence, radius := range map[geom.Divergence]float64{geom.Euclidean{}: 30, geom.SquaredEuclidean{}: 900} {
		c := parse(t, layer(t, divergence, "EPSG:32633", []float64{5e5, 4e6, radius}))
		assert.Equal(t, "EPSG:32633", c.CRS.Properties.Name)
		assert.Equal(t, map[string]any{"ball": 1.0, "name": `Zürich "1"`, "n": 1.0, "radius": radius, "center_x": 5e5, "center_y": 4e6}, c.Features[0].Properties)
		var polygon orb.Polygon
		require.NoError(t, json.Unmarshal(c.Features[0].Geometry.Coordinates, &polygon))
		assert.Equal(t, orb.CCW, polygon[0].Orientation())
		assert.InDelta(t, 30.005, planar.DistanceFrom(polygon, orb.Point{5e5, 4e6}), 0.005)
	}
}

func TestLayerBecomesAShapefile(t *testing.T) {
	for _, c := range []struct {
		file         *bytes.Buffer
		kind, system string
	}{
		{layer(t, nil, "urn:ogc:def:crs:EPSG::32633", []float64{5e5, 4e6, 30}, []float64{6e5, 4e6, 0}, []float64{0, 0, 0}), "Polygon", "UTM zone 33N"},
		{layer(t, geom.GreatCircle{}, "", []float64{10, 50, 3e4}, []float64{11, 50, 0}, []float64{-100, 0, 1e6}), "Polygon", "WGS 84"},
		{layer(t, geom.GreatCircle{}, "", []float64{10, 50, 3e4}, []float64{179.9, 0, 1e5}, []float64{0, 89, 1e6}), "MultiPolygon", "WGS 84"},
	} {
		for _, feature := range parse(t, c.file).Features {
			assert.Equal(t, c.kind, feature.Geometry.Type)
		}
		if _, err := exec.LookPath("ogr2ogr"); err != nil {
			t.Log("GDAL is not installed, so no shapefile is made")
			continue
		}
		t.Chdir(t.TempDir())
		require.NoError(t, os.WriteFile("balls.geojson", c.file.Bytes(), 0o600))
		warnings, err := exec.Command("ogr2ogr", "balls.shp", "balls.geojson").CombinedOutput()
		require.NoError(t, err)
		assert.Empty(t, string(warnings))
		info, err := exec.Command("ogrinfo", "balls.shp", "-geom=summary", "-dialect", "sqlite", "-sql", "select * from balls where ST_IsValid(geometry)").Output()
		require.NoError(t, err)
		for _, want := range []string{"Feature Count: 3", c.system, `Zürich "1"`} {
			assert.Contains(t, string(info), want)
		}
	}
}

// checkCap tests a cap's polygons against points that s2 places just inside and outside it.
func checkCap(t require.TestingT, lon, lat, metres float64) {
	polygons := capPolygons([]float64{lon, lat}, metres)
	for _, polygon := range polygons {
		for k, ring := range polygon {
			require.True(t, ring.Closed())
			require.Less(t, len(ring), 5000)
			require.Equal(t, []orb.Orientation{orb.CCW, orb.CW}[k], ring.Orientation())
			for _, p := range ring {
				require.True(t, math.Abs(p[0]) <= 180 && math.Abs(p[1]) <= 90, "%v", p)
			}
		}
	}
	center := s2.PointFromLatLng(s2.LatLngFromDegrees(lat, lon))
	for reach, inside := range map[float64]bool{metres: true, metres / 2: true, metres*1.001 + 0.01: false} {
		if reach > 3.1*geom.EarthRadius {
			continue
		}
		rim := []s2.Point{center}
		if reach > 1e-3 {
			rim = s2.RegularLoop(center, s1.Angle(reach/geom.EarthRadius), 301).Vertices()
		}
		for _, vertex := range rim {
			place := s2.LatLngFromPoint(vertex)
			require.Equal(t, inside, planar.MultiPolygonContains(polygons, orb.Point{place.Lng.Degrees(), place.Lat.Degrees()}), "%v at %v m", place, reach)
		}
	}
}

func TestCapOutlineHoldsTheCap(t *testing.T) {
	const tenDegrees = 10 * degree * geom.EarthRadius
	for _, c := range [][3]float64{
		{0, 0, 0}, {180, 0, 3}, {-180, 45, 1e6}, {359, 10, 1e6}, {0, 90, 0}, {77, -90, 1e6}, {10, 89.99999, 2},
		{170, 80, tenDegrees}, {-30, -80, tenDegrees * (1 - margin)}, {5, 80, tenDegrees * 0.999},
		{0, 0, 9 * tenDegrees}, {100, 10, 12 * tenDegrees}, {5, 10, 12 * tenDegrees}, {0, 0, 18 * tenDegrees},
	} {
		checkCap(t, c[0], c[1], c[2])
	}
	rapid.Check(t, func(t *rapid.T) {
		metres := 2e7 * math.Pow(10, -rapid.Float64Range(0, 7).Draw(t, "smallness"))
		checkCap(t, rapid.Float64Range(-360, 360).Draw(t, "lon"), 90-rapid.Float64Range(0, 180).Draw(t, "from the pole"), metres)
	})
}
