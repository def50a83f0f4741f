package report

import (
	"io"
	"slices"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/internal/experiment"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/source"
	"github.com/netsim/netsim/internal/text"
)

// Sweep is the cells of a sweep, and the results of those that finished.
type Sweep struct {
	Grid    experiment.Grid
	Seeds   []uint64        // as typed
	File    *source.Dataset // nil for generated points
	Cells   []SweepCell
	Results []analysis.CellResult
}

// SweepCell is a cell's value on each axis, and all its settings.
type SweepCell struct {
	values    []string
	keys      cellSettings
	imperfect bool
}

// SweepCellOf describes the cell of a bound plan. The spec is nil for the points of a file.
func SweepCellOf(values []string, data *source.Dataset, plan experiment.Plan, spec *generate.Spec) SweepCell {
	shape := ""
	if spec != nil {
		shape = spec.Shape
	}
	return SweepCell{values, cellSettings{InputOf(data), SettingsOf(plan, data.Points.Len(), shape), plan.TypedStartSeed}, plan.Imperfect()}
}

// Explain puts a run's error in the user's terms.
func (r Sweep) Explain(err error) error {
	if r.File == nil {
		return err
	}
	return r.File.Explain(err)
}

// Print writes the cells as "text", "json" or "csv".
func (r Sweep) Print(w io.Writer, format string) error {
	if format != "text" {
		return r.writeCells(w, format)
	}
	s := new(Summary)
	varied, fixed := r.Grid.Split()
	if first := r.Cells[0]; r.File != nil {
		r.File.Describe(s)
	} else {
		s.Add("points", "%s", r.describeGenerated(first.keys))
	}
	fixed = slices.DeleteFunc(fixed, func(at int) bool { return slices.Contains([]string{"n", "dim", "shape"}, r.Grid[at].Flag) })
	if len(fixed) > 0 {
		var values []string
		for _, axis := range r.Grid {
			values = append(values, axis.Values[0])
		}
		s.Add("settings", "%s", r.Grid.Describe(values, fixed))
	}
	s.Add("runs", "%s a cell; medians, with quartiles in brackets", text.Count(len(r.Seeds), "seed"))
	s.Add("error", "the radius over the %s, less 1", r.yardstick())
	if slices.ContainsFunc(r.Cells, func(c SweepCell) bool { return c.imperfect != r.Cells[0].imperfect }) {
		s.Add("", "A perfect network gives its best W, and the others their last. For the last W with no real defect, add --bits 52.")
	}
	s.Blank()
	r.table(s, varied)
	return s.Print(w)
}

func (r Sweep) varies(flag string) bool {
	at := r.Grid.Index(flag)
	return at >= 0 && len(r.Grid[at].Values) > 1
}

func (r Sweep) describeGenerated(keys cellSettings) string {
	words := "generated for each seed"
	for _, fact := range [][2]string{{"n", text.Count(keys.N, "point")}, {"dim", text.Count(keys.Dim, "dimension")}, {"shape", "shape " + keys.Shape}} {
		if !r.varies(fact[0]) {
			words += ", " + fact[1]
		}
	}
	return words
}

func (r Sweep) yardstick() string {
	if r.anyCell(func(keys cellSettings) bool { return keys.TopNeurons > 1 }) {
		return "best that solve finds"
	}
	return "exact one"
}

func (r Sweep) anyCell(test func(cellSettings) bool) bool {
	return slices.ContainsFunc(r.Cells, func(c SweepCell) bool { return test(c.keys) })
}

func (r Sweep) hasStopRule() bool {
	return r.anyCell(func(keys cellSettings) bool { return keys.StopRule != "cycles" })
}

func (r Sweep) takesSteps() bool {
	return r.anyCell(func(keys cellSettings) bool { return keys.Competition != "ranknet" })
}
