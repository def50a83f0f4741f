package report

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/solver"
)

type cellSettings struct {
	Input
	Settings
	StartSeed *uint64 `json:"start_seed"` // nil if it is each run's own seed
}

type cellOutcome struct {
	Runs      int           `json:"runs"`
	Converged int           `json:"converged"`
	Cycles    quartilesJSON `json:"cycles"`
	Steps     quartilesJSON `json:"steps"`
	Error     quartilesJSON `json:"error"`
}

type quartilesJSON struct {
	Median *float64 `json:"median"`
	Q1     *float64 `json:"q1"`
	Q3     *float64 `json:"q3"`
}

type runOutcome struct {
	Seed       uint64      `json:"seed"`
	Converged  bool        `json:"converged"`
	Stop       solver.Stop `json:"stop"`
	Cycles     int         `json:"cycles"`
	Steps      int         `json:"steps"`
	Radius     float64     `json:"radius"`
	LowerBound float64     `json:"lower_bound"`
	Exact      float64     `json:"exact"`
	Error      *float64    `json:"error"`
}

// unlessInfinite gives JSON a null for the error beside an exact radius of 0.
func unlessInfinite(x float64) *float64 {
	if math.IsInf(x, 0) {
		return nil
	}
	return &x
}

func (r Sweep) writeCells(w io.Writer, format string) error {
	keysOf := func(q analysis.Quartiles) quartilesJSON {
		return quartilesJSON{unlessInfinite(q.Median), unlessInfinite(q.Q1), unlessInfinite(q.Q3)}
	}
	return writeRecords(w, format, r, func(c analysis.CellResult) []cellOutcome {
		return []cellOutcome{{len(c.Runs), c.Converged, keysOf(c.Cycles), keysOf(c.Steps), keysOf(c.Error)}}
	})
}

// WriteRuns writes every run of the finished cells, as "csv" or as lines of JSON.
func (r Sweep) WriteRuns(w io.Writer, format string) error {
	return writeRecords(w, format, r, func(c analysis.CellResult) (outcomes []runOutcome) {
		for k, run := range c.Runs {
			outcomes = append(outcomes, runOutcome{
				r.Seeds[k], run.Converged(), run.Stop, run.Cycles, run.Steps, run.Radius, run.LowerBound, run.Exact, unlessInfinite(run.Error),
			})
		}
		return outcomes
	})
}

// writeRecords writes a line for each outcome, which begins with its cell's settings.
func writeRecords[Outcome any](w io.Writer, format string, r Sweep, outcomesOf func(analysis.CellResult) []Outcome) error {
	lines := bufio.NewWriter(w) // it keeps the first failure, for Flush
	table := csv.NewWriter(lines)
	if format == "csv" {
		_ = table.Write(append(csvHeadings(reflect.TypeFor[cellSettings](), ""), csvHeadings(reflect.TypeFor[Outcome](), "")...))
	}
	for _, result := range r.Results {
		keys := r.Cells[result.Cell].keys
		settings, err := json.Marshal(keys)
		cells := csvCells(reflect.ValueOf(keys))
		for _, outcome := range outcomesOf(result) {
			if format == "csv" {
				_ = table.Write(append(cells, csvCells(reflect.ValueOf(outcome))...))
				continue
			}
			rest, failure := json.Marshal(outcome)
			if err = cmp.Or(err, failure); err != nil {
				return err
			}
			fmt.Fprintf(lines, "%s,%s\n", settings[:len(settings)-1], rest[1:])
		}
	}
	table.Flush()
	return lines.Flush()
}

// csvHeadings returns a struct's JSON keys, with an underscore for each level of nesting.
func csvHeadings(t reflect.Type, prefix string) (headings []string) {
	for field := range t.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Type.Kind() == reflect.Struct {
			headings = append(headings, csvHeadings(field.Type, strings.TrimPrefix(key+"_", "_"))...)
		} else {
			headings = append(headings, prefix+key)
		}
	}
	return headings
}

// csvCells returns a cell for each of the csvHeadings. A list is one cell, with spaces.
func csvCells(v reflect.Value) (cells []string) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			cells = append(cells, csvCells(v.Field(i))...)
		}
		return cells
	case reflect.Pointer, reflect.Interface:
		return csvCells(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			cells = append(cells, csvCells(v.Index(i))...)
		}
		return []string{text.Cell(strings.Join(cells, " "))}
	case reflect.Invalid:
		return []string{""}
	case reflect.Float64:
		return []string{text.Exact(v.Float())}
	}
	return []string{text.Cell(fmt.Sprint(v))}
}
