package report

import (
	"encoding/csv"
	"io"
	"strconv"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/internal/plot"
	"github.com/netsim/netsim/internal/text"
)

type outliersJSON struct {
	Input
	Scale     string        `json:"scale"`
	Scaling   []scalingJSON `json:"scaling,omitempty"`
	Method    string        `json:"method"`
	Engine    string        `json:"engine"`
	Radii     []float64     `json:"radii"`
	Removed   []int         `json:"removed"`
	Threshold float64       `json:"threshold,omitempty"`
	Top       int           `json:"top,omitempty"`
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

// PrintJSON writes the result as one object.
func (r Outliers) PrintJSON(w io.Writer) error {
	keys := outliersJSON{
		Input: InputOf(r.Data), Scale: "none", Method: "robust", Engine: r.Engine,
		Radii: r.Radii(), Outliers: make([]outlierJSON, len(r.Outliers)),
	}
	for j, column := range r.Columns {
		keys.Scale = "robust"
		keys.Scaling = append(keys.Scaling, scalingJSON{r.Data.Columns[j], column.Median, column.Divisor, column.Spread})
	}
	for _, peel := range r.Peels {
		keys.Removed = append(keys.Removed, len(peel.Removed))
	}
	for k, outlier := range r.Outliers {
		keys.Outliers[k] = outlierJSON{r.Data.Row(outlier.Index), r.Data.Label(outlier.Index), outlier.Score}
	}
	switch {
	case r.byPaper():
		keys.Method = "paper"
	case r.byRank():
		keys.Top = len(r.Outliers)
	default:
		keys.Threshold = r.Threshold
	}
	return JSON(w, keys)
}

// WriteScores writes every point's score as CSV.
func (r Outliers) WriteScores(w io.Writer) error {
	out, flags := csv.NewWriter(w), r.Flags()
	_ = out.Write([]string{"row", "label", "score", "outlier", "peel"}) // Error, below, has any failure
	for i, peel := range r.PeelOf() {
		record := []string{strconv.Itoa(r.Data.Row(i)), text.Cell(r.Data.Label(i)), text.Exact(r.Scores[i]), strconv.FormatBool(flags[i]), ""}
		if peel > 0 {
			record[4] = strconv.Itoa(peel)
		}
		_ = out.Write(record)
	}
	out.Flush()
	return out.Error()
}

// WriteKept copies the file's rows that are not outliers.
func (r Outliers) WriteKept(w io.Writer) error {
	flags := r.Flags()
	return r.Data.Table.WriteRows(w, func(i int) bool { return !flags[i] })
}

// Picture describes the points as they were peeled, so that the balls are round.
func (r Outliers) Picture() plot.Peeling {
	picture := plot.Peeling{Subject: r.Data.Subject, Radii: r.Radii(), Peeled: r.PeelOf()}
	picture.Subject.Points, picture.Subject.Options = r.Points, r.Options
	if r.Columns != nil {
		picture.Note = "Scaled: each column less its median, over its spread"
		picture.Subject.Columns = nil
		for _, column := range r.Data.Columns {
			picture.Subject.Columns = append(picture.Subject.Columns, column+" (scaled)")
		}
	}
	for _, outlier := range r.Outliers {
		picture.Outliers = append(picture.Outliers, outlier.Index)
	}
	for _, peel := range r.Peels {
		picture.Balls = append(picture.Balls, peel.Ball)
	}
	return picture
}
