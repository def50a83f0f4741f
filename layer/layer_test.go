package layer_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/layer"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/neuron"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type build func(n int, top neuron.Axon, faults *clock.Faults) layer.Middle

func arena(competition neuron.Competition, mesh bool) build {
	return func(n int, top neuron.Axon, faults *clock.Faults) layer.Middle {
		return layer.NewArena(n, competition, mesh, func(x float64) float64 { return x }, top, faults)
	}
}

func everyMiddle() map[string]build {
	return map[string]build{
		"mesh":             func(n int, top neuron.Axon, f *clock.Faults) layer.Middle { return layer.NewMesh(n, top, f) },
		"bus":              func(n int, top neuron.Axon, f *clock.Faults) layer.Middle { return layer.NewBus(n, top, f) },
		"tree":             func(n int, top neuron.Axon, f *clock.Faults) layer.Middle { return layer.NewTree(n, 3, top, f) },
		"ranknet in arena": arena(neuron.RankNet{}, false),
		"maxnet":           arena(layer.MaxNet{}, false),
		"maxnet in a mesh": arena(layer.MaxNet{}, true),
	}
}

// compete wires a middle layer by hand, and fires each distance but NaN into it.
func compete(t *testing.T, newMiddle build, distances ...float64) (winner, steps int, err error) {
	t.Helper()
	faults := new(clock.Faults)
	top := layer.NewTop(nil, len(distances), faults)
	middle := newMiddle(len(distances), top.Input(), faults)
	gates, err := clock.Central{}.Start(t.Context(), middle.Groups())
	require.NoError(t, err)
	defer gates.Close()
	for i, axon := range middle.Inputs() {
		if !math.IsNaN(distances[i]) {
			require.NoError(t, axon.Fire(neuron.Signal{Point: &neuron.Point{Index: i}, Distance: distances[i]}))
		}
	}
	for again := true; again && faults.Err() == nil; steps++ {
		again = middle.Step(gates.Release, clock.Tick{Step: steps})
	}
	if err := faults.Err(); err != nil {
		return 0, 0, err
	}
	signal, err := top.Winner()
	require.NoError(t, err)
	return signal.Point.Index, steps, nil
}

func TestEveryMiddleLayerChoosesTheFirstOfTheFarthest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	values := []float64{neuron.Dead(), 0, 5e-324, 1e-323, 1, math.Nextafter(1, 2), math.Nextafter(1, 0), 0.7, 1e308, math.MaxFloat64, math.Inf(1)}
	for range 60 {
		distances := []float64{0}
		for among := 2 + random.IntN(len(values)-1); random.IntN(6) > 0; {
			distances = slices.Insert(distances, random.IntN(len(distances)+1), values[random.IntN(among)])
		}
		for name, newMiddle := range everyMiddle() {
			winner, _, err := compete(t, newMiddle, distances...)
			require.NoError(t, err)
			require.Equal(t, slices.Index(distances, slices.Max(distances)), winner, "%s: %v", name, distances)
		}
	}
}

func TestAQuietNeuronIsAnErrorAndNoHang(t *testing.T) {
	for name, newMiddle := range everyMiddle() {
		_, _, err := compete(t, newMiddle, 1, math.NaN(), 3, 4, 5)
		assert.ErrorIs(t, err, neuron.ErrQuiet, name)
		assert.ErrorContains(t, err, "middle neuron 2", name)
	}
}

// lippmann counts MAXNET's steps by its definition.
func lippmann(y ...float64) (steps int) {
	for y = slices.Clone(y); ; steps++ {
		sum, active := 0.0, 0
		for _, value := range y {
			if sum += value; value > 0 {
				active++
			}
		}
		if active == 1 {
			return steps
		}
		for i := range y {
			y[i] = max(0, y[i]-(sum-y[i])/float64(len(y)))
		}
	}
}

func TestMaxNetTakesLippmannsSteps(t *testing.T) {
	check := func(want int, distances ...float64) {
		_, steps, err := compete(t, arena(layer.MaxNet{}, false), distances...)
		require.NoError(t, err)
		assert.Equal(t, want, steps)
	}
	check(4, 0.2, 0.4, 0.6, 0.8)
	check(6, 3, 5, 4, 1, 4.5)
	random := rand.New(rand.NewPCG(3, 4))
	for gap, about := range map[float64]float64{0.1: 36, 0.01: 93, 0.0001: 300} {
		distances := []float64{1, 1 - gap}
		for range 98 { // the rest of a disk
			distances = append(distances, (1-gap)*math.Sqrt(random.Float64()))
		}
		check(lippmann(distances...), distances...)
		assert.InEpsilon(t, about, lippmann(distances...), 0.5, gap)
	}
}

func TestTrafficCountsMessagesAndLimiters(t *testing.T) {
	for name, want := range map[string][2]int64{"bus": {21, 100}, "mesh": {121, 100}, "tree": {2*(10+4+2) + 1, 28 + 10 + 4}} {
		messages, comparisons := everyMiddle()[name](10, neuron.Axon{}, nil).Traffic()
		assert.Equal(t, want, [2]int64{messages, comparisons}, name)
	}
}

type line struct{}

func (line) Distance(w, p []float64) float64               { return math.Abs(w[0] - p[0]) }
func (line) InUnits(_ []float64, distance float64) float64 { return distance }
func (line) Toward(dst, from, to []float64, share float64) { dst[0] = from[0] + share*(to[0]-from[0]) }

func TestThreeLayersWiredByHandMakeACycle(t *testing.T) {
	faults, points := new(clock.Faults), [][]float64{{1}, {9}, {4}}
	tops := []neuron.Top{{W: []float64{0}, Rule: learn.Paper{}.Begin(line{}), Rate: learn.Harmonic{}}}
	top := layer.NewTop(tops, len(points), faults)
	middle := layer.NewBus(len(points), top.Input(), faults)
	bottom := layer.NewBottom(&neuron.Sense{Space: line{}}, middle.Inputs(), faults)
	bottom.Place(func(i int) (coords, weights []float64) { return points[i], points[i] })
	gates, err := clock.Central{}.Start(t.Context(), slices.Concat(bottom.Groups(), middle.Groups(), top.Groups()))
	require.NoError(t, err)
	defer gates.Close()
	from := func(first int) layer.Release { return func(g int, tick clock.Tick) { gates.Release(first+g, tick) } }

	_, err = top.Winner()
	require.ErrorIs(t, err, neuron.ErrNoWinner)
	bottom.Step(from(0), clock.Tick{Values: []float64{0}})
	assert.Equal(t, []float64{1, 9, 4}, middle.Distances())
	middle.Step(from(1), clock.Tick{})
	winner, err := top.Winner()
	require.NoError(t, err)
	assert.Equal(t, []float64{6}, top.Step(from(2), clock.Tick{}, winner, 0).W)
	assert.NoError(t, faults.Err())
}
