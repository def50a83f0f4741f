package pointio

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/solver"
)

func readFault(t *testing.T, file string, opts Options) (*Table, error) {
	return ReadFile(t.Context(), filepath.Join("testdata", "faults", file), opts)
}

// These files once gave a wrong ball, or were refused.
func TestFilesGiveTheRightBall(t *testing.T) {
	for _, c := range []struct {
		file   string
		opts   Options
		solve  solver.Options
		radius float64
		center []float64
	}{
		{file: "hemisphere-columns.csv", radius: 7615.151, center: []float64{-70.630453, -33.463595}},
		{file: "degrees-minutes.csv", radius: 62476.420},
		{file: "degrees-e7.json", radius: 62476.420},
		{file: "west-of-180.geojson", radius: 1191766.913},
		{file: "crs-small-metres.geojson", radius: 50, center: []float64{40, 30}},
		{file: "crs-utm.geojson", radius: 50, center: []float64{500040, 5200030}},
		{file: "sequence.geojsons", radius: 111195.080},
		{file: "sites-with-radius.csv", opts: Options{RadiusColumn: "uncertainty_m"}, radius: 755.9754},
		{file: "triangle.wkt", radius: 500, center: []float64{400, 500}},
		{file: "wkt-polygon-column.csv", opts: Options{Geo: "lonlat"}, radius: 62476.420},
		{file: "grid-with-population.csv", radius: 2500},
		{file: "row-number-called-no.csv", radius: 2.5, center: []float64{501.5, 202}},
		{file: "gauge-points.csv", radius: 1.0015},
		{file: "cloud-with-colours.xyz", radius: 5, center: []float64{3, 4, 0}},
		{file: "vector-with-count.jsonl", radius: 0.37494061},
		{file: "vector-in-a-cell.csv", radius: 0.37494061},
		{file: "float16-histograms.npy", solve: solver.Options{Divergence: geom.ItakuraSaito{}}, radius: 3.98579314466},
		{file: "float16-subnormal.npy", radius: 1.99973583221e-05},
		{file: "npy-version-3.npy", radius: 5},
		{file: "npy-key-order.npy", radius: 5},
		{file: "npy-no-trailing-comma.npy", radius: 5},
		{file: "continued-line.obj", radius: 1.41421356237},
		{file: "with-a-curve.obj", radius: 1.41421356237},
	} {
		t.Run(c.file, func(t *testing.T) {
			table, err := readFault(t, c.file, c.opts)
			require.NoError(t, err)
			if c.solve.Radii = table.Radii; table.Geo {
				c.solve.Divergence = geom.GreatCircle{}
			}
			points, err := geom.NewPoints(table.Dim, table.Coords)
			require.NoError(t, err)
			ball, err := solver.Exact(t.Context(), points, c.solve)
			require.NoError(t, err)
			assert.InEpsilon(t, c.radius, ball.Radius, 1e-6)
			if c.center != nil {
				assert.InDeltaSlice(t, c.center, ball.Center, 1e-6)
			}

			again, err := readFault(t, c.file, Options{Names: table.Columns, NamesGeo: table.Geo})
			require.NoError(t, err)
			assert.Equal(t, table.Coords, again.Coords, "the names must choose the same points")
		})
	}
}

func TestFilesGiveTheRightRowsOrRefusal(t *testing.T) {
	for _, e := range []example{
		{name: "square-ring.geojson", opts: Options{Geo: "off"}, want: "longitude,latitude: [0 0] [1 0] [1 1] [0 1]"},
		{name: "wkt-polygon-column.csv", want: "give --geo lonlat if they are, or --geo off"},
		{name: "large-group-ids.npy", opts: Options{GroupBy: "1"}, want: "groups[0 1]"},
		{name: "six.tsp", opts: Options{SkipInvalid: true}, want: "this is a TSPLIB file"},
		{name: "buffer-geometry.json", want: "this is a three.js geometry"},
		{name: "triangle-binary.stl", want: "this is an STL mesh"},
	} {
		if table, err := readFault(t, e.name, e.opts); err != nil {
			assert.ErrorContains(t, err, e.want)
		} else {
			assert.Contains(t, summary(table), e.want)
		}
	}
}
