package pointio

import (
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/pointio/internal/cell"
)

// fuzzRead checks that any input gives a sound table or a one-line error.
func fuzzRead(f *testing.F, seeds ...[]example) {
	for _, e := range slices.Concat(seeds...) {
		f.Add(e.text, byte(0))
		f.Add(e.text, byte(len(e.text)))
	}
	f.Fuzz(func(t *testing.T, text string, flags byte) {
		opts := Options{
			SkipInvalid: flags&1 != 0, KeepSource: flags&2 == 0, MaxBytes: 1 << 20, MaxNumbers: 5000,
			Geo:     []string{"", "off", "latlon", ""}[flags>>2&3],
			Columns: []string{"", "1-2"}[flags>>4&1],
			GroupBy: []string{"", "1"}[flags>>5&1], RadiusColumn: []string{"", "3"}[flags>>6&1], Label: []string{"", "2"}[flags>>7],
		}
		table, err := Read(t.Context(), "f", strings.NewReader(text), opts)
		if err != nil {
			require.NotContains(t, err.Error(), "\n")
			require.NotContains(t, err.Error(), "panic")
			return
		}
		n := table.Len()
		require.Positive(t, n)
		require.Len(t, table.Coords, n*len(table.Columns))
		require.True(t, opts.GroupBy == "" || len(table.Groups) == n)
		require.True(t, opts.RadiusColumn == "" || len(table.Radii) == n && slices.Min(table.Radii) >= 0)
		require.True(t, opts.SkipInvalid || table.Skipped == 0)
		for k, x := range table.Coords {
			require.True(t, cell.IsFinite(x) && (!table.Geo || math.Abs(x) <= []float64{180, 90}[k%2]))
		}
		for i := range n {
			require.Positive(t, table.Row(i))
			require.NotEmpty(t, table.Where(i, table.Dim-1)+table.Label(i))
		}
		if opts.KeepSource {
			require.NoError(t, table.WriteRows(io.Discard, func(i int) bool { return i%2 == 0 }))
		}
	})
}

func FuzzTable(f *testing.F) {
	fuzzRead(f, dialects, headings, badTables, columnChoices, degreeForms, packedForms)
}
func FuzzJSON(f *testing.F) { fuzzRead(f, jsonForms) }
func FuzzNPY(f *testing.F)  { fuzzRead(f, arrays) }
