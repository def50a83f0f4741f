package bench

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Results are the cells of a sweep, in its order.
type Results []*Result

// Where returns the results that pass a test.
func (rs Results) Where(keep func(*Result) bool) Results {
	return slices.DeleteFunc(slices.Clone(rs), func(r *Result) bool { return !keep(r) })
}

// Measured returns the results that have figures.
func (rs Results) Measured() Results {
	return rs.Where(func(r *Result) bool { return r.Skipped == "" })
}

// Lists returns the names of the lists whose values differ among the results, and the rest.
func (rs Results) Lists() (varied, fixed []string) {
	for _, list := range strings.Fields("n dim divergence side rule competition wiring fan-in barrier cores") {
		if slices.ContainsFunc(rs, func(r *Result) bool { return r.Asked[list] != rs[0].Asked[list] }) {
			varied = append(varied, list)
		} else {
			fixed = append(fixed, list)
		}
	}
	return varied, fixed
}

// Groups gathers the results that differ only in the named lists.
func (rs Results) Groups(lists ...string) (groups []Results) {
	places := map[string]int{}
	for _, r := range rs {
		rest := maps.Clone(r.Asked)
		maps.DeleteFunc(rest, func(list, _ string) bool { return slices.Contains(lists, list) })
		key := fmt.Sprint(rest) // in the order of its keys
		if _, known := places[key]; !known {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], r)
	}
	return groups
}

// Value is the result's value from a list, or "" if that list does not apply to it.
func (r *Result) Value(list string) string {
	if list == "fan-in" && r.FanIn == 0 {
		return ""
	}
	return r.Asked[list]
}

// Describe names the result by its values from some lists: "n 1,000, wiring bus".
func (r *Result) Describe(lists []string) string {
	var parts []string
	for _, list := range lists {
		if value := r.Value(list); value != "" {
			parts = append(parts, list+" "+value)
		}
	}
	return strings.Join(parts, ", ")
}

// Without returns the names of lists, less some.
func Without(lists []string, unwanted ...string) []string {
	return slices.DeleteFunc(slices.Clone(lists), func(list string) bool { return slices.Contains(unwanted, list) })
}
