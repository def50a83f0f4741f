package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/pointio"
)

// upload is a file that was dropped on the page. The engine keeps nothing of it.
type upload struct {
	Name    string `json:"name"`
	Content []byte `json:"content"`
	// These are netsim's flags of the same names.
	Columns     string `json:"columns"`
	Geo         string `json:"geo"`
	Sheet       string `json:"sheet"`
	SkipInvalid bool   `json:"skipInvalid"`
	Divergence  string `json:"divergence"` // the one in use
}

// table is the points of an upload, as a setup takes them.
type table struct {
	Points     [][]float64 `json:"points"`
	Labels     []string    `json:"labels,omitempty"`
	Columns    []string    `json:"columns,omitempty"`
	Unused     []string    `json:"unused,omitempty"`
	Notes      []string    `json:"notes,omitempty"` // about lines that were not read as points
	Geo        bool        `json:"geo"`
	Divergence string      `json:"divergence"` // the one in use, if it suits them
}

func (u upload) table(ctx context.Context) (*table, error) {
	read, err := pointio.Read(ctx, u.Name, bytes.NewReader(u.Content), pointio.Options{
		Columns: u.Columns, Geo: u.Geo, Sheet: u.Sheet, SkipInvalid: u.SkipInvalid,
		MaxRows: MaxPoints, MaxNumbers: maxNumbers, MaxBytes: MaxFileBytes,
	})
	if errors.Is(err, pointio.ErrTooManyRows) {
		return nil, fmt.Errorf("%s: %w", u.Name, checkSize(MaxPoints+1, 1))
	} else if err != nil {
		return nil, errors.New(inPageWords(err.Error()))
	}
	if err := checkSize(read.Len(), read.Dim); err != nil {
		return nil, fmt.Errorf("%s: %w", u.Name, err)
	}
	var notes []string
	for _, note := range read.Notes {
		notes = append(notes, inPageWords(note))
	}
	divergence := u.Divergence
	if read.Geo || !suits(ctx, read.Dim, read.Coords, divergence) {
		divergence = geom.Euclidean{}.String()
	}
	if divergence != u.Divergence && !read.Geo {
		notes = append(notes, fmt.Sprintf("they do not suit %s, so the divergence is now %s", u.Divergence, divergence))
	}
	return &table{
		Divergence: divergence,
		Points:     slices.Collect(slices.Chunk(read.Coords, read.Dim)), Labels: labels(read.Len(), read.Label),
		Columns: shortenAll(read.Columns), Unused: shortenAll(read.Unused), Notes: notes, Geo: read.Geo,
	}, nil
}

// suits reports whether points are in the domain of the named divergence.
func suits(ctx context.Context, dim int, coords []float64, name string) bool {
	points, err := geom.NewPoints(dim, coords)
	divergence, unknown := geom.ParseDivergence(name)
	if err != nil || unknown != nil {
		return false
	}
	_, err = geom.NewSpace(ctx, points, divergence, geom.Second)
	return err == nil
}

// inPageWords names the page's controls where the reader's advice names flags.
func inPageWords(advice string) string {
	advice = strings.NewReplacer("pass --geo", "choose --geo", "give --geo", "choose --geo").Replace(advice)
	return strings.NewReplacer(
		"--geo lonlat", "“Places: lonlat”", "--geo latlon", "“Places: latlon”", "--geo off", "“Places: off”",
		"--columns", "“Columns”", "--skip-invalid", "“Skip bad rows”", "--geo", "“Places”", "--sheet", "“Sheet”",
	).Replace(advice)
}

// labels returns n labels, or nil if all are empty.
func labels(n int, label func(i int) string) []string {
	all := make([]string, n)
	for i := range all {
		all[i] = label(i)
	}
	if slices.Max(all) == "" {
		return nil
	}
	return shortenAll(all)
}

func shortenAll(texts []string) (short []string) {
	for _, text := range texts {
		short = append(short, shorten(text))
	}
	return short
}

// shorten cuts a user's text to what a picture has room for.
func shorten(text string) string {
	if short := fmt.Sprintf("%.80s", text); short != text {
		return fmt.Sprintf("%.79s…", short)
	}
	return text
}
