package report

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"github.com/netsim/netsim/internal/source"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/solver"
)

// Assignment writes each row's ball, from 1, and its distance from that centre, as CSV.
// A feature has a line for each ball that has some of its vertices, with the farthest.
// A point with no ball, such as that of a dead neuron, has empty cells.
func Assignment(w io.Writer, data *source.Dataset, cover solver.Cover) error {
	out := csv.NewWriter(w)
	_ = out.Write([]string{"row", "label", "ball", "distance"}) // Error, below, has any failure
	var balls []int32
	var reaches []float64
	for i, c := range cover.Assignment {
		reach := 0.0
		if c >= 0 {
			reach = cover.Balls[c].Distance(data.Points.At(i))
		}
		if data.Options.Radii != nil {
			reach += data.Options.Radii[i]
		}
		if at := slices.Index(balls, c); at >= 0 {
			reaches[at] = max(reaches[at], reach)
		} else {
			balls, reaches = append(balls, c), append(reaches, reach)
		}
		row := data.Row(i)
		if i+1 < len(cover.Assignment) && data.Row(i+1) == row {
			continue
		}
		for at, c := range balls {
			record := []string{strconv.Itoa(row), text.Cell(data.Label(i)), "", ""}
			if c >= 0 {
				record[2], record[3] = strconv.Itoa(int(c)+1), text.Exact(reaches[at])
			}
			if err := out.Write(record); err != nil {
				return err
			}
		}
		balls, reaches = balls[:0], reaches[:0]
	}
	out.Flush()
	return out.Error()
}
