package layout

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
)

// VertexColumns are the first columns of a format whose rows are geometries. They
// stand for the parts of a vertex, and the geometry itself goes in the first cell.
func VertexColumns(crs string) []Column { return []Column{{Primary: true, CRS: crs}, {}, {}} }

// unpack adds a column for each part of a geometry or a list.
func (l *Layout) unpack() {
	for j := range l.width {
		c := &l.columns[j]
		if half := (c.filled() - c.seen[cell.Missing]) / 2; c.Primary || c.seen[cell.Geometry] > half {
			l.unpackShapes(j)
		} else if c.seen[cell.List] > half {
			l.unpackLists(j)
		}
	}
}

func (l *Layout) addParts(j, n int) {
	for k := range n {
		l.columns[j].parts = append(l.columns[j].parts, len(l.columns))
		l.columns = append(l.columns, column{Column: Column{Name: fmt.Sprint(l.columns[j].Name, ".", k+1)}, named: true, from: j, part: k + 1})
	}
}

// unpackLists needs most of the lists to be equally long; the others are then bad rows.
func (l *Layout) unpackLists(j int) {
	votes := map[int]int{}
	for _, r := range l.sample.Rows {
		n := len(cell.Items(r.Cell(j)))
		if votes[n]++; n > 1 && n <= MaxColumns && 2*votes[n] > l.columns[j].seen[cell.List] {
			l.addParts(j, n)
			return
		}
	}
}

func (l *Layout) unpackShapes(j int) {
	prefix := l.columns[j].Name + "."
	if c := &l.columns[j]; c.Primary && !c.named { // VertexColumns
		prefix, c.parts = "", []int{0, 1, 2}
	} else {
		l.addParts(j, 3)
	}
	c := &l.columns[j]
	c.isShape = true
	for _, r := range l.sample.Rows {
		if shape, err := cell.ReadShape(r.Cell(j)); err == nil {
			if c.CRS = cmp.Or(c.CRS, shape.CRS); shape.GeoJSON {
				c.CRS = cmp.Or(c.CRS, cell.WGS84)
			}
			if cell.IsFinite(shape.XYZ[2]) {
				l.columns[c.parts[2]].seen[cell.Number]++
			}
		}
	}
	names := []string{"x", "y", "z"}
	if cell.SurfaceOf(c.CRS) == cell.Earth {
		names = []string{"longitude", "latitude", "altitude"}
	}
	if prefix == "" && slices.ContainsFunc(l.columns, func(other column) bool { return slices.Contains(names, other.Name) }) {
		prefix = "geometry."
	}
	for k, index := range c.parts {
		part := &l.columns[index]
		part.Name, part.named, part.from, part.part = prefix+names[k], true, j, k+1
		part.meaning, part.whole = meaningOf(names[k])
	}
}

// partsOf returns the coordinates in a packed column. A geometry's z is one only where
// no crs says that it is a height above a map.
func (l *Layout) partsOf(j int) []int {
	c := &l.columns[j]
	if c.isShape && (c.CRS != "" || l.opts.forcesGeo() || l.columns[c.parts[2]].seen[cell.Number] == 0) {
		return slices.Clone(c.parts[:2])
	}
	return slices.Clone(c.parts)
}

// findPacked finds the packed column that the chosen ones are parts of.
func (l *Layout) findPacked() error {
	for _, j := range l.Used() {
		switch c := &l.columns[j]; {
		case c.part == 0:
		case j == l.Label || j == l.Group:
			return fault.New("column %s is part of a geometry or a list, so it cannot name a point or a group", c.title())
		case l.packed != None && l.packed != c.from:
			return fault.New("columns %s both hold geometries or lists", l.titles([]int{l.packed, c.from})).Advise("choose one with --columns")
		default:
			l.packed = c.from
		}
	}
	if l.opts.Each && (l.packed == None || !l.columns[l.packed].isShape) {
		return fault.New("the rows are not geometries, so each has only one point").Advise("use --group-by in place of --each")
	}
	return nil
}

// CRS returns that of the points, if they declare one other than WGS 84.
func (l *Layout) CRS() string {
	if l.packed == None || l.columns[l.packed].CRS == cell.WGS84 {
		return ""
	}
	return l.columns[l.packed].CRS
}

// TwoSystems is the fault of a row with a crs of its own.
func TwoSystems(crs string) *fault.Error {
	return fault.New("the crs %s is not that of the first rows; give them all one crs", cell.Quote(crs))
}
