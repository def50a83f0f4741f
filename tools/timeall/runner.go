package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"github.com/netsim/netsim/internal/bench/measure"
)

// runner times rows.
type runner struct {
	seed  uint64
	limit time.Duration
	small bool
	dir   string // for inputs, outputs and programs
}

// The extension is for Windows, and does no harm elsewhere.
func (r runner) program(name string) string { return filepath.Join(r.dir, name+".exe") }

// build compiles netsim, and an empty program whose run is the floor of any command.
func (r runner) build(ctx context.Context) error {
	empty := filepath.Join(r.dir, "empty.go")
	if err := os.WriteFile(empty, []byte("package main\n\nfunc main() {}\n"), 0o644); err != nil {
		return err
	}
	for name, source := range map[string]string{"netsim": "github.com/netsim/netsim/cmd/netsim", "empty": empty} {
		if err := execute(ctx, "go", "build", "-o", r.program(name), source); err != nil {
			return fmt.Errorf("cannot build %s: %w", name, err)
		}
	}
	return nil
}

// execute runs a program, and throws its output away.
func execute(ctx context.Context, program string, args ...string) error {
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Stderr = &stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf("%w: %s", err, bytes.TrimSpace(stderr.Bytes()))
	}
	return nil
}

// time fills in a row's timings.
func (r runner) time(ctx context.Context, row *row) error {
	sizes := []int{smallSize, row.usual, 10 * row.usual}
	if r.small || row.usual == 0 {
		sizes = sizes[:1]
	}
	for _, n := range sizes {
		ctx, cancel := context.WithTimeout(ctx, r.limit)
		err := r.timeSize(ctx, row, n)
		if err != nil && ctx.Err() != nil {
			err = fmt.Errorf("over the limit of %v", r.limit)
		}
		cancel()
		if err != nil {
			return fmt.Errorf("at size %d: %w", n, err)
		}
	}
	return nil
}

func (r runner) timeSize(ctx context.Context, row *row, n int) error {
	in := &input{ctx: ctx, dir: r.dir, n: n, seed: r.seed}
	trial, err := row.prepare(in)
	if err != nil {
		return err
	}
	work, floors := trial.call, []floor{trial.floor}
	if row.viaCommand {
		work = func() error { return execute(ctx, r.program("netsim"), trial.args...) }
		if trial.command != nil {
			work = func() error { return trial.command(r.program("netsim")) }
		}
		floors = append(floors, floor{work: func() error { return execute(ctx, r.program("empty")) }})
		if in.path != "" && !trial.reads {
			floors = append(floors, readBytes(in.path))
		}
	}
	seconds, err := timeWork(work)
	if err != nil {
		return err
	}
	least := 0.0
	for _, f := range floors {
		once, err := timeWork(f.work)
		if err != nil {
			return fmt.Errorf("its floor: %w", err)
		}
		least += once * float64(max(f.times, 1))
	}
	row.floor, row.seconds, row.least = trial.floor.name, append(row.seconds, seconds), append(row.least, least)
	return nil
}

// timeWork returns the median seconds of three turns after a warm-up. Slow work,
// beside which a cold start is nothing, is done once.
func timeWork(work func() error) (float64, error) {
	runtime.GC()
	job := measure.Repeat(work)
	first, err := job(1)
	if err != nil || first > 200*time.Millisecond {
		return first.Seconds(), err
	}
	var turns []float64
	for range 3 {
		var seconds float64
		if first < time.Millisecond {
			seconds, err = measure.Lap(job, 2*time.Millisecond)
		} else {
			var elapsed time.Duration
			elapsed, err = job(1)
			seconds = elapsed.Seconds()
		}
		if err != nil {
			return 0, err
		}
		turns = append(turns, seconds)
	}
	return measure.Median(turns), nil
}
