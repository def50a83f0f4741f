// Package scene computes the geometry of pictures, for the plots and the page alike.
package scene

import (
	"context"
	"fmt"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/internal/text"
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

// Group is one of several balls, and the points that belong to it.
type Group struct {
	Name    string    // the user's, or ""
	Ball    geom.Ball // its Support counts among all the subject's points
	Members []int
}

// Part returns a group's points as a subject, and its ball with the Support counted among those.
func (s Subject) Part(g Group) (part Subject, ball geom.Ball, err error) {
	chosen := slices.Compact(slices.Sorted(slices.Values(slices.Concat(g.Members, g.Ball.Support))))
	part, ball = s, g.Ball
	part.Row, part.Label = func(k int) int { return s.RowOf(chosen[k]) }, func(k int) string { return s.LabelOf(chosen[k]) }
	part.Options.Divergence, part.Options.Radii, ball.Support = ball.Measure.Divergence(), nil, nil
	for k, i := range chosen {
		if s.Options.Radii != nil {
			part.Options.Radii = append(part.Options.Radii, s.Options.Radii[i])
		}
		if slices.Contains(g.Ball.Support, i) {
			ball.Support = append(ball.Support, k)
		}
	}
	part.Points, err = s.Points.Subset(chosen)
	return part, ball, err
}

// Traits says what the subject's divergence is like.
func (s Subject) Traits() geom.Traits { return geom.TraitsOf(s.Options.Divergence) }

// Noun is what one point stands for.
func (s Subject) Noun() string {
	switch {
	case s.Options.Radii != nil:
		return "ball"
	case s.Traits().OnEarth():
		return "place"
	case s.Traits().Domain == geom.Normals:
		return "Gaussian"
	}
	return "point"
}

// Description counts the points, and names the divergence unless it is the usual one.
func (s Subject) Description() string {
	words := text.Count(s.Points.Len(), s.Noun())
	switch traits := s.Traits(); {
	case traits.Unit == geom.Length || traits.OnEarth():
		return words
	case traits.Symmetric:
		return fmt.Sprintf("%s; %v", words, s.Options.Divergence)
	}
	return fmt.Sprintf("%s; %v, %v side", words, s.Options.Divergence, s.Options.Side)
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
	switch {
	case j < len(s.Columns) && s.Columns[j] != "":
		return s.Columns[j]
	case s.Traits().Domain == geom.Normals:
		return []string{"mean", "standard deviation"}[j]
	}
	return []string{"x", "y", "z"}[j]
}

func (s Subject) space(ctx context.Context) (*metric.Space, error) {
	space, err := geom.NewSpace(ctx, s.Points, s.Options.Divergence, s.Options.Side)
	if err != nil || s.Options.Radii == nil {
		return (*metric.Space)(space), err
	}
	return (*metric.Space)(space).WithRadii(s.Options.Radii)
}
