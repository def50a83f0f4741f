package pointio

import (
	"slices"
	"strconv"
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
)

// findHeader returns the index of the header, or none. The record at first is
// the first that looks like a row.
func (s *excerpt) findHeader(first, width int) int {
	records := s.records
	// Names of coordinates are a sure sign, even under a line such as "Count,4".
	found := none
	for i, r := range records {
		if i >= first && (found != none || r.numbers > 1 || r.numbers > 0 && cell.KindOf(r.cells[0]) != cell.Text) {
			break
		}
		if n := len(r.cells); r.numbers == 0 && (n == width || n == width-1 || s.delimiter != ' ') && namesCoordinates(r.cells) {
			found = i
		}
	}
	if found != none {
		return found
	}
	// Otherwise it is the first line of names in the last paragraph that has one.
	newParagraph := true
	for i, r := range records[:first] {
		newParagraph = newParagraph || r.afterBlank
		fits := extent(r.cells) == width || first < len(records) && extent(r.cells) == len(records[first].cells)
		if newParagraph && fits && holdsNames(r, records[first:]) {
			found, newParagraph = i, false
		}
	}
	switch {
	case found != none:
		return found
	case first == len(records):
		return none
	case first > 0 && s.isMisfitHeader(records[first-1], records[first:]):
		return first - 1
	case hasNumberedNames(records[first:]):
		return first
	}
	return none
}

// holdsNames reports whether r has names above the numbers in rows.
func holdsNames(r record, rows []record) bool {
	if r.numbers > 0 {
		return false
	}
	for j, c := range r.cells {
		k := cell.KindOf(c)
		isName := k == cell.Text && (!cell.IsDigit(c[0]) || cell.MarkOf(c) == cell.NoMark) || k == cell.Spoilt && cell.MarkOf(c) == cell.NoMark && !cell.Overflows(c)
		if isName && (len(rows) == 0 || slices.ContainsFunc(rows, func(row record) bool { return j < len(row.cells) && isNumeric(row.cells[j]) })) {
			return true
		}
	}
	return false
}

func isNumeric(c string) bool {
	k := cell.KindOf(c)
	return k != cell.Empty && k != cell.Missing && k != cell.Text
}

// isMisfitHeader reports whether r is a header with too few or too many names.
func (s *excerpt) isMisfitHeader(r record, rows []record) bool {
	switch {
	case r.numbers > 0 || rows[0].afterBlank:
		return false
	case s.delimiter == ' ' || extent(r.cells) < 2:
		return len(r.cells) == len(rows[0].cells)-1 && r.quoted && rows[0].quoted
	}
	return holdsNames(r, rows) || len(r.cells) == len(rows[0].cells)-1 && holdsNames(r, nil)
}

// hasNumberedNames knows the headers ",0,1,2" and "name,2023,2024".
func hasNumberedNames(records []record) bool {
	cells := records[0].cells
	if len(cells) > 2 && len(cells[0]) == 0 && countsFrom(0, cells[1:]) {
		return true
	}
	known := false
	for j, c := range cells {
		if _, ok := cell.Whole(c); ok {
			continue
		}
		if cell.KindOf(c) != cell.Text {
			return false
		}
		m, whole := meaningOf(c)
		known = known || (whole && m >= meansIndex || strings.EqualFold(c, "country")) &&
			!slices.ContainsFunc(records[1:], func(r record) bool { return j < len(r.cells) && r.cells[j] == c })
	}
	return known
}

// countsFrom reports whether cells are start, start+1 and so on.
func countsFrom(start int, cells []string) bool {
	for j, c := range cells {
		if c != strconv.Itoa(start+j) {
			return false
		}
	}
	return true
}
