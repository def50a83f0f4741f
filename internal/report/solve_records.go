package report

import (
	"bufio"
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/netsim/netsim/internal/text"
)

// Solved is a line of solve's JSON.
type Solved struct {
	Group *string `json:"group,omitempty"`
	Ball
	RadiusColumn string         `json:"radius_column,omitempty"`
	Objective    string         `json:"objective"`
	Support      []SupportPoint `json:"support,omitzero"`
	Proved       *bool          `json:"proved,omitempty"`
}

func (s *Solution) writeJSON(w io.Writer) error {
	keys := Solved{RadiusColumn: s.RadiusColumn, Objective: s.Data.Options.Objective.String()}
	if s.Cover != nil {
		keys.Ball, keys.Proved = CoverOf(s.Data, *s.Cover), &s.Cover.Proved
		return JSON(w, keys)
	}
	out := bufio.NewWriter(w)
	for _, g := range s.groups {
		keys.Ball, keys.Support = BallOf(s.Data, g.Ball), SupportOf(s.Data, g.Ball)
		if keys.N = s.size(g); s.Data.Grouped() {
			keys.Group = &g.Name
		}
		if err := JSON(out, keys); err != nil {
			return err
		}
	}
	return out.Flush()
}

func (s *Solution) writeCSV(w io.Writer) error {
	data, out := s.Data, csv.NewWriter(w)
	write := func(record []string) {
		if _, ok := s.only(); ok {
			record = record[1:]
		}
		_ = out.Write(record) // Error, below, has any failure
	}
	header, columns := []string{"group", "n"}, data.Columns
	if s.Cover != nil {
		header[0] = "ball"
	}
	if data.OnEarth() {
		columns = []string{"longitude", "latitude"}
	}
	for _, column := range columns {
		header = append(header, "center_"+column)
	}
	write(append(header, "radius", "lower_bound", "support_rows", "support_labels"))
	for k, g := range s.groups {
		record := []string{text.Cell(g.Name), strconv.Itoa(s.size(g))}
		if s.Cover != nil {
			record[0] = strconv.Itoa(k + 1)
		}
		for _, x := range g.Ball.Center {
			record = append(record, text.Exact(x))
		}
		var rows, labels []string
		for _, i := range g.Ball.Support {
			rows = append(rows, strconv.Itoa(data.Row(i)))
			if label := data.Label(i); label != "" {
				labels = append(labels, text.Cell(label))
			}
		}
		write(append(record, text.Exact(g.Ball.Radius), text.Exact(g.Ball.LowerBound), strings.Join(rows, " "), strings.Join(labels, " | ")))
	}
	out.Flush()
	return out.Error()
}
