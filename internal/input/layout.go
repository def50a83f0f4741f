package input

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const none = -1

// A layout says what each column is for.
type layout struct {
	columns              columns
	coords               []int // in coordinate order
	label, group, radius int   // or none
	geo                  bool
	byContent            bool  // coords are whichever columns held numbers in the sample
	watched              []int // left out for holding none, so a later number is a fault
	skipInvalid          bool
	keepSource           bool
}

// chooseLayout decides from the options, then the names, then the content. A
// format that knows its coordinates passes them as given.
func chooseLayout(cs columns, given []int, opts Options) (*layout, error) {
	l := &layout{columns: cs, skipInvalid: opts.SkipInvalid, keepSource: opts.KeepSource}
	f := &finder{columns: cs}
	var errs [3]error
	l.label, errs[0] = f.find("--label", opts.Label)
	l.group, errs[1] = f.find("--group-by", opts.GroupBy)
	l.radius, errs[2] = f.find("--radius-column", opts.RadiusColumn)
	err := cmp.Or(errs[:]...)
	switch {
	case err != nil:
	case opts.Columns != "":
		err = l.useListed(f, opts.columnItems())
	case given != nil:
		l.coords = given
	default:
		if err = l.useNamed(opts); err == nil && l.coords == nil {
			err = l.useNumeric()
		}
	}
	if err != nil {
		return nil, err
	}
	if len(l.coords) > maxDim {
		return nil, fmt.Errorf("%d dimensions are more than the limit of %d; choose some with --columns", len(l.coords), maxDim)
	}
	if err := l.decideGeo(opts); err != nil {
		return nil, err
	}
	if l.label == none {
		l.pickLabel()
	}
	return l, nil
}

func (l *layout) useListed(f *finder, items []string) error {
	used := make([]bool, len(l.columns))
	for _, item := range items {
		indices, err := f.expand(item)
		if err != nil {
			return err
		}
		for _, j := range indices {
			switch title := l.columns[j].title(); {
			case used[j]:
				return fmt.Errorf("--columns: column %s is given twice", title)
			case j == l.radius:
				return fmt.Errorf("column %s is in both --columns and --radius-column", title)
			case j == l.group:
				return fmt.Errorf("column %s is in both --columns and --group-by", title)
			}
			used[j] = true
		}
		l.coords = append(l.coords, indices...)
	}
	return nil
}

func (l *layout) reserved(j int) bool { return j == l.label || j == l.group || j == l.radius }

// meaning returns those of the candidates whose names mean m, preferring whole names.
func (l *layout) meaning(m meaning, candidates []int) []int {
	var whole, partial []int
	for _, j := range candidates {
		switch c := &l.columns[j]; {
		case c.meaning != m:
		case c.whole:
			whole = append(whole, j)
		case c.mayBeNumeric():
			partial = append(partial, j)
		}
	}
	if whole != nil {
		return whole
	}
	return partial
}

// useNamed looks for longitude and latitude, then for x, y and z.
func (l *layout) useNamed(opts Options) error {
	systems := [][]meaning{{meansLongitude, meansLatitude}, {meansX, meansY, meansZ}}
	if opts.Geo == "off" {
		slices.Reverse(systems)
	} else if opts.forcesGeo() {
		systems[1] = systems[1][:2]
	}
	free := slices.DeleteFunc(span(0, len(l.columns)), l.reserved)
	for _, axes := range systems {
		if l.meaning(axes[0], free) == nil || l.meaning(axes[1], free) == nil {
			continue
		}
		for _, axis := range axes {
			found := l.meaning(axis, free)
			if len(found) > 1 {
				return fmt.Errorf("columns %s name the same coordinate; choose with --columns", l.columns.titles(found))
			}
			l.coords = append(l.coords, found...)
		}
		if opts.Geo == "latlon" {
			slices.Sort(l.coords) // the flag speaks of the file's order
		}
		break
	}
	return nil
}

func (l *layout) useNumeric() error {
	l.byContent = true
	// Beside "col", "row" is a place in a grid and not an index.
	grid := l.columns.where(func(c *column) bool { return strings.EqualFold(c.name, "col") || strings.EqualFold(c.name, "column") }) != nil
	for j := range l.columns {
		switch c := &l.columns[j]; {
		case l.reserved(j) || c.meaning >= meansIndex && (!grid || !strings.EqualFold(c.name, "row")):
		case c.mayBeNumeric():
			l.coords = append(l.coords, j)
		default:
			l.watched = append(l.watched, j)
		}
	}
	if l.coords == nil {
		return fmt.Errorf("no points: found no numeric columns to use; %s; choose with --columns", l.columns.list())
	}
	return nil
}

// decideGeo sets geo, and puts longitude first. Names outrank the order in --geo.
func (l *layout) decideGeo(opts Options) error {
	if opts.Geo == "off" {
		return nil
	}
	lon, lat := l.meaning(meansLongitude, l.coords), l.meaning(meansLatitude, l.coords)
	l.geo = opts.forcesGeo() || lon != nil && lat != nil
	switch {
	case !l.geo:
	case len(l.coords) != 2 && opts.forcesGeo():
		return fmt.Errorf("--geo %s needs 2 columns, not %d (%s); choose them with --columns", opts.Geo, len(l.coords), l.columns.titles(l.coords))
	case len(l.coords) != 2:
		return fmt.Errorf("longitude and latitude cannot be mixed with other coordinates (%s); choose those two with --columns, or pass --geo off",
			l.columns.titles(l.coords))
	case len(lat) == 1 && lat[0] == l.coords[0], len(lon) == 1 && lon[0] == l.coords[1],
		len(lon) != 1 && len(lat) != 1 && opts.Geo == "latlon":
		l.coords = []int{l.coords[1], l.coords[0]}
	}
	return nil
}

// idle returns the columns that give no coordinate, group or radius.
func (l *layout) idle() []int {
	used := make([]bool, len(l.columns))
	for _, j := range l.coords {
		used[j] = true
	}
	return slices.DeleteFunc(span(0, len(l.columns)), func(j int) bool { return used[j] || j == l.group || j == l.radius })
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
	for _, j := range l.coords {
		t.Columns = append(t.Columns, l.columns[j].name)
		t.titles = append(t.titles, l.columns[j].title())
	}
	for _, j := range l.idle() {
		if c := &l.columns[j]; j != l.label && c.mostlyNumeric() {
			t.Unused = append(t.Unused, c.name)
		}
	}
}
