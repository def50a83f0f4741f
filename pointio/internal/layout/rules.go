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
	for j := range l.width {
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
