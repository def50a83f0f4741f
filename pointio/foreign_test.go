package pointio

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOtherFormatsAreNamed(t *testing.T) {
	check(t, []example{
		{name: "bzip2", text: "BZh91AY&SY\x01\x02", want: "!of the type BZ2, which netsim does not read; unpack it"},
		{name: "picture", text: "\x89PNG\r\n\x1a\n\x00\x00", want: "!of the type PNG"},
		{name: "gzipped twice", text: zipped(zipped("1,2\n")), want: "!of the type GZ"},
		{name: "PLY", text: "ply\nformat ascii 1.0\n", want: "!a PLY mesh"},
		{name: "a header that starts like a bitmap", text: "BMI,age\n20,30\n", want: "BMI,age: [20 30]"},
		{name: "a header that starts like Parquet", text: "PAR1,PAR2\n1,2\n", want: "PAR1,PAR2: [1 2]"},
	})
}

// GDAL writes each format, and then runs the command that its refusal suggests.
func TestSuggestedConversionsGiveThePlaces(t *testing.T) {
	if _, err := exec.LookPath("ogr2ogr"); err != nil {
		t.Skip("GDAL is not installed")
	}
	for file, layer := range map[string]string{"a.gpkg": "a", "a.shp": "", "a.fgb": "", "a.kml": "a", "a.gpx": ""} {
		dir := t.TempDir()
		run := func(line string) {
			words := strings.Fields(line)
			command := exec.CommandContext(t.Context(), words[0], words[1:]...)
			command.Dir = dir
			out, err := command.CombinedOutput()
			require.NoError(t, err, "%s: %s", line, out)
		}
		require.NoError(t, os.WriteFile(filepath.Join(dir, "a.json"), []byte(`{"type":"LineString","coordinates":[[8,47],[9,48]]}`), 0o600))
		crs := "EPSG:32632"
		if file == "a.gpx" || file == "a.kml" { // these hold only degrees
			crs = "EPSG:4326"
		}
		run("ogr2ogr -nlt MULTILINESTRING -t_srs " + crs + " " + file + " a.json")
		_, err := ReadFile(t.Context(), filepath.Join(dir, file), Options{})
		require.ErrorContains(t, err, "convert it with: ")
		_, line, _ := strings.Cut(err.Error(), "convert it with: ")
		line, _, _ = strings.Cut(line, " (")
		run(strings.NewReplacer("FILE", file, "LAYER", layer).Replace(line))
		table, err := ReadFile(t.Context(), filepath.Join(dir, "points.geojson"), Options{})
		require.NoError(t, err)
		assert.InDeltaSlice(t, []float64{8, 47, 9, 48}, table.Coords, 1e-6, file)
	}
}
