package pointio

import (
	"cmp"
	"slices"

	"github.com/netsim/netsim/pointio/internal/cell"
)

// A layout says what each column is for. Batches share it, and only read it.
type layout struct {
	*sample
	opts   Options
	name   string
	width  int // of a row: the columns after these are parts of packed cells
	byName map[string][]int

	coords               []int // in coordinate order
	label, group, radius int   // or none
	packed               int   // the column whose parts are in use, or none
	geo                  bool
	axes                 [2]axis // when geo
	mayBeDegrees         bool    // nothing says whether the points are places, though they look so
	byContent            bool    // coords are whichever columns held numbers in the sample
	watched              []int   // left out for holding none, so a later number is a fault
	indexed              bool    // column 1 is left out for counting the rows, so it must go on
	plain                bool    // a row is a point as it stands, and nothing else
}

// chooseLayout is the one place that decides which numbers are the point. A ball needs
// columns in one unit, so positions outrank attributes. The first rule to apply decides.
func chooseLayout(s *sample, opts Options, name string) (*layout, error) {
	l := &layout{sample: s, opts: opts, name: name, width: len(s.columns), packed: none}
	l.unpack()
	if opts.RadiusColumn == "" {
		if _, err := l.find("", opts.NamesRadius); err == nil {
			opts.RadiusColumn = opts.NamesRadius
		}
	}
	var errs [3]error
	l.label, errs[0] = l.find("--label", opts.Label)
	l.group, errs[1] = l.find("--group-by", opts.GroupBy)
	l.radius, errs[2] = l.find("--radius-column", opts.RadiusColumn)
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	if opts.Geo != "off" {
		l.findMinutes()
	}
	rules := []func() ([]int, error){l.byFlag, l.byDegreeNames, l.byAxisNames, l.byPacking, l.byExtension, l.byNumbers}
	if opts.Geo == "off" {
		rules[1], rules[2] = rules[2], rules[1]
	}
	if declared := slices.IndexFunc(l.columns, func(c column) bool { return c.primary }); declared != none {
		rules[1] = func() ([]int, error) { return l.partsOf(declared), nil }
	} else if opts.Each {
		rules = slices.Insert(rules, 1, l.byPacking)
	}
	for _, rule := range rules {
		var err error
		if l.coords, err = rule(); err != nil {
			return nil, err
		} else if l.coords != nil {
			break
		}
	}
	if len(l.coords) > maxDim {
		return nil, failf("%d dimensions are more than the limit of %d", len(l.coords), maxDim).advise("choose some with --columns")
	}
	if err := l.findPacked(); err != nil {
		return nil, err
	}
	if err := l.decideGeo(); err != nil {
		return nil, err
	}
	if l.label == none {
		l.pickLabel()
	}
	l.plain = slices.Equal(l.coords, span(0, len(l.columns))) && l.label == none && !l.geo && !opts.KeepSource
	l.rows, l.byName = nil, nil
	return l, nil
}

// free returns the input's own columns that no flag has taken, and that pass a test.
func (l *layout) free(test func(*column) bool) []int {
	return slices.DeleteFunc(l.columns[:l.width].where(test), func(j int) bool { return j == l.label || j == l.group || j == l.radius })
}

// idle returns the columns that give no coordinate, group or radius.
func (l *layout) idle() []int {
	used := make([]bool, len(l.columns))
	for _, j := range l.needed() {
		used[j] = true
	}
	return slices.DeleteFunc(span(0, len(l.columns)), func(j int) bool { return used[j] })
}

// needed returns the columns that a batch reads, but for the watched ones and an index.
func (l *layout) needed() []int {
	all := append([]int{l.label, l.group, l.radius, l.packed}, l.coords...)
	if l.geo {
		for _, a := range l.axes {
			all = append(all, a.letter, a.sixtieths[0], a.sixtieths[1])
		}
	}
	return slices.DeleteFunc(all, func(j int) bool { return j == none })
}

func (l *layout) pickLabel() {
	best := 0
	for _, j := range l.idle() {
		if rank := labelRank(&l.columns[j]); rank > best {
			l.label, best = j, rank
		}
	}
}

// describe records the choice in t.
func (l *layout) describe(t *Table) {
	t.Dim, t.Geo = len(l.coords), l.geo
	if l.packed != none && l.columns[l.packed].crs != cell.WGS84 {
		t.CRS = l.columns[l.packed].crs
	}
	for _, j := range l.coords {
		t.Columns = append(t.Columns, l.columns[j].name)
		t.titles = append(t.titles, l.columns[j].title())
	}
	for _, j := range l.idle() {
		if c := &l.columns[j]; c.part == 0 && c.parts != nil || c.mostlyNumeric() && (c.part == 0 || c.from == l.packed) {
			t.Unused = append(t.Unused, c.name)
		}
	}
}
