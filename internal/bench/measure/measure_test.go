package measure

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLapLeavesOutTheColdCall(t *testing.T) {
	for _, each := range []time.Duration{time.Nanosecond, time.Millisecond, time.Minute} {
		cold := time.Hour
		seconds, err := Lap(func(repeats int) (time.Duration, error) {
			defer func() { cold = 0 }()
			// A coarse clock, which sees nothing of a short batch.
			return (cold + each*time.Duration(repeats)).Truncate(time.Microsecond), nil
		}, 10*time.Millisecond)
		require.NoError(t, err)
		assert.InEpsilon(t, each.Seconds(), seconds, 1e-3)
	}
}

func TestLapStopsAtAnError(t *testing.T) {
	failure := errors.New("failure")
	_, err := Lap(Repeat(func() error { return failure }), time.Hour)
	assert.ErrorIs(t, err, failure)
}

func TestMedian(t *testing.T) {
	assert.Zero(t, Median(nil))
	assert.Equal(t, 2.0, Median([]float64{9, 1, 2}))
	assert.Equal(t, 3.0, Median([]float64{9, 1, 2, 4}))
}

func TestFiguresHaveNoExponent(t *testing.T) {
	assert.Equal(t, "1.23", Figure(1.234))
	assert.Equal(t, "1,000", Figure(999.7))
	assert.Equal(t, "270 µs", Duration(270e-6))
}
