package pointio

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var degreeForms = []example{
	{name: "letters after", text: "lat,lon\n33.5 S,70.5W\n1N,2e\n", want: "lon,lat: [-70.5 -33.5] [2 1] geo"},
	{name: "letters before", text: "lat;lon\nS 33,5;W70,5\nN 1°30';E 2° 15′ 0″\n", want: "lon,lat: [-70.5 -33.5] [2.25 1.5] geo"},
	{name: "bare seconds sign", text: "name,lat,lon\na,47°30'00\"N,8°15'00\"W\n", want: "lon,lat: a[-8.25 47.5] geo"},
	{name: "colons and spaces", text: "lat,lon\n-0:30:00,8 15 0 E\n", want: "lon,lat: [8.25 -0.5] geo"},
	{name: "tabs", text: "lat\tlon\n47° 30' N\t8° 15' W\n", want: "lon,lat: [-8.25 47.5] geo"},
	{name: "unnamed", text: "33.5 S,70.5 W\n", want: "!give --geo latlon"},
	{name: "unnamed, with the flag", text: "33.5 S,70.5 W\n", opts: Options{Geo: "latlon"}, want: "2,1: [-70.5 -33.5] geo"},
	{name: "wrong letter", text: "lat,lon\n33.5 W,70.5 S\n", want: "!is not a longitude"},
	{name: "minus and north", text: "lat,lon\n-33.5 N,7\n", want: "!is not a latitude"},
	{name: "too many minutes", text: "lat,lon\n33°75',7\n", want: `!column "lat"`},
	{name: "a minus at the end", text: "lat,lon\n1,8.47-\n", want: `!column "lon"`},
	{name: "a slip", text: "lat,lon\n47 5,8\n", want: `!column "lat"`},
	{name: "words", text: "lat,a,lon,b\n1,South,2,west\n", want: "lon,lat: [-2 -1] geo"},
	{name: "EXIF", text: "GPSLatitudeRef,GPSLatitude,GPSLongitudeRef,GPSLongitude\nS,1,W,2\n", want: "GPSLongitude,GPSLatitude: [-2 -1] geo"},
	{name: "a letter missing", text: "lat,ns,lon\n1,S,2\n3,,4\n", want: `!line 3 (row 2), column "ns"`},
	{name: "wind", text: "lat,lon,wind\n1,2,W\n3,4,N\n", want: "lon,lat: W[2 1] N[4 3] geo"},
	{name: "side of the road", text: "lat,lon,side\n1,-2,E\n3,4,W\n", want: "lon,lat: E[-2 1] W[4 3] geo"},
	{name: "in the name", text: "Lat (°S),Lon (W)\n1,2\n", want: "Lon (W),Lat (°S): [-2 -1] geo"},
	{name: "metres are not minutes", text: "a_lon_deg,a_lat_deg,a_height_m\n1,2,30\n", want: "a_lon_deg,a_lat_deg: [1 2] geo unused[a_height_m]"},
	{name: "three columns each", text: "LatD,LatM,LatS,NS,LonD,LonM,LonS,EW\n1,30,0,N,2,14,60,W\n", want: "LonD,LatD: [-2.25 1.5] geo"},
}

func TestDegrees(t *testing.T) { check(t, degreeForms) }

func counting(header string, n int) string {
	return header + lines(n, func(i int) string { return fmt.Sprintf("%d,7.5,8\n", i+1) })
}

var axisForms = []example{
	{name: "a word", text: "OID,POINT_Y,POINT_X,area\n1,2,3,4\n", want: "POINT_X,POINT_Y: [3 2] unused[OID area]"},
	{name: "three axes", text: "X Meas,Y Meas,Z Meas,T\n1,2,3,4\n", want: "X Meas,Y Meas,Z Meas: [1 2 3] unused[T]"},
	{name: "run together", text: "XCoord,YCoord,z_score\n1,2,3\n", want: "XCoord,YCoord: [1 2] unused[z_score]"},
	{name: "several sets", text: "ax_x,ax_y,gy_x,gy_y\n1,2,3,4\n", want: "ax_x,ax_y,gy_x,gy_y: [1 2 3 4]"},
	{name: "plain ones first", text: "x,y,x_err,y_err\n1,2,3,4\n", want: "x,y: [1 2] unused[x_err y_err]"},
	{name: "grid", text: "utm_northing,utm_easting,pop\n1,2,3\n", want: "utm_easting,utm_northing: [2 1] unused[pop]"},
	{name: "counter", text: counting("No,a,b\n", 10), want: "a,b:" + strings.Repeat(" [7.5 8]", 10) + " unused[No]"},
	{name: "unnamed counter", text: counting("", 10), want: "2,3:" + strings.Repeat(" [7.5 8]", 10) + " unused[1]"},
	{name: "counter after a margin", text: ",No,a\n" + lines(10, func(i int) string { return fmt.Sprintf(",%d,7\n", i+1) }), want: "a:" + strings.Repeat(" [7]", 10) + " unused[No]"},
	{name: "pandas' index after a margin", text: ",,a\n,5,1\n,9,2\n", want: "a: [1] [2] unused[2]"},
	{name: "pandas' index moved", text: "a,,b\n7,0,1\n7,1,2\n", want: "a,b: [7 1] [7 2] unused[2]"},
	{name: "short counter", text: counting("No,a,b\n", 2), want: "No,a,b: [1 7.5 8] [2 7.5 8]"},
	{name: "counter that starts again", text: counting("No,a,b\n", 50_000) + "1,7,8\n", want: `!line 50002 (row 50001), column "No": it counts the first rows`},
	{
		name: "counter with a bad row", text: strings.Replace(counting("No,a,b\n", 11), "4,7.5,8", "4,7.5", 1), opts: Options{SkipInvalid: true},
		want: "a,b:" + strings.Repeat(" [7.5 8]", 10) + " unused[No] skipped 1",
	},
	{name: "counts of days", text: "start date,day,a\n45293,3,1\n", want: "day,a: [3 1] unused[start date]"},
	{name: "earlier names", text: "a,\"b,c\",d\n1,2,3\n", opts: Options{Names: []string{"d", "b,c"}}, want: "d,b,c: [3 2] unused[a]"},
	{name: "other names", text: "Lat,Long\n1,2\n", opts: Options{Names: []string{"lon", "lat"}, NamesGeo: true}, want: "Long,Lat: [2 1] geo"},
}

func TestAxes(t *testing.T) { check(t, axisForms) }

const (
	wkbPoint  = "0101000000000000000000F03F0000000000000040"
	ewkbPoint = "0101000020E6100000000000000000F03F0000000000000040"
	utm       = `"crs":{"type":"name","properties":{"name":"EPSG:32632"}}`
	feature   = `{"type":"Feature","geometry":{"type":"Point","coordinates":[1,2,3]}}`
)

var packedForms = []example{
	{name: "WKT lines", text: "# two\nPOINT (400 2)\nmultipoint ((3 4),\n (5 6))\n", want: "x,y: [400 2] [3 4] [5 6]"},
	{name: "WKT in space", text: "POINT Z (400 2 3)\nPOINT ZM (1 2 3 4)", want: "x,y,z: [400 2 3] [1 2 3]"},
	{name: "WKT measures", text: "POINT M (400 2 3)", want: "x,y: [400 2]"},
	{name: "WKT mixed", text: "POINT Z (400 2 3)\nPOINT (1 2)", want: `!line 2 (row 2), column "z"`},
	{name: "WKT rings", text: "GEOMETRYCOLLECTION (MULTIPOLYGON (((0 0,400 0,0 1,0 0))), LINESTRING (5 5,6 6,5 5))", want: "x,y: [0 0] [400 0] [0 1] [5 5] [6 6] [5 5]"},
	{name: "WKT empty", text: "POINT (400 1)\nPOINT EMPTY\n", want: "!line 2 (row 2): the feature has no geometry"},
	{name: "WKT open", text: "POINT (400 1)\nPOINT (1\n", want: "!line 2: a bracket opens"},
	{name: "WKT arcs", text: "CIRCULARSTRING (0 0,1 1,2 0)", want: "!takes only points, lines and polygons"},
	{name: "WKT latlon", text: "POINT (1 2)", opts: Options{Geo: "latlon"}, want: "y,x: [2 1] geo"},
	{name: "EWKT", text: "SRID=4326;POINT(1 2)\n", want: "longitude,latitude: [1 2] geo"},
	{name: "two systems", text: "SRID=4326;POINT(1 2)\nSRID=3857;POINT(1 2)\n", want: `!line 2 (row 2): the crs "EPSG:3857"`},
	{name: "only a column", text: "geom\nPOINT (400 2)\n", want: "geom.x,geom.y: [400 2]"},
	{name: "no header", text: "POINT (400 2),a\n\"LINESTRING (1 2, 3 4)\",b\n", want: "1.x,1.y: a[400 2] b[1 2] b[3 4]"},
	{name: "semicolons", text: "n;g;pop\na;LINESTRING (400 2, 3 4);5\n", want: "g.x,g.y: a[400 2] a[3 4] unused[pop]"},
	{name: "names outrank it", text: "g,lat,lon\nPOINT (400 2),1,2\n", want: "lon,lat: [2 1] geo unused[g]"},
	{name: "chosen", text: "g,h\nPOINT (1 2),POINT (400 2)\n", opts: Options{Columns: "h"}, want: "h.x,h.y: [400 2] unused[g]"},
	{name: "several", text: "g,h\nPOINT (1 2),POINT (400 2)\n", want: `!both "g" and "h"`},
	{name: "each", text: "g\nPOINT (400 2)\n\"LINESTRING (1 2,3 4)\"\n", opts: Options{Each: true}, want: "g.x,g.y: [400 2] [1 2] [3 4] groups[0 1 1] [1 2]"},
	{name: "each of points", text: "x,y\n1,2\n", opts: Options{Each: true}, want: "!not geometries"},
	{name: "WKB", text: "g,pop\n" + wkbPoint + ",9\n", opts: Options{Geo: "off"}, want: "g.x,g.y: [1 2] unused[pop]"},
	{name: "EWKB", text: "g,pop\n\\x" + ewkbPoint + ",9\n", want: "g.longitude,g.latitude: [1 2] geo unused[pop]"},
	{name: "WKB that claims too much", text: "g\n0102000000FFFFFFFF" + wkbPoint + "\n", want: "!the WKB is damaged"},
	{name: "GeoJSON in a cell", text: "g,pop\n\"{\"\"type\"\":\"\"Point\"\",\"\"coordinates\"\":[1,2]}\",9\n", want: "g.longitude,g.latitude: [1 2] geo unused[pop]"},
	{name: "GeoJSON in a row", text: `[{"at":{"type":"Point","coordinates":[1,2]},"pop":9}]`, want: "at.longitude,at.latitude: [1 2] geo unused[pop]"},
	{name: "crs", text: `{` + utm + `,"features":[` + feature + `]}`, want: "x,y: [1 2] unused[z]"},
	{name: "crs at the end", text: `{"features":[` + feature + `],` + utm + `}`, want: "x,y: [1 2] unused[z]"},
	{name: "crs after many features", text: `{"features":[` + strings.Repeat(feature+",", 5000) + feature + `],` + utm + `}`, want: "x,y:" + strings.Repeat(" [1 2]", 5001) + " unused[z]"},
	{name: "crs of a geometry", text: `{"type":"Point","coordinates":[1,2],` + utm + `}`, want: "x,y: [1 2]"},
	{name: "crs against the flag", text: `{` + utm + `,"features":[` + feature + `]}`, opts: Options{Geo: "lonlat"}, want: "!is projected"},
	{name: "crs in degrees", text: `{"crs":{"properties":{"name":"urn:ogc:def:crs:OGC:1.3:CRS84"}},"features":[` + feature + `]}`, want: "longitude,latitude: [1 2] geo unused[altitude]"},
	{name: "crs unknown", text: `{"crs":{"properties":{"name":"IAU:49900"}},"features":[` + feature + `]}`, want: `!does not know the crs "IAU:49900"`},
	{name: "crs in grads", text: `{"crs":{"type":"EPSG","properties":{"code":4807}},"features":[` + feature + `]}`, want: `!does not know the crs "EPSG:4807"`},
	{name: "null in a position", text: `{"type":"Point","coordinates":[1,null]}`, want: "!is not a position"},
	{name: "holes", text: `{"type":"MultiPolygon","coordinates":[[[[0,0],[9,0],[0,9],[0,0]],[[1,1],[2,1],[1,1]]]]}`, want: "longitude,latitude: [0 0] [9 0] [0 9] [1 1] [2 1] geo"},
	{name: "NumPy's lists", text: "v,n\n\"[1. 2.\n 3.]\",7\n[ 4 5 6],8\n", want: "v.1,v.2,v.3: [1 2 3] [4 5 6] unused[n]"},
	{name: "PostgreSQL's lists", text: "n\tv\n7\t{1,2,3}\n", want: "v.1,v.2,v.3: [1 2 3] unused[n]"},
	{name: "some of a list", text: "n\tv\n7\t(1, 2, 3)\n", opts: Options{Columns: "v.3,n"}, want: "v.3,n: [3 7]"},
	{name: "a shortened list", text: "v,n\n[1 2 ... 3],7\n", want: `!in the list, "..." is not a number`},
	{name: "a short list", text: "v,n\n[1 2 3],7\n[1 2],7\n[1 2 3],7\n", want: `!line 3 (row 2), column "v": the list has 2 numbers`},
	{name: "uneven lists", text: "v,n\n[1 2 3],7\n[1 2],7\n[1 2 3 4],7\n[1 2 3 4 5],7\n", want: "!lists of unequal lengths"},
	{name: "pairs as places", text: "at,pop\n\"50.5, 8.5\",4\n", opts: Options{Geo: "latlon"}, want: "at.2,at.1: [8.5 50.5] geo unused[pop]"},
	{name: "two JSON lists", text: `[{"a":[1,2],"b":[3,4]}]`, want: `!both "a" and "b"`},
	{name: "a list of tags", text: `[{"a":1,"tags":["p","q"]}]`, want: "a: p[1]"},
	{name: "a column of lists", text: `{"v":{"0":[1,2],"1":[3,4]},"n":{"0":7,"1":8}}`, want: "v.1,v.2: [1 2] [3 4] unused[n]"},
	{name: "rows wrapped twice", text: `{"result":{"points":[[1,2],[3,4]]}}`, want: "1,2: [1 2] [3 4]"},
	{name: "OpenCV", text: floats("(2, 1, 2)", 1, 2, 3, 4), want: "1,2: [1 2] [3 4]"},
	{name: "OpenCV as JSON", text: "[[[1,2]],[[3,4]]]", want: "1.1,1.2: [1 2] [3 4]"},
}

func TestPackedCells(t *testing.T) { check(t, packedForms) }

func TestScanGivesWhatReadDoes(t *testing.T) {
	text := "g,name,x,y\n" + lines(40_000, func(i int) string { return fmt.Sprintf("%d,p%d,%v,1\n", i/9000, i, []any{i, "NA"}[i%100/99]) })
	opts := Options{GroupBy: "g", SkipInvalid: true}
	whole, seen, parts := mustRead(t, text, opts), 0, 0
	describe := func(t *Table, i int) string {
		return fmt.Sprint(t.Coords[2*i], t.Label(i), t.Where(i, 0), t.GroupNames[t.Groups[i]])
	}
	rest, err := Scan(t.Context(), "f", strings.NewReader(text), opts, func(part *Table) error {
		for _, i := range []int{0, part.Len() - 1} {
			assert.Equal(t, describe(whole, seen+i), describe(part, i))
		}
		seen, parts = seen+part.Len(), parts+1
		return nil
	})
	require.NoError(t, err)
	assert.Greater(t, parts, 1)
	assert.Equal(t, []any{whole.Len(), 0, 400, whole.Notes}, []any{seen, rest.Len(), rest.Skipped, rest.Notes})

	_, err = Scan(t.Context(), "f", endless("", "1,2\n"), Options{}, func(*Table) error { return assert.AnError })
	assert.Equal(t, assert.AnError, err)
}

func TestCausesNameNoFlags(t *testing.T) {
	for _, examples := range [][]example{badTables, headings, columnChoices, jsonForms, arrays, degreeForms, packedForms} {
		for _, e := range examples {
			if _, err := Read(t.Context(), "f", strings.NewReader(e.text), e.opts); err != nil {
				var fault *Error
				require.ErrorAs(t, err, &fault)
				assert.NotContains(t, fault.Cause, "--")
				assert.Equal(t, strings.Contains(fault.Advice, "--"), fault.Flag != "")
			}
		}
	}
}
