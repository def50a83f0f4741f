package bench

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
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
	Kind trialKind
	Cell Cell
	Time time.Duration
}

type trialKind int

const (
	cycleTrial   trialKind = iota // the network, the sequential solver and the critical path
	profileTrial                  // the network alone
	floorTrial
	relayTrial
)

// run returns the figures that are of the trial's kind.
func (t trial) run(ctx context.Context) (f Figures, err error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(t.Cell.Cores))
	switch t.Kind {
	case floorTrial:
		f.Floor, err = timeCrowd(ctx, newFloor(t.Cell.N), t.Time)
		return f, err
	case relayTrial:
		f.Relay, err = timeCrowd(ctx, newRelay(t.Cell.N), t.Time)
		return f, err
	}
	spec, config, err := t.Cell.settings()
	if err != nil {
		return f, err
	}
	points, err := spec.Points()
	if err != nil {
		return f, err
	}
	if f, err = timeNetwork(ctx, points, config, t.Time); err != nil || t.Kind == profileTrial {
		return f, err
	}
	runtime.GC() // so that the network is not collected on the others' time
	if f.Sequential, err = timeSequential(ctx, points, config.Settings, t.Time/8); err != nil {
		return f, err
	}
	f.CriticalPath, err = timeCriticalPath(ctx, points, config, t.Time/8)
	return f, err
}

// Worker returns a command that calls [Serve] on its standard input and output.
type Worker func(context.Context) *exec.Cmd

type reply struct {
	Figures Figures
	Error   string
}

// Serve reads one trial, runs it, and writes the answer.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	var t trial
	if err := json.NewDecoder(in).Decode(&t); err != nil {
		return err
	}
	figures, err := t.run(ctx)
	answer := reply{Figures: figures}
	if err != nil {
		answer.Error = err.Error()
	}
	return cmp.Or(ctx.Err(), json.NewEncoder(out).Encode(answer))
}

// run has a new process run the trial. Cancelling ctx kills it.
func (w Worker) run(ctx context.Context, t trial) (Figures, error) {
	request, err := json.Marshal(t)
	if err != nil {
		return Figures{}, err
	}
	command := w(ctx)
	command.Stdin = bytes.NewReader(request)
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		// Ctrl-C reaches the worker too, and may end it before it cancels ctx.
		select {
		case <-ctx.Done():
		case <-time.After(100 * time.Millisecond):
		}
		cause, _, _ := strings.Cut(string(exit.Stderr), "\n")
		err = errors.New(cmp.Or(cause, "its process ended with "+exit.String()+"; it may have run out of memory"))
	}
	var answer reply
	if err == nil {
		err = json.Unmarshal(output, &answer)
	}
	if answer.Error != "" {
		err = errors.New(answer.Error)
	}
	return answer.Figures, err
}

// Even a slow cycle is warmed up and timed this many times.
const warmUps, leastCycles = 1, 3

// repeatFor calls work for the given time, and at least the given number of times.
func repeatFor(ctx context.Context, limit time.Duration, least int, work func() error) error {
	for i, began := 0, time.Now(); i < least || time.Since(began) < limit; i++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := work(); err != nil {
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
