package pointio

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
)

// An axis says how longitude or latitude is written.
type axis struct {
	name, letters string // the positive hemisphere first
	limit         float64
	column        int
	letter        int    // the column of the hemisphere, or none
	sixtieths     [2]int // the columns of minutes and of seconds, or none
	unit          float64
	hemisphere    byte // if the column's name gives it
}

var hemisphereInName = regexp.MustCompile(`(?i)(?:[(\[°]|deg(?:rees?)?[ _]) *(s|w|south|west)[)\]]?$`)

func (l *layout) newAxis(j int, name, letters string, limit float64) axis {
	a := axis{name: name, letters: letters, limit: limit, column: j, letter: none, sixtieths: [2]int{none, none}, unit: 1}
	c := &l.columns[j]
	if w := words(c.name); slices.Contains(w, "e7") {
		a.unit = 1e7
	} else if slices.Contains(w, "e6") {
		a.unit = 1e6
	}
	if match := hemisphereInName.FindStringSubmatch(c.name); match != nil {
		a.hemisphere = cell.Hemisphere(match[1])
	}
	next := j + 1
	for k := 0; k < 2 && next < l.width && l.columns[next].meaning == meansSixtieths; k++ {
		a.sixtieths[k], next = next, next+1
	}
	// Numbers that have their own signs take none from a column, which may be a wind or a side of the road.
	if c.part > 0 || slices.ContainsFunc(l.rows, func(r row) bool { return strings.HasPrefix(r.cell(j), "-") }) {
		return a
	}
	others := l.columns[:l.width].where(func(other *column) bool {
		return other.meaning == c.meaning && c.meaning != meansNothing || namesHemisphere(other.name)
	})
	for _, k := range append([]int{next}, others...) { // GPSLatitudeRef may come first
		if a.letter == none && k < l.width && l.holdsLetters(k, letters) {
			a.letter = k
		}
	}
	return a
}

// holdsLetters reports whether column j has mostly these hemispheres, and no others.
func (l *layout) holdsLetters(j int, letters string) bool {
	n := 0
	for _, r := range l.rows {
		if letter := cell.Hemisphere(r.cell(j)); strings.IndexByte(letters, letter) >= 0 {
			n++
		} else if letter != 0 {
			return false
		}
	}
	return 2*n >= max(l.columns[j].filled(), 1)
}

// findMinutes finds the columns of minutes and seconds in lat_deg, lat_min, lat_sec.
func (l *layout) findMinutes() {
	endsWith := func(j int, names string) bool {
		w := words(l.columns[j].name)
		return len(w) > 0 && slices.Contains(strings.Fields(names), w[len(w)-1])
	}
	for j := range l.width {
		if m := l.columns[j].meaning; m != meansLongitude && m != meansLatitude || !endsWith(j, "d deg degree degrees") {
			continue
		}
		for k, names := range []string{"m min minute minutes", "s sec second seconds"} {
			if j+k+1 == l.width || !endsWith(j+k+1, names) {
				break
			}
			l.columns[j+k+1].meaning = meansSixtieths
		}
	}
}

// degrees reads a longitude or a latitude.
func (b *batch) degrees(r *row, a *axis) (float64, *Error) {
	c, letter := &b.columns[a.column], a.hemisphere
	x, e := b.number(r, a.column)
	if s := r.cell(a.column); e != nil {
		var ok bool
		if x, letter, ok = cell.Degrees(s); !ok || c.part > 0 || cell.IsNumber(s) {
			return 0, e
		}
		letter = max(letter, a.hemisphere)
	}
	for k, j := range a.sixtieths {
		if j == none {
			break
		}
		part, e := b.number(r, j)
		if e != nil {
			return 0, e
		} else if part < 0 || part > 60 {
			return 0, invalidf("%v is outside 0 to 60", part).in(&b.columns[j])
		}
		x += math.Copysign(part/[]float64{60, 3600}[k], x)
	}
	if a.letter != none && x != 0 {
		if letter = cell.Hemisphere(r.cell(a.letter)); letter == 0 {
			return 0, invalidf("%s is not %c or %c", cell.Quote(r.cell(a.letter)), a.letters[0], a.letters[1]).in(&b.columns[a.letter])
		}
	}
	switch x /= a.unit; {
	case letter == a.letters[1]:
		x = 0 - math.Abs(x)
	case letter != 0 && (letter != a.letters[0] || x < 0):
		return 0, invalidf("%v %c is not a %s", x, letter, a.name).in(c)
	}
	switch {
	case math.Abs(x) > a.limit:
		return 0, invalidf("%s %v is outside -%v to %[3]v", a.name, x, a.limit).in(c).advise("check the order of the columns, or pass --geo off if they are not degrees")
	case math.Abs(x) > 180:
		x -= math.Copysign(360, x)
	}
	return x, nil
}
