package bench

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"io"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/netsim/netsim/internal/bench/measure"
)

// trial is the work of one process.
type trial struct {
	Cell Cell
	Time time.Duration
	// With neither of these, it times the network, the sequential solver and the critical path.
	FloorsOnly, NetworkOnly bool
}

// outcome has the figures that its trial measures.
type outcome struct {
	Figures Figures
	Samples []Sample
}

func (t trial) run(ctx context.Context) (o outcome, err error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(t.Cell.Cores))
	if t.FloorsOnly {
		err = o.Figures.timeFloors(ctx, t.Cell.N, t.Time)
		return o, err
	}
	spec, config, err := t.Cell.settings()
	if err != nil {
		return o, err
	}
	points, err := spec.PointsContext(ctx)
	if err != nil {
		return o, err
	}
	err = repeatFor(ctx, t.Time, 1, func() error { return o.timeNetwork(ctx, points, config, t.Time) })
	if err != nil || t.NetworkOnly {
		return o, err
	}
	runtime.GC() // so that the network is not collected on the others' time
	f := &o.Figures
	o.takeMedians()
	if f.Sequential, err = timeSequential(ctx, points, config.Settings, t.Time/8); err == nil {
		f.CriticalPath, err = timeCriticalPath(ctx, points, config, *f, t.Time/8)
	}
	return o, err
}

// Worker returns a command that calls [Serve] on its standard input and output, and
// prints its error, if any, on standard error.
type Worker func(context.Context) *exec.Cmd

// Serve reads one trial, runs it, and writes the outcome.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	var t trial
	if err := gob.NewDecoder(in).Decode(&t); err != nil {
		return err
	}
	o, err := t.run(ctx)
	if err != nil {
		return err
	}
	return gob.NewEncoder(out).Encode(o)
}

// run has a new process run the trial. Cancelling ctx kills it.
func (w Worker) run(ctx context.Context, t trial) (o outcome, err error) {
	command, request := w(ctx), new(bytes.Buffer)
	command.Stdin = request
	_ = gob.NewEncoder(request).Encode(t) // plain fields, into memory
	reply, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		// Ctrl-C reaches the worker too, and may end it before it cancels ctx.
		select {
		case <-ctx.Done():
		case <-time.After(100 * time.Millisecond):
		}
		cause, _, _ := strings.Cut(strings.TrimPrefix(string(exit.Stderr), "netsim: "), "\n")
		return o, errors.New(cmp.Or(cause, "its process ended with "+exit.String()+"; it may have run out of memory"))
	}
	err = cmp.Or(err, gob.NewDecoder(bytes.NewReader(reply)).Decode(&o))
	return o, err
}

// Even a slow cycle is warmed up and timed this many times.
const warmUps, leastCycles = 1, 3

// repeatFor calls work for the given time, and at least the given number of times.
func repeatFor(ctx context.Context, limit time.Duration, least int, work func() error) error {
	for i, began := 0, time.Now(); i < least || time.Since(began) < limit; i++ {
		if err := cmp.Or(work(), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// medianFor returns the median of the seconds that lap reports, after a warm-up.
func medianFor(ctx context.Context, limit time.Duration, lap func() (float64, error)) (float64, error) {
	var laps []float64
	record := func() error {
		seconds, err := lap()
		laps = append(laps, seconds)
		return err
	}
	if err := repeatFor(ctx, limit/5, warmUps, record); err != nil {
		return 0, err
	}
	laps = laps[:0]
	err := repeatFor(ctx, limit, leastCycles, record)
	return measure.Median(laps), err
}
