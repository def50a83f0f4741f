package solver_test

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/solver"
)

// checkedCover returns the result of Centers, having checked all that a Cover promises
// but the lower bound.
func checkedCover(t *testing.T, points geom.Points, k int, options solver.CentersOptions) solver.Cover {
	t.Helper()
	cover, err := solver.Centers(t.Context(), points, k, options)
	require.NoError(t, err)
	require.LessOrEqual(t, len(cover.Balls), k)
	require.LessOrEqual(t, cover.LowerBound, cover.Radius)
	require.Equal(t, cover.Radius, cover.Balls[0].Radius)
	for c, members := range solver.Members(cover.Assignment, len(cover.Balls)) {
		ball, reach := cover.Balls[c], 0.0
		require.Len(t, members, cover.Sizes[c])
		require.NotEmpty(t, members)
		for _, i := range members {
			distance := ball.Distance(points.At(i))
			if slices.ContainsFunc(cover.Balls, func(b geom.Ball) bool { return b.Distance(points.At(i)) < distance*(1-1e-9) }) {
				t.Fatalf("point %d is not in the nearest ball", i)
			}
			if options.Radii != nil {
				distance += options.Radii[i]
			}
			reach = max(reach, distance)
		}
		require.InDelta(t, reach, ball.Radius, 1e-12*reach)
		require.True(t, reach <= ball.Radius || options.Radii != nil)
		for _, i := range ball.Support {
			require.EqualValues(t, c, cover.Assignment[i])
		}
	}
	return cover
}

func TestOneCenterIsTheSmallestBall(t *testing.T) {
	points := testkit.Generate(t, generate.Spec{N: 200, Dim: 3, Shape: "box", Seed: 1})
	ball, err := solver.Exact(t.Context(), points, solver.Options{})
	require.NoError(t, err)
	cover := checkedCover(t, points, 1, solver.CentersOptions{})
	assert.Equal(t, []geom.Ball{ball}, cover.Balls)
	assert.True(t, cover.Proved)
}

func TestABallForEachPointHasNoRadius(t *testing.T) {
	for _, divergence := range geom.Divergences() {
		distinct := testkit.Generate(t, generate.Spec{N: 7, Dim: 2, Shape: "box", Seed: 1, Divergence: divergence})
		points, err := distinct.Subset([]int{0, 1, 2, 3, 4, 5, 6, 0, 3})
		require.NoError(t, err)
		for _, k := range []int{7, 9, solver.MaxCenters} {
			cover := checkedCover(t, points, k, solver.CentersOptions{Options: solver.Options{Divergence: divergence}})
			assert.Len(t, cover.Balls, 7, divergence)
			assert.Zero(t, cover.Radius, divergence)
			assert.True(t, cover.Proved, divergence)
		}
	}
}

func TestCentersAreProvedOnSitesOfManyKinds(t *testing.T) {
	for seed := range uint64(testkit.Soak(1, 20)) {
		for _, shape := range generate.Shapes() {
			points := testkit.Generate(t, generate.Spec{N: testkit.Soak(120, 440), Dim: 2, Shape: shape, Seed: seed + 11})
			for k := 2; k <= 10; k += testkit.Soak(4, 1) {
				cover := checkedCover(t, points, k, solver.CentersOptions{})
				assert.True(t, cover.Proved, "%s, seed %d, %d centres", shape, seed, k)
				assert.InEpsilon(t, cover.Radius, cover.LowerBound, 2e-9)
			}
		}
	}
}

// The larger ring's search finds nothing better for a long time, and must not pass for stalled.
func TestTwoCentersOfARegularPolygonAreProved(t *testing.T) {
	var coords []float64
	for i, n := 0, testkit.Soak(40, 280); i < n; i++ {
		y, x := math.Sincos(2 * math.Pi * float64(i) / float64(n))
		coords = append(coords, x, y)
	}
	points, err := geom.NewPoints(2, coords)
	require.NoError(t, err)
	assert.True(t, checkedCover(t, points, 2, solver.CentersOptions{}).Proved)
}

func TestTwoCentersOfARingAreProved(t *testing.T) {
	points := testkit.Generate(t, generate.Spec{N: 120, Dim: 2, Shape: "sphere", Seed: 1})
	assert.True(t, checkedCover(t, points, 2, solver.CentersOptions{Effort: 100}).Proved)
}

func TestLittleEffortStillBracketsTheOptimum(t *testing.T) {
	points := testkit.Generate(t, generate.Spec{N: 150, Dim: 2, Shape: "ball", Seed: 3})
	best := checkedCover(t, points, 10, solver.CentersOptions{})
	require.True(t, best.Proved)
	for _, effort := range []int{1, 2, 4, 8} {
		cover := checkedCover(t, points, 10, solver.CentersOptions{Effort: effort})
		assert.LessOrEqual(t, cover.LowerBound, best.Radius)
		assert.Greater(t, cover.LowerBound, best.Radius/2)
		assert.GreaterOrEqual(t, cover.Radius, best.LowerBound)
		assert.True(t, effort > 1 || !cover.Proved)
	}
}

// Each of five far clusters has two rare points that decide its ball, which a sample misses.
func TestCentersOfManyPointsAreExact(t *testing.T) {
	coords := slices.Clone(testkit.Generate(t, generate.Spec{N: 20_000, Dim: 2, Shape: "ball", Seed: 1}).Coords())
	for i := range len(coords) / 2 {
		if i >= 7000 && i < 7010 {
			coords[2*i], coords[2*i+1] = 0, float64(2+i%5)*float64(1-i%2*2)
		}
		coords[2*i] += 100 * float64(i%5)
	}
	points, err := geom.NewPoints(2, append(coords, -500, 0))
	require.NoError(t, err)
	cover := checkedCover(t, points, 6, solver.CentersOptions{})
	assert.True(t, cover.Proved)
	for c, radius := range []float64{6, 5, 4, 3, 2, 0} {
		assert.InDelta(t, radius, cover.Balls[c].Radius, 1e-12)
	}
}

func TestCentersRepeatAtAnyCoreCount(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	points := testkit.Generate(t, generate.Spec{N: 10_000, Dim: 2, Shape: "gaussian", Seed: 1})
	for _, k := range []int{8, 70} {
		runtime.GOMAXPROCS(1)
		want := checkedCover(t, points, k, solver.CentersOptions{Effort: 8})
		runtime.GOMAXPROCS(4)
		assert.Equal(t, want, checkedCover(t, points, k, solver.CentersOptions{Effort: 8}))
	}
}

func TestCentersStopWhenCancelled(t *testing.T) {
	points := testkit.Generate(t, generate.Spec{N: 300, Dim: 8, Shape: "box", Seed: 1})
	for _, calls := range []int{0, 10, 1000, 20_000} {
		_, err := solver.Centers(&countdown{t.Context(), calls}, points, 20, solver.CentersOptions{Effort: math.MaxInt})
		assert.ErrorIs(t, err, context.Canceled)
	}
}

// countdown is cancelled once it has been asked so many times. It is for one goroutine.
type countdown struct {
	context.Context
	calls int
}

func (c *countdown) Err() error {
	if c.calls--; c.calls < 0 {
		return context.Canceled
	}
	return nil
}

func TestCentersRefuseBadInput(t *testing.T) {
	points := testkit.Points(t, []float64{1, 0, 0}, []float64{0, 1, 0}, []float64{0, 0, 1})
	for want, c := range map[string]struct {
		k       int
		options solver.Options
	}{
		"is 0":             {0, solver.Options{}},
		"from 1 to 1000":   {1001, solver.Options{}},
		"minmax":           {2, solver.Options{Objective: solver.MinAvg}},
		"row 1, column 2":  {2, solver.Options{Divergence: geom.ItakuraSaito{}}},
		"every bin":        {2, solver.Options{Divergence: geom.KLSimplex{}}},
		"there are 1 radi": {2, solver.Options{Radii: []float64{1}}},
	} {
		_, err := solver.Centers(t.Context(), points, c.k, solver.CentersOptions{Options: c.options})
		assert.ErrorContains(t, err, want)
	}
	_, err := solver.Centers(t.Context(), geom.Points{}, 2, solver.CentersOptions{})
	assert.ErrorIs(t, err, geom.ErrNoPoints)
}

func TestCoverAtMeasuresGivenCenters(t *testing.T) {
	points := testkit.Points(t, []float64{0, 0}, []float64{13, 4}, []float64{1, 0})
	cover, err := solver.CoverAt(t.Context(), points, [][]float64{{0, 0}, {99, 99}, {10, 0}}, solver.Options{})
	require.NoError(t, err)
	assert.Equal(t, []int32{0, 2, 0}, cover.Assignment)
	assert.Equal(t, []int{2, 0, 1}, cover.Sizes)
	assert.Equal(t, []float64{1, 0, 5, 5}, []float64{cover.Balls[0].Radius, cover.Balls[1].Radius, cover.Balls[2].Radius, cover.Radius})
	_, err = solver.CoverAt(t.Context(), points, [][]float64{{0}}, solver.Options{})
	assert.ErrorContains(t, err, "centre 1 has 1 coordinates")
}

func TestGroupsNameTheFirstThatFails(t *testing.T) {
	points := testkit.Points(t, []float64{1}, []float64{10}, []float64{3}, []float64{-4})
	members := solver.Members([]int32{0, 1, 0, 1}, 2)
	balls, err := solver.Groups(t.Context(), points, members, solver.Options{})
	require.NoError(t, err)
	assert.Equal(t, []float64{1, 7}, []float64{balls[0].Radius, balls[1].Radius})
	assert.Equal(t, []int{1, 3}, balls[1].Support)
	_, err = solver.Groups(t.Context(), points, members, solver.Options{Divergence: geom.KL{}})
	assert.ErrorContains(t, err, "group 2: row 4, column 1")
}

func ExampleCenters() {
	points, _ := geom.NewPoints(2, []float64{0, 0, 6, 8, 3, 3, 20, 0, 22, 0})
	cover, _ := solver.Centers(context.Background(), points, 2, solver.CentersOptions{})
	for _, ball := range cover.Balls {
		fmt.Println(ball.Center, ball.Radius)
	}
	fmt.Println(cover.Assignment, cover.Proved)
	// Output:
	// [3 4] 5
	// [21 0] 1
	// [0 0 0 1 1] true
}
