package trace_test

import (
	"encoding/csv"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/internal/trace"
	"github.com/netsim/netsim/layer"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

func five(t *testing.T) geom.Points {
	return testkit.Points(t, []float64{0, 0}, []float64{6, 0}, []float64{3, 9}, []float64{4, 4}, []float64{1, 5})
}

func lines(t *testing.T, format trace.Format, options trace.Options, config network.Config) []string {
	t.Helper()
	var out strings.Builder
	options.Settings, options.Row = config.Settings, func(i int) int { return i + 1 }
	tracer := trace.New(&out, format, options)
	config.Observer = tracer.Observer()
	_, err := network.Run(t.Context(), options.Points, config)
	require.NoError(t, err)
	require.NoError(t, tracer.Finish())
	return strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
}

func TestEveryKeepsTheFirstAndLastCyclesOnce(t *testing.T) {
	for cycles, kept := range map[int][]int{1: {1}, 10: {1, 4, 8, 10}, 8: {1, 4, 8}} {
		config := network.Config{Settings: solver.Settings{Cycles: cycles}}
		all := lines(t, trace.JSONLines, trace.Options{Points: five(t), Neurons: true}, config)
		var want []string
		for _, cycle := range kept {
			want = append(want, all[cycle-1])
		}
		assert.Equal(t, want, lines(t, trace.JSONLines, trace.Options{Points: five(t), Neurons: true, Every: 4}, config))
	}
}

func TestATableFitsEightyColumnsWithAnyNumbers(t *testing.T) {
	t.Chdir("..") // the cases are found from a top-level folder
	for _, c := range testkit.Cases(t) {
		for _, settings := range []solver.Settings{{}, {Centers: 2}, {Centers: 2, Competition: layer.MaxNet{}}} {
			settings.Divergence, settings.Side, settings.Cycles = c.Divergence, c.Side, 3
			if c.Points.Len() > 50 {
				settings.Competition = nil
			}
			for _, line := range lines(t, trace.Table, trace.Options{Points: c.Points, Neurons: true}, network.Config{Settings: settings}) {
				require.LessOrEqual(t, len(line), 80, "%s: %s", c.Name, line)
			}
		}
	}
}

func TestOnlyATerminalRepeatsTheHeadingsAndMarksNewWinners(t *testing.T) {
	config := network.Config{Settings: solver.Settings{Cycles: 50, Start: []float64{-90, -90}, Delay: 2}}
	piped := lines(t, trace.Table, trace.Options{Points: five(t)}, config)
	assert.Len(t, piped, 1+50)
	assert.NotContains(t, strings.Join(piped, ""), "*")

	shown, winner, since := lines(t, trace.Table, trace.Options{Points: five(t), Height: 12}, config)[1:], "", 0
	for _, line := range shown {
		fields := strings.Fields(line)
		if since++; fields[0] == "cycle" {
			since = 0
			continue
		}
		assert.Less(t, since, 12-1, "the headings stay on the screen")
		row, marked := strings.CutSuffix(fields[3], "*")
		assert.Equal(t, winner != "" && row != winner, marked, line)
		winner = row
	}
}

func TestTheGapComesFromTheRadiusShown(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(strings.Join(
		lines(t, trace.CSV, trace.Options{Points: five(t)}, network.Config{Settings: solver.Settings{Cycles: 30}}), "\n"))).ReadAll()
	require.NoError(t, err)
	require.Equal(t, []string{"lower_bound", "gap", "radius"}, rows[0][6:])
	for _, row := range rows[3:] {
		numbers := testkit.Numbers(t, row[6:]...)
		assert.Equal(t, numbers[2]/numbers[0]-1, numbers[1])
	}
}

func TestATreeShowsItsGroupsAndUpperLevels(t *testing.T) {
	options, config := trace.Options{Points: five(t), Neurons: true}, network.Config{FanIn: 2, Settings: solver.Settings{Cycles: 1, StartAtFirst: true}}
	var line struct {
		Ranks     []int
		GroupSize int     `json:"group_size"`
		Upper     [][]int `json:"upper_ranks"`
	}
	require.NoError(t, json.Unmarshal([]byte(lines(t, trace.JSONLines, options, config)[0]), &line))
	assert.Equal(t, []any{[]int{1, 2, 2, 1, 1}, 2, [][]int{{1, 2, 1}, {2, 1}}}, []any{line.Ranks, line.GroupSize, line.Upper})

	rows := lines(t, trace.CSV, options, config)
	assert.True(t, strings.HasSuffix(rows[0], ",group_size,level2_rank1,level2_rank2,level2_rank3,level3_rank1,level3_rank2"), rows[0])
	assert.True(t, strings.HasSuffix(rows[1], ",2,1,2,1,2,1"), rows[1])

	table := strings.Join(strings.Fields(strings.Join(lines(t, trace.Table, options, config), " ")), " ")
	assert.Contains(t, table, "level 2, group 2 5 1 5.09902 level 3, group 1 3 2 9.48683 winner 5 1 5.09902")
}

func TestMaxNetsStepsAreTraced(t *testing.T) {
	points := testkit.Points(t, []float64{0.2}, []float64{0.4}, []float64{0.6}, []float64{0.8})
	config := network.Config{Settings: solver.Settings{Cycles: 1, Start: []float64{0}, Competition: layer.MaxNet{}}}
	assert.Contains(t, lines(t, trace.JSONLines, trace.Options{Points: points}, config)[0], `"steps":4`)
}
