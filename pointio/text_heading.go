package pointio

import (
	"slices"
	"strings"

	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/pointio/internal/cell"
)

// A heading is everything above a table's first row.
type heading struct {
	names  []string // one for each column, empty where it has none
	header *record  // the line of names, unless they are in a comment or absent
	titles []record // lines that are neither names nor rows
	counts *counts
	rows   []record // the rest of the sample
	named  bool
}

// findHeading divides the sample into titles, a header or counts, and rows.
// Whatever could be a row is one, so that its bad cells are reported.
func (s *excerpt) findHeading() (*heading, error) {
	records := s.records
	s.trimEmptyColumns()
	width := usualWidth(records)
	first := slices.IndexFunc(records, func(r record) bool {
		return r.numbers == len(r.cells) || r.numbers > 0 && len(r.cells) == width
	})
	if first < 0 {
		first = len(records)
	}
	if at := s.findHeader(first, width); at != none {
		return s.headingAt(at)
	}
	first = 0
	for first < len(records)-1 && isTitle(records[first], records[first+1], width) {
		first++
	}
	h := &heading{titles: records[:first], rows: records[first:]}
	if err := s.findCounts(h); err != nil || h.counts != nil {
		return h, err
	}
	h.names = make([]string, len(h.rows[0].cells))
	if len(h.names) != width && h.rows[0].numbers < len(h.names) {
		h.names = make([]string, width) // the first row is the odd one
	}
	if s.findLooseNames(h); h.named {
		return h, nil
	}
	if isHeader, err := s.judgeNumberedHeader(h.rows); err != nil {
		return nil, err
	} else if isHeader {
		return s.headingAt(first)
	}
	return h, s.checkCommas(h)
}

// isTitle reports whether r, above a table with no header, is text that has
// not the shape of a row, or stands apart from the next.
func isTitle(r, next record, width int) bool {
	if r.numbers > 0 || cell.KindOf(r.cells[0]) != cell.Text {
		return false
	}
	return len(r.cells) != width || extent(r.cells) == 1 && next.afterBlank || strings.HasPrefix(r.source, "sep=")
}

// trimEmptyColumns drops the cells that a separator at the end of each line makes.
func (s *excerpt) trimEmptyColumns() {
	widest := 1
	for _, r := range s.records {
		widest = max(widest, extent(r.cells))
	}
	for i := range s.records {
		r := &s.records[i]
		r.cells = r.cells[:min(len(r.cells), widest)]
	}
}

// usualWidth returns the commonest number of cells, among rows with numbers if any.
func usualWidth(records []record) int {
	votes, best := map[int]int{}, 0
	numeric := slices.ContainsFunc(records, hasNumbers)
	for _, r := range records {
		if width := len(r.cells); r.numbers > 0 || !numeric {
			if votes[width]++; votes[width] >= votes[best] {
				best = width
			}
		}
	}
	return best
}

// headingAt makes the heading whose header is the record at index at.
func (s *excerpt) headingAt(at int) (*heading, error) {
	header := &s.records[at]
	h := &heading{header: header, titles: s.records[:at], rows: s.records[at+1:], named: true}
	h.names = header.cells
	widest := extent(header.cells)
	for _, r := range h.rows {
		widest = max(widest, extent(r.cells))
	}
	h.names = h.names[:min(len(h.names), widest)]
	// R leaves the column of row names out of its header.
	if len(h.rows) == 0 || slices.ContainsFunc(h.rows, func(r record) bool { return len(r.cells) != len(h.names)+1 }) || widest == len(h.names) {
		return h, nil
	}
	firstCells := firstColumn(h.rows)
	if !h.rows[0].quoted && slices.ContainsFunc(firstCells, isNumeric) && (len(firstCells) < 3 || !countsFrom(1, firstCells)) ||
		!h.rows[0].quoted && !slices.ContainsFunc(h.rows, func(r record) bool { return isNumeric(r.cells[1]) }) {
		return nil, failAt(header.line, "the header has %s but the rows have %d cells; name every column, row names too, "+
			"and put quotes around a cell with a decimal comma, a thousands separator or a space", text.Count(len(h.names), "name"), widest)
	}
	h.names = slices.Insert(h.names, 0, "")
	return h, nil
}

func firstColumn(rows []record) []string {
	cells := make([]string, len(rows))
	for i, r := range rows {
		cells[i] = r.cells[0]
	}
	return cells
}

// findLooseNames takes names from a comment above the rows, as numpy.savetxt
// writes them, or from a title that has other separators than the rows.
func (s *excerpt) findLooseNames(h *heading) {
	line := strings.TrimLeft(h.rows[0].comment, "#%/ \t")
	if rest, ok := strings.CutPrefix(h.rows[0].comment, "#\t"); ok && strings.Count(rest, "\t") == len(h.names)-2 {
		line = h.rows[0].comment[1:] // the # names a column of row numbers
	}
	inTitle := len(line) == 0 && len(h.titles) > 0
	if inTitle {
		line = h.titles[len(h.titles)-1].source
	}
	for _, delimiter := range []byte{s.delimiter, ',', ' '} {
		loose := takeExcerpt(line, true, dialect{delimiter: delimiter}, 1).records
		if len(loose) == 0 || len(loose[0].cells) != len(h.names) || loose[0].numbers > 0 {
			continue
		}
		// Prose can have the right number of words, so the names must look like names.
		names := loose[0].cells
		first, firstIsWhole := meaningOf(names[0])
		last, lastIsWhole := meaningOf(names[len(names)-1])
		terse := delimiter != ' ' && extent(loose[0].cells) > 1 && !strings.Contains(strings.TrimSpace(line), " ")
		if namesCoordinates(names) || terse || firstIsWhole && first == meansIndex || lastIsWhole && last == meansClass {
			h.names, h.named = names, true
			if inTitle {
				h.titles = h.titles[:len(h.titles)-1]
			}
			return
		}
	}
}
