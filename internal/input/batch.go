package input

import (
	"fmt"
	"math"
)

// origins ties points to the rows that they came from.
type origins struct {
	rows, lines     sequence // of each point
	entries         sequence // of each point: its row's index among the kept rows
	labels, sources texts    // of each kept row
}

// A batch holds the checked points of some consecutive rows. It numbers rows
// and lines from its own start, so batches can be filled at the same time.
type batch struct {
	*layout
	mark       byte // the decimal mark, or noMark until one is seen
	trustComma bool // 1,234 has a decimal comma

	origins
	values, radii []float64
	groups        texts // of each kept row
	rowCount      int   // kept or skipped
	keptCount     int
	firstSkipped  *fault
	fault         *fault // what stopped the batch
}

func (b *batch) reset() {
	*b = batch{
		layout: b.layout, mark: b.mark, trustComma: b.trustComma,
		values: b.values[:0], radii: b.radii[:0], groups: b.groups.emptied(),
		origins: origins{b.rows.emptied(), b.lines.emptied(), b.entries.emptied(), b.labels.emptied(), b.sources.emptied()},
	}
}

// addPoint appends the point in cells, which has a cell for every column. The
// caller then ends the row, with the fault if there was one.
func (b *batch) addPoint(cells [][]byte) *fault {
	for _, j := range b.watched {
		if isNumber(cells[j]) {
			return &fault{place: place{column: b.columns[j].title()}, cause: fmt.Sprintf(
				"%s is a number, but the first rows have none in this column; say which columns are coordinates with --columns", quote(cells[j]))}
		}
	}
	for _, j := range b.coords {
		value, ok := b.number(cells[j])
		if !ok {
			return b.badNumber(j, cells[j])
		}
		b.values = append(b.values, value)
	}
	if b.radius != none {
		value, ok := b.number(cells[b.radius])
		if !ok {
			return b.badNumber(b.radius, cells[b.radius])
		}
		b.radii = append(b.radii, value)
	}
	if b.group != none && len(cells[b.group]) == 0 {
		return b.badCell(b.group, "the group is empty or missing")
	}
	return b.checkRanges()
}

// number reads a cell. The first number with a decimal mark sets it for the rest.
func (b *batch) number(cell []byte) (float64, bool) {
	value, ok := parseNumber(cell, b.mark)
	if ok || b.mark != noMark || !isNumber(cell) {
		return value, ok
	}
	if mark := markOf(cell); mark == '.' || b.trustComma || !mayBeThousands(cell) {
		b.mark = mark
	}
	return parseNumber(cell, b.mark)
}

// checkRanges checks the last point's radius, longitude and latitude.
func (b *batch) checkRanges() *fault {
	if b.radius != none && b.radii[len(b.radii)-1] < 0 {
		return b.badCell(b.radius, fmt.Sprintf("the radius %v is negative", b.radii[len(b.radii)-1]))
	}
	if !b.geo {
		return nil
	}
	const advice = "check the order of the columns, or pass --geo off if they are not degrees"
	point := b.values[len(b.values)-2:]
	switch lon, lat := point[0], point[1]; {
	case math.Abs(lat) > 90:
		return b.badCell(b.coords[1], fmt.Sprintf("latitude %v is outside -90 to 90; %s", lat, advice))
	case lon < -180 || lon > 360:
		return b.badCell(b.coords[0], fmt.Sprintf("longitude %v is outside -180 to 360; %s", lon, advice))
	case lon > 180:
		point[0] -= 360
	}
	return nil
}

func (b *batch) badNumber(j int, cell []byte) *fault {
	if b.skipInvalid && b.firstSkipped != nil {
		return b.firstSkipped // nobody will read another explanation
	}
	cause := whyNotNumber(cell, b.mark)
	if b.byContent && !b.columns[j].mostlyNumeric() {
		cause += "; if this column is not a coordinate, choose with --columns"
	}
	return b.badCell(j, cause)
}

func (b *batch) badCell(j int, cause string) *fault {
	return &fault{place: place{column: b.columns[j].title()}, cause: cause, skippable: true}
}

// endRow keeps the points added since the last row or, given a fault, drops
// them. It reports whether the batch can go on.
func (b *batch) endRow(f *fault, line int, cells [][]byte, source []byte) bool {
	b.rowCount++
	if f != nil {
		b.values = b.values[:b.rows.count*len(b.coords)]
		b.radii = b.radii[:min(len(b.radii), b.rows.count)]
		if f != b.firstSkipped {
			f.line, f.row = line, b.rowCount
		}
		if !f.skippable || !b.skipInvalid {
			b.fault = f
		} else if b.firstSkipped == nil {
			b.firstSkipped = f
		}
		return b.fault == nil
	}
	for b.rows.count*len(b.coords) < len(b.values) {
		b.rows.push(b.rowCount)
		b.lines.push(line)
		b.entries.push(b.keptCount)
	}
	b.keptCount++
	if b.label != none {
		b.labels.push(cells[b.label])
	}
	if b.group != none {
		b.groups.push(cells[b.group])
	}
	if b.keepSource {
		b.sources.push(source)
	}
	return true
}

// endPlainRows keeps n rows of one point each, which have no label or group.
// The first is on the given line, and the rest follow at lineStep.
func (b *batch) endPlainRows(n, line, lineStep int) {
	b.rows.pushRun(b.rowCount+1, 1, n)
	b.lines.pushRun(line, lineStep, n)
	b.entries.pushRun(b.keptCount, 1, n)
	b.rowCount += n
	b.keptCount += n
}
