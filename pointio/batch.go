package pointio

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
)

// A row is what a format hands over. A binary format gives numbers, and cells only
// where the text matters; a cell that is not empty outranks its number.
type row struct {
	cells   []string
	numbers []float64
	line    int
	source  string // what WriteRows writes
	fault   *Error // if the format has found one
}

func (r *row) cell(j int) string {
	if j < len(r.cells) {
		return r.cells[j]
	}
	return ""
}

// carried is what one batch leaves to the next.
type carried struct {
	mark       byte   // the decimal mark, once one has been seen
	trustComma bool   // 1,234 has a decimal comma
	unfinished string // a row that goes on in the next block of text
}

// A batch holds the checked points of some consecutive rows. It numbers rows from its
// own start, so batches can be filled at the same time.
type batch struct {
	*layout
	carried
	size   int
	fill   func(*batch)
	filled chan struct{}

	tallies
	points     Table
	groups     []string // of each point
	strangers  []string // keys with numbers, which the sample does not have
	otherLines int      // that are neither rows nor blank, as a mesh's faces
	firstIndex indexCell
	fault      *Error // what stopped the batch
	failure    error  // a panic

	shape cell.Shape
	parts []float64 // of the packed cell: a list, or one vertex
}

// add keeps the points of a row, or none if it has a fault. It reports whether the
// batch can go on.
func (b *batch) add(r *row) bool {
	b.rowCount++
	t, e := &b.points, r.fault
	if e == nil {
		e = b.addPoints(r)
	}
	if e != nil {
		t.Coords, t.Radii = t.Coords[:t.rows.count*len(b.coords)], t.Radii[:min(len(t.Radii), t.rows.count)]
		if e != b.firstSkipped {
			e.Line, e.Row = r.line, b.rowCount
		}
		if !e.Skippable || !b.opts.SkipInvalid {
			b.fault = e
		} else if b.skipped++; b.firstSkipped == nil {
			b.firstSkipped = e
		}
		return b.fault == nil
	}
	label := ""
	if b.label != none {
		label = strings.Clone(r.cell(b.label)) // or it would keep its whole block alive
	}
	for t.rows.count*len(b.coords) < len(t.Coords) {
		t.rows.push(b.rowCount, 0, 1)
		t.lines.push(r.line, 0, 1)
		if b.label != none {
			t.labels = append(t.labels, label)
		}
		if b.group != none {
			b.groups = append(b.groups, r.cell(b.group))
		} else if b.opts.Each {
			b.groups = append(b.groups, label)
		}
		if b.opts.KeepSource {
			t.sources = append(t.sources, r.source)
		}
	}
	return true
}

// addPlain keeps rows that are just finite coordinates, and reports whether they were.
func (b *batch) addPlain(numbers []float64) bool {
	if !b.plain || slices.ContainsFunc(numbers, func(x float64) bool { return !cell.IsFinite(x) }) {
		return false
	}
	b.points.Coords, b.rowCount = numbers, len(numbers)/len(b.coords)
	b.points.rows.push(1, 1, b.rowCount)
	return true
}

func (b *batch) addPoints(r *row) *Error {
	for _, j := range b.watched {
		if cell.IsNumber(r.cell(j)) {
			return failf("%s is a number, but the first rows have none in this column", cell.Quote(r.cell(j))).
				in(&b.columns[j]).advise("say which columns are coordinates with --columns")
		}
	}
	if b.group != none && r.cell(b.group) == "" {
		return invalidf("the group is empty or missing").in(&b.columns[b.group])
	}
	if b.indexed {
		if e := b.checkIndex(r); e != nil {
			return e
		}
	}
	if b.packed != none {
		return b.addPacked(r)
	}
	return b.addPoint(r)
}

func (b *batch) addPoint(r *row) (e *Error) {
	t := &b.points
	for k, j := range b.coords {
		var x float64
		if b.geo {
			x, e = b.degrees(r, &b.axes[k])
		} else {
			x, e = b.number(r, j)
		}
		if e != nil {
			return e
		}
		t.Coords = append(t.Coords, x)
	}
	if b.mayBeDegrees {
		point := t.Coords[len(t.Coords)-len(b.coords):]
		x, y := math.Abs(point[0]), math.Abs(point[1])
		b.beyondDegrees = b.beyondDegrees || min(x, y) > 90 || max(x, y) > 360
	}
	if b.radius == none {
		return nil
	}
	radius, e := b.number(r, b.radius)
	if t.Radii = append(t.Radii, radius); e == nil && radius < 0 {
		return invalidf("the radius %v is negative", radius).in(&b.columns[b.radius])
	}
	return e
}

// number reads column j. The first number with a decimal mark sets it for the rest.
func (b *batch) number(r *row, j int) (x float64, e *Error) {
	s, ok := r.cell(j), false
	switch {
	case b.packed != none && b.columns[j].part > 0:
		if x, s = b.parts[b.columns[j].part-1], ""; cell.IsFinite(x) {
			return x, nil
		}
	case s == "" && r.numbers != nil:
		if x = r.numbers[j]; cell.IsFinite(x) {
			return x, nil
		}
		s = strconv.FormatFloat(x, 'g', -1, 64)
	default:
		if x, ok = cell.Parse(s, b.mark); !ok && b.mark == cell.NoMark && cell.IsNumber(s) {
			if mark := cell.MarkOf(s); mark == '.' || b.trustComma || !cell.MayBeThousands(s) {
				b.mark = mark
				x, ok = cell.Parse(s, mark)
			}
		}
		if ok {
			return x, nil
		}
	}
	if b.firstSkipped != nil {
		return 0, b.firstSkipped // nobody will read another explanation
	}
	e = invalidf("%s", cell.WhyNot(s, b.mark)).in(&b.columns[j])
	if _, letter, isAngle := cell.Degrees(s); !b.geo && isAngle && (letter != 0 || strings.Contains(s, "°")) {
		return 0, e.advise("if the columns are places, give --geo latlon or --geo lonlat")
	}
	if b.byContent && !b.columns[j].mostlyNumeric() {
		return 0, e.advise("if this column is not a coordinate, choose with --columns")
	}
	return 0, e
}
