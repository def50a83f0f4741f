package main

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/text"
)

// outlierReport is a finished search, and how to speak of it.
type outlierReport struct {
	data *dataset
	analysis.Peeling
	flags *outliersFlags
}

// fewRows is the number below which only a gross outlier stands out.
const fewRows = 20

func (r outlierReport) print(cmd *cobra.Command) error {
	if len(r.FarSide) > 0 {
		note(cmd, "the places fit in no hemisphere, so %s on the far side of the Earth went unpeeled; all are scored",
			text.Count(len(r.FarSide), "place"))
	}
	if r.flags.method == "paper" {
		note(cmd, "the paper's method names all that it peels, good rows too")
	} else if n := r.Points.Len(); n < fewRows {
		note(cmd, "with only %s, the verdict is weak either way", text.Count(n, "point"))
	}
	if r.flags.json {
		return printJSON(cmd.OutOrStdout(), r.json())
	}
	s := new(summary)
	r.data.describe(s)
	r.describeScale(s)
	r.flags.engine.describe(s)
	s.blank()
	r.describePeels(s)
	s.blank()
	r.describeOutliers(s)
	return s.print(cmd.OutOrStdout())
}

func (r outlierReport) describeScale(s *summary) {
	if r.data.onEarth() {
		s.add("scale", "none: places stay on the sphere")
		return
	}
	if r.Columns == nil {
		s.add("scale", "none")
		return
	}
	s.add("scale", "robust: each column less its median, over its spread")
	names := map[analysis.Spread][]string{}
	rows := [][]string{{"column", "median", "spread"}}
	for j, column := range r.Columns {
		names[column.Spread] = append(names[column.Spread], r.data.Columns[j])
		if column.Spread != analysis.SpreadConstant {
			rows = append(rows, []string{text.Plain(r.data.Columns[j]),
				text.Number(column.Median, text.Digits(column.Median, column.Divisor, 6)), text.Number(column.Divisor, 6)})
		}
	}
	if len(rows) > 1 && len(r.Columns) <= maxShownCoordinates {
		s.table(rows)
	}
	if columns := names[analysis.SpreadNonzero]; columns != nil {
		s.add("mostly tied", "%s; the spread is that of the other values", columnList(columns))
	}
	if columns := names[analysis.SpreadConstant]; columns != nil {
		s.add("constant", "%s; left out", columnList(columns))
	}
}

func (r outlierReport) describePeels(s *summary) {
	flags, removed := r.Flags(), 0
	rows := [][]string{{"peel", "radius", "removed", "outliers"}}
	for k, peel := range r.Peels {
		removed += len(peel.Removed)
		row := []string{strconv.Itoa(k + 1), r.data.length(peel.Ball.Radius, 6), strconv.Itoa(len(peel.Removed)), ""}
		if outliers := slices.DeleteFunc(slices.Clone(peel.Removed), func(i int) bool { return !flags[i] }); len(outliers) > 0 {
			row[3] = strconv.Itoa(len(outliers))
		}
		rows = append(rows, row)
	}
	unit := ""
	if _, whitened := r.Options.Divergence.(geom.Mahalanobis); r.Columns != nil && !whitened {
		unit = "; radii are in scaled units"
	}
	s.add("peels", "%d, which removed %s%s", len(r.Peels), text.Count(removed, "contact point"), unit)
	s.table(rows)
}

// maxShownOutliers is the longest list that a summary prints whole.
const maxShownOutliers = 100

func (r outlierReport) describeOutliers(s *summary) {
	count := fmt.Sprintf("%s of %s", text.Count(len(r.Outliers), ""), text.Count(r.Points.Len(), ""))
	switch {
	case r.flags.method == "paper":
		s.add("outliers", "%s, by the paper's method", count)
	case len(r.Outliers) == 0:
		s.add("outliers", "none: the highest score is %s, and the threshold %s", formatScore(slices.Max(r.Scores)), formatScore(r.Threshold))
	default:
		s.add("outliers", "%s, with a score above %s", count, formatScore(r.Threshold))
	}
	if len(r.Outliers) == 0 {
		return
	}
	rows := [][]string{{"row", "score", ""}}
	for _, outlier := range r.outliersJSON()[:min(len(r.Outliers), maxShownOutliers)] {
		rows = append(rows, []string{strconv.Itoa(outlier.Row), formatScore(outlier.Score), text.Plain(outlier.Label)})
		if outlier.Label != "" {
			rows[0][2] = "label"
		}
	}
	s.table(rows)
	if more := len(r.Outliers) - maxShownOutliers; more > 0 {
		fmt.Fprintf(s, "  and %s more; --json and --scores have them all\n", text.Count(more, ""))
	}
}

func formatScore(score float64) string { return text.Number(score, 4) }

type outliersJSON struct {
	inputJSON
	Scale     string        `json:"scale"`
	Scaling   []scalingJSON `json:"scaling,omitempty"`
	Method    string        `json:"method"`
	Engine    string        `json:"engine"`
	Radii     []float64     `json:"radii"`
	Removed   []int         `json:"removed"`
	Threshold *float64      `json:"threshold,omitempty"`
	Outliers  []outlierJSON `json:"outliers"`
}

type scalingJSON struct {
	Column  string          `json:"column"`
	Median  float64         `json:"median"`
	Divisor float64         `json:"divisor"`
	Spread  analysis.Spread `json:"spread"`
}

type outlierJSON struct {
	Row   int     `json:"row"`
	Label string  `json:"label"`
	Score float64 `json:"score"`
}

func (r outlierReport) json() outliersJSON {
	keys := outliersJSON{
		inputJSON: r.data.inputJSON(), Scale: "none", Method: r.flags.method, Engine: r.flags.engine.name,
		Radii: r.Radii(), Outliers: r.outliersJSON(),
	}
	for j, column := range r.Columns {
		keys.Scale = "robust"
		keys.Scaling = append(keys.Scaling, scalingJSON{r.data.Columns[j], column.Median, column.Divisor, column.Spread})
	}
	for _, peel := range r.Peels {
		keys.Removed = append(keys.Removed, len(peel.Removed))
	}
	if r.flags.method != "paper" {
		keys.Threshold = &r.Threshold
	}
	return keys
}

func (r outlierReport) outliersJSON() []outlierJSON {
	outliers := make([]outlierJSON, len(r.Outliers))
	for k, outlier := range r.Outliers {
		outliers[k] = outlierJSON{r.data.Row(outlier.Index), r.data.Label(outlier.Index), outlier.Score}
	}
	return outliers
}
