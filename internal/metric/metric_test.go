package metric_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/internal/stats"
	"github.com/netsim/netsim/internal/testkit"
)

// forEachCurved visits every curved divergence and side that takes the spec, with the
// points as they are, and with their columns spread over many orders of magnitude or few.
func forEachCurved(t *testing.T, spec generate.Spec, check func(t *testing.T, space *metric.Space)) {
	for _, spec.Divergence = range geom.Divergences() {
		traits := geom.TraitsOf(spec.Divergence)
		if traits.Symmetric || spec.Validate() != nil {
			continue
		}
		for _, power := range []float64{1, 6, 1e-6} {
			coords := testkit.Generate(t, spec).Coords()
			for at, x := range coords {
				switch {
				case traits.Domain == geom.Simplex:
				case traits.Domain == geom.Exponents || traits.Domain == geom.Normals && at%2 == 0:
					coords[at] = x * power
				case traits.Domain == geom.NonNegative && power > 1 && at%spec.Dim == 1 && x < 0.5:
					coords[at] = 0
				default:
					coords[at] = math.Pow(x, power)
				}
			}
			points, err := geom.NewPoints(spec.Dim, coords)
			require.NoError(t, err)
			for _, side := range []geom.Side{geom.First, geom.Second} {
				t.Run(fmt.Sprintf("%v/%v/%g", spec.Divergence, side, power), func(t *testing.T) {
					space, err := geom.NewSpace(t.Context(), points, spec.Divergence, side)
					require.NoError(t, err)
					check(t, (*metric.Space)(space))
				})
			}
		}
	}
}

func safeDistances(space *metric.Space, w []float64) []float64 {
	distances := make([]float64, space.Len())
	for i := range distances {
		distances[i] = space.Distance(w, space.Working().At(i))
	}
	return distances
}

func TestALargePassMissesNoPointAndCoversTruly(t *testing.T) {
	for _, dim := range []int{2, 3} {
		forEachCurved(t, generate.Spec{N: 33_000, Dim: dim, Shape: "gaussian", Seed: 1}, func(t *testing.T, space *metric.Space) {
			w, err := space.Mean(t.Context())
			require.NoError(t, err)
			distances := safeDistances(space, w)
			floor := stats.Quantile(slices.Clone(distances), 0.9901)
			scanner, err := space.Scanner(t.Context())
			require.NoError(t, err)
			found, err := scanner.Farthest(t.Context(), w, space.Len(), floor)
			require.NoError(t, err)
			require.Equal(t, slices.Max(distances), found[0].Distance)
			for _, far := range found {
				distances[far.Index] = 0
			}
			require.LessOrEqual(t, slices.Max(distances), floor)

			space.Toward(w, w, space.Working().At(found[0].Index), 1e-3)
			leftOut := safeDistances(space, w)
			for _, far := range found {
				leftOut[far.Index] = 0
			}
			require.False(t, scanner.Covers(w, slices.Max(leftOut)*(1-1e-9)))
		})
	}
}

func TestPreparedDistancesKeepTheirDigits(t *testing.T) {
	for _, dim := range []int{2, 3, 153} {
		forEachCurved(t, generate.Spec{N: 40, Dim: dim, Shape: "gaussian", Seed: 1}, func(t *testing.T, space *metric.Space) {
			prepared, err := space.Prepare(t.Context())
			require.NoError(t, err)
			mean, err := space.Mean(t.Context())
			require.NoError(t, err)
			random, w, got := rand.New(rand.NewPCG(1, 1)), make([]float64, dim), make([]float64, space.Len())
			for _, share := range []float64{1, 0.9, 0.5, 0.1, 1e-3, 1e-9, 0} {
				space.Toward(w, space.Working().At(random.IntN(space.Len())), mean, share)
				center := prepared.Center(nil, w)
				farthest := prepared.Farthest(got, center)
				require.Equal(t, floats.MaxIdx(got), farthest)
				for i, want := range safeDistances(space, w) {
					require.InDelta(t, want, got[i], 1e-12*want)
					require.Equal(t, got[i], prepared.Distance(center, prepared.Point(i)))
				}
			}
		})
	}
}

// BenchmarkPreparedCycle times the arithmetic of one cycle, without its goroutines.
func BenchmarkPreparedCycle(b *testing.B) {
	for _, divergence := range geom.Divergences() {
		spec := generate.Spec{N: 1000, Dim: 153, Shape: "gaussian", Seed: 1, Divergence: divergence}
		if spec.Validate() != nil {
			continue
		}
		b.Run(divergence.String(), func(b *testing.B) {
			public, err := geom.NewSpace(b.Context(), testkit.Generate(b, spec), divergence, geom.First)
			require.NoError(b, err)
			space := (*metric.Space)(public)
			prepared, err := space.Prepare(b.Context())
			require.NoError(b, err)
			w, err := space.Mean(b.Context())
			require.NoError(b, err)
			var center []float64
			distances, points := make([]float64, spec.N), space.Working()
			for t := 0; b.Loop(); t++ {
				center = prepared.Center(center, w)
				space.Toward(w, w, points.At(prepared.Farthest(distances, center)), 2/float64(t+3))
			}
		})
	}
}
