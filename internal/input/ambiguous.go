package input

import (
	"bytes"
	"math"
	"slices"
	"strings"
)

// This file judges tables that can be read in two ways. It takes a reading
// when the other would be a rare coincidence, and otherwise asks the user.

// With fewer rows than this, a file may well have been typed, and a pattern in
// its small whole numbers proves little.
const fewRows = 10

// allDecimal reports whether no cell is written as a whole number, as when a
// program prints floats.
func allDecimal(rows []record) bool {
	return !slices.ContainsFunc(rows, func(r record) bool { return slices.ContainsFunc(r.cells, isInteger) })
}

func isInteger(cell []byte) bool {
	_, ok := wholeNumber(bytes.TrimPrefix(cell, []byte("-")))
	return ok
}

// judgeNumberedHeader reports whether a first row 0,1,2 is the header that
// pandas writes for unnamed columns.
func (s *sample) judgeNumberedHeader(records []record) (bool, error) {
	line, rows := records[0], records[1:]
	width := len(line.cells)
	switch {
	case s.delimiter == ' ' || width < 2 || len(rows) < 2 || !countsFrom(0, line.cells):
		return false, nil
	case allDecimal(rows):
		return true, nil
	case len(rows) < fewRows && (len(rows) < 3 || isAmong(line, rows)):
		return false, nil
	}
	return false, faultAt(line.line, "%s may be a point, or the column numbers that pandas writes; if a header, delete it or write names, and if a point, add a header line above it",
		line.shown())
}

// isAmong reports whether r is no farther outside the rows' range than its width.
func isAmong(r record, rows []record) bool {
	for j, cell := range r.cells {
		low, high := math.Inf(1), math.Inf(-1)
		for _, row := range rows {
			if value, ok := parseNumber(row.cells[min(j, len(row.cells)-1)], '.'); ok {
				low, high = min(low, value), max(high, value)
			}
		}
		if value, _ := parseNumber(cell, '.'); value < 2*low-high-1 || value > 2*high-low+1 {
			return false
		}
	}
	return true
}

// checkCommas refuses a table without a header whose commas may be inside numbers.
func (s *sample) checkCommas(h *heading) error {
	if s.delimiter != ',' {
		return nil
	}
	const advice = "if they separate columns, add a header line such as x,y; if not, write decimal points and no thousands separators"
	pairs := true              // every row could be one number with a decimal comma
	grouped := len(h.rows) > 1 // every row could be numbers like 1,234.5
	for _, r := range h.rows {
		spaced := bytes.Contains(r.text, []byte(", "))
		pairs = pairs && isNumber(bytes.TrimSpace(r.text))
		grouped = grouped && !spaced && !r.quoted && allThousands(r.cells)
		for j := 1; j < len(r.cells) && !spaced && !r.quoted; j++ {
			// No program writes the 05 of 1,05 as a number of its own.
			if isZeroPadded(r.cells[j]) && isInteger(r.cells[j-1]) && !isZeroPadded(r.cells[0]) && !isZeroPadded(r.cells[j-1]) {
				return faultAt(r.line, "the commas in %s may be decimal commas or thousands separators; %s", r.shown(), advice)
			}
		}
	}
	if first := h.rows[0]; grouped {
		return faultAt(first.line, "the commas in rows such as %s may be thousands separators; %s", first.shown(), advice)
	}
	if i := slices.IndexFunc(h.rows, func(r record) bool { return string(r.cells[0]) == "-0" }); pairs && i >= 0 && usualWidth(h.rows) == 2 {
		return faultAt(h.rows[i].line, "the comma in %s may be a decimal comma; %s", h.rows[i].shown(), advice)
	}
	if pairs && len(h.titles) > 0 && !h.rows[0].afterBlank && usualWidth(h.rows) == 2 {
		return faultAt(h.rows[0].line, "under the single name %s, the commas in rows such as %s may be decimal commas; %s",
			h.titles[len(h.titles)-1].shown(), h.rows[0].shown(), advice)
	}
	return nil
}

// allThousands reports whether cells pair up as 1 and 234.5 do.
func allThousands(cells [][]byte) bool {
	for pair := range slices.Chunk(cells, 2) {
		if len(pair) < 2 || !isInteger(pair[0]) || bytes.IndexByte(pair[1], '.') != 3 || !isDigit(pair[1][0]) ||
			!mayBeThousands(slices.Concat(pair[0], []byte(","), pair[1][:3])) {
			return false
		}
	}
	return true
}

func isZeroPadded(cell []byte) bool { return len(cell) > 1 && cell[0] == '0' && isDigit(cell[1]) }

// checkIndexColumn refuses to take 1, 2, 3… beside measurements for a coordinate.
func checkIndexColumn(h *heading, l *layout) error {
	if h.named || h.counts != nil || !l.byContent || len(l.coords) < 3 || l.coords[0] != 0 || len(h.rows) < fewRows/2 {
		return nil
	}
	cells := firstColumn(h.rows)
	measured := slices.ContainsFunc(h.rows, func(r record) bool { return markOf(r.cells[len(r.cells)-1]) != noMark })
	if !measured || !countsFrom(0, cells) && !countsFrom(1, cells) {
		return nil
	}
	return faultAt(h.rows[0].line, "column 1 counts the rows, so it may be an index and not a coordinate; leave it out with --columns 2-%d, or keep it with --columns 1-%[1]d",
		len(l.columns))
}

// checkPlacesInTitle refuses to take for a plane unnamed columns whose title or
// comment speaks of longitude and latitude.
func checkPlacesInTitle(h *heading, opts Options) error {
	if h.named || opts.Geo != "" {
		return nil
	}
	above := h.rows[0].comment
	for _, title := range h.titles {
		above = slices.Concat(above, []byte(" "), title.text)
	}
	has := meaningsIn(strings.FieldsFunc(string(above), func(r rune) bool { return !isLetter(r) }))
	if !has[meansLongitude] || !has[meansLatitude] {
		return nil
	}
	return faultAt(h.rows[0].line, "the text above speaks of latitude and longitude, but is not one name for each column; "+
		"say which comes first with --geo latlon or --geo lonlat, or pass --geo off")
}

// checkPackedPositions refuses to take whatever else is numeric for the coordinates,
// when a column has them in one cell.
func checkPackedPositions(h *heading, l *layout) error {
	for _, j := range l.watched {
		if len(h.rows) > 0 && j < len(h.rows[0].cells) && isPosition(h.rows[0].cells[j]) {
			return &fault{place: place{line: h.rows[0].line, column: l.columns[j].title()}, cause: quote(h.rows[0].cells[j]) +
				" is a position in one cell; give each coordinate a column of its own, or choose others with --columns"}
		}
	}
	return nil
}

// isPosition knows "POINT (8.2 50.1)", "(50.1, 8.2)" and "50.1, 8.2".
func isPosition(cell []byte) bool {
	inside, isWKT := bytes.CutPrefix(cell, []byte("POINT"))
	parts := bytes.FieldsFunc(inside, func(r rune) bool { return strings.ContainsRune(" ,()[]Z", r) })
	return len(parts) > 1 && !slices.ContainsFunc(parts, func(part []byte) bool { return !isNumber(part) || !isWKT && markOf(part) != '.' })
}

// checkTotals refuses a table that ends with a spreadsheet's row of totals.
func checkTotals(t *Table, lastRow [][]byte) error {
	last := t.Len() - 1
	for _, cell := range lastRow {
		word := strings.ToLower(strings.Trim(string(cell), ": "))
		if last < 2 || !slices.Contains([]string{"total", "totals", "grand total", "sum"}, word) {
			continue
		}
		// A place may be called Total, so one of the numbers must agree.
		for j := range t.Dim {
			sum := 0.0
			for i := range last {
				sum += t.Coords[i*t.Dim+j]
			}
			if math.Abs(sum-t.Coords[last*t.Dim+j]) <= 0.01*math.Abs(sum) {
				return &fault{place: place{line: t.lines.at(last), row: t.Row(last)}, cause: quote(cell) + " is a row of totals, not a point; delete it"}
			}
		}
	}
	return nil
}
