package scene

import (
	"math"
	"testing"

	"github.com/golang/geo/s1"
	"github.com/golang/geo/s2"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/geojson"
	"github.com/paulmach/orb/planar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/solver"
)

func TestGeoJSON(t *testing.T) {
	subject := Subject{
		Points:  testkit.Points(t, []float64{180, 0.1}, []float64{179, 0}, []float64{181, 0}),
		Options: solver.Options{Divergence: geom.GreatCircle{}},
		Label:   func(i int) string { return []string{"", "west", `"east"`}[i] },
		Row:     func(i int) int { return 10 + i },
	}
	ball, err := solver.Exact(t.Context(), subject.Points, subject.Options)
	require.NoError(t, err)
	file, err := GeoJSON(subject, ball)
	require.NoError(t, err)
	collection, err := geojson.UnmarshalFeatureCollection(file)
	require.NoError(t, err)

	require.Len(t, collection.Features, 4)
	assert.Len(t, collection.Features[0].Geometry, 2, "a polygon on each side of the antimeridian")
	assert.Equal(t, geojson.Properties{"role": "center", "radius": ball.Radius}, collection.Features[1].Properties)
	assert.Equal(t, geojson.Properties{"role": "site", "row": 12.0, "label": `"east"`}, collection.Features[3].Properties)
	assert.Equal(t, orb.Point{-179, 0}, collection.Features[3].Geometry)

	_, err = GeoJSON(Subject{Points: subject.Points}, ball)
	assert.ErrorContains(t, err, "longitude and latitude")
}

// checkCap tests a cap's polygons against points that s2 places just inside and outside it.
func checkCap(t require.TestingT, lon, lat, metres float64) {
	var polygons orb.MultiPolygon
	switch geometry := capGeometry([]float64{lon, lat}, metres).(type) {
	case orb.Polygon:
		polygons = orb.MultiPolygon{geometry}
	case orb.MultiPolygon:
		polygons = geometry
	}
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
		{170, 80, tenDegrees}, {-30, -80, tenDegrees * (1 - capMargin)}, {5, 80, tenDegrees * 0.999},
		{0, 0, 9 * tenDegrees}, {100, 10, 12 * tenDegrees}, {5, 10, 12 * tenDegrees}, {0, 0, 18 * tenDegrees},
	} {
		checkCap(t, c[0], c[1], c[2])
	}
	rapid.Check(t, func(t *rapid.T) {
		metres := 2e7 * math.Pow(10, -rapid.Float64Range(0, 7).Draw(t, "smallness"))
		checkCap(t, rapid.Float64Range(-360, 360).Draw(t, "lon"), 90-rapid.Float64Range(0, 180).Draw(t, "from the pole"), metres)
	})
}
