package learn_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/learn"
)

func TestRatesFollowTheirFormulasInsideZeroAndOne(t *testing.T) {
	for text, want := range map[string][]float64{
		"harmonic": {2.0 / 3, 0.5}, "power:2": {0.25, 1.0 / 9}, "constant:0.1": {0.1, 0.1},
		"geometric:0.5": {0.5, 0.25}, "inverse:3:4": {0.75, 0.6},
	} {
		rate, err := learn.ParseRate(text)
		require.NoError(t, err)
		assert.Equal(t, text, fmt.Sprint(rate))
		assert.InDeltaSlice(t, want, []float64{rate.At(0), rate.At(1)}, 1e-16)
		assert.Positive(t, rate.At(1e9))
		assert.Equal(t, text == "harmonic" || text == "inverse:3:4", learn.Caveat(rate) == "")
	}
	assert.Less(t, learn.Power(1e-30).At(0), 1.0)
}

func TestBadRatesAreRefused(t *testing.T) {
	for _, text := range []string{
		"", "harmonic:2", "power", "power:0", "power:inf", "constant:1", "constant:NaN", "geometric:x", "linear:1",
		"inverse:1", "inverse:3:2", "inverse:0:1", "inverse:1:inf",
	} {
		_, err := learn.ParseRate(text)
		assert.Error(t, err, text)
	}
}

type line struct{}

func (line) Toward(dst, from, to []float64, share float64) { dst[0] = from[0] + share*(to[0]-from[0]) }
func (line) Distance(w, point []float64) float64           { return (w[0] - point[0]) * (w[0] - point[0]) }

func ExamplePaper() {
	next := make([]float64, 1)
	err := learn.Paper{}.Begin(line{})(next, learn.Lesson{W: []float64{1}, Winner: []float64{9}, Rate: 0.25})
	fmt.Println(next, err)
	// Output: [3] <nil>
}
