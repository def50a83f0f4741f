// Package testkit holds what the tests of several packages share.
package testkit

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
)

// Case is a small hard input, with its ball from 100-digit arithmetic.
type Case struct {
	Name       string
	Points     geom.Points
	Divergence geom.Divergence
	Side       geom.Side
	Center     []float64
	Radius     float64
}

// Cases returns the rows of testdata/cases/expected.tsv, for a test in a top-level package.
func Cases(t testing.TB) (cases []Case) {
	t.Helper()
	const folder = "../testdata/cases"
	for _, row := range ReadTable(t, filepath.Join(folder, "expected.tsv"), '\t')[1:] {
		var rows [][]float64
		for _, cells := range ReadTable(t, filepath.Join(folder, row[0]), ',') {
			rows = append(rows, Numbers(t, cells...))
		}
		divergence, err := geom.ParseDivergence(row[1])
		require.NoError(t, err)
		side, err := geom.ParseSide(row[2])
		require.NoError(t, err)
		cases = append(cases, Case{
			Name: row[0] + "/" + row[2], Points: Points(t, rows...), Divergence: divergence, Side: side,
			Radius: Numbers(t, row[3])[0], Center: Numbers(t, strings.Split(row[4], ",")...),
		})
	}
	return cases
}

// ReadTable returns the cells of a clean delimited file.
func ReadTable(t testing.TB, path string, separator rune) [][]string {
	t.Helper()
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	reader := csv.NewReader(file)
	reader.Comma = separator
	rows, err := reader.ReadAll()
	require.NoError(t, err)
	return rows
}

// Numbers parses each cell.
func Numbers(t testing.TB, cells ...string) (numbers []float64) {
	t.Helper()
	for _, cell := range cells {
		number, err := strconv.ParseFloat(cell, 64)
		require.NoError(t, err)
		numbers = append(numbers, number)
	}
	return numbers
}

// Points returns the points with the given rows.
func Points(t require.TestingT, rows ...[]float64) geom.Points {
	points, err := geom.NewPoints(len(rows[0]), slices.Concat(rows...))
	require.NoError(t, err)
	return points
}

// Generate returns the points of a spec.
func Generate(t require.TestingT, spec generate.Spec) geom.Points {
	points, err := spec.Points()
	require.NoError(t, err)
	return points
}

// CenterRounding returns how far rounding to float64 can move a centre.
func CenterRounding(center []float64) (distance float64) {
	for _, x := range center {
		distance = math.Hypot(distance, x*0x1p-52)
	}
	return distance
}

// RequireEncloses fails unless the ball contains every point.
func RequireEncloses(t require.TestingT, ball geom.Ball, points geom.Points) {
	for i := range points.Len() {
		if !ball.Contains(points.At(i)) {
			require.Failf(t, "a point is outside", "point %d is at %v, and the radius is %v", i, ball.Distance(points.At(i)), ball.Radius)
		}
	}
}

// Soak returns how many random trials a test should make: quick, or full if NETSIM_SOAK is set.
func Soak(quick, full int) int {
	if os.Getenv("NETSIM_SOAK") != "" {
		return full
	}
	return quick
}
