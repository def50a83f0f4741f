package experiment

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/netsim/netsim/internal/text"
)

// None in a list leaves its flag out of a cell.
const None = "none"

// MaxCells bounds the memory that a sweep's plans take.
const MaxCells = 100_000

// An Axis is a flag, and the values that a sweep gives it, as they were typed.
type Axis struct {
	Flag   string
	Values []string
}

// A Grid is every combination of its axes' values.
type Grid []Axis

// Add takes one use of a flag. Another use lengthens its list, but for --kill, where it
// adds a kill to every run.
func (g *Grid) Add(flag, list string) error {
	var values []string
	for field := range strings.SplitSeq(list, ",") {
		switch field, last := strings.TrimSpace(field), len(values)-1; {
		case field == "":
			return errors.New("the list has an empty value")
		case last >= 0 && continues(flag, values[last], field):
			values[last] += "," + field
		case len(field) > 1 && field[0] == '0' && strings.Trim(field, "0123456789") == "":
			return errors.New("a comma parts the list; write 10000, 10_000 or 1e4")
		default:
			values = append(values, field)
		}
	}
	if at := g.Index(flag); at >= 0 && flag != "kill" {
		(*g)[at].Values = append((*g)[at].Values, values...)
	} else {
		*g = append(*g, Axis{flag, values})
	}
	return nil
}

// continues reports whether a comma is inside a value: between a start's coordinates, or a kill's rows.
func continues(flag, value, next string) bool {
	isWord := func(text string) bool { return text == "random" || text == "first" }
	return flag == "start" && !isWord(value) && !isWord(next) || flag == "kill" && value != None && !strings.Contains(value, "@")
}

// Index returns the place of a flag's axis, or -1.
func (g Grid) Index(flag string) int {
	return slices.IndexFunc(g, func(a Axis) bool { return a.Flag == flag })
}

// Cells returns each combination, a value for each axis, with the last axis changing fastest.
// Where a flag means something in only some cells, as a rate does beside two rules, it is ""
// in the others, which are then run once.
func (g Grid) Cells() ([][]string, error) {
	cells := [][]string{nil}
	for _, axis := range g {
		if len(cells) > MaxCells/len(axis.Values) {
			return nil, fmt.Errorf("the lists make over %s; shorten them", text.Count(MaxCells, "cell"))
		}
		var longer [][]string
		for _, cell := range cells {
			for _, value := range axis.Values {
				longer = append(longer, append(slices.Clip(cell), value))
			}
		}
		cells = longer
	}
	g.blank(cells, "rule", func(rule string) bool { return rule == "corrective" }, "rate")
	g.blank(cells, "engine", func(engine string) bool { return engine == "sequential" }, "wiring", "fan-in", "barrier")
	g.blank(cells, "wiring", func(wiring string) bool { return wiring == "mesh" || wiring == "bus" }, "fan-in")
	g.blank(cells, "cycles", func(cycles string) bool { return cycles != None }, "stop", "tol", "max-cycles")
	g.blank(cells, "start", func(start string) bool { return start != "random" }, "start-seed")
	seen := map[string]bool{}
	return slices.DeleteFunc(cells, func(cell []string) bool {
		key := strings.Join(cell, "\x00")
		defer func() { seen[key] = true }()
		return seen[key]
	}), nil
}

// blank empties some flags in the cells where another's value leaves them idle. If that is
// in every cell they stay, to be refused.
func (g Grid) blank(cells [][]string, by string, idles func(string) bool, flags ...string) {
	at := g.Index(by)
	if at < 0 || !slices.ContainsFunc(g[at].Values, func(value string) bool { return !idles(value) }) {
		return
	}
	for _, flag := range flags {
		idle := g.Index(flag)
		for _, cell := range cells {
			if idle >= 0 && idles(cell[at]) {
				cell[idle] = ""
			}
		}
	}
}

// Describe writes a cell's values on some of the axes.
func (g Grid) Describe(cell []string, axes []int) string {
	var words []string
	for _, at := range axes {
		if cell[at] != "" {
			words = append(words, g[at].Flag+" "+text.Plain(cell[at]))
		}
	}
	return strings.Join(words, ", ")
}

// Split returns the axes with several values, and those with one.
func (g Grid) Split() (varied, fixed []int) {
	for at, axis := range g {
		if len(axis.Values) > 1 {
			varied = append(varied, at)
		} else {
			fixed = append(fixed, at)
		}
	}
	return varied, fixed
}
