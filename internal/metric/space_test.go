package metric_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/internal/testkit"
)

func forEachSpace(t *testing.T, spec generate.Spec, check func(t *testing.T, space *metric.Space, points metric.Points)) {
	for _, spec.Divergence = range geom.Divergences() {
		for _, side := range []geom.Side{geom.First, geom.Second} {
			t.Run(spec.Divergence.String()+"/"+side.String(), func(t *testing.T) {
				space, err := geom.NewSpace(t.Context(), testkit.Generate(t, spec), spec.Divergence, side)
				require.NoError(t, err)
				check(t, (*metric.Space)(space), metric.Points(space.Working()))
			})
		}
	}
}

func TestStepsObeyTheLawOfCosinesAndUndo(t *testing.T) {
	forEachSpace(t, generate.Spec{N: 30, Dim: 2, Shape: "gaussian"}, func(t *testing.T, s *metric.Space, points metric.Points) {
		offset, conjugate, back := make([]float64, 2), make([]float64, 2), make([]float64, 2)
		for i := range points.Len() - 2 {
			r, c, p := points.At(i), points.At(i+1), points.At(i+2)
			s.Offset(offset, r, p)
			s.Conjugate(conjugate, r, c)
			assert.InDelta(t, s.Distance(c, p), s.Distance(c, r)+s.Distance(r, p)-floats.Dot(offset, conjugate), 1e-11)
			s.Shift(back, r, offset)
			assert.InDeltaSlice(t, p, back, 1e-12)
			assert.True(t, s.ConjugateShift(back, r, conjugate))
			assert.InDeltaSlice(t, c, back, 1e-12)

			s.Toward(back, r, p, 1e-6)
			s.Offset(offset, r, back)
			flatten, err := s.Metric(r)
			require.NoError(t, err)
			flatten(offset)
			assert.InEpsilon(t, s.Distance(r, back), floats.Dot(offset, offset), 1e-3)
		}
	})
}

func TestAScanFindsTheTrueFarthestAmongTies(t *testing.T) {
	for _, spec := range []generate.Spec{{N: 9000, Dim: 2, Shape: "lattice"}, {N: 700, Dim: 2, Shape: "sphere"}} {
		forEachSpace(t, spec, func(t *testing.T, s *metric.Space, points metric.Points) {
			scanner, err := s.Scanner(t.Context())
			require.NoError(t, err)
			w, err := s.Mean(t.Context())
			require.NoError(t, err)
			distances := make([]float64, s.Len())
			s.Farthest(distances, w, points)
			sorted := slices.Sorted(slices.Values(distances))
			for _, count := range []int{1, 50} {
				found, err := scanner.Farthest(t.Context(), w, count, -1)
				require.NoError(t, err)
				require.Len(t, found, count)
				for place, far := range found {
					assert.InEpsilon(t, sorted[len(sorted)-1-place], far.Distance, 1e-12)
					assert.InEpsilon(t, distances[far.Index], far.Distance, 1e-12)
				}
				if !s.Flat() {
					assert.Equal(t, slices.Max(distances), found[0].Distance)
				}
			}
		})
	}
}
