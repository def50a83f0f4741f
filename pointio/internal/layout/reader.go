package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
)

// A Reader takes the points from rows, on one goroutine.
type Reader struct {
	*Layout
	Mark          byte // the decimal mark; the first number that has one sets it
	Terse         bool // faults need no cause, since nobody will read it
	Points, Radii []float64
	Counts        []float64 // of each point, if there is a Counter

	parts []float64 // of the packed cell: a list, or one vertex
}

// Read appends the point of a row, or one for each vertex of its geometry. After a
// fault it has appended none.
func (r *Reader) Read(row *Row) *fault.Error {
	points, radii := len(r.Points), len(r.Radii)
	e := r.read(row)
	if e != nil {
		r.Points, r.Radii = r.Points[:points], r.Radii[:radii]
	} else if r.Counter != None {
		count, ok := r.number(row, r.Counter)
		if !ok { // only the columns in use must hold numbers
			count = math.NaN()
		}
		r.Counts = append(r.Counts, count)
	}
	return e
}

func (r *Reader) read(row *Row) *fault.Error {
	if row.Fault != nil {
		return row.Fault
	}
	for _, j := range r.watched {
		if cell.IsNumber(row.Cell(j)) {
			return r.columns[j].blame(fault.New("%s is a number, but the first rows have none in this column", cell.Quote(row.Cell(j)))).
				Advise("say which columns are coordinates with --columns")
		}
	}
	if r.Group != None && row.Cell(r.Group) == "" {
		return r.columns[r.Group].blame(fault.Invalid("the group is empty or missing"))
	}
	switch {
	case r.packed == None:
		return r.readPoint(row)
	case r.columns[r.packed].isShape:
		return r.readShape(row, &r.columns[r.packed])
	}
	return r.readList(row, &r.columns[r.packed])
}

func (r *Reader) readList(row *Row, c *column) *fault.Error {
	r.parts = r.parts[:0]
	for _, item := range cell.Items(row.Cell(r.packed)) {
		x, ok := cell.Parse(item, '.')
		if !ok {
			return c.blame(fault.Invalid("in the list, %s", cell.WhyNot(item, '.')))
		}
		r.parts = append(r.parts, x)
	}
	if len(r.parts) != len(c.parts) {
		return c.blame(fault.Invalid("the list has %s, but others have %d", text.Count(len(r.parts), "number"), len(c.parts)))
	}
	return r.readPoint(row)
}

func (r *Reader) readShape(row *Row, c *column) *fault.Error {
	shape, err := cell.ReadShape(row.Cell(r.packed))
	switch {
	case err != nil && c.part > 0: // the file has no such column to name
		return fault.Invalid("%v", err)
	case err != nil:
		return c.blame(fault.Invalid("%v", err))
	case shape.CRS != "" && shape.CRS != c.CRS:
		return TwoSystems(shape.CRS)
	}
	for r.parts = range slices.Chunk(shape.XYZ, 3) {
		if e := r.readPoint(row); e != nil {
			return e
		}
	}
	return nil
}

func (r *Reader) readPoint(row *Row) *fault.Error {
	for k, j := range r.Coords {
		if r.Geo {
			x, e := r.degrees(row, &r.axes[k])
			if r.Points = append(r.Points, x); e != nil {
				return e
			}
		} else if x, ok := r.number(row, j); ok {
			r.Points = append(r.Points, x)
		} else {
			return r.whyNot(row, j)
		}
	}
	if r.Radius == None {
		return nil
	}
	radius, ok := r.number(row, r.Radius)
	if r.Radii = append(r.Radii, radius); !ok {
		return r.whyNot(row, r.Radius)
	} else if radius < 0 {
		return r.columns[r.Radius].blame(fault.Invalid("the radius %v is negative", radius))
	}
	return nil
}

// number reads column j, and reports whether it holds a finite number.
func (r *Reader) number(row *Row, j int) (x float64, ok bool) {
	s := row.Cell(j)
	switch {
	case r.packed != None && r.columns[j].part > 0:
		x = r.parts[r.columns[j].part-1]
	case s == "" && row.Numbers != nil:
		x = row.Numbers[j]
	default:
		if x, ok = cell.Parse(s, r.Mark); ok || r.Mark != cell.NoMark || !cell.IsNumber(s) {
			return x, ok
		}
		if mark := cell.MarkOf(s); mark == '.' || r.sample.TrustComma || !cell.MayBeThousands(s) {
			r.Mark = mark
		}
		return cell.Parse(s, r.Mark)
	}
	return x, cell.IsFinite(x)
}

// whyNot explains a cell that number refused.
func (r *Reader) whyNot(row *Row, j int) *fault.Error {
	if r.Terse {
		return &fault.Error{Skippable: true}
	}
	c, s := &r.columns[j], row.Cell(j)
	if c.part > 0 {
		s = ""
	} else if s == "" && row.Numbers != nil {
		s = text.Exact(row.Numbers[j])
	}
	e := c.blame(fault.Invalid("%s", cell.WhyNot(s, r.Mark)))
	if _, letter, isAngle := cell.Degrees(s); !r.Geo && isAngle && (letter != 0 || strings.Contains(s, "°")) {
		return e.Advise("if the columns are places, give --geo latlon or --geo lonlat")
	} else if r.byContent && !c.mostlyNumeric() {
		return e.Advise("if this column is not a coordinate, choose with --columns")
	}
	return e
}
