package pointio

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/netsim/netsim/pointio/internal/format"
	"github.com/netsim/netsim/pointio/internal/layout"
)

const manyBatches = 512

// A gatherer is the format.Sink: it fills batches on all cores, and joins them in order.
type gatherer struct {
	ctx    context.Context
	opts   Options
	table  *Table
	parts  chan *Table // where Scan's batches go, in place of the table
	layout *layout.Layout
	queue  []*batch

	mark         byte // the decimal mark, once one has been seen
	points, rows int
	room         int         // the coordinates of the last batch, as a guess for the next
	coords       [][]float64 // of each batch
	groups       map[string]int32
	checks
}

func (g *gatherer) read(input io.Reader) error {
	write, err := g.readFormat(input)
	if _, err = g.Wait(err); err != nil {
		return err
	}
	if len(g.coords) > manyBatches {
		debug.FreeOSMemory() // or the spent input would be a third copy
	}
	if g.table.Coords = slices.Concat(g.coords...); g.opts.KeepSource {
		g.table.write = write
	}
	return g.conclude()
}

func (g *gatherer) Note(format string, args ...any) {
	g.table.Notes = append(g.table.Notes, fmt.Sprintf(format, args...))
}

func (g *gatherer) Start(s *layout.Sample) (*layout.Layout, error) {
	t, l := g.table, layout.New(s, g.opts.forLayout(g.table.Name))
	t.AllColumns = l.Names(l.All())
	if err := l.Choose(); err != nil {
		return nil, err
	}
	t.Dim, t.Geo, t.CRS = len(l.Coords), l.Geo, l.CRS()
	t.Columns, t.titles, t.Unused = l.Names(l.Coords), l.Titles(l.Coords), l.Names(l.Unused())
	g.layout, g.mark, g.groups = l, l.Mark, map[string]int32{}
	g.checks = checks{ignored: map[string]tally{}, lastCount: -1, sums: make([]float64, t.Dim)}
	return l, nil
}

func (g *gatherer) Add(block format.Block) error {
	g.queue = append(g.queue, g.begin(block))
	return cmp.Or(g.joinUntil(min(2*runtime.GOMAXPROCS(0), 32)), g.ctx.Err())
}

func (g *gatherer) Wait(later error) (rows int, err error) {
	err = cmp.Or(g.joinUntil(0), later)
	return g.rows, err
}

func (g *gatherer) begin(block format.Block) *batch {
	b := &batch{block: block, opts: &g.opts, filled: make(chan struct{})}
	b.Reader = layout.Reader{Layout: g.layout, Mark: g.mark, Points: make([]float64, 0, g.room+g.room/64)}
	go b.fill()
	return b
}

// joinUntil joins the oldest batches, until no more than n are waiting.
func (g *gatherer) joinUntil(n int) error {
	for len(g.queue) > n {
		b := g.queue[0]
		g.queue = slices.Delete(g.queue, 0, 1)
		if <-b.filled; g.mark != 0 && b.Mark != g.mark { // it began before the mark was known
			b = g.begin(b.block)
			<-b.filled
		}
		if err := g.join(b); err != nil {
			g.queue = nil
			return err
		}
	}
	return nil
}

// join adds a filled batch to the table, or hands it to Scan.
func (g *gatherer) join(b *batch) error {
	t, part := g.table, *g.table
	part.Coords, part.Radii, part.origins, part.labels, part.sources = b.Points, b.Radii, b.origins, b.labels, b.sources
	for k := range part.origins {
		part.origins[k].row += g.rows
	}
	if err := g.check(b, &part); err != nil {
		return err
	}
	part.Groups = g.numberGroups(b, &part)
	part.GroupNames = t.GroupNames
	switch {
	case g.parts == nil:
		for _, o := range part.origins {
			t.origins = append(t.origins, origin{g.points + o.point, o.row, o.line})
		}
		g.coords, t.Radii, t.Groups = append(g.coords, part.Coords), append(t.Radii, part.Radii...), append(t.Groups, part.Groups...)
		t.labels, t.sources = append(t.labels, part.labels...), append(t.sources, part.sources...)
	case g.doubt != nil:
		return g.doubt
	case b.points > 0:
		select {
		case g.parts <- &part:
		case <-g.ctx.Done():
		}
	}
	g.mark, g.room, g.rows, g.points = b.Mark, len(b.Points), g.rows+b.rows, g.points+b.points
	return nil
}

// numberGroups returns the group of each point. With Each, a row is one.
func (g *gatherer) numberGroups(b *batch, part *Table) (groups []int32) {
	t := g.table
	for _, name := range b.groups {
		group, known := g.groups[name]
		if !known {
			group, name = int32(len(t.GroupNames)), strings.Clone(name)
			g.groups[name], t.GroupNames = group, append(t.GroupNames, name)
		}
		groups = append(groups, group)
	}
	for i := 0; g.opts.Each && i < b.points; i++ {
		if i == 0 || part.Row(i) != part.Row(i-1) {
			t.GroupNames = append(t.GroupNames, cmp.Or(part.Label(i), strconv.Itoa(part.Row(i))))
		}
		groups = append(groups, int32(len(t.GroupNames)-1))
	}
	return groups
}
