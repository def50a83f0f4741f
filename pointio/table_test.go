package pointio

import (
	"encoding/csv"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPlacesOfPoints(t *testing.T) {
	table := mustRead(t, "Title\n\nname,y,x\n\"a\nb\",1,2\n# note\nc,NA,4\n\nd,5,6\n", Options{SkipInvalid: true})
	assert.Equal(t, 3, table.Row(1))
	assert.Equal(t, `f: line 9 (row 3), column "y"`, table.Where(1, 1))
	assert.Equal(t, "f: line 4 (row 1)", table.Where(0, -1))
	assert.Equal(t, []string{
		`took line 1, "Title", for a title`,
		`skipped 1 row, the first at line 7 (row 2), column "y": "NA" is not a finite number`,
	}, table.Notes)
	assert.ErrorContains(t, table.WriteRows(io.Discard, nil), "KeepSource")

	made := &Table{Name: "made", Dim: 1, Coords: []float64{1, 2}}
	assert.Equal(t, "made: row 2, column 1", made.Where(1, 0))
	assert.Empty(t, made.Label(1))
}

func TestWriteRows(t *testing.T) {
	const line = `{"geometry":{"coordinates":[[1,2],[3,4]]}}`
	const point = `{"geometry":{"coordinates":[5,6]}}`
	for text, want := range map[string]string{
		"T\r\n\r\nn;x;y\r\n\"a\";1,50;2\r\nb;3;4\r\nc;5;6": "T\r\n\r\nn;x;y\r\n\"a\";1,50;2\r\nc;5;6",
		"# x y\n1 2\n3 4\n5 6\n":                           "# x y\n1 2\n5 6\n",
		"3 3\n1 1 1\n2 2 2\n3 3 3\n":                       "2 3\n1 1 1\n3 3 3\n",
		"v 1 1 1 9\nv 2 2 2\nf 1 2 1\n":                    "v 1 1 1 9\n",
		`[["x"], [1.0], [2], [3]]`:                         "[\n[\"x\"],\n[1.0],\n[3]\n]\n",
		"{\"a\": 1}\n{\"a\": 2}\n{\"a\": 3}\n":             "{\"a\": 1}\n{\"a\": 3}\n",
		`{"points": [[1], [2]], "v": 1}`:                   "{\"points\": [\n[1]\n], \"v\": 1}\n",
		`{"x": [1, 2, 3], "y": [4, 5, 6]}`:                 "{\"x\":[1,3],\n\"y\":[4,6]}\n",
		`{"1": {"x": 1}, "2": {"x": 2}}`:                   "{\n\"1\": {\"x\": 1}\n}\n",
		`{"features":[` + line + `,` + point + `],"v":1}`:  "{\"features\":[\n" + point + "\n],\"v\":1}\n",
	} {
		var out strings.Builder
		require.NoError(t, mustRead(t, text, Options{KeepSource: true}).WriteRows(&out, func(i int) bool { return i != 1 }))
		assert.Equal(t, want, out.String())
	}
}

// The file spans many blocks, and its names hold line ends, so that blocks
// often start inside quotes. encoding/csv writes it.
func TestLargeTableAgreesWithItsWriter(t *testing.T) {
	const n = 60_000
	rng := rand.New(rand.NewPCG(5, 6))
	names := []string{"a", "b,c", "d\n1,2,g\n", `"e"`, "é\n\n#"}
	var text strings.Builder
	w := csv.NewWriter(&text)
	require.NoError(t, w.Write([]string{"name", "x", "y", "g"}))
	var coords []float64
	var labels, places []string
	for i, line := 0, 2; i < n; i++ {
		name, x, y := names[rng.IntN(len(names))], rng.NormFloat64(), float64(i)
		cells := []string{name, fmt.Sprint(x), fmt.Sprint(y), strconv.Itoa(i % 7)}
		if rng.IntN(100) == 0 {
			cells[2] = "NA"
		} else {
			coords, labels = append(coords, x, y), append(labels, name)
			places = append(places, fmt.Sprintf("f: line %d (row %d)", line, i+1))
		}
		require.NoError(t, w.Write(cells))
		line += 1 + strings.Count(name, "\n")
	}
	w.Flush()

	table, err := Read(t.Context(), "f", iotest.HalfReader(strings.NewReader(text.String())), Options{SkipInvalid: true, GroupBy: "g"})
	require.NoError(t, err)
	require.Equal(t, coords, table.Coords)
	require.Equal(t, n-len(labels), table.Skipped)
	for i := range labels {
		if table.Label(i) != labels[i] || table.Where(i, -1) != places[i] || table.GroupNames[table.Groups[i]] != strconv.Itoa((table.Row(i)-1)%7) {
			t.Fatalf("point %d is %q at %s, want %q at %s", i, table.Label(i), table.Where(i, -1), labels[i], places[i])
		}
	}
}

func TestSurprisesAfterTheSample(t *testing.T) {
	const n = 150_000
	many := strings.Repeat
	check(t, []example{
		{"bad cell", many("1,2\r\n", n) + "1,x\r\n", "!line 150001 (row 150001), column 2", Options{}},
		{"number in a text column", "a,b\n" + many("1,p\n", n) + "1,2\n", `!line 150002 (row 150001), column "b": "2" is a number`, Options{SkipInvalid: true}},
		{"two decimal marks", many("1;2\n", n) + "1,5;2\n" + many("1;2\n", n) + "1.5;2\n", `!line 300002 (row 300002), column 1: "1.5" has a point`, Options{}},
		{"cut short", "150001 2\n" + many("1 2\n", n), "!reads as counts", Options{}},
		{"open quote", many("a,1\n", n) + "\"b,2\n" + many("a,1\n", n), "!line 150001: a quote opens", Options{}},
		{"new key", many(`{"a":1}`+"\n", 2000) + `{"a":1,"b":2}`, `!line 2001 (row 2001): the key "b"`, Options{}},
		{"bad JSON", "[" + many("[1],\n", n) + "[x]]", "!line 150001: not valid JSON", Options{}},
	})
	table := mustRead(t, many("1;2\n", n)+"1,5;2\n", Options{})
	assert.Equal(t, []float64{1.5, 2}, table.Coords[2*n:])
}

func TestValidate(t *testing.T) {
	for _, o := range []Options{
		{Columns: "a,,b"}, {Columns: "0"}, {Columns: "0-2"}, {Columns: "3-1"}, {Columns: "x,x"},
		{Label: "0"}, {GroupBy: "-1"}, {Geo: "yes"}, {MaxRows: -1},
	} {
		var optionErr *OptionError
		assert.ErrorAs(t, o.Validate(), &optionErr, "%+v", o)
		_, err := Read(t.Context(), "f", strings.NewReader("1"), o)
		assert.ErrorAs(t, err, &optionErr, "%+v", o)
	}
	assert.NoError(t, Options{Columns: "x-ray, 2-4,7-", Label: "1", Geo: "off"}.Validate())
}

func TestReadFileNamesThePathOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "absent.csv")
	_, err := ReadFile(t.Context(), path, Options{})
	require.ErrorIs(t, err, os.ErrNotExist)
	assert.Equal(t, 1, strings.Count(err.Error(), path))
}

func TestPublicData(t *testing.T) {
	dir := os.Getenv("NETSIM_DATA")
	if dir == "" {
		t.Skip("NETSIM_DATA is not set")
	}
	for name, want := range map[string]string{
		"airports.csv":                          "3376 2 true Thigpen",
		"us-state-capitals.json":                "50 2 true Montgomery",
		"earthquakes.json":                      "1707 2 true 4km W of Castaic, CA",
		"spot_control_mesh.obj":                 "188 3 false ",
		"arrhythmia.csv":                        "452 274 false ",
		"tecator.csv":                           "240 125 false ",
		"almost_cospherical_points_3.data":      "10000 3 false ",
		"cocircular_points_small_radius_2.data": "6144 2 false ",
		"cube_10.data":                          "1024 10 false ",
		"simplex_10.data":                       "10 10 false ",
	} {
		table, err := ReadFile(t.Context(), filepath.Join(dir, name), Options{})
		require.NoError(t, err)
		assert.Equal(t, want, fmt.Sprintf("%d %d %v %s", table.Len(), table.Dim, table.Geo, table.Label(0)), name)
	}
}
