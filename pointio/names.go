package pointio

import (
	"slices"
	"strings"
	"unicode"

	"github.com/netsim/netsim/pointio/internal/cell"
)

// words splits a column's name into lower-case words, less any unit in
// brackets: "decimalLatitude (°)" gives "decimal" and "latitude".
func words(name string) []string {
	if i := strings.IndexAny(name, "(["); i > 0 {
		name = name[:i]
	}
	var spaced strings.Builder
	previous := ' '
	for i, r := range name {
		startsWord := unicode.IsUpper(previous) && i+1 < len(name) && unicode.IsLower(rune(name[i+1])) // XCoord
		if unicode.IsUpper(r) && (unicode.IsLower(previous) || startsWord) {
			spaced.WriteByte(' ')
		}
		if previous = r; !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			r = ' '
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.Fields(spaced.String())
}

// A meaning is what a column's name says about it.
type meaning int

const (
	meansNothing meaning = iota
	meansX
	meansY
	meansZ
	meansLongitude
	meansLatitude
	meansEasting
	meansNorthing
	meansSixtieths // minutes or seconds, after a column of degrees
	meansIndex     // this and the rest are never coordinates
	meansClass
	meansName
)

// meaningOf also reports whether the whole name has the meaning (lat) or only
// one of its words (pickup_lat).
func meaningOf(name string) (m meaning, whole bool) {
	w := words(name)
	if len(w) == 0 {
		if name == "#" {
			return meansIndex, true
		}
		return meansNothing, false
	}
	switch strings.Join(w, "") {
	case "x":
		return meansX, true
	case "y":
		return meansY, true
	case "z":
		return meansZ, true
	case "lon", "lng", "long", "longitude":
		return meansLongitude, true
	case "lat", "latitude":
		return meansLatitude, true
	case "easting", "eastings":
		return meansEasting, true
	case "northing", "northings":
		return meansNorthing, true
	case "id", "index", "idx", "row", "rowid", "rowname", "rownames", "fid", "objectid", "uid", "uuid", "unnamed0", "level0",
		"date", "datetime", "timestamp": // which a spreadsheet may save as numbers
		return meansIndex, true
	case "label", "labels", "class", "target":
		return meansClass, true
	case "name":
		return meansName, true
	}
	switch w[len(w)-1] {
	case "id":
		return meansIndex, false
	case "label", "class":
		return meansClass, false
	case "name":
		return meansName, false
	}
	for _, word := range w {
		if m := axisIn(strings.TrimRight(word, "0123456789")); m != meansNothing {
			return m, false
		}
	}
	if dot := strings.LastIndexByte(name, '.'); dot > 0 { // nested JSON: position.x
		if m, whole := meaningOf(name[dot+1:]); whole && m <= meansZ {
			return m, false
		}
	}
	return meansNothing, false
}

// axisIn reports whether a word names an axis of a map. Exports run words
// together, as in GPSLATITUDE and LATDD.
func axisIn(word string) meaning {
	switch word {
	case "lon", "lng", "long", "londd", "longdd", "longitud", "longitudine", "längengrad":
		return meansLongitude
	case "lat", "latdd", "latitud", "latitudine", "breitengrad": //nolint:misspell // Italian
		return meansLatitude
	case "easting", "eastings":
		return meansEasting
	case "northing", "northings":
		return meansNorthing
	}
	switch {
	case strings.Contains(word, "longitude"):
		return meansLongitude
	case strings.Contains(word, "latitude"):
		return meansLatitude
	}
	return meansNothing
}

func meaningsIn(names []string) (has [meansName + 1]bool) {
	for _, name := range names {
		m, _ := meaningOf(name)
		has[m] = true
	}
	return has
}

// namesCoordinates reports whether names include both axes of a plane or a map.
func namesCoordinates(names []string) bool {
	has := meaningsIn(names)
	return has[meansX] && has[meansY] || has[meansLongitude] && has[meansLatitude] || has[meansEasting] && has[meansNorthing]
}

// namesRemarks reports whether a column is for notes, which are often all empty.
func namesRemarks(name string) bool {
	return slices.ContainsFunc(words(name), func(word string) bool {
		return slices.Contains([]string{"note", "comment", "remark", "description"}, strings.TrimSuffix(word, "s"))
	})
}

func namesHemisphere(name string) bool {
	joined := strings.Join(words(name), "")
	return joined == "ns" || joined == "ew" || strings.Contains(joined, "hemi")
}

// labelRank orders the columns that could label the points: the highest wins,
// and 0 never does.
func labelRank(c *column) int {
	hasText := c.seen[cell.Text]+c.seen[cell.Angle] > 0 && c.parts == nil
	switch {
	case c.meaning == meansName && c.whole:
		return 6
	case !hasText:
		return 0
	case c.meaning == meansName:
		return 5
	}
	switch name := strings.ToLower(c.name); {
	case slices.Contains([]string{"title", "place", "site", "station", "city", "town", "location"}, name):
		return 4
	case name == "label":
		return 3
	case c.meaning == meansIndex:
		return 2
	case c.meaning == meansClass:
		return 0
	}
	return 1
}
