package report

import (
	"io"

	"github.com/netsim/netsim/internal/source"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/pointio"
)

// Scored writes what the lines of score have no place for.
func Scored(w io.Writer, table *pointio.Table, rows, inside int, withRadii bool) error {
	var out Summary
	out.Add("columns", "%s", source.ColumnList(table.Columns))
	if withRadii {
		out.Add("radii", "each row's own is added to its distance")
	}
	if table.Skipped > 0 {
		out.Add("skipped", "%s with a bad or empty cell", text.Count(table.Skipped, "row"))
	}
	out.Add("inside", "%s of %s", text.Count(inside, ""), text.Count(rows, "row"))
	return out.Print(w)
}
