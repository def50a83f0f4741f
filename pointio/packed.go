package pointio

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/pointio/internal/cell"
)

// shapeColumns returns the first columns of a format whose rows are geometries: the
// parts of a vertex. The geometry itself goes in the first cell.
func shapeColumns(crs string) columns {
	return columns{{primary: true, crs: crs, parts: []int{0, 1, 2}, part: 1}, {part: 2}, {part: 3}}
}

// unpack judges the sampled cells, and adds a column for each part of a packed one.
func (l *layout) unpack() {
	for _, r := range l.rows {
		for j, s := range r.cells {
			l.columns[j].seen[cell.KindOf(s)]++
		}
	}
	for j := range l.width {
		c := &l.columns[j]
		if half := (c.filled() - c.seen[cell.Missing]) / 2; c.primary || c.seen[cell.Geometry] > half {
			l.unpackShapes(j)
		} else if c.seen[cell.List] > half {
			l.unpackLists(j)
		}
	}
}

func (l *layout) addParts(j, n int) {
	for k := range n {
		l.columns[j].parts = append(l.columns[j].parts, len(l.columns))
		l.columns = append(l.columns, column{name: fmt.Sprint(l.columns[j].name, ".", k+1), named: true, from: j, part: k + 1})
	}
}

// unpackLists needs most of the lists to be equally long; the others are then bad rows.
func (l *layout) unpackLists(j int) {
	votes := map[int]int{}
	for _, r := range l.rows {
		n := cell.ListLen(r.cell(j))
		if votes[n]++; n > 1 && n <= maxColumns && 2*votes[n] > l.columns[j].seen[cell.List] {
			l.addParts(j, n)
			return
		}
	}
}

func (l *layout) unpackShapes(j int) {
	prefix := ""
	if l.columns[j].parts == nil {
		prefix = l.columns[j].name + "."
		l.addParts(j, 3)
	}
	c := &l.columns[j]
	c.isShape = true
	var shape cell.Shape
	for _, r := range l.rows {
		if shape.Read(r.cell(j)) != nil {
			continue
		}
		if c.crs = cmp.Or(c.crs, shape.CRS); shape.GeoJSON {
			c.crs = cmp.Or(c.crs, cell.WGS84)
		}
		l.columns[c.parts[2]].seen[cell.Empty]++
		if cell.IsFinite(shape.XYZ[2]) {
			l.columns[c.parts[2]].seen[cell.Number]++
		}
	}
	names, meanings := []string{"x", "y", "z"}, []meaning{meansNothing, meansNothing, meansNothing}
	if cell.SurfaceOf(c.crs) == cell.Earth {
		names, meanings = []string{"longitude", "latitude", "altitude"}, []meaning{meansLongitude, meansLatitude, meansNothing}
	}
	if prefix == "" && slices.ContainsFunc(l.columns, func(other column) bool { return slices.Contains(names, other.name) }) {
		prefix = "geometry."
	}
	for k, index := range c.parts {
		part := &l.columns[index]
		part.name, part.named, part.meaning, part.whole = prefix+names[k], true, meanings[k], true
	}
}

// partsOf returns the coordinates in a packed column. A geometry's z is one only where
// no crs says that it is a height above a map.
func (l *layout) partsOf(j int) []int {
	c := &l.columns[j]
	if c.isShape && (c.crs != "" || l.opts.forcesGeo() || l.columns[c.parts[2]].seen[cell.Number] == 0) {
		return slices.Clone(c.parts[:2])
	}
	return slices.Clone(c.parts)
}

// findPacked finds the packed column that the chosen ones are parts of.
func (l *layout) findPacked() error {
	for _, j := range l.needed() {
		c := &l.columns[j]
		switch {
		case c.part == 0:
		case j == l.label || j == l.group:
			return failf("column %s is part of a geometry or a list, so it cannot name a point or a group", c.title())
		case l.packed != none && l.packed != c.from:
			return failf("columns %s both hold geometries or lists", l.columns.titles([]int{l.packed, c.from})).advise("choose one with --columns")
		default:
			l.packed = c.from
		}
	}
	if l.opts.Each && (l.packed == none || !l.columns[l.packed].isShape) {
		return failf("the rows are not geometries, so each has only one point").advise("use --group-by in place of --each")
	}
	return nil
}

// addPacked adds the point of a list, or one for each vertex of a geometry.
func (b *batch) addPacked(r *row) *Error {
	c, s := &b.columns[b.packed], r.cell(b.packed)
	invalid := func(format string, args ...any) *Error {
		if c.part > 0 {
			return invalidf(format, args...)
		}
		return invalidf(format, args...).in(c)
	}
	if !c.isShape {
		var err error
		if b.parts, err = cell.AppendList(b.parts[:0], s); err != nil {
			return invalid("%v", err)
		} else if len(b.parts) != len(c.parts) {
			return invalid("the list has %s, but others have %d", text.Count(len(b.parts), "number"), len(c.parts))
		}
		return b.addPoint(r)
	}
	if err := b.shape.Read(s); err != nil {
		return invalid("%v", err)
	}
	if b.shape.CRS != "" && b.shape.CRS != c.crs {
		return errTwoSystems(b.shape.CRS)
	}
	for b.parts = range slices.Chunk(b.shape.XYZ, 3) {
		if e := b.addPoint(r); e != nil {
			return e
		}
	}
	return nil
}

func errTwoSystems(crs string) *Error {
	return failf("the crs %s is not that of the first rows; give them all one crs", cell.Quote(crs))
}
