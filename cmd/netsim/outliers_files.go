package main

import (
	"context"
	"encoding/csv"
	"io"
	"strconv"

	"github.com/netsim/netsim/internal/plot"
	"github.com/netsim/netsim/internal/text"
)

// write fills the files that were asked for.
func (r outlierReport) write(ctx context.Context, files *outputs) error {
	flags := r.Flags()
	if w := files.writer("scores"); w != nil {
		if err := r.writeScores(w, flags); err != nil {
			return err
		}
	}
	if w := files.writer("kept"); w != nil {
		if err := r.data.table.WriteRows(w, func(i int) bool { return !flags[i] }); err != nil {
			return err
		}
	}
	if w := files.writer("plot"); w != nil {
		return plot.Outliers(ctx, w, plot.Format(extension(r.flags.plot)), r.picture())
	}
	return nil
}

// picture describes the points as they were peeled, so that the balls are round.
func (r outlierReport) picture() plot.Peeling {
	picture := plot.Peeling{Subject: r.data.Subject, Radii: r.Radii(), Peeled: r.PeelOf()}
	picture.Subject.Points, picture.Subject.Options = r.Points, r.Options
	if r.Columns != nil {
		picture.Note = "Scaled: each column less its median, over its spread"
		picture.Subject.Columns = nil
		for _, column := range r.data.Columns {
			picture.Subject.Columns = append(picture.Subject.Columns, column+" (scaled)")
		}
	}
	for _, outlier := range r.Outliers {
		picture.Outliers = append(picture.Outliers, outlier.Index)
	}
	for _, peel := range r.Peels {
		picture.Balls = append(picture.Balls, peel.Ball)
	}
	return picture
}

func (r outlierReport) writeScores(w io.Writer, flags []bool) error {
	out := csv.NewWriter(w)
	_ = out.Write([]string{"row", "label", "score", "outlier", "peel"}) // Error, below, has any failure
	for i, peel := range r.PeelOf() {
		record := []string{strconv.Itoa(r.data.Row(i)), text.Cell(r.data.Label(i)), text.Exact(r.Scores[i]), strconv.FormatBool(flags[i]), ""}
		if peel > 0 {
			record[4] = strconv.Itoa(peel)
		}
		_ = out.Write(record)
	}
	out.Flush()
	return out.Error()
}
