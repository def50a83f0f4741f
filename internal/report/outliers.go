package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/internal/source"
	"github.com/netsim/netsim/internal/text"
)

// Outliers is a finished search for outliers, and how it was asked for.
type Outliers struct {
	analysis.Peeling
	Data   *source.Dataset
	Asked  analysis.OutlierOptions
	Engine string
}

func (r Outliers) byPaper() bool { return r.Asked.Method == analysis.MethodPaper }
func (r Outliers) byRank() bool  { return r.Asked.Top > 0 || r.Asked.TopShare > 0 }

// fewRows is the number below which only a gross outlier stands out.
const fewRows = 20

// OutlierCaveats returns what a user should know before trusting a verdict.
func OutlierCaveats(peeling analysis.Peeling, method analysis.Method) (caveats []string) {
	if far := len(peeling.FarSide); far > 0 {
		caveats = append(caveats, fmt.Sprintf("the points fit in no hemisphere, so %s on the far side went unpeeled; all are scored", text.Count(far, "")))
	}
	if method == analysis.MethodPaper {
		return append(caveats, "the paper's method names all that it peels, good rows too")
	}
	if n := peeling.Points.Len(); n < fewRows {
		caveats = append(caveats, fmt.Sprintf("with only %s, the verdict is weak either way", text.Count(n, "point")))
	}
	return caveats
}

// Print writes the summary.
func (r Outliers) Print(w io.Writer) error {
	s := new(Summary)
	r.Data.Describe(s)
	r.describeScale(s)
	describeBallEngine(s, r.Engine)
	s.Blank()
	r.describePeels(s)
	s.Blank()
	r.describeVerdict(s)
	r.listOutliers(s)
	return s.Print(w)
}

// describeBallEngine names what found each ball, unless it is the default.
func describeBallEngine(s *Summary, engine string) {
	if engine != "exact" {
		s.Add("engine", "%s, by the corrective rule", engine)
	}
}

func (r Outliers) describeScale(s *Summary) {
	if r.Data.OnEarth() {
		s.Add("scale", "none: places stay on the sphere")
		return
	}
	if r.Columns == nil {
		s.Add("scale", "none")
		return
	}
	s.Add("scale", "robust: each column less its median, over its spread")
	columns := map[analysis.Spread][]string{}
	rows := [][]string{{"column", "median", "spread"}}
	for j, column := range r.Columns {
		columns[column.Spread] = append(columns[column.Spread], r.Data.Columns[j])
		if column.Spread != analysis.SpreadConstant {
			rows = append(rows, []string{text.Plain(r.Data.Columns[j]),
				text.Number(column.Median, text.Digits(column.Median, column.Divisor, 6)), text.Number(column.Divisor, 6)})
		}
	}
	if len(rows) > 1 && len(r.Columns) <= source.MaxShownCoordinates {
		s.Table(rows)
	}
	if tied := columns[analysis.SpreadNonzero]; tied != nil {
		s.Add("mostly tied", "%s; the spread is from the other values", source.ColumnList(tied))
	}
	if constant := columns[analysis.SpreadConstant]; constant != nil {
		s.Add("constant", "%s; left out", source.ColumnList(constant))
	}
}

func (r Outliers) describePeels(s *Summary) {
	flags, removed := r.Flags(), 0
	rows := [][]string{{"peel", "radius", "removed", "outliers"}}
	for k, peel := range r.Peels {
		removed += len(peel.Removed)
		row := []string{strconv.Itoa(k + 1), r.Data.Length(peel.Ball.Radius, 6), strconv.Itoa(len(peel.Removed)), ""}
		if outliers := slices.DeleteFunc(slices.Clone(peel.Removed), func(i int) bool { return !flags[i] }); len(outliers) > 0 {
			row[3] = strconv.Itoa(len(outliers))
		}
		rows = append(rows, row)
	}
	unit := ""
	if r.Columns != nil && !r.Data.Traits().Whitens {
		unit = "; radii are in scaled units"
	}
	s.Add("peels", "%d, which removed %s%s", len(r.Peels), text.Count(removed, "contact point"), unit)
	s.Table(rows)
}

func (r Outliers) describeVerdict(s *Summary) {
	count := fmt.Sprintf("%s of %s", text.Count(len(r.Outliers), ""), text.Count(r.Points.Len(), ""))
	switch threshold := formatScore(r.Threshold); {
	case r.byPaper():
		s.Add("outliers", "%s, by the paper's method", count)
	case r.byRank():
		above := floats.Count(func(score float64) bool { return score > r.Threshold }, r.Scores)
		s.Add("outliers", "the top %s; the usual threshold, %s, would name %s", count, threshold, text.Count(above, ""))
	case len(r.Outliers) == 0:
		s.Add("outliers", "none: the highest score is %s, and the threshold %s", formatScore(slices.Max(r.Scores)), threshold)
	default:
		s.Add("outliers", "%s, with a score above %s", count, threshold)
	}
}

// maxShownOutliers is the longest list that a summary prints whole, unless asked for more.
const maxShownOutliers = 100

func (r Outliers) listOutliers(s *Summary) {
	shown := r.Outliers[:min(len(r.Outliers), max(maxShownOutliers, r.Asked.Top))]
	if len(shown) == 0 {
		return
	}
	rows := [][]string{{"row", "score", ""}}
	for _, outlier := range shown {
		label := r.Data.Label(outlier.Index)
		rows = append(rows, []string{strconv.Itoa(r.Data.Row(outlier.Index)), formatScore(outlier.Score), text.Plain(label)})
		if label != "" {
			rows[0][2] = "label"
		}
	}
	s.Table(rows)
	if more := len(r.Outliers) - len(shown); more > 0 {
		fmt.Fprintf(s, "  and %s more; --json and --scores have them all\n", text.Count(more, ""))
	}
}

func formatScore(score float64) string { return text.Number(score, 4) }
