package clock_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/clock"
)

// loggingClock has three phases, of which the second takes two steps.
func loggingClock(log *string, after func(name string) error) *clock.Clock {
	c := &clock.Clock{Faults: new(clock.Faults)}
	for _, name := range []string{"a", "b", "c"} {
		c.Phases = append(c.Phases, clock.Phase{
			Name: name,
			Step: func(step int) bool { *log += name; return name == "b" && step == 0 },
			Done: func(int, time.Duration) error { return after(name) },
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
	assert.Equal(t, "abbcabbc", log)
}

func TestAFaultIsFinal(t *testing.T) {
	log, failure := "", errors.New("failure")
	c := loggingClock(&log, func(name string) error { return map[string]error{"b": failure}[name] })
	assert.ErrorIs(t, c.Cycle(t.Context()), failure)
	assert.ErrorIs(t, c.Cycle(t.Context()), failure)
	assert.Equal(t, "abb", log)
}

func TestTheFaultWithTheLowestIndexIsKept(t *testing.T) {
	var faults clock.Faults
	faults.Record(5, errors.New("five"))
	faults.Record(2, errors.New("two"))
	faults.Record(7, errors.New("seven"))
	assert.EqualError(t, faults.Err(), "two")
}
