package pointio

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/pointio/internal/cell"
)

const none = -1

// A sample is what a format knows before it reads: its columns and first rows.
type sample struct {
	columns  columns
	rows     []row
	complete bool // the format declares that every column is a coordinate
}

// A column is what the header and the sample say about one column.
type column struct {
	name    string // its number, if it has no name
	named   bool
	meaning meaning
	whole   bool            // see meaningOf
	seen    [cell.Kinds]int // cells of each kind in the sample
	list    string          // the list of which it is an element, where the format spreads lists

	// A cell may pack several numbers, as a geometry or a list. Each is then a column too.
	parts      []int  // those columns
	from, part int    // in such a column: the packed one, and its place there, from 1
	isShape    bool   // it packs a geometry
	primary    bool   // the format declares that geometry to be the points
	crs        string // of that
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
		return cell.Quote(c.name)
	}
	return c.name
}

// mayBeNumeric is true for a single number among any amount of text, so that
// bad cells are reported, however many, and never hide their column.
func (c *column) mayBeNumeric() bool {
	if c.filled() == 0 {
		return c.named && !namesRemarks(c.name)
	}
	spoilt := c.seen[cell.Spoilt]
	if c.meaning == meansLongitude || c.meaning == meansLatitude {
		spoilt += c.seen[cell.Angle]
	}
	return c.seen[cell.Number] > 0 || spoilt+c.seen[cell.Missing] > 0 && c.filled()-spoilt-c.seen[cell.Missing] <= spoilt
}

func (c *column) mostlyNumeric() bool { return c.seen[cell.Number] > c.seen[cell.Text] }

// filled counts the sampled cells that are not empty.
func (c *column) filled() (n int) {
	for _, count := range c.seen[cell.Empty+1:] {
		n += count
	}
	return n
}

func (cs columns) where(test func(*column) bool) (indices []int) {
	for j := range cs {
		if test(&cs[j]) {
			indices = append(indices, j)
		}
	}
	return indices
}

func span(from, to int) (indices []int) {
	for j := from; j < to; j++ {
		indices = append(indices, j)
	}
	return indices
}

// String describes the file's columns.
func (cs columns) String() string {
	if !slices.ContainsFunc(cs, func(c column) bool { return c.named }) {
		return "the file has " + text.Count(len(cs), "column") + " and no header"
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
