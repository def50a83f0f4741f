package report

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/internal/text"
)

// table has a row for each cell. If that is too wide, the first axes become headings of groups of rows.
func (r Sweep) table(s *Summary, varied []int) {
	hasStopRule, takesSteps := r.hasStopRule(), r.takesSteps()
	figures := func(converged, cycles, steps, err string) (shown []string) { // those that say something here
		if hasStopRule {
			shown = append(shown, converged, cycles)
		}
		if takesSteps {
			shown = append(shown, steps)
		}
		return append(shown, err)
	}
	var headings []string
	for _, at := range varied {
		headings = append(headings, r.Grid[at].Flag)
	}
	rows := [][]string{append(headings, figures("converged", "cycles", "steps", "error")...)}
	for _, result := range r.Results {
		var row []string
		for _, at := range varied {
			row = append(row, cmp.Or(text.Plain(r.Cells[result.Cell].values[at]), "-"))
		}
		converged := fmt.Sprintf("%d/%d", result.Converged, len(result.Runs))
		if r.Cells[result.Cell].keys.StopRule == "cycles" {
			converged = "-"
		}
		rows = append(rows, append(row, figures(converged, withQuartiles(result.Cycles, formatCount),
			formatCount(result.Steps.Median), withQuartiles(result.Error, formatError))...))
	}
	grouped := 0
	for grouped < len(varied) && widthOf(rows, grouped) > text.Width {
		grouped++
	}
	group, heading := [][]string{rows[0][grouped:]}, func(k int) string { return r.Grid.Describe(r.Cells[r.Results[k].Cell].values, varied[:grouped]) }
	for k, row := range rows[1:] {
		if group = append(group, row[grouped:]); k+1 < len(r.Results) && heading(k+1) == heading(k) {
			continue
		}
		if grouped > 0 {
			s.Say("%s", heading(k))
		}
		s.Table(group)
		group = group[:1]
	}
}

// widthOf returns the width of a table without its first columns.
func widthOf(rows [][]string, skipped int) (width int) {
	for j := skipped; j < len(rows[0]); j++ {
		widest := 0
		for _, row := range rows {
			widest = max(widest, utf8.RuneCountInString(row[j]))
		}
		width += 2 + widest
	}
	return width
}

func withQuartiles(q analysis.Quartiles, format func(float64) string) string {
	if q.Q1 == q.Q3 {
		return format(q.Median)
	}
	return fmt.Sprintf("%s (%s–%s)", format(q.Median), format(q.Q1), format(q.Q3))
}

func formatCount(x float64) string { return text.Count(int64(math.Round(x)), "") }

func formatError(x float64) string {
	if x == 0 {
		return "0"
	}
	return strings.NewReplacer("e-0", "e-", "e+00", "", "e+0", "e").Replace(fmt.Sprintf("%.1e", x))
}
