package layout

import (
	"slices"
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
)

// byNumbers is the last rule. It takes every numeric column but an index.
func (l *Layout) byNumbers() (coords []int, err error) {
	l.byContent = true
	// Beside "col", "row" is a place in a grid and not an index.
	grid := l.withName("col") != nil || l.withName("column") != nil
	for _, j := range l.free(func(c *column) bool { return c.meaning < meansIndex || grid && strings.EqualFold(c.Name, "row") }) {
		switch c := &l.columns[j]; {
		case c.seen[cell.Geometry] > 0 || c.seen[cell.List] > c.seen[cell.Text]+c.seen[cell.Number]:
			return nil, c.blame(fault.New("it holds lists of unequal lengths, or positions in only some rows")).Advise("mend it, or choose others with --columns")
		case l.holdsDates(j):
		case c.mayBeNumeric():
			coords = append(coords, j)
		default:
			l.watched = append(l.watched, j)
		}
	}
	if coords == nil {
		return nil, fault.New("no points: found no numeric columns to use; %s", l.listing()).Advise("choose with --columns")
	}
	isFirst := !slices.ContainsFunc(l.columns[:coords[0]], func(c column) bool { return c.filled() > 0 })
	if !isFirst || len(coords) == 1 || l.sample.NoIndex || len(coords) == 2 && l.opts.forcesGeo() {
		return coords, nil
	}
	return l.withoutIndex(coords)
}

// withoutIndex drops the first column from coords if it counts the rows.
func (l *Layout) withoutIndex(coords []int) ([]int, error) {
	counted := l.countedRows(coords[0])
	if counted >= FewRows {
		l.Counter = coords[0]
		return coords[1:], nil
	}
	measured := slices.ContainsFunc(l.sample.Rows, func(r Row) bool { return cell.MarkOf(r.Cell(coords[len(coords)-1])) != cell.NoMark })
	if counted >= FewRows/2 && len(coords) >= 3 && measured && !l.columns[coords[0]].named {
		return nil, fault.At(l.sample.Rows[0].Line, "column %d counts the rows, so it may be an index and not a coordinate", coords[0]+1).
			Advise("leave it out with --columns %d-%d, or keep it with --columns %d-%[2]d", coords[0]+2, l.width, coords[0]+1)
	}
	return coords, nil
}

// countedRows returns how many sampled rows column j counts, from 0 or 1, or
// 0 if it does not. A bad row may have had a number of its own, or not.
func (l *Layout) countedRows(j int) (counted int) {
	last, bad := -1.0, 1.0
	for _, r := range l.sample.Rows {
		switch x, ok := cell.Value(r.Cell(j)); {
		case !ok:
			bad++
		case x != float64(int(x)) || x <= last || x > last+1+bad:
			return 0
		default:
			last, bad, counted = x, 0, counted+1
		}
	}
	return counted
}

// holdsDates knows dates that a spreadsheet has saved as its count of days, by their
// column's name and by lying between the 1950s and the 2110s.
func (l *Layout) holdsDates(j int) bool {
	c := &l.columns[j]
	return c.mostlyNumeric() && hasWord(c.Name, "date day datum fecha") && !slices.ContainsFunc(l.sample.Rows, func(r Row) bool {
		days, ok := cell.Value(r.Cell(j))
		return ok && (days < 20_000 || days > 80_000)
	})
}
