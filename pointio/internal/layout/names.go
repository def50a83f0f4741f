package layout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/netsim/netsim/pointio/internal/cell"
)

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
	meansIndex // this and the rest are never coordinates
	meansClass
	meansName
)

// The vocabulary has whole names, and words of a longer one: the last, for a column that
// is no coordinate. An index includes dates, which a spreadsheet may save as numbers.
var vocabulary = []struct {
	meaning      meaning
	whole, words string
}{
	{meansIndex, "id index idx row rowid rowname rownames fid objectid uid uuid unnamed0 level0 date datetime timestamp", "id"},
	{meansClass, "label labels class target", "label class"},
	{meansName, "name", "name"},
	{meansLongitude, "lon lng long longitude", "lon lng long londd longdd longitud longitudine längengrad"},
	{meansLatitude, "lat latitude", "lat latdd latitud latitudine breitengrad"}, //nolint:misspell // Italian
	{meansEasting, "easting eastings", "easting eastings"},
	{meansNorthing, "northing northings", "northing northings"},
	{meansX, "x", ""},
	{meansY, "y", ""},
	{meansZ, "z", ""},
}

// meaningOf also reports whether the whole name has the meaning (lat) or only
// one of its words (pickup_lat).
func meaningOf(name string) (m meaning, whole bool) {
	w := words(name)
	if name == "#" {
		return meansIndex, true
	} else if len(w) == 0 {
		return meansNothing, false
	}
	joined := strings.Join(w, "")
	for _, v := range vocabulary {
		if isAmong(joined, v.whole) {
			return v.meaning, true
		}
		has := func(word string) bool { return isAmong(strings.TrimRight(word, "0123456789"), v.words) }
		switch {
		case v.meaning >= meansIndex && isAmong(w[len(w)-1], v.words),
			v.meaning < meansIndex && slices.ContainsFunc(w, has),
			v.meaning == meansLongitude && strings.Contains(joined, "longitude"), // run together, as in GPSLONGITUDE
			v.meaning == meansLatitude && strings.Contains(joined, "latitude"),
			v.meaning <= meansZ && strings.HasSuffix(strings.ToLower(name), "."+v.whole): // nested JSON: position.x
			return v.meaning, false
		}
	}
	return meansNothing, false
}

// words splits a column's name into lower-case words, less any unit in
// brackets: "decimalLatitude (°)" gives "decimal" and "latitude".
func words(name string) []string {
	if i := strings.IndexAny(name, "(["); i > 0 {
		name = name[:i]
	}
	spaced, previous := make([]rune, 0, 32), ' '
	for i, r := range name {
		startsWord := unicode.IsUpper(previous) && i+1 < len(name) && unicode.IsLower(rune(name[i+1])) // XCoord
		if unicode.IsUpper(r) && (unicode.IsLower(previous) || startsWord) {
			spaced = append(spaced, ' ')
		}
		spaced, previous = append(spaced, unicode.ToLower(r)), r
	}
	return strings.FieldsFunc(string(spaced), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func isAmong(word, list string) bool {
	return strings.Contains(list, word) && slices.Contains(strings.Fields(list), word)
}

func hasWord(name, list string) bool {
	return slices.ContainsFunc(words(name), func(word string) bool { return isAmong(word, list) })
}

func meaningsIn(names []string) (has [meansName + 1]bool) {
	for _, name := range names {
		m, _ := meaningOf(name)
		has[m] = true
	}
	return has
}

// NamesPlaces reports whether names include a longitude and a latitude.
func NamesPlaces(names []string) bool {
	has := meaningsIn(names)
	return has[meansLongitude] && has[meansLatitude]
}

// NamesCoordinates reports whether names include both axes of a plane or a map.
func NamesCoordinates(names []string) bool {
	has := meaningsIn(names)
	return has[meansX] && has[meansY] || has[meansLongitude] && has[meansLatitude] || has[meansEasting] && has[meansNorthing]
}

// NamesRows reports whether name is surely that of an index, a class or a name.
func NamesRows(name string) bool {
	m, whole := meaningOf(name)
	return whole && m >= meansIndex
}

// AreNames reports whether the words of a comment are surely names of columns, and not prose.
func AreNames(words []string) bool {
	first, firstIsWhole := meaningOf(words[0])
	last, lastIsWhole := meaningOf(words[len(words)-1])
	return NamesCoordinates(words) || firstIsWhole && first == meansIndex || lastIsWhole && last == meansClass
}

// labelRank orders the columns that could label the points: the highest wins,
// and 0 never does.
func (l *Layout) labelRank(j int) int {
	switch c := &l.columns[j]; {
	case c.meaning == meansName && c.whole:
		return 6
	case c.seen[cell.Text]+c.seen[cell.Angle] == 0 || c.parts != nil:
		return 0
	case c.meaning == meansName:
		return 5
	case isAmong(strings.ToLower(c.Name), "title place site station city town location"):
		return 4
	case strings.EqualFold(c.Name, "label"):
		return 3
	case c.meaning == meansIndex:
		return 2
	case c.meaning == meansClass:
		return 0
	}
	return 1
}
