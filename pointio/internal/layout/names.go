package layout

import (
	"regexp"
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

// The vocabulary has whole names, and patterns for the words of a longer one. Exports run
// words together, as in GPSLATITUDE, and a spreadsheet may save a date as a number.
var vocabulary = []struct {
	meaning meaning
	whole   string
	within  *regexp.Regexp
}{
	{meansIndex, "id index idx row rowid rowname rownames fid objectid uid uuid unnamed0 level0 date datetime timestamp", regexp.MustCompile(` id $`)},
	{meansClass, "label labels class target", regexp.MustCompile(` (label|class) $`)},
	{meansName, "name", regexp.MustCompile(` name $`)},
	{meansLongitude, "lon lng long longitude", regexp.MustCompile(`longitude| (lon|lng|long|long?dd|longitud|longitudine|längengrad)\d* `)},
	{meansLatitude, "lat latitude", regexp.MustCompile(`latitude| (lat|latdd|latitud|latitudine|breitengrad)\d* `)}, //nolint:misspell // Italian
	{meansEasting, "easting eastings", regexp.MustCompile(` eastings?\d* `)},
	{meansNorthing, "northing northings", regexp.MustCompile(` northings?\d* `)},
	{meansX, "x", regexp.MustCompile(`\.x$`)}, // nested JSON: position.x
	{meansY, "y", regexp.MustCompile(`\.y$`)},
	{meansZ, "z", regexp.MustCompile(`\.z$`)},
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
	joined, spaced := strings.Join(w, ""), " "+strings.Join(w, " ")+" "
	for _, v := range vocabulary {
		if isAmong(joined, v.whole) {
			return v.meaning, true
		}
		if v.meaning <= meansZ {
			spaced = strings.ToLower(name)
		}
		if v.within.MatchString(spaced) {
			return v.meaning, false
		}
	}
	return meansNothing, false
}

var wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})`) // decimalLatitude, XCoord

// words splits a column's name into lower-case words, less any unit in brackets.
func words(name string) []string {
	if i := strings.IndexAny(name, "(["); i > 0 {
		name = name[:i]
	}
	name = strings.ToLower(wordStart.ReplaceAllString(name, "$1$3 $2$4"))
	return strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func isAmong(word, list string) bool { return strings.Contains(" "+list+" ", " "+word+" ") }

func hasWord(name, list string) bool {
	return slices.ContainsFunc(words(name), func(word string) bool { return isAmong(word, list) })
}

func namesBoth(names []string, first, second meaning) bool {
	var has [meansName + 1]bool
	for _, name := range names {
		m, _ := meaningOf(name)
		has[m] = true
	}
	return has[first] && has[second]
}

// NamesPlaces reports whether names include a longitude and a latitude.
func NamesPlaces(names []string) bool { return namesBoth(names, meansLongitude, meansLatitude) }

// NamesCoordinates reports whether names include both axes of a plane or a map.
func NamesCoordinates(names []string) bool {
	return namesBoth(names, meansX, meansY) || NamesPlaces(names) || namesBoth(names, meansEasting, meansNorthing)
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
