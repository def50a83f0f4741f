package layout

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
)

// A rule returns the coordinates, or nil if it does not apply.
type rule func() ([]int, error)

// free returns the input's own columns that no flag has taken, and that pass a test.
func (l *Layout) free(test func(*column) bool) (indices []int) {
	for j := range l.width {
		if !l.isFlagged(j) && test(&l.columns[j]) {
			indices = append(indices, j)
		}
	}
	return indices
}

func mayBeCoordinate(c *column) bool { return c.meaning < meansIndex && c.mayBeNumeric() }

// byDeclaration takes the geometry of GeoJSON or GeoParquet, or that which --each needs.
func (l *Layout) byDeclaration() ([]int, error) {
	if j := slices.IndexFunc(l.columns, func(c column) bool { return c.Primary }); j != None {
		return l.partsOf(j), nil
	} else if l.opts.Each {
		return l.byPacking()
	}
	return nil, nil
}

func (l *Layout) byDegreeNames() ([]int, error) {
	for _, j := range l.free(func(c *column) bool { return c.meaning == meansLongitude || c.meaning == meansLatitude }) {
		for _, k := range l.sixtiethsAfter(j) {
			l.columns[k].meaning = meansNothing // lat_min is not a second latitude
		}
	}
	return l.byMeanings(meansLongitude, meansLatitude)
}

// byAxisNames looks for x, y and z; easting and northing; or one set of names that
// differ only in the word x, y or z.
func (l *Layout) byAxisNames() (coords []int, err error) {
	axes := []meaning{meansX, meansY, meansZ}[:l.mostAxes()]
	for _, meanings := range [][]meaning{axes, {meansEasting, meansNorthing}} {
		if coords, err := l.byMeanings(meanings...); coords != nil || err != nil {
			return coords, err
		}
	}
	sets := map[string][3][]int{}
	for _, j := range l.free(mayBeCoordinate) {
		w := words(l.columns[j].Name)
		for k, word := range w {
			if axis := slices.Index([]string{"x", "y", "z"}[:len(axes)], word); axis >= 0 {
				rest := strings.Join(w[:k], " ") + "*" + strings.Join(w[k+1:], " ")
				set := sets[rest]
				set[axis] = append(set[axis], j)
				sets[rest] = set
			}
		}
	}
	for _, set := range sets {
		if set[0] == nil || set[1] == nil {
			continue
		}
		if coords != nil || len(set[0])+len(set[1]) > 2 || len(set[2]) > 1 {
			return nil, nil // several sets
		}
		coords = slices.Concat(set[:]...)
	}
	return l.inFlagOrder(coords), nil
}

func (l *Layout) mostAxes() int {
	if l.opts.forcesGeo() {
		return 2
	}
	return 3
}

// byMeanings returns the column for each meaning, if there are some for the first two.
func (l *Layout) byMeanings(meanings ...meaning) (coords []int, err error) {
	free := l.free(func(c *column) bool { return c.meaning != meansNothing })
	if l.meaning(meanings[0], free) == nil || l.meaning(meanings[1], free) == nil {
		return nil, nil
	}
	for _, m := range meanings {
		found := l.meaning(m, free)
		if len(found) > 1 {
			return nil, fault.New("columns %s name the same coordinate", l.titles(found)).Advise("choose with --columns")
		}
		coords = append(coords, found...)
	}
	return l.inFlagOrder(coords), nil
}

// inFlagOrder restores the file's order where --geo speaks of it.
func (l *Layout) inFlagOrder(coords []int) []int {
	if l.opts.Geo == "latlon" {
		slices.Sort(coords)
	}
	return coords
}

// meaning returns those of the candidates whose names mean m, preferring whole names.
func (l *Layout) meaning(m meaning, candidates []int) (whole []int) {
	var partial []int
	for _, j := range candidates {
		if c := &l.columns[j]; c.meaning == m && c.whole {
			whole = append(whole, j)
		} else if c.meaning == m && c.mayBeNumeric() {
			partial = append(partial, j)
		}
	}
	if whole == nil {
		return partial
	}
	return whole
}

// byPacking looks for one column of geometries or of lists.
func (l *Layout) byPacking() (coords []int, err error) {
	var names []string
	elements := map[string][]int{}
	for _, j := range l.free(func(c *column) bool { return c.parts != nil || c.List != "" }) {
		if c := &l.columns[j]; c.parts != nil {
			names, coords = append(names, c.title()), l.partsOf(j)
		} else if elements[c.List] != nil || c.mayBeNumeric() {
			elements[c.List] = append(elements[c.List], j)
		}
	}
	for name, list := range elements {
		if len(list) > 1 {
			names, coords = append(names, cell.Quote(name)), list
		}
	}
	if slices.Sort(names); len(names) > 1 {
		return nil, fault.New("both %s and %s hold geometries or lists of numbers", names[0], names[1]).Advise("choose with --columns")
	}
	return coords, nil
}

// byExtension knows a .xyz cloud, whose colours or normals follow its coordinates.
func (l *Layout) byExtension() ([]int, error) {
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(l.opts.File), ".gz"))
	if numeric := l.free(mayBeCoordinate); strings.HasPrefix(extension, ".xyz") && len(numeric) >= 3 {
		return numeric[:l.mostAxes()], nil
	}
	return nil, nil
}

// byNumbers takes every numeric column but an index.
func (l *Layout) byNumbers() (coords []int, err error) {
	l.byContent = true
	// Beside "col", "row" is a place in a grid and not an index.
	grid := l.withName("col") != nil || l.withName("column") != nil
	for _, j := range l.free(func(c *column) bool { return c.meaning < meansIndex || grid && strings.EqualFold(c.Name, "row") }) {
		switch c := &l.columns[j]; {
		case c.seen[cell.Geometry] > 0 || c.seen[cell.List] > c.seen[cell.Text]+c.seen[cell.Number]:
			return nil, c.blame(fault.New("it holds lists of unequal lengths, or positions in only some rows")).Advise("mend it, or choose others with --columns")
		case l.holdsDates(j):
		case c.mayBeNumeric():
			coords = append(coords, j)
		default:
			l.watched = append(l.watched, j)
		}
	}
	if coords == nil {
		return nil, fault.New("no points: found no numeric columns to use; %s", l.listing()).Advise("choose with --columns")
	}
	if coords[0] != 0 || len(coords) == 1 || l.sample.NoIndex || len(coords) == 2 && l.opts.forcesGeo() {
		return coords, nil
	}
	return l.withoutIndex(coords)
}

// withoutIndex drops the first column from coords if it counts the rows.
func (l *Layout) withoutIndex(coords []int) ([]int, error) {
	counted := l.countedRows()
	if l.indexed = counted >= FewRows; l.indexed {
		return coords[1:], nil
	}
	measured := slices.ContainsFunc(l.sample.Rows, func(r Row) bool { return cell.MarkOf(r.Cell(coords[len(coords)-1])) != cell.NoMark })
	if counted >= FewRows/2 && len(coords) >= 3 && measured && !l.columns[0].named {
		return nil, fault.At(l.sample.Rows[0].Line, "column 1 counts the rows, so it may be an index and not a coordinate").
			Advise("leave it out with --columns 2-%d, or keep it with --columns 1-%[1]d", l.width)
	}
	return coords, nil
}

// countedRows returns how many sampled rows the first column counts, from 0 or 1, or
// 0 if it does not. A bad row may have had a number of its own, or not.
func (l *Layout) countedRows() (counted int) {
	last, bad := -1.0, 1.0
	for _, r := range l.sample.Rows {
		switch x, ok := cell.Value(r.Cell(0)); {
		case !ok:
			bad++
		case x != float64(int(x)) || x <= last || x > last+1+bad:
			return 0
		default:
			last, bad, counted = x, 0, counted+1
		}
	}
	return counted
}

// holdsDates knows dates that a spreadsheet has saved as its count of days, by their
// column's name and by lying between the 1950s and the 2110s.
func (l *Layout) holdsDates(j int) bool {
	c := &l.columns[j]
	return c.mostlyNumeric() && hasWord(c.Name, "date day datum fecha") && !slices.ContainsFunc(l.sample.Rows, func(r Row) bool {
		days, ok := cell.Value(r.Cell(j))
		return ok && (days < 20_000 || days > 80_000)
	})
}
