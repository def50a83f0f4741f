package pointio

import (
	"slices"
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
)

// find returns the column with this number or name, or none for "". A number is a
// position if there is one, and otherwise a name, such as a year.
func (l *layout) find(flag, ref string) (int, error) {
	if ref == "" {
		return none, nil
	}
	ref = strings.TrimSpace(ref)
	if n, ok := cell.Whole(ref); ok && n >= 1 && n <= l.width {
		return n - 1, nil
	}
	switch matches := l.withName(ref); len(matches) {
	case 0:
		return 0, failf("there is no column %s; %v", cell.Quote(ref), l.columns[:l.width]).advise("check %s", flag)
	case 1:
		return matches[0], nil
	default:
		return 0, failf("columns %d and %d are both named %s", matches[0]+1, matches[1]+1, cell.Quote(ref)).advise("give a number")
	}
}

// withName returns the columns with a name or, failing that, with it in another letter
// case. A flag may name thousands of a wide file's columns, so it keeps an index.
func (l *layout) withName(name string) []int {
	if l.byName == nil {
		l.byName = make(map[string][]int, len(l.columns))
		for j, c := range l.columns {
			key := strings.ToLower(c.name)
			l.byName[key] = append(l.byName[key], j)
		}
	}
	alike := l.byName[strings.ToLower(name)]
	if exact := slices.DeleteFunc(slices.Clone(alike), func(j int) bool { return l.columns[j].name != name }); len(exact) > 0 {
		return exact
	}
	return alike
}

// expand returns the columns of one item of --columns.
func (l *layout) expand(item string) ([]int, error) {
	if from, to, ok := parseRange(item); ok && len(l.withName(item)) != 1 {
		if to == openEnd {
			to = max(from, l.width)
		}
		if to > l.width {
			return nil, failf("there is no column %d; %v", to, l.columns[:l.width]).advise("check --columns")
		}
		return span(from-1, to), nil
	}
	j, err := l.find("--columns", item)
	if err == nil {
		return []int{j}, nil
	}
	// A JSON array or object stands for the columns inside it.
	prefix := item + "."
	if inside := l.columns.where(func(c *column) bool { return strings.HasPrefix(c.name, prefix) }); inside != nil {
		return inside, nil
	}
	if shape := l.withName(strings.TrimSuffix(item, ".coordinates")); len(shape) == 1 && l.columns[shape[0]].isShape {
		return shape, nil
	}
	return nil, err
}

// byFlag is the first rule: the columns that the options list.
func (l *layout) byFlag() (coords []int, err error) {
	if l.opts.Columns == "" {
		return l.byEarlierNames(), nil
	}
	for _, item := range l.opts.columnItems() {
		indices, err := l.expand(item)
		if err != nil {
			return nil, err
		}
		for _, j := range indices {
			if c := &l.columns[j]; c.parts != nil && c.part == 0 {
				coords = append(coords, l.partsOf(j)...)
			} else {
				coords = append(coords, j)
			}
		}
	}
	used := make([]bool, len(l.columns))
	for _, j := range coords {
		switch title := l.columns[j].title(); {
		case used[j]:
			return nil, failf("column %s is given twice", title).advise("check --columns")
		case j == l.radius:
			return nil, failf("column %s is both a coordinate and the radius", title).advise("it cannot be in both --columns and --radius-column")
		case j == l.group:
			return nil, failf("column %s is both a coordinate and the group", title).advise("it cannot be in both --columns and --group-by")
		}
		used[j] = true
	}
	return coords, nil
}

func (l *layout) byEarlierNames() (coords []int) {
	for _, name := range l.opts.Names {
		found := l.withName(name)
		if len(found) != 1 || slices.Contains([]int{l.label, l.group, l.radius}, found[0]) {
			return nil
		}
		coords = append(coords, found[0])
	}
	if coords != nil && l.opts.Geo == "" {
		if l.opts.Geo = "off"; l.opts.NamesGeo {
			l.opts.Geo = "lonlat"
		}
	}
	return coords
}
