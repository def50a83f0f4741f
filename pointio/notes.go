package pointio

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/netsim/netsim/pointio/internal/cell"
)

// tallies is what has been seen in some rows, other than their points.
type tallies struct {
	rowCount, skipped int // the first counts the second too
	firstSkipped      *Error
	hollowRows        int    // lines of separators only
	hiddenRows        int    // comments that would be good rows
	firstHidden       int    // the line of the first
	totalsRow         *Error // if the last row is called Total
	beyondDegrees     bool   // some point cannot be a longitude and a latitude
	lastIndex         indexCell
}

func (t *tallies) tally(later *tallies) {
	t.rowCount += later.rowCount
	t.skipped += later.skipped
	t.hollowRows += later.hollowRows
	t.hiddenRows += later.hiddenRows
	t.firstSkipped = cmp.Or(t.firstSkipped, later.firstSkipped)
	t.firstHidden = cmp.Or(t.firstHidden, later.firstHidden)
	t.lastIndex = cmp.Or(later.lastIndex, t.lastIndex)
	t.beyondDegrees = t.beyondDegrees || later.beyondDegrees
}

func (r *reader) note(format string, args ...any) {
	r.table.Notes = append(r.table.Notes, fmt.Sprintf(format, args...))
}

// noteStrangers lists as unused the numeric keys that only later rows of JSON have.
func (r *reader) noteStrangers(keys []string) {
	const mostUnused = 1000
	for _, key := range keys {
		if t := r.table; len(t.Unused) < mostUnused && !slices.Contains(t.Unused, key) {
			t.Unused = append(t.Unused, key)
		}
	}
}

// noteLookalikeGroups tells of the first two groups that a person would take for one.
func (r *reader) noteLookalikeGroups() {
	if r.opts.Each {
		return
	}
	seen := make(map[string]string, len(r.table.GroupNames))
	for _, name := range r.table.GroupNames {
		folded := strings.ToLower(strings.TrimRight(norm.NFKC.String(name), ". "))
		if other, found := seen[folded]; found {
			r.note("%s and %s look alike but are written differently, so they are two groups", cell.Quote(other), cell.Quote(name))
			return
		}
		seen[folded] = name
	}
}

// findTotals looks for a spreadsheet's row of totals in the batch's last good row.
func (b *batch) findTotals(cells []string) {
	for _, s := range cells {
		if last := b.points.rows.count - 1; slices.Contains([]string{"total", "totals", "grand total", "sum"}, strings.ToLower(strings.Trim(s, ": "))) {
			b.totalsRow = failAt(b.points.lines.at(last), "%s is a row of totals, not a point; delete it", cell.Quote(s))
			b.totalsRow.Row = b.points.rows.at(last)
		}
	}
}

// checkTotals keeps a batch's row of totals only if one of its numbers is the sum of
// those above, since a place may be called Total.
func (r *reader) checkTotals(b *batch) {
	coords, dim := b.points.Coords, len(r.coords)
	if len(coords) == 0 || dim == len(r.columns) {
		return
	}
	for point := range slices.Chunk(coords, dim) {
		for j, x := range point {
			r.sums[j] += x
		}
	}
	r.totalsRow = nil
	for j, last := range coords[len(coords)-dim:] {
		if above := r.sums[j] - last; r.pointCount > 2 && math.Abs(above-last) <= 0.01*math.Abs(above) {
			r.totalsRow = b.totalsRow
		}
	}
}
