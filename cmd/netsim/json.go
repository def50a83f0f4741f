package main

import (
	"encoding/json"
	"io"

	"github.com/netsim/netsim/geom"
)

// printJSON writes a value on one line.
func printJSON(w io.Writer, value any) error { return json.NewEncoder(w).Encode(value) }

// inputJSON has the keys that say what a result is of.
type inputJSON struct {
	N          int      `json:"n"`
	Dim        int      `json:"dim"`
	Divergence string   `json:"divergence"`
	Side       string   `json:"side"`
	Columns    []string `json:"columns,omitempty"`
	Unused     []string `json:"unused_columns,omitempty"`
	Skipped    int      `json:"skipped,omitempty"`
}

// ballJSON has the keys of every ball.
type ballJSON struct {
	inputJSON
	Center     []float64 `json:"center"`
	Radius     float64   `json:"radius"`
	LowerBound float64   `json:"lower_bound"`
}

type supportJSON struct {
	Row    int     `json:"row"`
	Label  string  `json:"label"`
	Weight float64 `json:"weight"`
}

func (d *dataset) inputJSON() inputJSON {
	keys := inputJSON{N: d.Points.Len(), Dim: d.Points.Dim(), Divergence: d.Options.Divergence.String(), Side: d.Options.Side.String()}
	if d.table != nil {
		keys.Columns, keys.Unused, keys.Skipped = d.table.Columns, d.table.Unused, d.table.Skipped
	}
	return keys
}

func (d *dataset) ballJSON(ball geom.Ball) ballJSON {
	return ballJSON{d.inputJSON(), ball.Center, ball.Radius, ball.LowerBound}
}

func (d *dataset) supportJSON(ball geom.Ball) []supportJSON {
	support := make([]supportJSON, len(ball.Support))
	for k, i := range ball.Support {
		support[k] = supportJSON{d.Row(i), d.Label(i), ball.Weights[k]}
	}
	return support
}
