package delimited

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
	"github.com/netsim/netsim/pointio/internal/layout"
)

// This file judges tables with no header, which can often be read in two ways. It takes
// a reading when the other would be a rare coincidence, and otherwise asks the user.

// allDecimal reports whether no cell is a whole number, as when a program prints floats.
func allDecimal(rows []record) bool {
	return !slices.ContainsFunc(rows, func(r record) bool { return slices.ContainsFunc(r.Cells, cell.IsInteger) })
}

// findCounts looks for a first line that gives the number of rows, and perhaps of columns.
func (t *table) findCounts() error {
	line, rows := &t.rows[0], t.rows[1:]
	n, isWhole := cell.Whole(line.Cells[0])
	m, isPair := cell.Whole(line.Cell(1))
	width := usualWidth(rows)
	agrees := func(n int) bool { return n == len(rows) || t.more && n > len(rows) }
	switch {
	case len(rows) == 0 || len(line.Cells) > 2 || !isWhole || isPair != (len(line.Cells) == 2):
		return nil
	case !isPair && width > 1 && agrees(n):
	case !isPair:
		return nil
	case width != 2 && m == width && (t.delimiter == " " || agrees(n)):
	case width != 2 && n == width && agrees(m):
		t.countAt = 1
	case width != 2 || m != 2 || n < 2 || t.delimiter != " " && t.delimiter != "\t":
		return nil
	case allDecimal(rows) && (agrees(n) || n >= layout.FewRows && len(rows) >= layout.FewRows):
	case !agrees(n):
		return nil
	case n < layout.FewRows:
		return fault.At(line.Line, "%s may be a point, or the counts of rows and columns; if counts, delete the line, "+
			"and if a point, add a header line above it", line.shown())
	}
	t.counts, t.rows, t.names = line, rows, make([]string, width)
	return nil
}

// judgeNumberedHeader reports whether a first row 0,1,2 is the header that
// pandas writes for unnamed columns.
func (t *table) judgeNumberedHeader() (bool, error) {
	line, rows := t.rows[0], t.rows[1:]
	switch {
	case t.delimiter == " " || len(line.Cells) < 2 || len(rows) < 2 || !countsFrom(0, line.Cells):
		return false, nil
	case allDecimal(rows):
		return true, nil
	case len(rows) < layout.FewRows && (len(rows) < 3 || areNear(len(line.Cells), rows)):
		return false, nil
	}
	return false, fault.At(line.Line, "%s may be a point, or the column numbers that pandas writes; if a header, delete it or write names, "+
		"and if a point, add a header line above it", line.shown())
}

// areNear reports whether the point 0,1,2… is no farther outside the rows' range than its width.
func areNear(dim int, rows []record) bool {
	for j := range dim {
		low, high := math.Inf(1), math.Inf(-1)
		for _, r := range rows {
			if x, ok := cell.Parse(r.Cell(j), '.'); ok {
				low, high = min(low, x), max(high, x)
			}
		}
		if float64(j) < 2*low-high-1 || float64(j) > 2*high-low+1 {
			return false
		}
	}
	return true
}

var (
	zeroPadded = regexp.MustCompile(`(^|,)-?(0|[1-9]\d*),0\d`) // no program writes the 05 of 1,05 as a number of its own
	thousands  = regexp.MustCompile(`^(-?[1-9]\d{0,2},\d{3}\.\d*(,|\s*$))+$`)
)

// checkCommas refuses commas that may be inside numbers.
func (t *table) checkCommas() error {
	if t.delimiter != "," || t.sheet {
		return nil
	}
	const advice = "if they separate columns, add a header line such as x,y; if not, write decimal points and no thousands separators"
	pairs := usualWidth(t.rows) == 2 // every row could be one number with a decimal comma
	grouped := len(t.rows) > 1       // every row could be numbers like 1,234.5
	for _, r := range t.rows {
		pairs, grouped = pairs && cell.IsNumber(strings.TrimSpace(r.Source)), grouped && thousands.MatchString(r.Source)
		padsAll := len(r.Cells[0]) > 1 && r.Cells[0][0] == '0' && cell.IsDigit(r.Cells[0][1])
		if !padsAll && !r.quoted() && !strings.Contains(r.Source, ", ") && zeroPadded.MatchString(r.Source) {
			return fault.At(r.Line, "the commas in %s may be decimal commas or thousands separators; %s", r.shown(), advice)
		}
	}
	switch first, minus := t.rows[0], slices.IndexFunc(t.rows, func(r record) bool { return r.Cells[0] == "-0" }); {
	case grouped:
		return fault.At(first.Line, "the commas in rows such as %s may be thousands separators; %s", first.shown(), advice)
	case pairs && minus >= 0:
		return fault.At(t.rows[minus].Line, "the comma in %s may be a decimal comma; %s", t.rows[minus].shown(), advice)
	case pairs && len(t.titles) > 0 && !first.afterBlank:
		return fault.At(first.Line, "under the single name %s, the commas in rows such as %s may be decimal commas; %s",
			t.titles[len(t.titles)-1].shown(), first.shown(), advice)
	}
	return nil
}

// checkPlaces refuses to take for a plane unnamed columns whose title or comment speaks
// of longitude and latitude.
func (t *table) checkPlaces() error {
	above := t.rows[0].comment
	for _, title := range t.titles {
		above += " " + title.Source
	}
	if !layout.NamesPlaces(strings.FieldsFunc(above, func(r rune) bool { return !cell.IsLetter(r) })) {
		return nil
	}
	return fault.At(t.rows[0].Line, "the text above speaks of latitude and longitude, but is not one name for each column").
		Advise("say which comes first with --geo latlon or --geo lonlat, or pass --geo off")
}
