// Package scene computes the geometry of pictures, for the plots and the page alike.
package scene

import (
	"context"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// Subject is the points that a picture is of. Its text is the user's.
type Subject struct {
	Name    string // of the file, or of the generated shape
	Points  geom.Points
	Options solver.Options
	Columns []string           // a name for each coordinate
	Label   func(i int) string // of point i, or ""; may be nil
	Row     func(i int) int    // of point i in the file, from 1; nil means i+1
}

// Run is a finished run of the network, or of the sequential solver.
type Run struct {
	Subject
	Config network.Config       // with no observer
	Cycles []solver.UpdateEvent // as a Recorder kept them
	Result network.Result
	Exact  geom.Ball
}

// RowOf returns the row of point i in the user's file, from 1.
func (s Subject) RowOf(i int) int {
	if s.Row == nil {
		return i + 1
	}
	return s.Row(i)
}

// LabelOf returns the user's label for point i, or "".
func (s Subject) LabelOf(i int) string {
	if s.Label == nil {
		return ""
	}
	return s.Label(i)
}

// column returns the name of coordinate j.
func (s Subject) column(j int) string {
	_, gaussian := s.Options.Divergence.(geom.Gaussian)
	switch {
	case j < len(s.Columns) && s.Columns[j] != "":
		return s.Columns[j]
	case gaussian:
		return []string{"mean", "standard deviation"}[j]
	}
	return []string{"x", "y", "z"}[j]
}

func (s Subject) space(ctx context.Context) (*geom.Space, error) {
	if s.Options.Radii != nil {
		return geom.NewBallSpace(s.Points, s.Options.Radii)
	}
	return geom.NewSpace(ctx, s.Points, s.Options.Divergence, s.Options.Side)
}
