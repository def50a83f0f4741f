package pointio

import (
	"strconv"
	"strings"

	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/pointio/internal/cell"
)

// counts is a first line that gives the number of rows, and perhaps of columns.
type counts struct {
	record
	rows     int
	rowsCell int // which cell holds rows
}

// findCounts moves a line of counts out of h.rows.
func (s *excerpt) findCounts(h *heading) error {
	line, rows := h.rows[0], h.rows[1:]
	if len(rows) == 0 || len(line.cells) > 2 {
		return nil
	}
	var numbers []int
	for _, number := range line.cells {
		n, ok := cell.Whole(number)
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
		return failAt(line.line, "%s may be a point, or the counts of rows and columns; if counts, delete the line, and if a point, add a header line above it",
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
	return failAt(c.line, "%s reads as counts, of %s, but the file has %d; correct or delete the line or, if it is a point, add a header line above it",
		c.shown(), text.Count(c.rows, "row"), rows)
}

// restated returns the line of counts for another number of rows.
func (c *counts) restated(rows int) string {
	line, old := c.source, c.cells[c.rowsCell]
	at := strings.Index(line, old)
	if c.rowsCell == 1 {
		at = strings.LastIndex(line, old)
	}
	return line[:at] + strconv.Itoa(rows) + line[at+len(old):]
}
