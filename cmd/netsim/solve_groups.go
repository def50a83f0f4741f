package main

import (
	"bufio"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/solver"
)

// group is some of a dataset's points, and their ball. Without --group-by there is one.
type group struct {
	name string
	size int
	ball geom.Ball // its support counts the whole dataset's points
}

func (d *dataset) isGrouped() bool { return d.table != nil && d.table.GroupNames != nil }

// solveGroups solves every group before any is printed, so a failure prints none.
func solveGroups(ctx context.Context, data *dataset) ([]group, error) {
	if !data.isGrouped() {
		ball, err := solver.Exact(ctx, data.Points, data.Options)
		return []group{{size: data.Points.Len(), ball: ball}}, data.explain(err)
	}
	members := make([][]int, len(data.table.GroupNames))
	for i, g := range data.table.Groups {
		members[g] = append(members[g], i)
	}
	groups := make([]group, len(members))
	for g, name := range data.table.GroupNames {
		ball, err := solveMembers(ctx, data, members[g])
		if err != nil {
			return nil, data.explain(fmt.Errorf("group %q: %w", name, err))
		}
		groups[g] = group{name, len(members[g]), ball}
	}
	return groups, nil
}

func solveMembers(ctx context.Context, data *dataset, members []int) (geom.Ball, error) {
	options := data.Options
	if data.Options.Radii != nil {
		options.Radii = make([]float64, len(members))
		for k, i := range members {
			options.Radii[k] = data.Options.Radii[i]
		}
	}
	points, err := data.Points.Subset(members)
	if err != nil {
		return geom.Ball{}, err
	}
	ball, err := solver.Exact(ctx, points, options)
	if fault, ok := errors.AsType[*geom.PointError](err); ok {
		fault.Row = members[fault.Row]
	}
	for k, i := range ball.Support {
		ball.Support[k] = members[i]
	}
	return ball, err
}

type solveJSON struct {
	Group *string `json:"group,omitempty"`
	ballJSON
	Objective string        `json:"objective"`
	Support   []supportJSON `json:"support"`
}

func printGroupsJSON(w io.Writer, data *dataset, groups []group) error {
	out := bufio.NewWriter(w)
	for _, g := range groups {
		keys := solveJSON{ballJSON: data.ballJSON(g.ball), Objective: data.Options.Objective.String(), Support: data.supportJSON(g.ball)}
		if keys.N = g.size; data.isGrouped() {
			keys.Group = &g.name
		}
		if err := printJSON(out, keys); err != nil {
			return err
		}
	}
	return out.Flush()
}

func printGroupsCSV(w io.Writer, data *dataset, groups []group) error {
	out := csv.NewWriter(w)
	write := func(record []string) {
		if !data.isGrouped() {
			record = record[1:]
		}
		_ = out.Write(record) // Error, below, has any failure
	}
	header, columns := []string{"group", "n"}, data.Columns
	if data.onEarth() {
		columns = []string{"longitude", "latitude"}
	}
	for _, column := range columns {
		header = append(header, "center_"+column)
	}
	write(append(header, "radius", "lower_bound", "support_rows", "support_labels"))
	for _, g := range groups {
		record := []string{text.Cell(g.name), strconv.Itoa(g.size)}
		for _, x := range g.ball.Center {
			record = append(record, text.Exact(x))
		}
		var rows, labels []string
		for _, i := range g.ball.Support {
			rows = append(rows, strconv.Itoa(data.Row(i)))
			if label := data.Label(i); label != "" {
				labels = append(labels, text.Cell(label))
			}
		}
		write(append(record, text.Exact(g.ball.Radius), text.Exact(g.ball.LowerBound), strings.Join(rows, " "), strings.Join(labels, " | ")))
	}
	out.Flush()
	return out.Error()
}
