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

// find returns the column with this number or name. A number is a position if
// there is one, and otherwise a name, such as a year.
func (cs columns) find(flag, ref string) (int, error) {
	ref = strings.TrimSpace(ref)
	if n, ok := wholeNumber([]byte(ref)); ok && n >= 1 && n <= len(cs) {
		return n - 1, nil
	}
	matches := cs.where(func(c *column) bool { return c.name == ref })
	if len(matches) == 0 {
		matches = cs.where(func(c *column) bool { return strings.EqualFold(c.name, ref) })
	}
	switch len(matches) {
	case 0:
		return 0, fmt.Errorf("%s: there is no column %s; %s", flag, quote(ref), cs.list())
	case 1:
		return matches[0], nil
	}
	return 0, fmt.Errorf("%s: columns %d and %d are both named %s; give a number", flag, matches[0]+1, matches[1]+1, quote(ref))
}

// expand returns the columns of one item of --columns.
func (cs columns) expand(item string) ([]int, error) {
	j, err := cs.find("--columns", item)
	if err == nil {
		return []int{j}, nil
	}
	if from, to, ok := parseRange(item); ok {
		if to == openEnd {
			to = max(from, len(cs))
		}
		if to > len(cs) {
			return nil, fmt.Errorf("--columns: there is no column %d; %s", to, cs.list())
		}
		return span(from-1, to), nil
	}
	// A JSON array or object stands for the columns inside it.
	if inside := cs.where(func(c *column) bool { return strings.HasPrefix(c.name, item+".") }); len(inside) > 0 {
		return inside, nil
	}
	return nil, err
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
