package input

import (
	"fmt"
	"strconv"
	"strings"
)

// A column is what the header and the sample say about one column.
type column struct {
	name    string // its number, if it has no name
	named   bool
	meaning meaning
	whole   bool       // see meaningOf
	seen    [kinds]int // cells of each kind in the sample
}

type columns []column

// newColumn returns the column at index j; name may be empty.
func newColumn(j int, name string) column {
	if name == "" {
		return column{name: strconv.Itoa(j + 1)}
	}
	m, whole := meaningOf(name)
	return column{name: name, named: true, meaning: m, whole: whole}
}

// title is the column's name in a message.
func (c *column) title() string {
	if c.named {
		return quote(c.name)
	}
	return c.name
}

// mayBeNumeric is true for a single number among any amount of text, so that
// bad cells are reported, however many, and never hide their column.
func (c *column) mayBeNumeric() bool {
	if c.empty() {
		return c.named && !namesRemarks(c.name)
	}
	return c.seen[numberCell] > 0 || c.seen[spoiltCell]+c.seen[missingCell] > 0 && c.seen[textCell] <= c.seen[spoiltCell]
}

func (c *column) mostlyNumeric() bool { return c.seen[numberCell] > c.seen[textCell] }

func (c *column) empty() bool {
	return c.seen[numberCell]+c.seen[missingCell]+c.seen[spoiltCell]+c.seen[textCell] == 0
}

func span(from, to int) []int {
	indices := make([]int, to-from)
	for k := range indices {
		indices[k] = from + k
	}
	return indices
}

func (cs columns) where(test func(*column) bool) []int {
	var indices []int
	for j := range cs {
		if test(&cs[j]) {
			indices = append(indices, j)
		}
	}
	return indices
}

// list describes the file's columns.
func (cs columns) list() string {
	if len(cs.where(func(c *column) bool { return c.named })) == 0 {
		return "the file has " + plural(len(cs), "column") + " and no header"
	}
	return "the columns are " + cs.titles(span(0, len(cs)))
}

func (cs columns) titles(indices []int) string {
	const most = 20
	var titles []string
	for k, j := range indices {
		if k < most || k == len(indices)-1 {
			titles = append(titles, cs[j].title())
		} else if k == most {
			titles = append(titles, fmt.Sprintf("… (%d more)", len(indices)-most-1))
		}
	}
	return strings.Join(titles, ", ")
}
