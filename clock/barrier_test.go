package clock_test

import (
	"bytes"
	"context"
	"fmt"
	"runtime"
	"runtime/pprof"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/netsim/netsim/clock"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// worker is a member that calls itself at each tick.
type worker func(clock.Tick)

func (w worker) Run(place clock.Place) {
	for tick := range clock.Ticks(place) {
		w(*tick)
	}
}

func forEachBarrier(t *testing.T, test func(*testing.T, clock.Barrier)) {
	for _, barrier := range []clock.Barrier{clock.Central{}, clock.Relay{}, clock.Broadcast{}, clock.Handoff{}} {
		t.Run(fmt.Sprint(barrier), func(t *testing.T) { test(t, barrier) })
	}
}

func TestReleaseWakesOnlyItsGroupAndWaitsForTheSlowest(t *testing.T) {
	forEachBarrier(t, func(t *testing.T, barrier clock.Barrier) {
		for _, size := range []int{1, 10, 401, 2500} {
			synctest.Test(t, func(t *testing.T) {
				sums, groups := [2][]int{make([]int, size), make([]int, size/2)}, make([]clock.Group, 2)
				for g := range groups {
					for i := range sums[g] {
						groups[g].Members = append(groups[g].Members, worker(func(tick clock.Tick) {
							time.Sleep(time.Duration(i%7) * time.Hour)
							sums[g][i] += tick.Cycle
						}))
					}
				}
				gates, err := barrier.Start(t.Context(), groups)
				require.NoError(t, err)
				defer gates.Close()
				for cycle, want := range []int{0, 1, 3, 6}[:3+size%2] { // it closes after an odd number, or an even
					gates.Release(0, clock.Tick{Cycle: cycle})
					assert.Equal(t, slices.Repeat([]int{want}, size), sums[0])
					assert.Equal(t, slices.Repeat([]int{want - cycle}, size/2), sums[1])
					gates.Release(1, clock.Tick{Cycle: cycle})
				}
			})
		}
	})
}

func TestMembersThatWaitForEachOtherAreWokenTogetherOrRefused(t *testing.T) {
	forEachBarrier(t, func(t *testing.T, barrier clock.Barrier) {
		var met sync.WaitGroup
		members := slices.Repeat([]clock.Member{worker(func(clock.Tick) { met.Done(); met.Wait() })}, 600)
		gates, err := barrier.Start(t.Context(), []clock.Group{{Members: members, Together: true}})
		if barrier == (clock.Handoff{}) {
			assert.ErrorIs(t, err, clock.ErrTakesTurns)
			return
		}
		require.NoError(t, err)
		met.Add(len(members))
		gates.Release(0, clock.Tick{})
		gates.Close()
	})
}

// cancelledLater is a context that is cancelled once it has been asked so many times.
type cancelledLater struct {
	context.Context
	asks *int
}

func (c cancelledLater) Err() error {
	if *c.asks--; *c.asks < 0 {
		return context.Canceled
	}
	return nil
}

func TestACancelledStartLeavesNoGoroutine(t *testing.T) {
	forEachBarrier(t, func(t *testing.T, barrier clock.Barrier) {
		defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
		group := clock.Group{Members: slices.Repeat([]clock.Member{worker(nil)}, 500)}
		_, err := barrier.Start(cancelledLater{t.Context(), new(700)}, []clock.Group{group, group})
		assert.ErrorIs(t, err, context.Canceled)
	})
}

func TestACallerMayBeLockedToItsThread(t *testing.T) {
	forEachBarrier(t, func(t *testing.T, barrier clock.Barrier) {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		ticks := make([]int, 500)
		var group clock.Group
		for i := range ticks {
			group.Members = append(group.Members, worker(func(clock.Tick) { ticks[i]++ }))
		}
		gates, err := barrier.Start(t.Context(), []clock.Group{group})
		require.NoError(t, err)
		gates.Release(0, clock.Tick{})
		gates.Close()
		assert.Equal(t, slices.Repeat([]int{1}, len(ticks)), ticks)
	})
}

func TestAProfileLabelsEachMemberWithItsGroup(t *testing.T) {
	forEachBarrier(t, func(t *testing.T, barrier clock.Barrier) {
		var profile bytes.Buffer
		member := worker(func(clock.Tick) { assert.NoError(t, pprof.Lookup("goroutine").WriteTo(&profile, 1)) })
		gates, err := barrier.Start(t.Context(), []clock.Group{{Name: fmt.Sprint(barrier), Members: []clock.Member{member}}})
		require.NoError(t, err)
		gates.Release(0, clock.Tick{})
		gates.Close()
		assert.Equal(t, 1, bytes.Count(profile.Bytes(), fmt.Appendf(nil, `"layer":"%v"`, barrier)))
	})
}
