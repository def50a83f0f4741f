package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/netsim/netsim/internal/bench/measure"
)

// runner runs tasks in a folder, which also holds the program.
type runner struct {
	seed  uint64
	limit time.Duration
	dir   string
}

// The extension is for Windows, and does no harm elsewhere.
func (r runner) program() string { return filepath.Join(r.dir, "netsim.exe") }

func (r runner) build(ctx context.Context) error {
	build := exec.CommandContext(ctx, "go", "build", "-o", r.program(), "github.com/netsim/netsim/cmd/netsim")
	build.Stderr = os.Stderr
	return build.Run()
}

func (r runner) time(ctx context.Context, t task) (timing, error) {
	usual, errUsual := r.timeSize(ctx, t, t.size)
	large, errLarge := r.timeSize(ctx, t, 10*t.size)
	solve, errSolve := r.timeSize(ctx, task{points: t.points, line: "solve p.npy"}, 10*t.size)
	return timing{t, usual, large, solve}, cmp.Or(errUsual, errLarge, errSolve)
}

// timeSize returns the median seconds of three runs, or those of one if it is slow.
func (r runner) timeSize(ctx context.Context, t task, n int) (float64, error) {
	ctx, cancel := context.WithTimeout(ctx, r.limit)
	defer cancel()
	if err := r.prepare(ctx, t, n); err != nil {
		return 0, err
	}
	var turns []float64
	for len(turns) == 0 || len(turns) < 3 && turns[0] < 0.3 {
		began := time.Now()
		if err := r.netsim(ctx, t.line, n); err != nil {
			return 0, fmt.Errorf("at size %d: %w", n, cmp.Or(ctx.Err(), err))
		}
		turns = append(turns, time.Since(began).Seconds())
	}
	return measure.Median(turns), nil
}

// prepare writes the files that a task's line names.
func (r runner) prepare(ctx context.Context, t task, n int) error {
	if t.file.name == "" {
		err := r.netsim(ctx, fmt.Sprintf("gen --n SIZE --seed %d -o p.npy %s", r.seed, t.points), n)
		if err == nil && strings.Contains(t.line, "ball.json") {
			err = r.netsim(ctx, "solve p.npy --json > ball.json", n)
		}
		return err
	}
	data, random := []byte(t.file.head), rand.New(rand.NewPCG(r.seed, 0))
	for i := range n {
		data = fmt.Appendf(data, t.file.row, random.NormFloat64(), random.NormFloat64(), random.Float64(), i/10)
	}
	if t.file.tail != "" {
		data = append(bytes.TrimSuffix(data, []byte(",\n")), t.file.tail...)
	}
	return os.WriteFile(filepath.Join(r.dir, t.file.name), data, 0o644)
}

// netsim runs a command line, and throws its output away unless the line ends in "> FILE".
func (r runner) netsim(ctx context.Context, line string, n int) error {
	line, target, redirected := strings.Cut(strings.ReplaceAll(line, "SIZE", fmt.Sprint(n)), " > ")
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, r.program(), strings.Fields(line)...)
	command.Dir, command.Stderr = r.dir, &stderr
	if redirected {
		command.Stdout = &stdout
	}
	if err := command.Run(); err != nil {
		return fmt.Errorf("netsim %s: %w: %s", line, err, bytes.TrimSpace(stderr.Bytes()))
	}
	if redirected {
		return os.WriteFile(filepath.Join(r.dir, target), stdout.Bytes(), 0o644)
	}
	return nil
}
