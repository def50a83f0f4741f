package pointio

import (
	"slices"

	"github.com/netsim/netsim/pointio/internal/cell"
)

// withoutIndex drops the first column from coords if it counts the rows.
func (l *layout) withoutIndex(coords []int) ([]int, error) {
	counted := l.countedRows()
	if l.indexed = counted >= fewRows; l.indexed {
		return coords[1:], nil
	}
	last := coords[len(coords)-1]
	measured := slices.ContainsFunc(l.rows, func(r row) bool { return cell.MarkOf(r.cell(last)) != cell.NoMark })
	if counted >= fewRows/2 && len(coords) >= 3 && measured && !l.columns[0].named {
		return nil, failAt(l.rows[0].line, "column 1 counts the rows, so it may be an index and not a coordinate").
			advise("leave it out with --columns 2-%d, or keep it with --columns 1-%[1]d", l.width)
	}
	return coords, nil
}

// countedRows returns how many sampled rows the first column counts, from 0 or 1, or
// 0 if it does not. A bad row may have had a number of its own, or not.
func (l *layout) countedRows() (counted int) {
	last, bad := -1.0, 1.0
	for _, r := range l.rows {
		x, ok := cell.Parse(r.cell(0), cell.MarkOf(r.cell(0)))
		switch {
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

// An indexCell is a number in a first column that was left out for counting the rows.
type indexCell struct {
	value     float64
	line, row int
}

// checkIndex refuses a count that starts again, as a coordinate of a large grid does.
func (b *batch) checkIndex(r *row) *Error {
	x, e := b.number(r, 0)
	if e != nil {
		return nil //nolint:nilerr // only the columns in use must hold numbers
	}
	if b.lastIndex.row > 0 && x <= b.lastIndex.value {
		return b.notAnIndex()
	}
	if b.lastIndex = (indexCell{x, r.line, b.rowCount}); b.firstIndex.row == 0 {
		b.firstIndex = b.lastIndex
	}
	return nil
}

func (l *layout) notAnIndex() *Error {
	return failf("it counts the first rows but not this one, so it may be an index or a coordinate").in(&l.columns[0]).advise("choose with --columns")
}

// holdsDates knows dates that a spreadsheet has saved as its count of days, by their
// column's name and by lying between the 1950s and the 2110s.
func (l *layout) holdsDates(j int) bool {
	c := &l.columns[j]
	if !c.mostlyNumeric() || !slices.ContainsFunc(words(c.name), func(word string) bool {
		return slices.Contains([]string{"date", "day", "datum", "fecha"}, word)
	}) {
		return false
	}
	return !slices.ContainsFunc(l.rows, func(r row) bool {
		days, ok := cell.Parse(r.cell(j), cell.MarkOf(r.cell(j)))
		return ok && (days < 20_000 || days > 80_000)
	})
}
