package pointio

import (
	"math"
	"slices"
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
)

// This file judges tables that can be read in two ways. It takes a reading
// when the other would be a rare coincidence, and otherwise asks the user.

// allDecimal reports whether no cell is written as a whole number, as when a
// program prints floats.
func allDecimal(rows []record) bool {
	return !slices.ContainsFunc(rows, func(r record) bool { return slices.ContainsFunc(r.cells, cell.IsInteger) })
}

// judgeNumberedHeader reports whether a first row 0,1,2 is the header that
// pandas writes for unnamed columns.
func (s *excerpt) judgeNumberedHeader(records []record) (bool, error) {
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
	return false, failAt(line.line, "%s may be a point, or the column numbers that pandas writes; if a header, delete it or write names, and if a point, add a header line above it",
		line.shown())
}

// isAmong reports whether r is no farther outside the rows' range than its width.
func isAmong(r record, rows []record) bool {
	for j, c := range r.cells {
		low, high := math.Inf(1), math.Inf(-1)
		for _, row := range rows {
			if value, ok := cell.Parse(row.cells[min(j, len(row.cells)-1)], '.'); ok {
				low, high = min(low, value), max(high, value)
			}
		}
		if value, _ := cell.Parse(c, '.'); value < 2*low-high-1 || value > 2*high-low+1 {
			return false
		}
	}
	return true
}

// checkCommas refuses a table without a header whose commas may be inside numbers.
func (s *excerpt) checkCommas(h *heading) error {
	if s.delimiter != ',' || s.sheet {
		return nil
	}
	const advice = "if they separate columns, add a header line such as x,y; if not, write decimal points and no thousands separators"
	pairs := true              // every row could be one number with a decimal comma
	grouped := len(h.rows) > 1 // every row could be numbers like 1,234.5
	for _, r := range h.rows {
		spaced := strings.Contains(r.source, ", ")
		pairs = pairs && cell.IsNumber(strings.TrimSpace(r.source))
		grouped = grouped && !spaced && !r.quoted && allThousands(r.cells)
		for j := 1; j < len(r.cells) && !spaced && !r.quoted; j++ {
			// No program writes the 05 of 1,05 as a number of its own.
			if isZeroPadded(r.cells[j]) && cell.IsInteger(r.cells[j-1]) && !isZeroPadded(r.cells[0]) && !isZeroPadded(r.cells[j-1]) {
				return failAt(r.line, "the commas in %s may be decimal commas or thousands separators; %s", r.shown(), advice)
			}
		}
	}
	if first := h.rows[0]; grouped {
		return failAt(first.line, "the commas in rows such as %s may be thousands separators; %s", first.shown(), advice)
	}
	if i := slices.IndexFunc(h.rows, func(r record) bool { return r.cells[0] == "-0" }); pairs && i >= 0 && usualWidth(h.rows) == 2 {
		return failAt(h.rows[i].line, "the comma in %s may be a decimal comma; %s", h.rows[i].shown(), advice)
	}
	if pairs && len(h.titles) > 0 && !h.rows[0].afterBlank && usualWidth(h.rows) == 2 {
		return failAt(h.rows[0].line, "under the single name %s, the commas in rows such as %s may be decimal commas; %s",
			h.titles[len(h.titles)-1].shown(), h.rows[0].shown(), advice)
	}
	return nil
}

// allThousands reports whether cells pair up as 1 and 234.5 do.
func allThousands(cells []string) bool {
	for pair := range slices.Chunk(cells, 2) {
		if len(pair) < 2 || !cell.IsInteger(pair[0]) || strings.IndexByte(pair[1], '.') != 3 || !cell.IsDigit(pair[1][0]) ||
			!cell.MayBeThousands(pair[0]+","+pair[1][:3]) {
			return false
		}
	}
	return true
}

func isZeroPadded(c string) bool { return len(c) > 1 && c[0] == '0' && cell.IsDigit(c[1]) }

// checkPlacesInTitle refuses to take for a plane unnamed columns whose title or
// comment speaks of longitude and latitude.
func checkPlacesInTitle(h *heading, opts Options) error {
	if h.named || opts.Geo != "" {
		return nil
	}
	above := h.rows[0].comment
	for _, title := range h.titles {
		above += " " + title.source
	}
	has := meaningsIn(strings.FieldsFunc(above, func(r rune) bool { return !cell.IsLetter(r) }))
	if !has[meansLongitude] || !has[meansLatitude] {
		return nil
	}
	return failAt(h.rows[0].line, "the text above speaks of latitude and longitude, but is not one name for each column").
		advise("say which comes first with --geo latlon or --geo lonlat, or pass --geo off")
}
