package input

import (
	"fmt"
	"slices"
	"strings"
)

// A finder finds the columns that flags refer to. A flag may name thousands of a wide
// file's, so it indexes the names.
type finder struct {
	columns
	byName map[string][]int // in lower case; made when first needed
}

// find returns the column with this number or name, or none for "". A number is a
// position if there is one, and otherwise a name, such as a year.
func (f *finder) find(flag, ref string) (int, error) {
	if ref == "" {
		return none, nil
	}
	ref = strings.TrimSpace(ref)
	if n, ok := wholeNumber([]byte(ref)); ok && n >= 1 && n <= len(f.columns) {
		return n - 1, nil
	}
	switch matches := f.named(ref); len(matches) {
	case 0:
		return 0, fmt.Errorf("%s: there is no column %s; %s", flag, quote(ref), f.list())
	case 1:
		return matches[0], nil
	default:
		return 0, fmt.Errorf("%s: columns %d and %d are both named %s; give a number", flag, matches[0]+1, matches[1]+1, quote(ref))
	}
}

// named returns the columns with a name or, failing that, with it in another letter case.
func (f *finder) named(name string) []int {
	if f.byName == nil {
		f.byName = make(map[string][]int, len(f.columns))
		for j, c := range f.columns {
			key := strings.ToLower(c.name)
			f.byName[key] = append(f.byName[key], j)
		}
	}
	alike := f.byName[strings.ToLower(name)]
	if exact := slices.DeleteFunc(slices.Clone(alike), func(j int) bool { return f.columns[j].name != name }); len(exact) > 0 {
		return exact
	}
	return alike
}

// expand returns the columns of one item of --columns.
func (f *finder) expand(item string) ([]int, error) {
	if from, to, ok := parseRange(item); ok && len(f.named(item)) != 1 {
		if to == openEnd {
			to = max(from, len(f.columns))
		}
		if to > len(f.columns) {
			return nil, fmt.Errorf("--columns: there is no column %d; %s", to, f.list())
		}
		return span(from-1, to), nil
	}
	j, err := f.find("--columns", item)
	if err == nil {
		return []int{j}, nil
	}
	// A JSON array or object stands for the columns inside it.
	prefix := item + "."
	if inside := f.where(func(c *column) bool { return strings.HasPrefix(c.name, prefix) }); len(inside) > 0 {
		return inside, nil
	}
	return nil, err
}
