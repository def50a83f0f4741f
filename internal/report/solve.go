package report

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/gis"
	"github.com/netsim/netsim/internal/plot"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/source"
	"github.com/netsim/netsim/solver"
)

// Solution is what solve found for a dataset: one ball, a ball for each group, or a cover.
type Solution struct {
	Data *source.Dataset
	// RadiusColumn names the column of Data's radii, if it has any.
	RadiusColumn string
	Cover        *solver.Cover // nil unless centres were asked for
	centers      int           // how many
	groups       []scene.Group // each ball; one that has all the points lists no members
}

// Solve finds the dataset's ball or balls. centers is 0 if none were asked for. Every
// group is solved before any is printed, so a failure prints none.
func Solve(ctx context.Context, data *source.Dataset, centers, effort int) (*Solution, error) {
	s := &Solution{Data: data, centers: centers}
	switch {
	case centers > 0:
		cover, err := solver.Centers(ctx, data.Points, centers, solver.CentersOptions{Options: data.Options, Effort: effort})
		s.Cover, s.groups = &cover, GroupsOf(cover)
		return s, data.Explain(err)
	case data.Grouped():
		names := data.Table.GroupNames
		members := solver.Members(data.Table.Groups, len(names))
		balls, err := solver.Groups(ctx, data.Points, members, data.Options)
		if failed, ok := errors.AsType[*solver.GroupError](err); ok {
			err = fmt.Errorf("group %q: %w", names[failed.Group], failed.Err)
		}
		s.groups = make([]scene.Group, len(balls))
		for g, ball := range balls {
			s.groups[g] = scene.Group{Name: names[g], Ball: ball, Members: members[g]}
		}
		return s, data.Explain(err)
	}
	ball, err := solver.Exact(ctx, data.Points, data.Options)
	s.groups = []scene.Group{{Ball: ball}}
	return s, data.Explain(err)
}

// GroupsOf returns a cover's balls, for a picture or a map.
func GroupsOf(cover solver.Cover) []scene.Group {
	groups := make([]scene.Group, len(cover.Balls))
	for c, members := range solver.Members(cover.Assignment, len(groups)) {
		groups[c] = scene.Group{Ball: cover.Balls[c], Members: members}
	}
	return groups
}

// only returns the ball, if just one was asked for.
func (s *Solution) only() (ball geom.Ball, ok bool) {
	return s.groups[0].Ball, s.Cover == nil && !s.Data.Grouped()
}

func (s *Solution) size(g scene.Group) int {
	if _, ok := s.only(); ok {
		return s.Data.Points.Len()
	}
	return len(g.Members)
}

// Write prints the solution as text, json, csv or geojson. CSV and GeoJSON have no place
// for which columns were used, or for what is proved, so that goes to notes.
func (s *Solution) Write(w, notes io.Writer, format string) error {
	if format == "json" {
		return s.writeJSON(w)
	}
	var about Summary
	s.Data.Describe(&about)
	if format == "text" {
		s.summarize(&about)
		return about.Print(w)
	}
	if s.Cover != nil {
		s.summarizeProof(&about)
	}
	if err := about.Print(notes); err != nil {
		return err
	}
	if format == "csv" {
		return s.writeCSV(w)
	}
	crs := InputOf(s.Data).CRS
	if ball, ok := s.only(); ok {
		return gis.WriteBall(w, s.Data.Subject, crs, ball)
	}
	return gis.WriteLayer(w, s.Data.Subject, crs, s.groups)
}

// Plot draws the points and the balls.
func (s *Solution) Plot(ctx context.Context, w io.Writer, format plot.Format) error {
	if ball, ok := s.only(); ok {
		return plot.Solve(ctx, w, format, s.Data.Subject, ball)
	}
	return plot.Groups(ctx, w, format, s.Data.Subject, s.groups)
}
