package bench

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

func TestMain(m *testing.M) {
	if os.Getenv("BENCH_WORKER") == "" {
		goleak.VerifyTestMain(m)
	} else if err := Serve(context.Background(), os.Stdin, os.Stdout); err != nil {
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
		N: n, Dims: []int{2}, Cores: []int{1}, Wirings: []network.Wiring{network.Auto},
		Divergences: []geom.Divergence{geom.Euclidean{}}, Sides: []geom.Side{geom.First}, Rules: []learn.Rule{learn.Paper{}},
		Shape: "ball", Seed: 1, Count: 1, Time: time.Millisecond,
	}
}

func mustRun(t *testing.T, s Sweep) []Result {
	results, err := s.Run(t.Context(), testWorker, func(string) {})
	require.NoError(t, err)
	return results
}

func TestPlanHasEachCellOnceAndMarksLimits(t *testing.T) {
	s := smallSweep(5000, 5000, network.MaxPoints+1)
	s.Wirings, s.FanIns = []network.Wiring{network.Mesh, network.Bus, network.Auto}, []int{4, 8}
	assert.Equal(t, []string{
		"5000 mesh 0 skipped", "5000 bus 0 ", "5000 tree 4 ", "5000 tree 8 ",
		"1000001 mesh 0 skipped", "1000001 bus 0 skipped", "1000001 tree 4 skipped", "1000001 tree 8 skipped",
	}, each(s.plan(), func(r Result) string {
		return fmt.Sprint(r.N, " ", r.Wiring, " ", r.FanIn, " ", map[bool]string{true: "skipped"}[r.Skipped != ""])
	}))
}

func TestCountsFollowTheWiring(t *testing.T) {
	s := smallSweep(64)
	s.Wirings, s.FanIns = []network.Wiring{network.Mesh, network.Bus, network.Tree}, []int{8}
	s.Rules = []learn.Rule{learn.Paper{}, solver.Corrective}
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
		results, err := s.Run(ctx, testWorker, func(state string) {
			if state == stopAt {
				cancel()
			}
		})
		cancel()
		assert.ErrorIs(t, err, context.Canceled)
		assert.Equal(t, counts, each(results, func(r Result) int { return r.Count }))
	}
}

func TestAFailedCellLosesNoOther(t *testing.T) {
	s := smallSweep(2, 20) // two points have no covariance in the plane
	s.Divergences = []geom.Divergence{geom.Mahalanobis{}}
	results, err := s.Run(t.Context(), testWorker, func(string) {})
	assert.ErrorContains(t, err, geom.ErrSingular.Error())
	require.Len(t, results, 2)
	assert.Contains(t, results[0].Skipped, "failed")
	assert.NotNil(t, results[1].Figures)
}

func TestGroupSizesAreThoseOfTheNetwork(t *testing.T) {
	for _, n := range []int{1, 3, 4, 9, 10, 28, 100} {
		spec, config, err := smallSweep(n).plan()[0].settings()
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

func TestPercentile99(t *testing.T) {
	var values []float64
	for i := range 200 {
		values = append(values, float64(200-i))
	}
	assert.Equal(t, 198.0, percentile99(values))
	assert.Equal(t, 200.0, percentile99(values[:3]))
}

// madeUp is a cell on one core and on two, and one that was skipped.
func madeUp() []Result {
	s := smallSweep(10, 2_000_000)
	s.Cores = []int{1, 2}
	results := s.plan()[:3]
	for _, median := range []float64{9, 6, 1} {
		results[0].Repeats = append(results[0].Repeats, Figures{Cycles: 5, Median: median, Floor: 4, Sequential: 3})
		results[1].Repeats = append(results[1].Repeats, Figures{Cycles: 5, Median: median / 3, Floor: 4, Sequential: 3})
	}
	return summarize(results)
}

func TestSummaryTakesMediansAndRatios(t *testing.T) {
	r := madeUp()[1]
	assert.Equal(t, []float64{2, 3, 0.5, 15}, []float64{r.Median, r.SpeedUp, r.OverFloor, float64(r.Cycles)})
}

func TestExplanationFollowsTheFigures(t *testing.T) {
	results := madeUp()
	both := strings.Join(Explain(results), "\n")
	assert.Contains(t, both, "sequential solver wins in 1 of 2 cells, by 2 times")
	assert.Contains(t, both, "beats the sequential solver in 1 cell")
	assert.Contains(t, both, "beats that floor in 1 cell")
	assert.NotContains(t, strings.Join(Explain(results[:1]), "\n"), "beats")
	assert.Empty(t, Explain(results[2:]))
}

func TestCSVHasWhatJSONHas(t *testing.T) {
	var out bytes.Buffer
	require.NoError(t, WriteCSV(&out, madeUp()))
	rows, err := csv.NewReader(&out).ReadAll()
	require.NoError(t, err)
	for i, result := range madeUp() {
		line, err := json.Marshal(result)
		require.NoError(t, err)
		var want map[string]any
		require.NoError(t, json.Unmarshal(line, &want))
		got := map[string]any{}
		for j, cell := range rows[i+1] {
			if number, err := strconv.ParseFloat(cell, 64); err == nil {
				got[rows[0][j]] = number
			} else if cell != "" {
				got[rows[0][j]] = cell
			}
		}
		want["auto"] = fmt.Sprint(want["auto"])
		assert.Equal(t, want, got)
	}
}
