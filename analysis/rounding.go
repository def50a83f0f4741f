package analysis

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/parallel"
	"github.com/netsim/netsim/internal/stats"
)

const (
	// enoughToTell is the number of values from which a grid is evidence, and not luck.
	enoughToTell = 8
	// plentyToTell is about how many are looked at. They show a grid of a hundred million steps.
	plentyToTell = 50_000
)

// roundingSteps returns the step that each column was rounded to, or 0 if it shows none.
func roundingSteps(ctx context.Context, points geom.Points) ([]float64, error) {
	steps, some := make([]float64, points.Dim()), aboutSoMany(points.Len(), plentyToTell)
	err := parallel.Each(ctx, len(steps), func(j int) error {
		values := column(points, j, some)
		slices.Sort(values)
		steps[j] = decimalStep(slices.Clone(values))
		// The last digit is the tidier figure, unless the grid is coarser: halves, or minutes of arc.
		if grid := gridStep(values, steps[j]); grid > 0 {
			steps[j] = grid
		}
		return nil
	})
	return steps, err
}

// gridStep returns the gap between neighbouring sorted values, if several are that close and
// the other gaps are multiples of it. A grid may have been rounded again, as inches are in
// metres, so each gap may be off by the last digit.
func gridStep(sorted []float64, digit float64) float64 {
	gaps := floats.SubTo(make([]float64, len(sorted)-1), sorted[1:], sorted[:len(sorted)-1])
	step := math.Inf(1)
	for _, gap := range gaps {
		if gap > 0 {
			step = min(step, gap)
		}
	}
	if step < 1.5*digit || math.IsInf(step, 1) {
		return 0
	}
	step = stat.Mean(slices.DeleteFunc(slices.Clone(gaps), func(gap float64) bool { return gap == 0 || gap > step+1.5*digit }), nil)
	offGrid := func(gap float64) bool { return math.Abs(math.Remainder(gap, step)) > digit+gap/100 }
	neighbours := floats.Count(func(gap float64) bool { return gap < 1.5*step }, gaps)
	if neighbours < enoughToTell || slices.ContainsFunc(gaps, offGrid) {
		return 0
	}
	return step
}

// decimalStep returns the place of the last digit of sorted values, which it overwrites. It
// looks at the larger half, which are the coarser if all have as many significant digits.
func decimalStep(sorted []float64) float64 {
	coarsest := min(sorted[len(sorted)-1]-sorted[0], math.MaxFloat64)
	if coarsest == 0 {
		return 0
	}
	if len(sorted) < enoughToTell {
		coarsest = min(coarsest, 1) // a few round numbers need not be rounded ones
	}
	sizes := sizesAbout(0, sorted)
	smaller := max(len(sizes)/2-enoughToTell, 0)
	stats.PlaceKth(sizes, smaller)
	// Below this a float64's own rounding would pass for a digit.
	finest := max(slices.Max(sizes)*1e-12, 1e-300)
	for place := int(math.Floor(math.Log10(coarsest) + 1e-9)); math.Pow10(place) > finest; place-- {
		step := math.Pow10(place)
		if !slices.ContainsFunc(sizes[smaller:], func(x float64) bool { return !isMultiple(x, step) }) {
			return step
		}
	}
	return 0
}

// isMultiple allows for the last bits of x, as a float64 or as the float32 that it was stored in.
func isMultiple(x, step float64) bool {
	precision := 0x1p-50
	if float64(float32(x)) == x {
		precision = 0x1p-23
	}
	return math.Abs(math.Remainder(x, step)) <= min(x*precision, step/1000)
}

// roundingEffect returns the most by which rounding n points has swollen their ball, and the
// most by which it has shrunk it, but for some risk. Neither is more than half a cell's diagonal.
// In many dimensions they are far less, since little of a point's error is along its radius:
// on a grid finer than the columns' spread, that part has a normal distribution's tails or lighter.
func roundingEffect(steps []float64, n int, radius, risk float64) (swelling, shrinking float64) {
	worst, step := floats.Norm(steps, 2)/2, slices.Max(steps)
	if step*math.Sqrt(float64(len(steps)+2)) > radius-worst {
		return worst, worst
	}
	largestOf := func(count int) float64 { return step * math.Sqrt(math.Log(float64(count)/risk)/6) }
	// Any one point can swell the ball. To shrink it, the support must move in as a whole.
	return min(worst, largestOf(n)+worst*(worst/(radius-worst))/2), min(worst, largestOf(1))
}

// stepsInMetres converts steps of longitude and latitude, where the meridians are farthest apart.
func stepsInMetres(places geom.Points, steps []float64) []float64 {
	const degree = math.Pi / 180
	low, high := places.Bounds()
	nearestEquator := max(0, low[1]-steps[1]/2, -high[1]-steps[1]/2)
	return []float64{geom.EarthRadius * degree * steps[0] * math.Cos(nearestEquator*degree), geom.EarthRadius * degree * steps[1]}
}

// roundToGrid rounds rows of dim coordinates to a grid with the given steps, placed at random.
func roundToGrid(coords []float64, dim int, steps []float64, random *rand.Rand) {
	for j, step := range steps[:dim] {
		if step == 0 {
			continue
		}
		offset := step * random.Float64()
		for at := j; at < len(coords); at += dim {
			coords[at] -= math.Remainder(coords[at]-offset, step)
		}
	}
}
