package clock_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/clock"
)

func TestReleaseWaitsForEveryMemberHoweverSlow(t *testing.T) {
	for _, size := range []int{1, 10, 301, 2500} {
		for _, newBarrier := range []func(*clock.Hands, int) *clock.Barrier[int]{clock.NewBarrier[int], clock.NewMeeting[int]} {
			synctest.Test(t, func(t *testing.T) {
				hands := clock.NewHands(size)
				defer hands.Close()
				barrier, sums := newBarrier(hands, size), make([]int, size)
				var members sync.WaitGroup
				for i := range sums {
					members.Go(func() {
						for tick := range barrier.Member(i).Ticks() {
							time.Sleep(time.Duration(i) * time.Hour)
							sums[i] += tick
						}
					})
				}
				for tick, want := range []int{0, 1, 3, 6} {
					barrier.Release(tick)
					assert.Equal(t, slices.Repeat([]int{want}, size), sums)
				}
				barrier.Close()
				members.Wait()
			})
		}
	}
}

func loggingClock(log *string, after func(name string) error) *clock.Clock {
	c := &clock.Clock{Faults: new(clock.Faults)}
	for _, name := range []string{"a", "b", "c"} {
		c.Phases = append(c.Phases, clock.Phase{
			Name: name, Run: func() { *log += name }, Report: func(time.Duration) error { return after(name) },
		})
	}
	return c
}

func TestACancelledCycleResumesWhereItStopped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	log := ""
	c := loggingClock(&log, func(string) error { cancel(); return nil })
	require.ErrorIs(t, c.Cycle(ctx), context.Canceled)
	assert.Equal(t, "a", log)
	require.NoError(t, c.Cycle(t.Context()))
	require.NoError(t, c.Cycle(t.Context()))
	assert.Equal(t, "abcabc", log)
}

func TestAFaultIsFinal(t *testing.T) {
	log, failure := "", errors.New("failure")
	c := loggingClock(&log, func(name string) error { return map[string]error{"b": failure}[name] })
	assert.ErrorIs(t, c.Cycle(t.Context()), failure)
	assert.ErrorIs(t, c.Cycle(t.Context()), failure)
	assert.Equal(t, "ab", log)
}

func TestTheFaultWithTheLowestIndexIsKept(t *testing.T) {
	var faults clock.Faults
	faults.Record(5, errors.New("five"))
	faults.Record(2, errors.New("two"))
	faults.Record(7, errors.New("seven"))
	assert.EqualError(t, faults.Err(), "two")
}
