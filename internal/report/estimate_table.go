package report

import (
	"fmt"
	"io"
	"strconv"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/internal/text"
)

// ErrorTable is a run of the experiment behind the paper's Table 1.
type ErrorTable struct {
	Rows   []analysis.TableRow
	Engine string
	Trials int
	Seed   uint64
}

// Print writes the summary.
func (t ErrorTable) Print(w io.Writer) error {
	s := new(Summary)
	s.Add("experiment", "Table 1 of Datta and Parui: n uniform points in a ball of radius %d, in %d dimensions", analysis.TableRadius, analysis.TableDim)
	s.Add("trials", "%s for each n, seed %d", text.Count(t.Trials, "sample"), t.Seed)
	describeBallEngine(s, t.Engine)
	s.Blank()
	rows := [][]string{{"  n", "radius error", "    sd", " paper", "centre error", "    sd", " paper"}}
	for _, row := range t.Rows {
		cells := []string{strconv.Itoa(row.N)}
		for _, x := range []float64{row.Radius.Mean, row.Radius.SD, row.Radius.Paper, row.Center.Mean, row.Center.SD, row.Center.Paper} {
			cells = append(cells, fmt.Sprintf("%.3f", x))
		}
		for k, heading := range rows[0] {
			cells[k] = fmt.Sprintf("%*s", len(heading), cells[k])
		}
		rows = append(rows, cells)
	}
	s.Table(rows)
	s.Blank()
	s.Say("Errors are means over the samples. The paper's scatter as single samples do.")
	return s.Print(w)
}

type tableJSON struct {
	Dim    int            `json:"dim"`
	Radius float64        `json:"true_radius"`
	Trials int            `json:"trials"`
	Seed   uint64         `json:"seed"`
	Table  []tableRowJSON `json:"table"`
}

type tableRowJSON struct {
	N           int     `json:"n"`
	RadiusError float64 `json:"radius_error"`
	CenterError float64 `json:"center_error"`
	RadiusSD    float64 `json:"radius_error_sd"`
	CenterSD    float64 `json:"center_error_sd"`
	PaperRadius float64 `json:"paper_radius_error"`
	PaperCenter float64 `json:"paper_center_error"`
}

// PrintJSON writes the table as one object.
func (t ErrorTable) PrintJSON(w io.Writer) error {
	keys := tableJSON{Dim: analysis.TableDim, Radius: analysis.TableRadius, Trials: t.Trials, Seed: t.Seed}
	for _, row := range t.Rows {
		keys.Table = append(keys.Table, tableRowJSON{
			row.N, row.Radius.Mean, row.Center.Mean, row.Radius.SD, row.Center.SD, row.Radius.Paper, row.Center.Paper,
		})
	}
	return JSON(w, keys)
}
