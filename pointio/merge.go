package pointio

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netsim/netsim/internal/text"
)

// merge adds a filled batch to the table, or hands it to Scan.
func (r *reader) merge(b *batch) error {
	before := r.rowCount
	for _, e := range []*Error{b.fault, b.firstSkipped, b.totalsRow} {
		if e != nil && e.Row > 0 {
			e.Row += before
		}
	}
	r.pointCount += b.points.rows.count
	r.carried = b.carried
	if r.idle += b.size; b.rowCount+b.otherLines > 0 {
		r.idle = 0
	}
	switch err := r.checkLimits(r.pointCount, r.skipped+b.skipped); {
	case err != nil:
		return err
	case b.failure != nil:
		return b.failure
	case b.firstIndex.row > 0 && r.lastIndex.row > 0 && b.firstIndex.value <= r.lastIndex.value:
		e := r.notAnIndex()
		e.Line, e.Row = b.firstIndex.line, b.firstIndex.row+before
		return e
	case b.fault != nil:
		return b.fault
	case r.idle > maxWithoutRows:
		return failf("blank lines and comments run on past the limit of %s", byteSize(maxWithoutRows))
	}
	r.tally(&b.tallies)
	r.checkTotals(b)
	r.noteStrangers(b.strangers)
	if b.points.rows.count == 0 {
		return nil
	}
	if r.parts == nil {
		r.join(r.table, b, before)
		return nil
	}
	if err := r.checkDegrees(); err != nil {
		return err
	}
	part := *r.table
	r.join(&part, b, before)
	select {
	case r.parts <- &part:
	case <-r.ctx.Done():
	}
	return nil
}

// join appends a batch to t, given how many rows came before it.
func (r *reader) join(t *Table, b *batch, before int) {
	more := &b.points
	switch {
	case t.Coords == nil && (r.parts != nil || r.size <= int64(b.size)):
		t.Coords = more.Coords
	case t.Coords == nil:
		// The rest is probably like the start. Room to spare takes no memory until it is written.
		expected := 1.05 * float64(len(more.Coords)) * float64(r.size) / float64(b.size)
		t.Coords = append(make([]float64, 0, int(min(expected, float64(r.opts.MaxNumbers), mostReserved))), more.Coords...)
	case r.overflow == nil && len(t.Coords)+len(more.Coords) <= cap(t.Coords):
		t.Coords = append(t.Coords, more.Coords...)
	default:
		r.overflow = append(r.overflow, more.Coords)
	}
	t.Radii = append(t.Radii, more.Radii...)
	t.labels = append(t.labels, more.labels...)
	t.sources = append(t.sources, more.sources...)
	t.rows.extend(more.rows, before)
	t.lines.extend(more.lines, 0)
	t.Groups = append(t.Groups, r.numberGroups(b, before)...)
	t.GroupNames = r.table.GroupNames
}

// mostReserved is the most coordinates for which room is made on an estimate.
const mostReserved = 1 << 27

func (r *reader) numberGroups(b *batch, before int) []int32 {
	if r.groupIndex == nil {
		r.groupIndex = map[string]int32{}
	}
	t, groups := r.table, make([]int32, len(b.groups))
	for i, name := range b.groups {
		group, known := r.groupIndex[name]
		switch {
		case r.opts.Each:
			if row := b.points.Row(i); i == 0 || row != b.points.Row(i-1) {
				if name == "" {
					name = fmt.Sprint(row + before)
				}
				t.GroupNames = append(t.GroupNames, strings.Clone(name))
			}
			group = int32(len(t.GroupNames) - 1)
		case !known:
			group = int32(len(t.GroupNames))
			t.GroupNames = append(t.GroupNames, strings.Clone(name))
			r.groupIndex[t.GroupNames[group]] = group
		}
		groups[i] = group
	}
	return groups
}

// checkLimits refuses an input with this many points and skipped rows.
func (r *reader) checkLimits(points, skipped int) error {
	if r.opts.MaxRows > 0 && points > r.opts.MaxRows {
		return fmt.Errorf("%w: the limit is %d", ErrTooManyRows, r.opts.MaxRows)
	}
	if points+skipped > r.opts.MaxNumbers/r.table.Dim {
		return failf("more than the limit of %d numbers", r.opts.MaxNumbers).advise("split it, or choose fewer columns with --columns")
	}
	return nil
}

// finish completes the table, whose rows write can write again.
func (r *reader) finish(write rowWriter) error {
	if err := r.drain(nil); err != nil {
		return err
	}
	t := r.table
	if e := r.firstSkipped; e != nil {
		if e.Skippable = false; r.pointCount == 0 {
			return &Error{Cause: "no points: every row is invalid, the first at " + e.place() + ": " + e.Cause, Advice: e.Advice, Flag: e.Flag}
		}
		r.note("skipped %s, the first at %v", text.Count(r.skipped, "row"), e)
	}
	if r.pointCount == 0 {
		return errNoPoints
	}
	if r.totalsRow != nil {
		return r.totalsRow
	}
	r.noteLookalikeGroups()
	if t.Skipped = r.skipped; r.overflow != nil {
		t.Coords = slices.Concat(slices.Insert(r.overflow, 0, t.Coords)...)
	}
	if t.Coords = slices.Clip(t.Coords); r.opts.KeepSource {
		t.write = write
	}
	return r.checkDegrees()
}
