package layout

import (
	"fmt"
	"slices"

	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
)

// The sizes of a table and of its sample.
const (
	MaxColumns = 1 << 20
	SampleRows = 1000

	// With fewer rows than this, a file may well have been typed, and a pattern in
	// its small whole numbers proves little.
	FewRows = 10
	// However long rows are, a sample must get past a title and a header, and tell an index.
	LeastSample = FewRows + 3
)

// ErrTooWide is the fault of a row past MaxColumns.
var ErrTooWide = fmt.Errorf("more than the limit of %d columns; write one point on each line", MaxColumns)

// A Sample is what a format knows before it reads: its columns and first rows.
type Sample struct {
	Columns    []Column
	Rows       []Row
	NoIndex    bool // the format declares that every column is a coordinate
	TrustComma bool // 1,234 has a decimal comma
}

// A Column is what a format declares about one.
type Column struct {
	Name    string // or ""
	Numeric bool   // whatever the sample holds
	Index   bool
	List    string // the list of which it is an element
	Primary bool   // its geometries are the points
	CRS     string // of its geometries
}

// A Row is a format's cells. A binary format gives numbers, and cells only where the
// text matters; a cell that is not empty outranks its number.
type Row struct {
	Cells   []string
	Numbers []float64
	Line    int
	Source  string       // as written
	Fault   *fault.Error // if the format has found one
	Ignored string       // if this is no row, how a note describes such lines
	// Points, if not nil, stands for many rows of finite numbers. See [Layout.IsPlain].
	Points []float64
}

// Cell returns the text in column j, which is empty past the row's end.
func (r *Row) Cell(j int) string {
	if j < len(r.Cells) {
		return r.Cells[j]
	}
	return ""
}

// A column adds what its name and the sample say.
type column struct {
	Column
	named   bool // if not, Name is its number
	meaning meaning
	whole   bool            // see meaningOf
	seen    [cell.Kinds]int // cells of each kind

	// A cell may pack several numbers, as a geometry or a list. Each is then a column too.
	parts      []int // those columns
	isShape    bool  // it packs a geometry
	from, part int   // in such a column: the packed one, and its place there, from 1
}

// title is the column's name in a message.
func (c *column) title() string {
	if c.named {
		return cell.Quote(c.Name)
	}
	return c.Name
}

// blame places a fault in the column.
func (c *column) blame(e *fault.Error) *fault.Error {
	e.Column = c.title()
	return e
}

// mayBeNumeric is true for a single number among any amount of text, so that
// bad cells are reported, however many, and never hide their column.
func (c *column) mayBeNumeric() bool {
	if c.filled() == 0 {
		return c.named && !hasWord(c.Name, "note notes comment comments remark remarks description descriptions")
	}
	spoilt := c.seen[cell.Spoilt]
	if c.meaning == meansLongitude || c.meaning == meansLatitude {
		spoilt += c.seen[cell.Angle]
	}
	meant := spoilt + c.seen[cell.Missing]
	return c.seen[cell.Number] > 0 || meant > 0 && c.filled()-meant <= spoilt
}

func (c *column) mostlyNumeric() bool { return c.seen[cell.Number] > c.seen[cell.Text] }

// filled counts the sampled cells that are not empty.
func (c *column) filled() (n int) {
	for _, count := range c.seen[cell.Empty+1:] {
		n += count
	}
	return n
}

func span(from, to int) (indices []int) {
	for j := from; j < to; j++ {
		indices = append(indices, j)
	}
	return indices
}

// listing describes the file's columns.
func (l *Layout) listing() string {
	if !slices.ContainsFunc(l.columns, func(c column) bool { return c.named }) {
		return "the file has " + text.Count(l.width, "column") + " and no header"
	}
	return "the columns are " + l.titles(span(0, l.width))
}

func (l *Layout) titles(indices []int) string { return text.List(l.Titles(indices), 20) }

// Titles returns columns' names as messages write them.
func (l *Layout) Titles(indices []int) (titles []string) {
	for _, j := range indices {
		titles = append(titles, l.columns[j].title())
	}
	return titles
}

// Names returns columns' names, or their numbers where they have none.
func (l *Layout) Names(indices []int) (names []string) {
	for _, j := range indices {
		names = append(names, l.columns[j].Name)
	}
	return names
}
