package neuron_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netsim/netsim/neuron"
)

const samples = 40_000

// draw returns a number for each of 200 neurons in each of 200 cycles.
func draw(number func(neuron.Reading) float64) (numbers []float64) {
	for i := range samples {
		numbers = append(numbers, number(neuron.Reading{Distance: 1, Cycle: 1 + i/200, Index: i % 200, Seed: 1}))
	}
	return numbers
}

func TestRandomNumbersAreIndependentAcrossNeuronsCyclesSeedsAndStreams(t *testing.T) {
	base := draw(func(r neuron.Reading) float64 { return r.Random(0) })
	for name, other := range map[string]func(neuron.Reading) float64{
		"neuron": func(r neuron.Reading) float64 { r.Index++; return r.Random(0) },
		"cycle":  func(r neuron.Reading) float64 { r.Cycle++; return r.Random(0) },
		"seed":   func(r neuron.Reading) float64 { r.Seed++; return r.Random(0) },
		"stream": func(r neuron.Reading) float64 { return r.Random(1) },
	} {
		assert.InDelta(t, 0, stat.Correlation(base, draw(other), nil), 4/math.Sqrt(samples), name)
	}
}

func TestNoiseIsNormalAndNeverNegative(t *testing.T) {
	reports := draw(neuron.Noise(0.1).Filter)
	slices.Sort(reports)
	for i := 0; i < samples; i += 100 {
		assert.InDelta(t, float64(i)/samples, distuv.Normal{Mu: 1, Sigma: 0.1}.CDF(reports[i]), 2/math.Sqrt(samples))
	}
	assert.Zero(t, slices.Min(draw(neuron.Noise(5).Filter)))
}

func TestLossRepeatsTheLastReportSoOften(t *testing.T) {
	assert.InDelta(t, 0.7, stat.Mean(draw(neuron.Loss(0.3).Filter), nil), 0.01)
	assert.Equal(t, 2.0, neuron.Loss(1).Filter(neuron.Reading{Distance: 2, Last: math.NaN()}))
}

func TestBitsRoundAsNarrowerFloatsDo(t *testing.T) {
	for _, x := range []float64{0, 1.0 / 3, math.Pi * 1e20, 7e-30, math.Inf(1)} {
		assert.Equal(t, float64(float32(x)), neuron.Bits(24).Filter(neuron.Reading{Distance: x}))
		assert.Equal(t, x, neuron.Bits(53).Filter(neuron.Reading{Distance: x}))
	}
}

func TestDefectsOutOfRangeAreRefused(t *testing.T) {
	for _, defect := range []neuron.Defect{nil, neuron.Noise(-1), neuron.Noise(math.NaN()), neuron.Bits(0), neuron.Bits(54), neuron.Loss(1.1)} {
		assert.Error(t, neuron.Validate(defect), defect)
	}
}
