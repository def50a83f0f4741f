package solver_test

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/solver"
)

// bestPartitions returns the least radius for 1 to most balls, by trying every partition.
func bestPartitions(t *testing.T, points geom.Points, options solver.Options, most int) (radii []float64) {
	one := make([]float64, 1<<points.Len())
	for set := 1; set < len(one); set++ {
		var chosen []int
		for rest := uint(set); rest != 0; rest &= rest - 1 {
			chosen = append(chosen, bits.TrailingZeros(rest))
		}
		one[set] = math.Inf(1)
		if ball, err := solver.ExactSubset(t.Context(), points, chosen, options); err == nil {
			one[set] = ball.Radius
		} else if options.Divergence == (geom.KL{}) {
			one[set] = 0 // with no bin in common the centre is 0, and a point's distance is its sum
			for _, i := range chosen {
				one[set] = max(one[set], floats.Sum(points.At(i)))
			}
		}
	}
	for best := slices.Clone(one); len(radii) < most; {
		radii = append(radii, best[len(best)-1])
		for set := len(best) - 1; set > 0; set-- {
			for part := set; part > 0; part = (part - 1) & set {
				best[set] = min(best[set], max(one[part], best[set&^part]))
			}
		}
	}
	return radii
}

func requireBestCovers(t *testing.T, points geom.Points, options solver.Options, tolerance float64) {
	t.Helper()
	fitted := options
	if geom.TraitsOf(options.Divergence).NeedsFit {
		var err error
		fitted.Divergence, err = geom.FitMahalanobis(t.Context(), points)
		require.NoError(t, err)
	}
	for fewer, want := range bestPartitions(t, points, fitted, 4) {
		if _, err := solver.Exact(t.Context(), points, options); math.IsInf(want, 1) || fewer == 0 && err != nil {
			_, err := solver.Centers(t.Context(), points, fewer+1, solver.CentersOptions{Options: options})
			require.Error(t, err)
			continue
		}
		cover := checkedCover(t, points, fewer+1, solver.CentersOptions{Options: options})
		what := fmt.Sprintf("%d balls, %+v, %v", fewer+1, options, points.Coords())
		require.True(t, cover.Proved, what)
		require.InDelta(t, want, cover.Radius, tolerance*want, what)
		require.LessOrEqual(t, cover.LowerBound, want*(1+1e-11), what)
	}
}

func TestCentersAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(testkit.Soak(2, 60)) {
		for _, divergence := range geom.Divergences() {
			dim := max(geom.TraitsOf(divergence).Dim, 2)
			if geom.TraitsOf(divergence).Dim == 0 {
				dim += int(seed % 4)
			}
			points := testkit.Generate(t, generate.Spec{N: 8, Dim: dim, Shape: "box", Seed: seed + 1, Divergence: divergence})
			requireBestCovers(t, points, solver.Options{Divergence: divergence}, 2e-9)
			requireBestCovers(t, points, solver.Options{Divergence: divergence, Side: geom.Second}, 2e-9)
		}
	}
}

func TestCentersAgreeWithBruteForceOnAwkwardPoints(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	draw := func(dim int, coordinate func(j int) float64) geom.Points {
		coords := make([]float64, 8*dim)
		for at := range coords {
			coords[at] = coordinate(at % dim)
		}
		points, err := geom.NewPoints(dim, coords)
		require.NoError(t, err)
		return points
	}
	for range testkit.Soak(4, 300) {
		ties := func(int) float64 { return float64(random.IntN(4)) }
		requireBestCovers(t, draw(1, ties), solver.Options{}, 2e-9)
		requireBestCovers(t, draw(3, ties), solver.Options{}, 2e-9)
		for _, side := range []geom.Side{geom.First, geom.Second} {
			emptyBins := draw(3, func(int) float64 { return float64(random.IntN(4)) * (1 + random.Float64()) })
			requireBestCovers(t, emptyBins, solver.Options{Divergence: geom.KL{}, Side: side}, 2e-9)
			shares := slices.Clone(emptyBins.Coords())
			for row := range slices.Chunk(shares, 3) {
				row[random.IntN(3)]++
				floats.Scale(1/floats.Sum(row), row)
			}
			requireBestCovers(t, testkit.Points(t, slices.Collect(slices.Chunk(shares, 3))...), solver.Options{Divergence: geom.KLSimplex{}, Side: side}, 2e-9)
		}
		for _, scale := range []float64{1e-200, 1e200} {
			requireBestCovers(t, draw(2, func(int) float64 { return scale * random.Float64() }), solver.Options{}, 2e-9)
		}
		requireBestCovers(t, draw(2, func(int) float64 { return 1e10 + random.Float64() }), solver.Options{}, 1e-4)
		world := draw(2, func(j int) float64 { return (random.Float64() - 0.5) * 360 / float64(1+j) })
		requireBestCovers(t, world, solver.Options{Divergence: geom.GreatCircle{}}, 2e-9)
		radii := draw(1, func(int) float64 { return random.Float64() / 3 }).Coords()
		requireBestCovers(t, draw(2, func(int) float64 { return random.Float64() }), solver.Options{Radii: radii}, 2e-9)
	}
}

// canCover reports whether k circles of a radius hold the points. Any circle can be moved
// until it is centred on a point or has two on its rim, so it tries all of those.
func canCover(points geom.Points, k int, radius float64) bool {
	var circles []uint64
	for a := range points.Len() {
		for b := range points.Len() {
			p, q := points.At(a), points.At(b)
			dx, dy := q[0]-p[0], q[1]-p[1]
			rise := math.Sqrt(radius*radius/max(dx*dx+dy*dy, 1e-300) - 0.25)
			x, y, held := p[0]+dx/2-rise*dy, p[1]+dy/2+rise*dx, uint64(0)
			for i := range points.Len() {
				if math.Hypot(points.At(i)[0]-x, points.At(i)[1]-y) <= radius*(1+1e-12) {
					held |= 1 << i
				}
			}
			circles = append(circles, held)
		}
	}
	slices.Sort(circles)
	circles = slices.Compact(circles)
	all := slices.Clone(circles)
	circles = slices.DeleteFunc(circles, func(c uint64) bool {
		return slices.ContainsFunc(all, func(other uint64) bool { return other != c && c&^other == 0 })
	})
	var cover func(left uint64, k int) bool
	cover = func(left uint64, k int) bool {
		return left == 0 || k > 0 && slices.ContainsFunc(circles, func(c uint64) bool { return c&left&-left != 0 && cover(left&^c, k-1) })
	}
	return cover(1<<points.Len()-1, k)
}

func TestNoSmallerCirclesCoverThePlane(t *testing.T) {
	for seed := range uint64(testkit.Soak(1, 30)) {
		for _, shape := range generate.Shapes() {
			points := testkit.Generate(t, generate.Spec{N: 50, Dim: 2, Shape: shape, Seed: seed + 1})
			for _, k := range []int{3, 5, 7}[:testkit.Soak(2, 3)] {
				cover := checkedCover(t, points, k, solver.CentersOptions{})
				assert.True(t, canCover(points, k, cover.Radius*(1+1e-8)))
				assert.False(t, canCover(points, k, cover.Radius*(1-1e-8)), "%s, seed %d, %d centres", shape, seed+1, k)
			}
		}
	}
}

type publicCover struct {
	name   string
	points geom.Points
	k      int
	radius float64
}

// publicCovers returns sites of G. Reinelt's TSPLIB, with radii that integer programming proved.
func publicCovers(t testing.TB) (cases []publicCover) {
	folder := os.Getenv("NETSIM_DATA")
	if folder == "" {
		t.Skip("NETSIM_DATA is not set")
	}
	for _, row := range testkit.ReadTable(t, filepath.Join(folder, "centers.tsv"), '\t')[1:] {
		cells := slices.Concat(testkit.ReadTable(t, filepath.Join(folder, row[0]), ',')[1:]...)
		points, err := geom.NewPoints(2, testkit.Numbers(t, cells...))
		require.NoError(t, err)
		figures := testkit.Numbers(t, row[1:]...)
		cases = append(cases, publicCover{row[0] + "/" + row[1], points, int(figures[0]), figures[1]})
	}
	return cases
}

func TestCentersOfPublicSites(t *testing.T) {
	for _, c := range publicCovers(t) {
		cover := checkedCover(t, c.points, c.k, solver.CentersOptions{})
		assert.InEpsilon(t, c.radius, cover.Radius, 1e-7, c.name)
		assert.True(t, cover.Proved, c.name)
	}
}
