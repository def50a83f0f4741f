package bench

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/network"
)

func TestMain(m *testing.M) {
	if os.Getenv("BENCH_WORKER") == "" {
		goleak.VerifyTestMain(m)
	} else if err := Serve(context.Background(), os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func testWorker(ctx context.Context) *exec.Cmd {
	worker := exec.CommandContext(ctx, os.Args[0])
	worker.Env = append(os.Environ(), "BENCH_WORKER=1", "GORACE=atexit_sleep_ms=0")
	return worker
}

func smallSweep(n ...int) Sweep {
	return Sweep{
		N: n, Dims: []int{2}, Cores: []int{1}, Wirings: []string{"auto"}, Barriers: []string{"relay"}, Competitions: []string{"ranknet"},
		Divergences: []string{"euclidean"}, Sides: []string{"first"}, Rules: []string{"paper"},
		Shape: "ball", Seed: 1, Count: 1, Time: time.Millisecond, OnProgress: func(string) {},
	}
}

func mustRun(t *testing.T, s Sweep) Results {
	results, err := s.Run(t.Context(), testWorker)
	require.NoError(t, err)
	return results
}

func TestPlanHasEachCellOnceAndMarksLimits(t *testing.T) {
	s := smallSweep(5000, 5000, network.MaxPoints+1)
	s.Wirings, s.FanIns = []string{"mesh", "bus", "auto"}, []int{4, 8}
	assert.Equal(t, []string{
		"5000 mesh 0 skipped", "5000 bus 0 ", "5000 tree 4 ", "5000 tree 8 ",
		"1000001 mesh 0 skipped", "1000001 bus 0 skipped", "1000001 tree 4 skipped", "1000001 tree 8 skipped",
	}, each(s.Plan(), func(r *Result) string {
		return fmt.Sprint(r.N, " ", r.Wiring, " ", r.FanIn, " ", map[bool]string{true: "skipped"}[r.Skipped != ""])
	}))
}

func TestCountsFollowTheWiring(t *testing.T) {
	s := smallSweep(64)
	s.Wirings, s.FanIns = []string{"mesh", "bus", "tree"}, []int{8}
	s.Rules = []string{"paper", "corrective"}
	results := mustRun(t, s)
	require.Len(t, results, 6)
	for i, r := range results {
		assert.Equal(t, []int{129, 129, 137}[i%3], r.Goroutines)
		assert.Equal(t, []int64{64 * 64, 64 * 64, 9 * 8 * 8}[i%3], r.Comparisons)
		assert.Equal(t, r.Wiring == "mesh", r.Messages > 64*64)
		assert.GreaterOrEqual(t, r.P99, r.Median)
		assert.Positive(t, r.Cycles)
	}
}

// Memory is where measuring in one process goes wrong: the later cell comes out a sixth smaller.
func TestMemoryDoesNotDependOnEarlierCells(t *testing.T) {
	alone, later := mustRun(t, smallSweep(2000))[0], mustRun(t, smallSweep(2500, 2000))[1]
	assert.Greater(t, alone.BytesPerNeuron, 2048.0, "the smallest stack")
	assert.InEpsilon(t, alone.BytesPerNeuron, later.BytesPerNeuron, 0.04)
}

func TestCancellingKeepsWhatWasMeasured(t *testing.T) {
	for stopAt, counts := range map[string][]int{"round 1 of 2, cell 2 of 2": {1}, "round 2 of 2, cell 2 of 2": {2, 1}} {
		s := smallSweep(3, 4)
		s.Count = 2
		ctx, cancel := context.WithCancel(t.Context())
		s.OnProgress = func(state string) {
			if state == stopAt {
				cancel()
			}
		}
		results, err := s.Run(ctx, testWorker)
		cancel()
		assert.ErrorIs(t, err, context.Canceled)
		assert.Equal(t, counts, each(results, func(r *Result) int { return r.Count }))
	}
}

func TestAFailedCellLosesNoOther(t *testing.T) {
	s := smallSweep(2, 20) // two points have no covariance in the plane
	s.Divergences = []string{"mahalanobis"}
	results, err := s.Run(t.Context(), testWorker)
	assert.ErrorContains(t, err, geom.ErrSingular.Error())
	require.Len(t, results, 2)
	assert.Contains(t, results[0].Skipped, "failed")
	assert.NotNil(t, results[1].Figures)
}

func TestGroupSizesAreThoseOfTheNetwork(t *testing.T) {
	for _, n := range []int{1, 3, 4, 9, 10, 28, 100} {
		spec, config, err := smallSweep(n).Plan()[0].settings()
		require.NoError(t, err)
		points, err := spec.Points()
		require.NoError(t, err)
		var sizes []int
		config.Wiring, config.FanIn, config.Cycles, config.MaxCycles = network.Tree, 3, 1, 0
		config.Observer.OnRank = func(e network.RankEvent) error {
			sizes = each(append([][]int{e.Ranks}, e.Upper...), func(ranks []int) int { return min(len(ranks), e.GroupSize) })
			return nil
		}
		_, err = network.Run(t.Context(), points, config)
		require.NoError(t, err)
		assert.Equal(t, sizes, groupSizes(n, 3))
	}
}

func TestFiguresAreThoseOfTheSamples(t *testing.T) {
	s := smallSweep(12)
	s.Competitions, s.Count = []string{"ranknet", "maxnet"}, 2
	seconds := map[string][]float64{}
	s.OnSample = func(r Record) error {
		seconds[r.Competition] = append(seconds[r.Competition], r.Seconds)
		assert.Equal(t, r.Competition == "ranknet", r.Steps == 1)
		return nil
	}
	for _, r := range mustRun(t, s) {
		assert.Len(t, seconds[r.Competition], r.Cycles)
		assert.Equal(t, slices.Max(seconds[r.Competition]), r.Max)
		assert.Equal(t, r.Competition == "ranknet", r.Steps == 1)
	}
}

func TestMaxNetDoesTheSameWorkInEveryCell(t *testing.T) {
	s := smallSweep(12)
	s.Competitions, s.Barriers, s.Time = []string{"maxnet"}, []string{"central", "handoff"}, 5*time.Millisecond
	steps := map[string][]int{}
	s.OnSample = func(r Record) error {
		steps[r.Barrier] = append(steps[r.Barrier], r.Steps)
		return nil
	}
	mustRun(t, s)
	for _, timed := range steps {
		for run := range slices.Chunk(timed, leastCycles) {
			require.Equal(t, steps["central"][:leastCycles], run)
		}
	}
}
