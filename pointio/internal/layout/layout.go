// Package layout is the one place that decides which numbers are the point. [Layout.Choose]
// judges a sample of any format, and a [Reader] then takes the points from its rows.
package layout

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
)

// None is the index of a column that there is not.
const None = -1

// Options are those of pointio.Options that concern columns, and the file's name.
type Options struct {
	Columns, Label, GroupBy, RadiusColumn, Geo, NamesRadius, File string
	Names                                                         []string
	Each, NamesGeo, KeepSource                                    bool
}

func (o Options) forcesGeo() bool { return o.Geo == "lonlat" || o.Geo == "latlon" }

// A Layout says what each column is for. Once chosen, it is only read.
type Layout struct {
	Coords               []int // in coordinate order
	Label, Group, Radius int   // or None
	Counter              int   // left out for counting the first rows, so it must go on; or None
	Geo                  bool
	Mark                 byte // the decimal mark, if the sample shows one

	sample  *Sample
	opts    Options
	columns []column
	width   int // of a row: the columns after these are parts of packed cells
	byName  map[string][]int

	packed       int     // the column whose parts are in use, or None
	axes         [2]axis // when Geo
	mayBeDegrees bool    // nothing says whether the points are places, though they look so
	byContent    bool    // Coords are whichever columns held numbers in the sample
	watched      []int   // left out for holding none, so a later number is a fault
}

// IsPlain reports whether a row of numbers is its point as it stands, and nothing else is wanted of it.
func (l *Layout) IsPlain() bool {
	return !l.Geo && !l.opts.KeepSource && max(l.Label, l.Group, l.Radius, l.Counter) == None && slices.Equal(l.Coords, l.All())
}

// New judges each column of a sample, by its name and its cells.
func New(s *Sample, opts Options) *Layout {
	l := &Layout{sample: s, opts: opts, width: len(s.Columns), columns: make([]column, len(s.Columns)), packed: None, Counter: None}
	for j, declared := range s.Columns {
		c := &l.columns[j]
		c.Column, c.named, c.Name = declared, declared.Name != "", cmp.Or(declared.Name, strconv.Itoa(j+1))
		if c.meaning, c.whole = meaningOf(declared.Name); c.Index {
			c.meaning = meansIndex
		}
		if c.Numeric {
			c.seen[cell.Number]++
		}
	}
	for _, r := range s.Rows {
		for j, s := range r.Cells {
			l.columns[j].seen[cell.KindOf(s)]++
		}
	}
	l.unpack()
	return l
}

// Choose gives the columns their jobs. A ball needs columns in one unit, so positions
// outrank attributes. The first rule to apply decides.
func (l *Layout) Choose() (err error) {
	if err := l.findFlagged(); err != nil {
		return err
	}
	byNames := []rule{l.byDegreeNames, l.byAxisNames}
	if l.opts.Geo == "off" {
		slices.Reverse(byNames)
	}
	for _, rule := range []rule{l.byFlag, l.byEarlierNames, l.byDeclaration, byNames[0], byNames[1], l.byPacking, l.byExtension, l.byNumbers} {
		if l.Coords, err = rule(); err != nil {
			return err
		} else if l.Coords != nil {
			break
		}
	}
	if len(l.Coords) > geom.MaxDim {
		return fault.New("%d dimensions are more than the limit of %d", len(l.Coords), geom.MaxDim).Advise("choose some with --columns")
	}
	if err := cmp.Or(l.findPacked(), l.decideGeo()); err != nil {
		return err
	}
	if idle := l.idle(); l.Label == None && len(idle) > 0 {
		if best := slices.MaxFunc(idle, func(i, j int) int { return l.labelRank(i) - l.labelRank(j) }); l.labelRank(best) > 0 {
			l.Label = best
		}
	}
	l.Mark = l.decimalMark()
	return nil
}

// All returns the input's own columns.
func (l *Layout) All() []int { return span(0, l.width) }

// Used returns the columns that have a job.
func (l *Layout) Used() []int {
	used := append([]int{l.Label, l.Group, l.Radius, l.packed}, l.Coords...)
	if l.Geo {
		for _, a := range l.axes {
			used = append(append(used, a.letter), a.sixtieths...)
		}
	}
	return slices.DeleteFunc(used, func(j int) bool { return j == None })
}

// Needed returns the columns that a Reader looks at, in order.
func (l *Layout) Needed() []int {
	needed := append(l.Used(), l.watched...)
	if l.Counter != None {
		needed = append(needed, l.Counter)
	}
	slices.Sort(needed)
	return needed
}

func (l *Layout) idle() []int {
	used := slices.Sorted(slices.Values(l.Used()))
	return slices.DeleteFunc(span(0, len(l.columns)), func(j int) bool {
		_, found := slices.BinarySearch(used, j)
		return found
	})
}

// Unused returns the columns with numbers and no job.
func (l *Layout) Unused() []int {
	return slices.DeleteFunc(l.idle(), func(j int) bool {
		c := &l.columns[j]
		if c.part > 0 {
			return c.from != l.packed || !c.mostlyNumeric()
		}
		return c.parts == nil && !c.mostlyNumeric()
	})
}

// HoldsNumbers reports whether column j mostly does.
func (l *Layout) HoldsNumbers(j int) bool { return l.columns[j].mostlyNumeric() }

// WouldTake reports whether one more column of numbers, in this list or in none, would
// have been a coordinate if the sample had shown it.
func (l *Layout) WouldTake(list string) bool {
	return l.byContent || list != "" && list == l.columns[l.Coords[0]].List && l.opts.Columns == ""
}

// decimalMark returns the mark that most of the sampled coordinates have,
// leaving aside those in which it may separate thousands.
func (l *Layout) decimalMark() byte {
	var votes [256]int
	for _, r := range l.sample.Rows {
		for _, j := range l.Coords {
			if s := r.Cell(j); cell.IsNumber(s) && !cell.MayBeThousands(s) {
				votes[cell.MarkOf(s)]++
			}
		}
	}
	if votes[','] > votes['.'] {
		return ','
	} else if votes['.'] > 0 {
		return '.'
	}
	return cell.NoMark
}
