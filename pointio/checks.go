package pointio

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
)

// checks is what no row can show by itself.
type checks struct {
	firstSkipped *fault.Error
	ignored      map[string]tally // by their kind
	lastCount    float64          // in an index
	doubt        error            // while every point could be degrees
	totals       error            // if the last row so far holds them
	sums         []float64
}

// A tally counts lines, and has the number of the first.
type tally struct{ count, first int }

// check judges the next batch, whose points are also in part.
func (g *gatherer) check(b *batch, part *Table) error {
	for _, e := range []*fault.Error{b.fault, b.firstSkipped} {
		if e != nil {
			e.Row += g.rows
		}
	}
	g.firstSkipped, g.table.Skipped = cmp.Or(g.firstSkipped, b.firstSkipped), g.table.Skipped+b.skipped
	for _, line := range b.ignored {
		seen := g.ignored[line.Ignored]
		g.ignored[line.Ignored] = tally{seen.count + 1, cmp.Or(seen.first, line.Line)}
	}
	for i, count := range b.Counts { // a coordinate of a large grid starts again
		if o := part.origin(i); count <= g.lastCount {
			return &fault.Error{Line: o.line, Row: o.row, Column: g.layout.Titles([]int{g.layout.Counter})[0], Advice: "choose with --columns",
				Cause: "it counts the first rows but not this one, so it may be an index or a coordinate"}
		} else if count > g.lastCount {
			g.lastCount = count
		}
	}
	switch points := g.points + b.points; {
	case g.opts.MaxRows > 0 && points > g.opts.MaxRows:
		return fmt.Errorf("%w: the limit is %d", ErrTooManyRows, g.opts.MaxRows)
	case points+g.table.Skipped > g.opts.MaxNumbers/part.Dim:
		return fault.New("more than the limit of %d numbers", g.opts.MaxNumbers).Advise("split it, or choose fewer columns with --columns")
	case b.fault != nil:
		return b.fault
	case b.points > 0 && (g.points == 0 || g.doubt != nil):
		g.doubt = g.layout.Doubt(b.Points)
	}
	if b.last != nil {
		g.checkTotals(b, part)
	}
	return b.failure
}

var total = regexp.MustCompile(`(?i)^((grand )?totals?|sum) ?:?$`)

// checkTotals looks for a spreadsheet's last row. One of its numbers must be the sum of
// those above, since a place may be called Total.
func (g *gatherer) checkTotals(b *batch, part *Table) {
	for point := range slices.Chunk(part.Coords, part.Dim) {
		for j, x := range point {
			g.sums[j] += x
		}
	}
	g.totals = nil
	o, name := part.origin(b.points-1), slices.IndexFunc(b.last, total.MatchString)
	for j, last := range part.Coords[len(part.Coords)-part.Dim:] {
		if above := g.sums[j] - last; name >= 0 && g.points+b.points > 2 && math.Abs(above-last) <= 0.01*math.Abs(above) {
			g.totals = &fault.Error{Line: o.line, Row: o.row, Cause: cell.Quote(b.last[name]) + " is a row of totals, not a point; delete it"}
		}
	}
}

// conclude judges the whole input, and notes what was passed over.
func (g *gatherer) conclude() error {
	for _, kind := range slices.Sorted(maps.Keys(g.ignored)) {
		noun, rest, _ := strings.Cut(kind, " ")
		seen := g.ignored[kind]
		g.Note("from line %d, ignored %s %s", seen.first, text.Count(seen.count, noun), rest)
	}
	if g.firstSkipped != nil {
		e := publish(g.firstSkipped, &Table{})
		if e.Skippable = false; g.points == 0 {
			return fault.New("no points: every row is invalid, the first at %s: %s", e.place(), e.Cause).Advise("%s", e.Advice)
		}
		g.Note("skipped %s, the first at %v", text.Count(g.table.Skipped, "row"), e)
	} else if g.points == 0 {
		return fault.ErrNoPoints
	}
	seen := map[string]string{}
	for _, name := range g.table.GroupNames[:len(g.groups)] {
		folded := strings.ToLower(strings.TrimRight(name, ". "))
		if other, found := seen[folded]; found {
			g.Note("%s and %s look alike but are written differently, so they are two groups", cell.Quote(other), cell.Quote(name))
			break
		}
		seen[folded] = name
	}
	return cmp.Or(g.totals, g.doubt)
}
