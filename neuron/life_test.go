package neuron_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/neuron"
)

// line is the number line, whose working distance is the square.
type line struct{}

func (line) Distance(w, p []float64) float64               { return (w[0] - p[0]) * (w[0] - p[0]) }
func (line) InUnits(_ []float64, distance float64) float64 { return math.Sqrt(distance) }
func (line) Toward(dst, from, to []float64, share float64) { dst[0] = from[0] + share*(to[0]-from[0]) }

// script is a place whose ticks are laid down.
type script []clock.Tick

func (s *script) Wait() (tick *clock.Tick) {
	if len(*s) > 0 {
		tick, *s = &(*s)[0], (*s)[1:]
	}
	return tick
}

// ticks returns a place with a tick for each list of values.
func ticks(values ...[]float64) clock.Place {
	var s script
	for i, v := range values {
		s = append(s, clock.Tick{Cycle: i + 1, Values: v})
	}
	return &s
}

func signal(index int, x, distance float64) neuron.Signal {
	return neuron.Signal{Point: &neuron.Point{Index: index, Coords: []float64{x}}, Distance: distance}
}

func holding(signals ...neuron.Signal) chan neuron.Signal {
	channel := make(chan neuron.Signal, 4)
	for _, s := range signals {
		channel <- s
	}
	return channel
}

func newBottom(out chan neuron.Signal, defects ...neuron.Defect) *neuron.Bottom {
	return &neuron.Bottom{
		Point: neuron.Point{Index: 6}, Weights: []float64{10}, Sense: &neuron.Sense{Space: line{}, Defects: defects},
		Axon: neuron.Axon{To: out, Slot: new(float64)}, Faults: new(clock.Faults), Last: math.NaN(),
	}
}

func TestABottomNeuronReportsItsNearestWOnceATick(t *testing.T) {
	out := holding()
	b := newBottom(out)
	b.Run(ticks([]float64{7}, []float64{0, 8, 12}))
	assert.Equal(t, []float64{9, 4}, []float64{(<-out).Distance, (<-out).Distance})
	assert.Equal(t, 1, b.Point.Nearest, "the first of equals")
	assert.Equal(t, 4.0, *b.Axon.Slot)

	b.Weights = nil
	b.Run(ticks([]float64{7}))
	assert.Equal(t, neuron.Dead(), (<-out).Distance)
	assert.Empty(t, out)
	assert.NoError(t, b.Faults.Err())
}

func TestDefectsActInOrderOnTheDistanceInItsUnit(t *testing.T) {
	out := holding()
	newBottom(out, neuron.Bits(2), neuron.Loss(1)).Run(ticks([]float64{4.5}, []float64{0}))
	assert.Equal(t, []float64{6, 6}, []float64{(<-out).Distance, (<-out).Distance})
}

func TestABottomNeuronRecordsAFaultAndNeverBlocks(t *testing.T) {
	b := newBottom(holding())
	b.Run(ticks([]float64{math.NaN()}))
	assert.ErrorIs(t, b.Faults.Err(), geom.ErrNotANumber)
	assert.ErrorContains(t, b.Faults.Err(), "row 7")

	b = newBottom(make(chan neuron.Signal, 1))
	b.Run(ticks([]float64{0}, []float64{0}))
	assert.ErrorIs(t, b.Faults.Err(), neuron.ErrUnheard)
}

func TestOnlyTheMiddleNeuronOfTopRankFires(t *testing.T) {
	frame, out := []float64{3, 8, 8, 1}, holding()
	for place, want := range []int{2, 4, 3, 1} {
		m := neuron.Middle{
			Place: place, In: holding(signal(place, 0, frame[place])), Peers: &neuron.Bus{To: 4},
			Axon: neuron.Axon{To: out}, Probe: new(int), Faults: new(clock.Faults),
		}
		m.Run(ticks(frame))
		assert.Equal(t, want, *m.Probe)
		require.NoError(t, m.Faults.Err())
		m.Run(ticks(frame)) // with nothing from below
		assert.ErrorIs(t, m.Faults.Err(), neuron.ErrQuiet)
	}
	require.Len(t, out, 1)
	assert.Equal(t, 1, (<-out).Point.Index)
}

func TestSeveralWinnersAreNamedInOrder(t *testing.T) {
	assert.EqualError(t, neuron.NotOneWinner(6, []int{4, 1}), "several winners: neurons 2, 5 fired")
	assert.ErrorContains(t, neuron.NotOneWinner(20, []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}), "7, 8, and 2 more fired")
}

func TestATopNeuronHoldsWAndCountsOnlyItsOwnLessons(t *testing.T) {
	in, out := holding(signal(0, 9, 0)), make(chan neuron.Move, 1)
	top := neuron.Top{W: []float64{0}, Rule: learn.Paper{}.Begin(line{}), Rate: learn.Harmonic{}, In: in, Out: out, Faults: new(clock.Faults)}
	top.Run(ticks(nil, nil, nil))
	assert.Equal(t, []float64{6}, (<-out).W)
	in <- signal(1, -2, 0)
	top.Run(ticks(nil))
	move := <-out
	assert.Equal(t, []any{0.5, []float64{2}, []float64{2}}, []any{move.Rate, move.W, top.W})
}
