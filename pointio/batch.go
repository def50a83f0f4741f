package pointio

import (
	"strings"

	"github.com/netsim/netsim/internal/guard"
	"github.com/netsim/netsim/pointio/internal/fault"
	"github.com/netsim/netsim/pointio/internal/format"
	"github.com/netsim/netsim/pointio/internal/layout"
)

// A batch holds the points of one block. It numbers rows from its own start, so
// batches can be filled at the same time.
type batch struct {
	layout.Reader
	block  format.Block
	opts   *Options
	filled chan struct{}

	points, rows, skipped   int // rows counts the skipped too
	origins                 []origin
	labels, groups, sources []string     // of each point, if they are wanted
	ignored                 []layout.Row // that are no rows, though they look so
	last                    []string     // the last point's cells, if some are not coordinates
	fault, firstSkipped     *fault.Error
	failure                 error // a panic
}

func (b *batch) fill() {
	defer close(b.filled)
	defer guard.Recover(&b.failure)
	dim := len(b.Coords)
	for row := range b.block {
		if row.Ignored != "" {
			b.ignored = append(b.ignored, layout.Row{Line: row.Line, Ignored: row.Ignored})
			continue
		}
		if count := len(row.Points) / dim; count > 0 {
			b.origins, b.Points = append(b.origins, origin{b.points, b.rows + 1, 0}), append(b.Points, row.Points...)
			b.rows, b.points = b.rows+count, b.points+count
			continue
		}
		b.rows++
		start := len(b.Points)
		if e := b.Read(row); e != nil {
			if e.Line, e.Row = row.Line, b.rows; !e.Skippable || !b.opts.SkipInvalid {
				b.fault = e
				return
			} else if b.skipped++; b.firstSkipped == nil {
				b.firstSkipped, b.Terse = e, true
			}
		}
		for ; start < len(b.Points); start += dim {
			b.describe(row)
		}
	}
}

// describe records where the next point came from.
func (b *batch) describe(row *layout.Row) {
	o := origin{b.points, b.rows, row.Line}
	if b.points++; len(b.origins) == 0 || b.origins[len(b.origins)-1].after(o.point) != o {
		b.origins = append(b.origins, o)
	}
	if b.Label != layout.None {
		b.labels = append(b.labels, strings.Clone(row.Cell(b.Label))) // or it would keep its whole block alive
	}
	if b.Group != layout.None {
		b.groups = append(b.groups, row.Cell(b.Group))
	}
	if b.opts.KeepSource {
		b.sources = append(b.sources, row.Source)
	}
	if len(row.Cells) > len(b.Coords) {
		b.last = append(b.last[:0], row.Cells...)
	}
}
