package pointio

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func mustRead(t testing.TB, text string, opts Options) *Table {
	t.Helper()
	table, err := Read(t.Context(), "f", strings.NewReader(text), opts)
	require.NoError(t, err)
	return table
}

// summary writes a table as "x,y: A[1 2] [3 4]", with what else it has.
func summary(t *Table) string {
	var s strings.Builder
	s.WriteString(strings.Join(t.Columns, ",") + ":")
	for i := range t.Len() {
		fmt.Fprintf(&s, " %s%v", t.Label(i), t.Coords[i*t.Dim:][:t.Dim])
	}
	for _, extra := range []struct {
		has  bool
		text string
	}{
		{t.Geo, " geo"},
		{t.Unused != nil, fmt.Sprint(" unused", t.Unused)},
		{t.Radii != nil, fmt.Sprint(" radii", t.Radii)},
		{t.Groups != nil, fmt.Sprint(" groups", t.Groups, t.GroupNames)},
		{t.Skipped > 0, fmt.Sprint(" skipped ", t.Skipped)},
	} {
		if extra.has {
			s.WriteString(extra.text)
		}
	}
	return s.String()
}

// An example is a file, and its summary or, after "!", a part of its error.
type example struct {
	name, text, want string
	opts             Options
}

func check(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			table, err := Read(t.Context(), "f", strings.NewReader(e.text), e.opts)
			got := fmt.Sprint("!", err)
			if err == nil {
				got = summary(table)
			}
			if part, fails := strings.CutPrefix(e.want, "!"); fails {
				assert.Contains(t, got, part)
				assert.True(t, strings.HasPrefix(got, "!f: ") && !strings.Contains(got, "\n"), "want one line that names the file: %s", got)
			} else {
				assert.Equal(t, e.want, got)
			}
		})
	}
}

func zipped(text string) string {
	var b bytes.Buffer
	w, _ := gzip.NewWriterLevel(&b, gzip.BestSpeed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return b.String()
}

func lines(n int, line func(i int) string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(line(i))
	}
	return b.String()
}
