package main

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/internal/text"
)

// runTable repeats the paper's Table 1.
func (f *estimateFlags) runTable(cmd *cobra.Command) error {
	progress := newProgress(cmd)
	options := analysis.TableOptions{
		Engine: f.options.Engine, Trials: cmp.Or(f.options.Trials, analysis.DefaultTableTrials), Seed: f.options.Seed,
		OnProgress: func(done, trials int) {
			progress.update(func() string { return fmt.Sprintf("solved %d of %d samples", done, trials) })
		},
	}
	err := cmp.Or(refuseFlags(cmd, "needs a FILE", "columns", "label", "skip-invalid", "geo", "confidence"), asUsage(options.Validate()))
	if err != nil {
		return err
	}
	table, err := analysis.ErrorTable(cmd.Context(), options)
	progress.clear()
	if err != nil {
		return err
	}
	if f.json {
		return printJSON(cmd.OutOrStdout(), newTableJSON(table, options.Trials, f.seed))
	}
	s := new(summary)
	s.add("experiment", "Table 1 of Datta and Parui: n uniform points in a ball of radius %d, in %d dimensions", analysis.TableRadius, analysis.TableDim)
	s.add("trials", "%s for each n, seed %d", text.Count(options.Trials, "sample"), f.seed)
	f.engine.describe(s)
	s.blank()
	rows := [][]string{{"  n", "radius error", "    sd", " paper", "centre error", "    sd", " paper"}}
	for _, row := range table {
		cells := []string{strconv.Itoa(row.N)}
		for _, x := range []float64{row.Radius.Mean, row.Radius.SD, row.Radius.Paper, row.Center.Mean, row.Center.SD, row.Center.Paper} {
			cells = append(cells, fmt.Sprintf("%.3f", x))
		}
		for k, heading := range rows[0] {
			cells[k] = fmt.Sprintf("%*s", len(heading), cells[k])
		}
		rows = append(rows, cells)
	}
	s.table(rows)
	s.blank()
	fmt.Fprintln(s, "Errors are means over the samples. The paper's scatter about them as single samples do.")
	return s.print(cmd.OutOrStdout())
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

func newTableJSON(table []analysis.TableRow, trials int, seed uint64) tableJSON {
	keys := tableJSON{Dim: analysis.TableDim, Radius: analysis.TableRadius, Trials: trials, Seed: seed}
	for _, row := range table {
		keys.Table = append(keys.Table, tableRowJSON{
			row.N, row.Radius.Mean, row.Center.Mean, row.Radius.SD, row.Center.SD, row.Radius.Paper, row.Center.Paper,
		})
	}
	return keys
}
