package input

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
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
			return
		}
		n := table.Len()
		require.Positive(t, n)
		require.Len(t, table.Coords, n*len(table.Columns))
		require.True(t, opts.GroupBy == "" || len(table.Groups) == n)
		require.True(t, opts.RadiusColumn == "" || len(table.Radii) == n && slices.Min(table.Radii) >= 0)
		require.True(t, opts.SkipInvalid || table.Skipped == 0)
		for k, x := range table.Coords {
			require.True(t, isFinite(x) && (!table.Geo || math.Abs(x) <= []float64{180, 90}[k%2]))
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

func FuzzTable(f *testing.F) { fuzzRead(f, dialects, headings, badTables, columnChoices) }
func FuzzJSON(f *testing.F)  { fuzzRead(f, jsonForms) }
func FuzzNPY(f *testing.F)   { fuzzRead(f, arrays) }

// Whatever encoding/csv writes, the splitter must read back.
func FuzzSplit(f *testing.F) {
	f.Add("a", `"b", c`)
	f.Add("", "x\r\ny")
	f.Fuzz(func(t *testing.T, a, b string) {
		a, b = strings.TrimRight(a, " \t"), strings.TrimRight(b, " \t") // it would not quote these
		var text strings.Builder
		require.NoError(t, csv.NewWriter(&text).WriteAll([][]string{{a, b}, {"next"}}))
		s := newSplitter(dialect{delimiter: ','})
		size, _, err := s.split([]byte(text.String()))
		require.NoError(t, err)
		require.Equal(t, "next\n", text.String()[size:])
		require.Len(t, s.cells, 2)
		require.Equal(t, []string{a, b}, []string{string(s.cells[0]), string(s.cells[1])})
	})
}

// The parts of a value must be those that encoding/json finds.
func FuzzJSONParts(f *testing.F) {
	f.Add(`[1, "a\"]", {"b": [2, {}]}, null , []]`)
	f.Fuzz(func(t *testing.T, text string) {
		var want []json.RawMessage
		if json.Unmarshal([]byte(text), &want) != nil {
			return
		}
		got := membersOf(value(strings.TrimSpace(text)))
		require.Len(t, got, len(want))
		for i := range want {
			require.Equal(t, string(want[i]), string(got[i].value))
		}
	})
}
