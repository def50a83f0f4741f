package layout

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
)

// Items splits the value of --columns.
func Items(list string) (items []string) {
	if list == "" {
		return nil
	}
	for item := range strings.SplitSeq(list, ",") {
		items = append(items, strings.TrimSpace(item))
	}
	return items
}

// ListFault says what is wrong with the syntax of --columns, or nothing.
func ListFault(list string) string {
	seen := map[string]bool{}
	for _, item := range Items(list) {
		from, to, isRange := parseRange(item, MaxColumns)
		switch n, err := strconv.Atoi(item); {
		case item == "":
			return "an item is empty; write names, numbers or ranges, such as x,y or 1-3,5"
		case seen[item]:
			return item + " is given twice"
		case err == nil && n < 1, isRange && from < 1:
			return "columns are numbered from 1"
		case isRange && to < from:
			return "the range " + item + " runs backwards"
		}
		seen[item] = true
	}
	return ""
}

// parseRange reads "2-5", or "2-" for all the columns from the second to the last.
func parseRange(item string, last int) (from, to int, ok bool) {
	left, right, isRange := strings.Cut(item, "-")
	from, hasStart := cell.Whole(left)
	to, hasEnd := cell.Whole(cmp.Or(right, strconv.Itoa(max(from, last))))
	return from, to, isRange && hasStart && hasEnd
}

// findFlagged finds the label, the group and the radius.
func (l *Layout) findFlagged() error {
	if _, err := l.find("", l.opts.NamesRadius); err == nil {
		l.opts.RadiusColumn = cmp.Or(l.opts.RadiusColumn, l.opts.NamesRadius)
	}
	var errs [3]error
	l.Label, errs[0] = l.find("--label", l.opts.Label)
	l.Group, errs[1] = l.find("--group-by", l.opts.GroupBy)
	l.Radius, errs[2] = l.find("--radius-column", l.opts.RadiusColumn)
	return cmp.Or(errs[:]...)
}

func (l *Layout) isFlagged(j int) bool { return j == l.Label || j == l.Group || j == l.Radius }

// find returns the column with this number or name, or None for "". A number is a
// position if there is one, and otherwise a name, such as a year.
func (l *Layout) find(flag, ref string) (int, error) {
	if ref = strings.TrimSpace(ref); ref == "" {
		return None, nil
	}
	if n, ok := cell.Whole(ref); ok && n >= 1 && n <= l.width {
		return n - 1, nil
	}
	matches := l.withName(ref)
	if len(matches) == 0 {
		return 0, fault.New("there is no column %s; %s", cell.Quote(ref), l.listing()).Advise("check %s", flag)
	} else if len(matches) > 1 {
		return 0, fault.New("columns %d and %d are both named %s", matches[0]+1, matches[1]+1, cell.Quote(ref)).Advise("give a number")
	}
	return matches[0], nil
}

// withName returns the columns with a name or, failing that, with it in another letter
// case. A flag may name thousands of a wide file's columns, so it keeps an index.
func (l *Layout) withName(name string) []int {
	if l.byName == nil {
		l.byName = make(map[string][]int, len(l.columns))
		for j, c := range l.columns {
			key := strings.ToLower(c.Name)
			l.byName[key] = append(l.byName[key], j)
		}
	}
	alike := l.byName[strings.ToLower(name)]
	if exact := slices.DeleteFunc(slices.Clone(alike), func(j int) bool { return l.columns[j].Name != name }); len(exact) > 0 {
		return exact
	}
	return alike
}

// expand returns the columns of one item of --columns.
func (l *Layout) expand(item string) ([]int, error) {
	if from, to, ok := parseRange(item, l.width); ok && len(l.withName(item)) != 1 {
		if to > l.width {
			return nil, fault.New("there is no column %d; %s", to, l.listing()).Advise("check --columns")
		}
		return span(from-1, to), nil
	}
	j, err := l.find("--columns", item)
	if err == nil {
		return []int{j}, nil
	}
	// A JSON array or object stands for the columns inside it.
	if inside := l.free(func(c *column) bool { return strings.HasPrefix(c.Name, item+".") }); inside != nil {
		return inside, nil
	}
	if shape := l.withName(strings.TrimSuffix(item, ".coordinates")); len(shape) == 1 && l.columns[shape[0]].isShape {
		return shape, nil
	}
	return nil, err
}

func (l *Layout) byFlag() (coords []int, err error) {
	used := make([]bool, len(l.columns))
	for _, item := range Items(l.opts.Columns) {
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
	for _, j := range coords {
		switch title := l.columns[j].title(); {
		case used[j]:
			return nil, fault.New("column %s is given twice", title).Advise("check --columns")
		case j == l.Radius:
			return nil, fault.New("column %s is both a coordinate and the radius", title).Advise("it cannot be in both --columns and --radius-column")
		case j == l.Group:
			return nil, fault.New("column %s is both a coordinate and the group", title).Advise("it cannot be in both --columns and --group-by")
		}
		used[j] = true
	}
	return coords, nil
}

func (l *Layout) byEarlierNames() (coords []int, err error) {
	for _, name := range l.opts.Names {
		found := l.withName(name)
		if len(found) != 1 || l.isFlagged(found[0]) {
			return nil, nil
		}
		coords = append(coords, found[0])
	}
	if coords != nil && l.opts.NamesGeo {
		l.opts.Geo = cmp.Or(l.opts.Geo, "lonlat")
	} else if coords != nil {
		l.opts.Geo = cmp.Or(l.opts.Geo, "off")
	}
	return coords, nil
}
