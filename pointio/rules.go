package pointio

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
)

// The rules that chooseLayout tries after byFlag. Each returns nil if it does not apply.

func (l *layout) byDegreeNames() ([]int, error) { return l.byMeanings(meansLongitude, meansLatitude) }

// byAxisNames looks for x, y and z; easting and northing; or one set of names that
// differ only in the word x, y or z.
func (l *layout) byAxisNames() ([]int, error) {
	axes := []meaning{meansX, meansY, meansZ}
	if l.opts.forcesGeo() {
		axes = axes[:2]
	}
	for _, meanings := range [][]meaning{axes, {meansEasting, meansNorthing}} {
		if coords, err := l.byMeanings(meanings...); coords != nil || err != nil {
			return coords, err
		}
	}
	sets := map[string][3][]int{}
	for _, j := range l.free(func(c *column) bool { return c.named && c.meaning < meansIndex && c.mayBeNumeric() }) {
		w := words(l.columns[j].name)
		for k, word := range w {
			if axis := slices.Index([]string{"x", "y", "z"}[:len(axes)], word); axis >= 0 {
				rest := strings.Join(w[:k], " ") + "*" + strings.Join(w[k+1:], " ")
				set := sets[rest]
				set[axis] = append(set[axis], j)
				sets[rest] = set
			}
		}
	}
	var coords []int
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

// byMeanings returns the column for each meaning, if there are some for the first two.
func (l *layout) byMeanings(meanings ...meaning) (coords []int, err error) {
	free := l.free(func(*column) bool { return true })
	if l.meaning(meanings[0], free) == nil || l.meaning(meanings[1], free) == nil {
		return nil, nil
	}
	for _, m := range meanings {
		found := l.meaning(m, free)
		if len(found) > 1 {
			return nil, failf("columns %s name the same coordinate", l.columns.titles(found)).advise("choose with --columns")
		}
		coords = append(coords, found...)
	}
	return l.inFlagOrder(coords), nil
}

// inFlagOrder restores the file's order where --geo speaks of it.
func (l *layout) inFlagOrder(coords []int) []int {
	if l.opts.Geo == "latlon" {
		slices.Sort(coords)
	}
	return coords
}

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

// byPacking looks for one column of geometries or of lists.
func (l *layout) byPacking() (coords []int, err error) {
	var names []string
	elements := map[string][]int{}
	for _, j := range l.free(func(c *column) bool { return c.parts != nil || c.list != "" }) {
		c := &l.columns[j]
		if c.parts != nil {
			names, coords = append(names, c.title()), l.partsOf(j)
		} else if list := elements[c.list]; list != nil || c.mayBeNumeric() {
			if elements[c.list] = append(list, j); len(list) == 1 {
				names = append(names, cell.Quote(c.list))
			}
			if len(list) > 0 {
				coords = elements[c.list]
			}
		}
	}
	if len(names) > 1 {
		return nil, failf("both %s and %s hold geometries or lists of numbers", names[0], names[1]).advise("choose with --columns")
	}
	return coords, nil
}

// byExtension knows a .xyz cloud, whose colours or normals follow its coordinates.
func (l *layout) byExtension() ([]int, error) {
	numeric := l.free(func(c *column) bool { return c.meaning < meansIndex && c.mayBeNumeric() })
	if extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(l.name), ".gz")); !strings.HasPrefix(extension, ".xyz") || len(numeric) < 3 {
		return nil, nil
	}
	if l.opts.forcesGeo() {
		return numeric[:2], nil
	}
	return numeric[:3], nil
}

// byNumbers takes every numeric column but an index.
func (l *layout) byNumbers() (coords []int, err error) {
	l.byContent = true
	// Beside "col", "row" is a place in a grid and not an index.
	grid := l.withName("col") != nil || l.withName("column") != nil
	for _, j := range l.free(func(c *column) bool { return c.meaning < meansIndex || grid && strings.EqualFold(c.name, "row") }) {
		switch c := &l.columns[j]; {
		case c.seen[cell.Geometry] > 0 || c.seen[cell.List] > c.seen[cell.Text]+c.seen[cell.Number]:
			return nil, failf("it holds lists of unequal lengths, or positions in only some rows").in(c).advise("mend it, or choose others with --columns")
		case l.holdsDates(j):
		case c.mayBeNumeric():
			coords = append(coords, j)
		default:
			l.watched = append(l.watched, j)
		}
	}
	if coords == nil {
		return nil, failf("no points: found no numeric columns to use; %v", l.columns).advise("choose with --columns")
	}
	if coords[0] != 0 || len(coords) == 1 || l.complete || len(coords) == 2 && l.opts.forcesGeo() {
		return coords, nil
	}
	return l.withoutIndex(coords)
}
