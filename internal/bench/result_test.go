package bench

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/perf/benchfmt"
)

// add records a repeat.
func (r *Result) add(f Figures, samples []Sample) {
	o := outcome{f, samples}
	o.takeMedians()
	r.Repeats = append(r.Repeats, o.Figures)
}

// madeUp is a cell on one, two and three cores, and one that was skipped.
func madeUp() Results {
	s := smallSweep(10, 2_000_000)
	s.Cores = []int{1, 2, 3}
	results := s.Plan()[:4]
	for i, medians := range [][]float64{{9, 6, 5, 7, 4}, {2, 3, 1, 1.5, 2.5}, {5.5, 3, 8, 4.5, 6.5}} {
		for _, median := range medians {
			results[i].add(Figures{Floor: 4}, []Sample{{Seconds: 10 * median}, {Seconds: median}, {Seconds: 0}})
		}
	}
	return summarize(results)
}

func TestSummaryTakesMediansAndRatios(t *testing.T) {
	results := madeUp()
	r := results[1]
	assert.Equal(t, []float64{2, 3, 0.5, 15, 30, 0.5}, []float64{r.Median, r.SpeedUp, r.OverFloor, float64(r.Cycles), r.Max, r.Spread})
	assert.Equal(t, []bool{false, false, true, false}, each(results, func(r *Result) bool { return r.WithinNoise }))
}

func TestPercentile99(t *testing.T) {
	var samples []Sample
	for i := range 200 {
		samples = append(samples, Sample{Seconds: float64(200 - i)})
	}
	var r Result
	r.add(Figures{}, samples)
	r.add(Figures{}, samples[:3])
	assert.Equal(t, []float64{198, 200}, []float64{r.Repeats[0].P99, r.Repeats[1].P99})
}

func TestCSVHasWhatJSONHasAndEveryReleasedKey(t *testing.T) {
	var out bytes.Buffer
	write := Records[Result](&out, "csv")
	for _, r := range madeUp() {
		require.NoError(t, write(*r))
	}
	rows, err := csv.NewReader(&out).ReadAll()
	require.NoError(t, err)
	assert.Subset(t, rows[0], strings.Fields(`n dim divergence side rule wiring auto fan_in cores shape seed skipped cycles
		median_seconds p99_seconds distance_seconds rank_seconds update_seconds goroutines messages comparisons bytes_per_neuron
		floor_seconds relay_seconds sequential_seconds critical_path_seconds over_floor speed_up count cpu cpus os arch go kernel`))
	for i, result := range madeUp() {
		line, err := json.Marshal(result)
		require.NoError(t, err)
		var want map[string]any
		require.NoError(t, json.Unmarshal(line, &want))
		for j, cell := range rows[i+1] {
			switch value := want[rows[0][j]].(type) {
			case nil:
				assert.Empty(t, cell)
			case float64:
				number, _ := strconv.ParseFloat(cell, 64)
				assert.Equal(t, value, number)
			default:
				assert.Equal(t, fmt.Sprint(value), cell)
			}
		}
		for key := range want {
			assert.Contains(t, rows[0], key)
		}
	}
}

// benchstat compares the lines that have one name and one configuration.
func TestBenchstatPairsOtherKernelsAndCommits(t *testing.T) {
	keys := func(kernel, commit string) (keys []string) {
		results, out := madeUp(), new(bytes.Buffer)
		results[0].Kernel, results[0].Commit = kernel, commit
		require.NoError(t, WriteBenchstat(out, results))
		assert.Contains(t, out.String(), commit)
		for lines := benchfmt.NewReader(out, "out"); lines.Scan(); {
			line, ok := lines.Result().(*benchfmt.Result)
			require.True(t, ok, lines.Result())
			keys = append(keys, fmt.Sprint(line.Name, line.Config))
		}
		return keys
	}
	require.Len(t, keys("avx2", "abc123"), 15)
	assert.Equal(t, keys("avx2", "abc123"), keys("portable", "def456"))
}

func TestEachFanInHasItsOwnPlaceInAChart(t *testing.T) {
	s := smallSweep(100, 1000)
	s.Wirings, s.FanIns = []string{"bus", "tree"}, []int{64, 4, 16}
	results := s.Plan()
	for _, r := range results {
		r.add(Figures{}, []Sample{{Seconds: float64(r.N + r.FanIn)}})
	}
	chart := timeChart(summarize(results), "fan-in", "cores")
	assert.Equal(t, "n 1,000, wiring tree", chart.Note)
	assert.Equal(t, [][]float64{{4, 16, 64}, {1004, 1016, 1064}}, [][]float64{chart.Series[0].X, chart.Series[0].Y})
}
