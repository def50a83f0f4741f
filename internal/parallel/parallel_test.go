package parallel_test

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/internal/parallel"
)

func TestRowsCoversEachRowOnce(t *testing.T) {
	visits := make([]int, 100_003)
	require.NoError(t, parallel.Rows(t.Context(), 3, len(visits), 100, func(_, from, to int) {
		for i := from; i < to; i++ {
			visits[i]++
		}
	}))
	assert.Equal(t, []int{1}, slices.Compact(visits))
}

func TestEachReportsTheFirstFailure(t *testing.T) {
	err := parallel.Each(t.Context(), 1000, func(i int) error {
		if i == 40 {
			runtime.Gosched()
			panic("at 40")
		}
		if i > 40 {
			return errors.New("later")
		}
		return nil
	})
	assert.EqualError(t, err, "panic: at 40")

	ctx, cancel := context.WithCancel(t.Context())
	assert.ErrorIs(t, parallel.Each(ctx, math.MaxInt32, func(int) error { cancel(); return nil }), context.Canceled)
}
