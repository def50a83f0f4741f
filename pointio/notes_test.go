package pointio

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWhatIsPassedOverIsNoted(t *testing.T) {
	for text, want := range map[string]string{
		"name,x,y\nA,0,0\n% Arabica,9,9\n//srv/a,8,8\nB,1,1\n": "from line 3, ignored 2 comments with the shape of a row",
		"x y\n0 0\n1 1\n# 5 6\n":                               "from line 4, ignored 1 comment with the shape of a row",
		"x,y\n" + strings.Repeat("1,2\n", 1<<19) + "#5,6\n":    fmt.Sprint("from line ", 1<<19+2),
		`{"points": [[1, 2]], "more": [[5, 6]]}`:               `ignored the list "more"`,
	} {
		assert.Contains(t, strings.Join(mustRead(t, text, Options{}).Notes, "\n"), want)
	}
	assert.Empty(t, mustRead(t, "# by me\nx,y\n0,0\n\n# run 2, warm\n1,1\n", Options{}).Notes)
}

func TestLookalikeGroupsAreNoted(t *testing.T) {
	for other, notes := range map[string]int{"CAFÉ": 1, "café.": 1, "cafe": 0} {
		table := mustRead(t, "g,x\ncafé,1\n"+other+",2\n", Options{GroupBy: "g"})
		assert.Len(t, table.GroupNames, 2)
		assert.Len(t, table.Notes, notes, other)
	}
}

func TestColumnsThatWouldMislead(t *testing.T) {
	check(t, []example{
		{name: "Spanish", text: "latitud,longitud\n50,8\n", want: "longitud,latitud: [8 50] geo"},
		{name: "run together", text: "GPSLATITUDE,LONGDD\n50,8\n", want: "LONGDD,GPSLATITUDE: [8 50] geo"},
		{name: "not places", text: "lateral,longitudinal\n50,8\n", want: "lateral,longitudinal: [50 8]"},
		{name: "serial dates", text: "date,a,b\n45413,1,2\n", want: "a,b: [1 2] unused[date]"},
		{name: "WKT", text: "geometry,pop\nPOINT (8 50),4\n", want: "!give --geo lonlat if they are"},
		{name: "pair", text: "at,pop\n\"50.1, 8.2\",4\n", want: "!give --geo latlon or --geo lonlat"},
		{name: "pair left out", text: "at,pop\n\"50.1, 8.2\",4\n", opts: Options{Columns: "pop"}, want: "pop: [4] unused[at]"},
	})
}

func TestEveryColumnOfAWideFileCanBeNamed(t *testing.T) {
	const dim = 20_000 // a search for each name would be 400 million comparisons
	names := strings.TrimSuffix(lines(dim, func(j int) string { return fmt.Sprint("c", j, ",") }), ",")
	table := mustRead(t, names+"\n"+strings.Repeat("1,", dim-1)+"1\n", Options{Columns: strings.ToUpper(names)})
	assert.Equal(t, dim, table.Dim)
}
