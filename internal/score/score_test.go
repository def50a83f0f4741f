package score_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/report"
	"github.com/netsim/netsim/internal/score"
	"github.com/netsim/netsim/internal/source"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/pointio"
)

func scanner(ctx context.Context, file []byte) score.Scanner {
	return func(options pointio.Options, visit func(*pointio.Table) error) (*pointio.Table, error) {
		return pointio.Scan(ctx, "rows", bytes.NewReader(file), options, visit)
	}
}

// requireAllInside also checks that some row is on the rim, so the measure is the ball's own.
func requireAllInside(t *testing.T, stored, file []byte, options pointio.Options) {
	t.Helper()
	result, err := score.Read(t.Context(), "ball", bytes.NewReader(stored))
	require.NoError(t, err)
	var out bytes.Buffer
	tally, err := result.Score(t.Context(), &out, true, options, scanner(t.Context(), file))
	require.NoError(t, err)
	require.Equal(t, tally.Rows, tally.Inside, "%s", stored)
	rows, fullest := 0, 0.0
	for line := range bytes.Lines(out.Bytes()) {
		row := struct {
			Row, Ball int
			Distance  float64
			Inside    bool
		}{Ball: 1}
		require.NoError(t, json.Unmarshal(line, &row))
		if rows++; row.Row != rows || !row.Inside {
			t.Fatalf("line %d is %s", rows, line)
		}
		if row.Distance > 0 {
			fullest = max(fullest, row.Distance/result.Balls[row.Ball-1].Radius)
		}
	}
	require.Equal(t, tally.Rows, rows)
	require.InDelta(t, 1, fullest, 1e-13, "%s", stored)
}

func released(t *testing.T, name string) []byte {
	content, err := os.ReadFile(filepath.Join("testdata", "0.1.0", name))
	require.NoError(t, err)
	return content
}

func TestResultsOfTheFirstReleaseHoldTheirRows(t *testing.T) {
	for result, file := range map[string]string{
		"places": "towns.csv", "grouped": "towns.csv", "trace": "five.csv", "second-side": "histograms.csv",
		"minavg": "spectra.csv", "gaussian": "gaussians.csv", "generated": "generated.npy",
	} {
		requireAllInside(t, released(t, result+".json"), released(t, file), pointio.Options{})
	}
	requireAllInside(t, released(t, "grouped.json"), released(t, "towns.csv"), pointio.Options{GroupBy: "region"})
	requireAllInside(t, released(t, "radii.json"), released(t, "circles.csv"), pointio.Options{RadiusColumn: "r"})
	_, err := score.Read(t.Context(), "old.json", bytes.NewReader(released(t, "mahalanobis.json")))
	assert.ErrorContains(t, err, `old.json: this mahalanobis ball has no "matrix"`)
}

// table returns generated points as CSV. The first row is a group of its own.
func table(t testing.TB, spec generate.Spec) []byte {
	points, err := spec.Points()
	require.NoError(t, err)
	file := []byte(strings.Join(source.GeneratedColumns(spec), ",") + ",team\n")
	for i := range points.Len() {
		for _, x := range points.At(i) {
			file = append(text.AppendExact(file, x), ',')
		}
		file = append(file, "abc"[min(i, 1+i%2)], '\n')
	}
	return file
}

func solved(t testing.TB, file []byte, options pointio.Options, divergence geom.Divergence, side geom.Side, centers int) []byte {
	points, err := pointio.Read(t.Context(), "rows", bytes.NewReader(file), options)
	require.NoError(t, err)
	data, err := source.FromTable(points)
	require.NoError(t, err)
	data.Options.Divergence, data.Options.Side = divergence, side
	solution, err := report.Solve(t.Context(), data, centers, 2)
	require.NoError(t, err)
	var stored bytes.Buffer
	require.NoError(t, solution.Write(&stored, io.Discard, "json"))
	return stored.Bytes()
}

func TestEveryFittedRowIsInside(t *testing.T) {
	for _, divergence := range geom.Divergences() {
		spec := generate.Spec{N: 60, Dim: 3, Shape: "gaussian", Seed: 1, Divergence: divergence}
		if dim := geom.TraitsOf(divergence).Dim; dim > 0 {
			spec.Dim = dim
		}
		file := table(t, spec)
		for _, side := range []geom.Side{geom.First, geom.Second} {
			for _, centers := range []int{0, 1, 4, 30} {
				requireAllInside(t, solved(t, file, pointio.Options{}, divergence, side, centers), file, pointio.Options{})
			}
			byTeam := pointio.Options{GroupBy: "team"}
			grouped := solved(t, file, byTeam, divergence, side, 0)
			requireAllInside(t, grouped, file, pointio.Options{})
			requireAllInside(t, grouped, file, byTeam)
		}
	}
}

func TestALongFileKeepsItsOrder(t *testing.T) {
	file := table(t, generate.Spec{N: 40_000, Dim: 2, Shape: "ball", Seed: 1})
	requireAllInside(t, solved(t, file, pointio.Options{}, geom.Euclidean{}, geom.First, 3), file, pointio.Options{})
}

func TestBadResultsAreRefused(t *testing.T) {
	const good = `{"divergence":"kl","side":"first","center":[1,2],"radius":1}`
	changed := func(from, to string) string { return strings.Replace(good, from, to, 1) }
	for stored, want := range map[string]string{
		"":                                "ball is not a JSON result",
		"x,y\n1,2\n":                      "ball is not a JSON result",
		`{"cycle":1,"radius":2}`:          "a trace with no result",
		`{"type":"FeatureCollection"}`:    "not a result of solve or run",
		changed(`,"radius":1`, ""):        "not a result of solve or run",
		changed("[1,", "[null,"):          "no whole",
		changed("[1,", `["1",`):           `"center" cannot be a JSON string`,
		changed(":1}", ":-2}"):            "the radius -2",
		changed("[1,", "[-1,"):            "outside the domain",
		changed("kl", "taxicab"):          "unknown divergence",
		changed("{", `{"dim":3,`):         "a centre has 2 coordinates",
		good + changed("first", "second"): "object 2: its columns",
		good + good[:20]:                  "object 2: unexpected EOF",
	} {
		_, err := score.Read(t.Context(), "ball", strings.NewReader(stored))
		assert.ErrorContains(t, err, want, stored)
	}
}

// BenchmarkScore times reading alone beside scoring, which also writes a line for each row.
func BenchmarkScore(b *testing.B) {
	file := table(b, generate.Spec{N: 1e6, Dim: 2, Shape: "ball", Seed: 1})
	b.Run("read", func(b *testing.B) {
		b.SetBytes(int64(len(file)))
		for b.Loop() {
			_, err := scanner(b.Context(), file)(pointio.Options{}, func(*pointio.Table) error { return nil })
			require.NoError(b, err)
		}
	})
	for _, c := range []struct {
		name    string
		centers int
		asJSON  bool
	}{{"csv", 0, false}, {"json", 0, true}, {"10-balls", 10, false}, {"1000-balls", 1000, false}} {
		b.Run(c.name, func(b *testing.B) {
			stored := solved(b, file, pointio.Options{}, geom.Euclidean{}, geom.First, c.centers)
			result, err := score.Read(b.Context(), "ball", bytes.NewReader(stored))
			require.NoError(b, err)
			b.SetBytes(int64(len(file)))
			for b.Loop() {
				_, err := result.Score(b.Context(), io.Discard, c.asJSON, pointio.Options{}, scanner(b.Context(), file))
				require.NoError(b, err)
			}
		})
	}
}
