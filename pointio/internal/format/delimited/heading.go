package delimited

import (
	"slices"
	"strconv"
	"strings"

	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
	"github.com/netsim/netsim/pointio/internal/layout"
)

// findHeading divides the excerpt into titles, a header or counts, and rows.
// Whatever could be a row is one, so that its bad cells are reported.
func (t *table) findHeading() error {
	widest := 1 // without the cells that a separator at the end of each line makes
	for _, r := range t.records {
		widest = max(widest, extent(r.Cells))
	}
	for i, r := range t.records {
		t.records[i].Cells = r.Cells[:min(len(r.Cells), widest)]
	}
	width := usualWidth(t.records)
	if at := t.findHeader(width); at != layout.None {
		return t.takeHeader(at)
	}
	first := 0
	for first < len(t.records)-1 && isTitle(t.records[first], t.records[first+1], width) {
		first++
	}
	t.titles, t.rows = t.records[:first], t.records[first:]
	if err := t.findCounts(); err != nil || t.counts != nil {
		return err
	}
	if r := t.rows[0]; r.numbers == len(r.Cells) { // otherwise the first row is the odd one
		width = len(r.Cells)
	}
	if t.names = make([]string, width); t.findLooseNames() {
		return nil
	}
	if isHeader, err := t.judgeNumberedHeader(); err != nil {
		return err
	} else if isHeader {
		return t.takeHeader(first)
	}
	return t.checkCommas()
}

// isTitle reports whether r, above a table with no header, is text that has
// not the shape of a row, or stands apart from the next.
func isTitle(r, next record, width int) bool {
	return r.numbers == 0 && cell.KindOf(r.Cells[0]) == cell.Text &&
		(len(r.Cells) != width || extent(r.Cells) == 1 && next.afterBlank || strings.HasPrefix(r.Source, "sep="))
}

// findHeader returns the index of the header, or None.
func (e *excerpt) findHeader(width int) int {
	first := slices.IndexFunc(e.records, func(r record) bool { return r.numbers == len(r.Cells) || r.numbers > 0 && len(r.Cells) == width })
	if first < 0 {
		first = len(e.records)
	}
	found, rows := layout.None, e.records[first:]
	// Names of coordinates are a sure sign, even under a line such as "Count,4".
	for i, r := range e.records {
		if i >= first && (found != layout.None || r.numbers > 1 || r.numbers > 0 && cell.KindOf(r.Cells[0]) != cell.Text) {
			break
		}
		if n := len(r.Cells); r.numbers == 0 && (n == width || n == width-1 || e.delimiter != " ") && layout.NamesCoordinates(r.Cells) {
			found = i
		}
	}
	// Otherwise it is the first line of names in the last paragraph that has one.
	for i, sure, newParagraph := 0, found != layout.None, true; i < first && !sure; i++ {
		r := e.records[i]
		fits := extent(r.Cells) == width || len(rows) > 0 && extent(r.Cells) == len(rows[0].Cells)
		if newParagraph = newParagraph || r.afterBlank; newParagraph && fits && holdsNames(r, rows) {
			found, newParagraph = i, false
		}
	}
	switch {
	case found != layout.None || len(rows) == 0:
		return found
	case first > 0 && e.isMisfitHeader(e.records[first-1], rows):
		return first - 1
	case hasNumberedNames(rows[0].Cells, rows[1:]):
		return first
	}
	return layout.None
}

// holdsNames reports whether r has names above the numbers in rows.
func holdsNames(r record, rows []record) bool {
	for j, c := range r.Cells {
		isName := isUnit(c) || cell.KindOf(c) == cell.Text && (!cell.IsDigit(c[0]) || cell.MarkOf(c) == cell.NoMark)
		if r.numbers == 0 && isName && (len(rows) == 0 || slices.ContainsFunc(rows, func(row record) bool { return cell.IsNumeric(row.Cell(j)) })) {
			return true
		}
	}
	return false
}

// isMisfitHeader reports whether r is a header with too few or too many names.
func (e *excerpt) isMisfitHeader(r record, rows []record) bool {
	oneShort := len(r.Cells) == len(rows[0].Cells)-1
	if r.numbers > 0 || rows[0].afterBlank {
		return false
	} else if e.delimiter == " " || extent(r.Cells) < 2 {
		return oneShort && r.quoted() && rows[0].quoted()
	}
	return holdsNames(r, rows) || oneShort && holdsNames(r, nil)
}

// hasNumberedNames knows the headers ",0,1,2" and "name,2023,2024".
func hasNumberedNames(cells []string, rows []record) (known bool) {
	if len(cells) > 2 && cells[0] == "" && countsFrom(0, cells[1:]) {
		return true
	}
	for j, c := range cells {
		if _, whole := cell.Whole(c); !whole && cell.KindOf(c) != cell.Text {
			return false
		}
		known = known || (layout.NamesRows(c) || strings.EqualFold(c, "country")) && !slices.ContainsFunc(rows, func(r record) bool { return r.Cell(j) == c })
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

// takeHeader makes the record at an index the header.
func (t *table) takeHeader(at int) error {
	t.titles, t.header, t.rows, t.named = t.records[:at], &t.records[at], t.records[at+1:], true
	widest, firsts, allLonger := extent(t.header.Cells), []string{}, true
	for _, r := range t.rows {
		widest, firsts, allLonger = max(widest, extent(r.Cells)), append(firsts, r.Cells[0]), allLonger && len(r.Cells) == len(t.header.Cells)+1
	}
	if t.names = t.header.Cells[:min(len(t.header.Cells), widest)]; !allLonger || widest == len(t.names) {
		return nil
	}
	// R leaves the column of row names out of its header.
	areNames := !slices.ContainsFunc(firsts, cell.IsNumeric) || len(firsts) >= 3 && countsFrom(1, firsts)
	if t.rows[0].quoted() || areNames && slices.ContainsFunc(t.rows, func(r record) bool { return cell.IsNumeric(r.Cells[1]) }) {
		t.names = append([]string{""}, t.names...)
		return nil
	}
	return fault.At(t.header.Line, "the header has %s but the rows have %d cells; name every column, row names too, "+
		"and put quotes around a cell with a decimal comma, a thousands separator or a space", text.Count(len(t.names), "name"), widest)
}

// findLooseNames takes names from a comment above the rows, as numpy.savetxt
// writes them, or from a title that has other separators than the rows.
func (t *table) findLooseNames() bool {
	line, titles := strings.TrimLeft(t.rows[0].comment, "#%/ \t"), t.titles
	if strings.HasPrefix(t.rows[0].comment, "#\t") && strings.Count(line, "\t") == len(t.names)-2 {
		line = "\t" + line // the # names a column of row numbers
	} else if n := len(titles); line == "" && n > 0 {
		line, titles = titles[n-1].Source, titles[:n-1]
	}
	for _, delimiter := range []string{t.delimiter, ",", " "} {
		for _, r := range takeExcerpt(line, delimiter, 1).records {
			terse := delimiter != " " && extent(r.Cells) > 1 && !strings.Contains(strings.TrimSpace(line), " ")
			if len(r.Cells) == len(t.names) && r.numbers == 0 && (terse || layout.AreNames(r.Cells)) {
				t.names, t.named, t.titles = r.Cells, true, titles
				return true
			}
		}
	}
	return false
}
