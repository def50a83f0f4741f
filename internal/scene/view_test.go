package scene

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/solver"
)

func solvedView(t testing.TB, points geom.Points, options solver.Options) (*View, geom.Ball) {
	ball, err := solver.Exact(t.Context(), points, options)
	require.NoError(t, err)
	view, err := NewView(t.Context(), Subject{Points: points, Options: options}, ball)
	require.NoError(t, err)
	return view, ball
}

// everyGeometry calls test for each divergence and side, with points that have the
// given number of free coordinates.
func everyGeometry(t *testing.T, free int, test func(t *testing.T, view *View, ball geom.Ball)) {
	for _, divergence := range geom.Divergences() {
		dim := free
		if divergence == (geom.KLSimplex{}) {
			dim++
		} else if divergence == (geom.Gaussian{}) && dim != 2 || divergence == (geom.Cosine{}) {
			continue
		}
		for _, side := range []geom.Side{geom.First, geom.Second} {
			t.Run(fmt.Sprintf("%v/%v/%d", divergence, side, free), func(t *testing.T) {
				for seed, shape := range []string{"ball", "gaussian", "clusters"} {
					spec := generate.Spec{N: 40, Dim: dim, Shape: shape, Seed: uint64(seed + 1), Divergence: divergence}
					view, ball := solvedView(t, testkit.Generate(t, spec), solver.Options{Divergence: divergence, Side: side})
					test(t, view, ball)
				}
			})
		}
	}
}

// lattice calls visit for the points of a grid over a box that are in the domain.
func lattice(view *View, box Box, visit func(at Point, point []float64)) {
	const side = 24
	for i := range side * side {
		at := Point{mix(box.Min[0], box.Max[0], (float64(i%side)+0.4)/side), mix(box.Min[1], box.Max[1], (float64(i/side)+0.3)/side)}
		if point := view.Lift(at); point != nil {
			visit(at, point)
		}
	}
}

// encloses reports whether a point is in a closed path, or within a pixel of it.
func encloses(outline Path, at Point, box Box) bool {
	return planar.RingContains(orbRing(outline), at) || nearEdge(outline, at, box)
}

func orbRing(path Path) (ring orb.Ring) {
	for _, p := range path {
		ring = append(ring, p)
	}
	return ring
}

func nearEdge(outline Path, at Point, box Box) bool {
	var scaled orb.LineString
	for _, p := range outline {
		scaled = append(scaled, orb.Point{(p[0] - at[0]) / box.Half()[0], (p[1] - at[1]) / box.Half()[1]})
	}
	return planar.DistanceFrom(scaled, orb.Point{}) < 1.0/1000
}

func requireTrueOutline(t *testing.T, view *View, ball geom.Ball) {
	outline := view.Outline(ball.Center, ball.Radius)
	require.Equal(t, outline[0], outline[len(outline)-1])
	box := view.Frame(outline)
	require.True(t, box.Contains(view.Project(ball.Center)))
	for _, i := range ball.Support {
		require.True(t, nearEdge(outline, view.Points[i], box), "contact point %d", i)
	}
	lattice(view, box, func(at Point, point []float64) {
		if ball.Contains(point) != planar.RingContains(orbRing(outline), at) {
			require.True(t, nearEdge(outline, at, box), "at %v", at)
		}
	})
}

func TestOutlineIsTheBall(t *testing.T) {
	everyGeometry(t, 2, requireTrueOutline)
}

func TestOutlineOfAwkwardBalls(t *testing.T) {
	for name, c := range map[string]struct {
		options solver.Options
		rows    [][]float64
	}{
		"cut by the domain": {solver.Options{Divergence: geom.KL{}, Side: geom.Second}, [][]float64{{0, 2}, {3, 0}}},
		"endless":           {solver.Options{Divergence: geom.Exponential{}}, [][]float64{{-3, 2}, {-2, -1}}},
		"nearly level":      {solver.Options{Divergence: geom.Gaussian{}, Side: geom.Second}, [][]float64{{0, 1}, {5, 1.000001}}},
		"unlike scales":     {solver.Options{Divergence: geom.ItakuraSaito{}}, [][]float64{{1e-9, 5e12}, {4e-9, 1e12}}},
		"given matrix":      {solver.Options{Divergence: geom.Mahalanobis{Matrix: []float64{1, 0.99, 0.99, 1}}}, [][]float64{{0, 0}, {1, 1}}},
		"antimeridian":      {solver.Options{Divergence: geom.GreatCircle{}}, [][]float64{{178, -18}, {-171, -13}}},
		"pole":              {solver.Options{Divergence: geom.GreatCircle{}}, [][]float64{{0, -80}, {120, -80}, {-120, -80}}},
	} {
		t.Run(name, func(t *testing.T) {
			view, ball := solvedView(t, testkit.Points(t, c.rows...), c.options)
			requireTrueOutline(t, view, ball)
		})
	}
}

func TestOutlineOnALine(t *testing.T) {
	everyGeometry(t, 1, func(t *testing.T, view *View, ball geom.Ball) {
		ends, extent := view.Outline(ball.Center, ball.Radius), Bounds(view.Points)
		require.InDeltaSlice(t, []float64{extent.Min[0], extent.Max[0]}, []float64{ends[0][0], ends[1][0]}, 1e-4)
	})
}

func TestRadialViewKeepsDistances(t *testing.T) {
	everyGeometry(t, 6, func(t *testing.T, view *View, ball geom.Ball) {
		require.Contains(t, view.Caption, "dimensions")
		rim := view.Outline(ball.Center, ball.Radius)[0][0]
		for i, at := range view.Points {
			share := math.Hypot(at[0], at[1]) / rim
			if view.traits.Unit != geom.Length {
				share *= share
			}
			require.InDelta(t, ball.Distance(view.subject.Points.At(i))/ball.Radius, share, 1e-9)
			require.InDeltaSlice(t, at[:], pointSlice(view.Project(view.subject.Points.At(i))), 1e-9)
		}
	})
}

func pointSlice(p Point) []float64 { return p[:] }

func TestRadialOutlineOfAnotherBallHoldsThePoints(t *testing.T) {
	points := testkit.Generate(t, generate.Spec{N: 500, Dim: 4, Shape: "sphere", Seed: 1})
	view, _ := solvedView(t, points, solver.Options{})
	other := geom.Ball{Center: []float64{0.3, -0.2, 0.1, 0.2}, Radius: 1}
	outline := view.Outline(other.Center, other.Radius)
	for i, at := range view.Points {
		if other.Contains(points.At(i)) {
			require.True(t, encloses(outline, at, view.Frame()))
		}
	}
}

func TestDirectionsAreDrawnAtTheirAngles(t *testing.T) {
	for _, dim := range []int{2, 3, 20} {
		points := testkit.Generate(t, generate.Spec{N: 200, Dim: dim, Shape: "gaussian", Seed: 1, Divergence: geom.KL{}})
		view, ball := solvedView(t, points, solver.Options{Divergence: geom.Cosine{}})
		angle := func(a, b []float64) float64 {
			return math.Acos(floats.Dot(a, b)/floats.Norm(a, 2)/floats.Norm(b, 2)) / degree
		}
		assert.InDelta(t, angle(ball.Center, points.At(ball.Support[0])), view.Outline(ball.Center, ball.Radius)[0][0], 1e-6)
		other := floats.AddScaledTo(make([]float64, dim), ball.Center, 0.2/floats.Norm(points.At(0), 2), points.At(0))
		outline := view.Outline(other, 1-math.Cos(30*degree))
		for i, at := range view.Points {
			require.InDelta(t, angle(ball.Center, points.At(i)), math.Hypot(at[0], at[1]), 1e-5)
			if inside := angle(other, points.At(i)) < 30; (inside || dim == 3) && !nearEdge(outline, at, view.Frame()) {
				require.Equal(t, inside, encloses(outline, at, view.Frame()), "point %d of %d dimensions", i, dim)
			}
		}
	}
}

func TestWireframeLiesOnTheBall(t *testing.T) {
	everyGeometry(t, 3, func(t *testing.T, view *View, ball geom.Ball) {
		ball.Radius /= 50 // clear of the domain's edge
		corners := slices.Concat(view.Wireframe(ball.Center, ball.Radius)...)
		require.Equal(t, view.hasShares(), len(corners) == 0)
		for _, corner := range corners {
			require.InEpsilon(t, ball.Radius, ball.Distance(corner[:]), 1e-4)
		}
	})
}

func TestMapKeepsDistanceAndBearing(t *testing.T) {
	places := testkit.Points(t, []float64{179, 0}, []float64{-179, 0}, []float64{180, 0.5})
	view, _ := solvedView(t, places, solver.Options{Divergence: geom.GreatCircle{}})
	const kilometres = geom.EarthRadius * degree / 1000
	for i, want := range [][]float64{{-kilometres, 0}, {kilometres, 0}, {0, kilometres / 2}} {
		assert.InDeltaSlice(t, want, view.Points[i][:], 1e-6)
	}
	var labels []string
	for _, line := range view.Graticule(view.Frame()) {
		labels = append(labels, line.Label)
	}
	assert.Subset(t, labels, []string{"179°E", "180°", "179°W", "0°"})
}

func TestOutlineDoesNotLeapAcrossTheMap(t *testing.T) {
	view, _ := solvedView(t, testkit.Points(t, []float64{-10, 0}, []float64{10, 0}), solver.Options{Divergence: geom.GreatCircle{}})
	outline := view.Outline([]float64{135, 0}, 45*degree*geom.EarthRadius)
	for i, p := range outline[1:] {
		require.False(t, math.Hypot(p[0]-outline[i][0], p[1]-outline[i][1]) > 7000, "km, at %v", p)
	}
}

func TestThinCountsEveryPointAndKeepsStrays(t *testing.T) {
	points := append(slices.Repeat(Path{{0, 0}, {0.01, 0}}, 500), Point{1, 1}, Point{math.NaN(), 0})
	assert.Equal(t, []Bin{{First: 0, Count: 1000}, {First: 1000, Count: 1}}, Thin(points, Bounds(points), 10))
}

func TestColor(t *testing.T) {
	assert.Equal(t, "#0072b2", LearnedColor.Tint(1).String())
	assert.Equal(t, "#ffffff", LearnedColor.Tint(0).String())
}
