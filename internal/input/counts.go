package input

import (
	"strconv"
	"strings"
)

// counts is a first line that gives the number of rows, and perhaps of columns.
type counts struct {
	record
	rows     int
	rowsCell int // which cell holds rows
}

// findCounts moves a line of counts out of h.rows.
func (s *sample) findCounts(h *heading) error {
	line, rows := h.rows[0], h.rows[1:]
	if len(rows) == 0 || len(line.cells) > 2 {
		return nil
	}
	var numbers []int
	for _, cell := range line.cells {
		n, ok := wholeNumber(cell)
		if !ok {
			return nil
		}
		numbers = append(numbers, n)
	}
	c, width := &counts{record: line, rows: numbers[0]}, usualWidth(rows)
	agrees := func(n int) bool { return n == len(rows) || !s.complete && n > len(rows) }
	switch {
	case len(numbers) == 1 && width > 1 && agrees(c.rows):
	case len(numbers) == 1:
		return nil
	case width != 2 && numbers[1] == width && (s.delimiter == ' ' || agrees(c.rows)):
	case width != 2 && numbers[0] == width && agrees(numbers[1]):
		c.rows, c.rowsCell = numbers[1], 1
	case width != 2 || numbers[1] != 2 || c.rows < 2 || s.delimiter != ' ' && s.delimiter != '\t':
		return nil
	case allDecimal(rows) && (agrees(c.rows) || c.rows >= fewRows && len(rows) >= fewRows):
	case !agrees(c.rows):
		return nil
	case c.rows < fewRows:
		return faultAt(line.line, "%s may be a point, or the counts of rows and columns; if counts, delete the line, and if a point, add a header line above it",
			line.shown())
	}
	h.counts, h.rows, h.names = c, rows, make([]string, width)
	return nil
}

// check compares the counts with the rows that were found.
func (c *counts) check(rows int) error {
	if c == nil || c.rows == rows {
		return nil
	}
	return faultAt(c.line, "%s reads as counts, of %s, but the file has %d; correct or delete the line or, if it is a point, add a header line above it",
		c.shown(), plural(c.rows, "row"), rows)
}

// restated returns the line of counts for another number of rows.
func (c *counts) restated(rows int) string {
	text, old := string(c.text), string(c.cells[c.rowsCell])
	at := strings.Index(text, old)
	if c.rowsCell == 1 {
		at = strings.LastIndex(text, old)
	}
	return text[:at] + strconv.Itoa(rows) + text[at+len(old):]
}
