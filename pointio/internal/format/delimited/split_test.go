package delimited

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Whatever encoding/csv writes, the splitter must read back.
func FuzzSplit(f *testing.F) {
	f.Add("a", `"b", c`)
	f.Add("", "x\ny")
	f.Fuzz(func(t *testing.T, a, b string) {
		a, b = strings.TrimSpace(strings.ReplaceAll(a, "\r", "")), strings.TrimSpace(strings.ReplaceAll(b, "\r", ""))
		var text strings.Builder
		require.NoError(t, csv.NewWriter(&text).WriteAll([][]string{{a, b}, {"next"}}))
		var rows [][]string
		for _, record := range syntaxOf(",").Records("1,"+text.String(), 1) {
			cells, err := (&splitter{delimiter: ","}).split(record)
			require.NoError(t, err)
			rows = append(rows, cells)
		}
		require.Equal(t, [][]string{{"1", a, b}, {"next"}}, rows)
	})
}
