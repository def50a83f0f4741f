package layout

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
)

// decideGeo decides whether the points are places, and puts longitude first. Names
// outrank the order in --geo.
func (l *Layout) decideGeo() error {
	forced := l.opts.forcesGeo()
	if l.opts.Geo == "off" {
		return nil
	}
	if first := &l.columns[l.Coords[0]]; first.part > 0 {
		c := &l.columns[first.from]
		switch surface := cell.SurfaceOf(c.CRS); {
		case c.CRS == "":
			l.mayBeDegrees = !forced && len(l.Coords) > 1 && (c.isShape || len(c.parts) == 2)
		case surface == cell.Unknown && !forced:
			return fault.New("netsim does not know the crs %s", cell.Quote(c.CRS)).Advise("give --geo off if it is projected, or --geo lonlat if it is in degrees")
		case surface == cell.Plane && forced:
			return fault.New("the crs %s is projected, so its coordinates are not degrees", c.CRS).Advise("leave out --geo")
		}
	}
	lon, lat := l.meaning(meansLongitude, l.Coords), l.meaning(meansLatitude, l.Coords)
	switch l.Geo = forced || lon != nil && lat != nil; {
	case !l.Geo:
		return nil
	case len(l.Coords) != 2 && forced:
		return fault.New("a longitude and a latitude need 2 columns, not %d (%s)", len(l.Coords), l.titles(l.Coords)).Advise("choose them with --columns")
	case len(l.Coords) != 2:
		return fault.New("longitude and latitude cannot be mixed with other coordinates (%s)", l.titles(l.Coords)).
			Advise("choose those two with --columns, or pass --geo off")
	case len(lat) == 1 && lat[0] == l.Coords[0], len(lon) == 1 && lon[0] == l.Coords[1], len(lon) != 1 && len(lat) != 1 && l.opts.Geo == "latlon":
		slices.Reverse(l.Coords)
	}
	l.axes = [2]axis{l.newAxis(l.Coords[0], "longitude", "EW", 360), l.newAxis(l.Coords[1], "latitude", "NS", 90)}
	return nil
}

// An axis says how longitude or latitude is written.
type axis struct {
	name, letters  string // the positive hemisphere first
	limit, unit    float64
	column, letter int   // the second holds the hemisphere, or is None
	sixtieths      []int // the columns of minutes and of seconds
	hemisphere     byte  // if the column's name gives it
}

var hemisphereInName = regexp.MustCompile(`(?i)(?:[(\[°]|deg(?:rees?)?[ _]) *(s|w|south|west)[)\]]?$`)

func (l *Layout) newAxis(j int, name, letters string, limit float64) axis {
	c := &l.columns[j]
	a := axis{name: name, letters: letters, limit: limit, unit: 1, column: j, letter: None, sixtieths: l.sixtiethsAfter(j)}
	if hasWord(c.Name, "e7") {
		a.unit = 1e7
	} else if hasWord(c.Name, "e6") {
		a.unit = 1e6
	}
	if match := hemisphereInName.FindStringSubmatch(c.Name); match != nil {
		a.hemisphere = cell.Hemisphere(match[1])
	}
	// Numbers that have their own signs take none from a column, which may be a wind or a side of the road.
	if c.part > 0 || slices.ContainsFunc(l.sample.Rows, func(r Row) bool { return strings.HasPrefix(r.Cell(j), "-") }) {
		return a
	}
	for k, other := range l.columns[:l.width] {
		joined := strings.Join(words(other.Name), "")
		byName := other.meaning == c.meaning && c.meaning != meansNothing || isAmong(joined, "ns ew") || strings.Contains(joined, "hemi")
		if (k == j+1+len(a.sixtieths) || byName && a.letter == None) && l.holdsLetters(k, letters) {
			a.letter = k
		}
	}
	return a
}

// sixtiethsAfter returns the columns of minutes and seconds that follow one such as lat_deg.
func (l *Layout) sixtiethsAfter(j int) (columns []int) {
	if m := l.columns[j].meaning; m != meansLongitude && m != meansLatitude || l.columns[j].part > 0 {
		return nil
	}
	name := words(l.columns[j].Name)
	for k, units := range []string{"d deg degree degrees", "m min minute minutes", "s sec second seconds"}[:min(3, l.width-j)] {
		// The unit is not enough, since height_m may follow.
		w := words(l.columns[j+k].Name)
		if len(w) == 0 || !isAmong(w[len(w)-1], units) || len(w) > 1 && !slices.Equal(w[:len(w)-1], name[:len(name)-1]) {
			break
		} else if k > 0 {
			columns = append(columns, j+k)
		}
	}
	return columns
}

// holdsLetters reports whether column j has mostly these hemispheres, and no others.
func (l *Layout) holdsLetters(j int, letters string) bool {
	n := 0
	for _, r := range l.sample.Rows {
		if letter := cell.Hemisphere(r.Cell(j)); strings.IndexByte(letters, letter) >= 0 {
			n++
		} else if letter != 0 {
			return false
		}
	}
	return 2*n >= max(l.columns[j].filled(), 1)
}

// degrees reads a longitude or a latitude.
func (r *Reader) degrees(row *Row, a *axis) (float64, *fault.Error) {
	c, letter := &r.columns[a.column], byte(0)
	x, ok := r.number(row, a.column)
	if s := row.Cell(a.column); !ok {
		if x, letter, ok = cell.Degrees(s); !ok || c.part > 0 || cell.IsNumber(s) {
			return 0, r.whyNot(row, a.column)
		}
	}
	for k, j := range a.sixtieths {
		part, ok := r.number(row, j)
		if !ok || part < 0 || part > 60 {
			return 0, r.columns[j].blame(fault.Invalid("the value is not a number from 0 to 60"))
		}
		x += math.Copysign(part/[]float64{60, 3600}[k], x)
	}
	if letter = max(letter, a.hemisphere); a.letter != None && x != 0 {
		if letter = cell.Hemisphere(row.Cell(a.letter)); letter == 0 {
			return 0, r.columns[a.letter].blame(fault.Invalid("%s is not %c or %c", cell.Quote(row.Cell(a.letter)), a.letters[0], a.letters[1]))
		}
	}
	if x /= a.unit; letter == a.letters[1] {
		x = 0 - math.Abs(x)
	} else if letter != 0 && (letter != a.letters[0] || x < 0) {
		return 0, c.blame(fault.Invalid("%v %c is not a %s", x, letter, a.name))
	}
	if math.Abs(x) > a.limit {
		return 0, c.blame(fault.Invalid("%s %v is outside -%v to %[3]v", a.name, x, a.limit)).
			Advise("check the order of the columns, or pass --geo off if they are not degrees")
	} else if math.Abs(x) > 180 {
		x -= math.Copysign(360, x)
	}
	return x, nil
}

// Doubt returns the fault of taking these points for a plane, if they may well be places.
func (l *Layout) Doubt(coords []float64) error {
	if !l.mayBeDegrees {
		return nil
	}
	for point := range slices.Chunk(coords, len(l.Coords)) {
		if x, y := math.Abs(point[0]), math.Abs(point[1]); min(x, y) > 90 || max(x, y) > 360 {
			return nil
		}
	}
	orders := "--geo lonlat"
	if !l.columns[l.columns[l.Coords[0]].from].isShape {
		orders = "--geo latlon or " + orders
	}
	return fault.New("the positions have no crs, and all their numbers could be degrees").Advise("give %s if they are, or --geo off if they are not", orders)
}
