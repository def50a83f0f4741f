package network_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// The network and the sequential engine share their arithmetic. The tests here share
// none with either: they are the textbook's formulas, in the points' own coordinates.

// updates runs a network, and returns a copy of each cycle's event.
func updates(t *testing.T, points geom.Points, config network.Config) (events []network.UpdateEvent, result network.Result) {
	t.Helper()
	config.Observer.OnUpdate = func(e network.UpdateEvent) error {
		e.W, e.Next, e.Centers = slices.Clone(e.W), slices.Clone(e.Next), slices.Clone(e.Centers)
		events = append(events, e)
		return nil
	}
	result, err := network.Run(t.Context(), points, config)
	require.NoError(t, err)
	return events, result
}

func length(w, p []float64) (sum float64) {
	for j := range w {
		sum += (w[j] - p[j]) * (w[j] - p[j])
	}
	return math.Sqrt(sum)
}

func kl(a, b []float64) (sum float64) {
	for j := range a {
		sum += a[j]*math.Log(a[j]/b[j]) - a[j] + b[j]
	}
	return sum
}

func farthestOf(points geom.Points, distance func(p []float64) float64) (winner int, largest float64) {
	for i := range points.Len() {
		if d := distance(points.At(i)); d > largest {
			winner, largest = i, d
		}
	}
	return winner, largest
}

func TestEveryCycleIsTheTextbooks(t *testing.T) {
	straight := func(w, p, rate float64) float64 { return w + rate*(p-w) }
	geometric := func(w, p, rate float64) float64 { return math.Pow(w, 1-rate) * math.Pow(p, rate) }
	harmonic := func(t float64) float64 { return 2 / (t + 3) }
	for name, c := range map[string]struct {
		settings solver.Settings
		distance func(w, p []float64) float64
		move     func(w, p, rate float64) float64
		rate     func(t float64) float64
	}{
		"euclidean": {solver.Settings{}, length, straight, harmonic},
		"inverse":   {solver.Settings{Rate: learn.Inverse{C: 3, K: 10}}, length, straight, func(t float64) float64 { return 3 / (t + 10) }},
		"kl first":  {solver.Settings{Divergence: geom.KL{}}, kl, geometric, harmonic},
		"kl second": {solver.Settings{Divergence: geom.KL{}, Side: geom.Second}, func(w, p []float64) float64 { return kl(p, w) }, straight, harmonic},
	} {
		points := testkit.Generate(t, generate.Spec{N: 60, Dim: 5, Shape: "gaussian", Seed: 4, Divergence: geom.KL{}})
		w := []float64{1, 2, 3, 2, 1}
		c.settings.Start, c.settings.Cycles = slices.Clone(w), 300
		events, _ := updates(t, points, network.Config{Settings: c.settings})
		least := math.Inf(1)
		for cycle, event := range events {
			winner, distance := farthestOf(points, func(p []float64) float64 { return c.distance(w, p) })
			least = min(least, distance)
			require.Equal(t, winner, event.Winner, "%s, cycle %d", name, cycle+1)
			require.InEpsilonSlice(t, w, event.W, 1e-11, name)
			require.InEpsilon(t, distance, event.Distance, 1e-11, name)
			require.InEpsilon(t, least, event.Radius, 1e-11, name)
			for j, p := range points.At(winner) {
				w[j] = c.move(w[j], p, c.rate(float64(cycle)))
			}
		}
	}
}

// Brian2 2.8, simulating the same network from the same start, has this W before cycle 1,205.
func TestTheMainJobEndsWhereBrian2Does(t *testing.T) {
	events, result := updates(t, disk(t, 1000), network.Config{Barrier: fastest()})
	require.Equal(t, 1205, result.Cycles)
	assert.InDeltaSlice(t, []float64{0.00065488, -0.00026374}, events[1204].W, 5e-9)
}

func TestSeveralCentresAreTheTextbooks(t *testing.T) {
	const k = 4
	points := testkit.Generate(t, generate.Spec{N: 80, Dim: 2, Shape: "clusters", Seed: 2})
	events, result := updates(t, points, network.Config{Settings: solver.Settings{Centers: k, Start: []float64{0, 0}, Cycles: 200}})
	ws, wins, least := [][]float64{{0, 0}}, make([]float64, k), math.Inf(1)
	nearest := func(p []float64) (best int) {
		for i, w := range ws {
			if length(w, p) < length(ws[best], p) {
				best = i
			}
		}
		return best
	}
	for cycle, event := range events {
		winner, radius := farthestOf(points, func(p []float64) float64 { return length(ws[nearest(p)], p) })
		least = min(least, radius)
		pulled, rate := cycle+1, 1.0
		if pulled >= k {
			pulled = nearest(points.At(winner))
			rate = 19 / (wins[pulled] + 20)
		} else {
			ws = append(ws, []float64{0, 0})
		}
		for j, p := range points.At(winner) {
			ws[pulled][j] += rate * (p - ws[pulled][j])
		}
		wins[pulled]++
		require.Equal(t, []int{winner, pulled}, []int{event.Winner, event.Center}, "cycle %d", cycle+1)
		require.InDeltaSlice(t, slices.Concat(ws...), event.Centers, 1e-12)
	}
	assert.InEpsilon(t, least, result.Radius, 1e-12)
	assert.Len(t, result.Cover.Balls, k)
}

// The paper's Case 1: with one point, W moves straight to it.
func TestOnePointDrawsWFromItsStart(t *testing.T) {
	events, result := updates(t, testkit.Points(t, []float64{2, 1}), network.Config{Settings: solver.Settings{Start: []float64{5, 5}}})
	assert.Equal(t, []float64{5, 5}, events[0].W)
	for cycle, event := range events {
		require.InEpsilon(t, 5*2/float64((cycle+1)*(cycle+2)), event.Distance, 1e-9)
	}
	assert.Equal(t, solver.Arrived, result.Stop)
	assert.InDelta(t, 0, result.Radius, 5e-4)
	assert.True(t, result.Contains([]float64{2, 1}))

	for _, divergence := range append(geom.Divergences(), geom.GreatCircle{}) {
		if geom.TraitsOf(divergence).NeedsFit {
			continue // one point has no covariance
		}
		settings := solver.Settings{Divergence: divergence, Start: []float64{0.5, 0.5}}
		events, result := updates(t, testkit.Points(t, []float64{0.3, 0.7}), network.Config{Settings: settings})
		assert.Greater(t, events[0].Distance, 1000*result.Radius, divergence)
	}
}
