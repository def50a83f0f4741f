package demo

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/netsim/netsim/internal/input"
)

// upload is a file that was dropped on the page. The server keeps nothing of it.
type upload struct {
	Name    string `json:"name"`
	Content []byte `json:"content"`
}

// table is the points of an upload, as a setup takes them.
type table struct {
	Points  [][]float64 `json:"points"`
	Labels  []string    `json:"labels,omitempty"`
	Columns []string    `json:"columns,omitempty"`
	Unused  []string    `json:"unused,omitempty"`
	Notes   []string    `json:"notes,omitempty"` // about lines that were not read as points
	Geo     bool        `json:"geo"`
}

func (u upload) table(ctx context.Context) (*table, error) {
	read, err := input.Read(ctx, u.Name, bytes.NewReader(u.Content),
		input.Options{MaxRows: maxPoints, MaxNumbers: maxNumbers, MaxBytes: maxFileBytes})
	if errors.Is(err, input.ErrTooManyRows) {
		return nil, fmt.Errorf("%s: %w", u.Name, checkSize(maxPoints+1, 1))
	} else if err != nil {
		return nil, err
	}
	if err := checkSize(read.Len(), read.Dim); err != nil {
		return nil, fmt.Errorf("%s: %w", u.Name, err)
	}
	return &table{
		Points: slices.Collect(slices.Chunk(read.Coords, read.Dim)), Labels: labels(read.Len(), read.Label),
		Columns: shortenAll(read.Columns), Unused: shortenAll(read.Unused), Notes: read.Notes, Geo: read.Geo,
	}, nil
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
