package pointio

import (
	"bufio"
	"errors"
	"io"
	"sort"
	"strconv"

	"github.com/netsim/netsim/pointio/internal/format"
)

// A Table holds the points of one input: at least one. Its methods only read
// it, so they may be called from several goroutines.
type Table struct {
	Name       string
	Format     Format
	Dim        int
	Coords     []float64 // row-major, all finite; [lon, lat] in degrees when Geo
	Geo        bool      // longitudes are within ±180 and latitudes within ±90
	CRS        string    // such as "EPSG:32632", if the input declares one other than WGS 84
	Columns    []string  // used, in coordinate order: names, or "1", "2"… with no header
	Unused     []string  // numeric columns not used
	AllColumns []string  // in the input's order
	Notes      []string  // what was passed over, such as a title, for the user
	Skipped    int       // rows dropped by Options.SkipInvalid
	Radii      []float64 // with Options.RadiusColumn
	Groups     []int32   // with Options.GroupBy or Each: index into GroupNames
	GroupNames []string  // in order of first appearance

	titles          []string // Columns as messages write them
	origins         []origin // of the points that do not simply follow the one before
	labels, sources []string // of each point, if there are any
	write           format.Writer
}

// A Format is a family of files, named as a message would name it.
type Format string

// The formats that are read.
const (
	Delimited Format = "a table" // also WKT and OBJ
	JSON      Format = "JSON"
	NumPy     Format = "a NumPy array"
	Excel     Format = "an Excel workbook"
	Parquet   Format = "Parquet"
)

// Written returns the format in which [Table.WriteRows] writes rows of this one:
// the same, except that a sheet becomes CSV.
func (f Format) Written() Format {
	if f == Excel {
		return Delimited
	}
	return f
}

// Len returns the number of points.
func (t *Table) Len() int { return len(t.Coords) / max(t.Dim, 1) }

// Row returns the data row, from 1, of point i. Skipped rows still count. The
// vertices of one geometry share a row.
func (t *Table) Row(i int) int { return t.origin(i).row }

// Label returns the name of point i as the file has it, or "" if it has none.
func (t *Table) Label(i int) string {
	if t.labels == nil {
		return ""
	}
	return t.labels[i]
}

// Where names the place of coordinate j of point i, or of its whole row if
// j < 0, for errors found later: `points.csv: line 12 (row 10), column "x"`.
func (t *Table) Where(i, j int) string {
	e := Error{Row: t.Row(i), Line: t.origin(i).line}
	if j >= 0 && j < len(t.titles) {
		e.Column = t.titles[j]
	} else if j >= 0 {
		e.Column = strconv.Itoa(j + 1)
	}
	return t.Name + ": " + e.place()
}

// WriteRows writes the rows whose points keep accepts, unchanged and under the
// header, in the format that [Format.Written] gives, as UTF-8 and not gzipped. A
// geometry is written if all its vertices are kept. It needs Options.KeepSource.
func (t *Table) WriteRows(w io.Writer, keep func(i int) bool) error {
	if t.write == nil {
		return errors.New("pointio: WriteRows needs Options.KeepSource")
	}
	var kept []format.Kept
	for i, n := 0, t.Len(); i < n; {
		row, all := t.Row(i), true
		for ; i < n && t.Row(i) == row; i++ {
			all = keep(i) && all
		}
		if all {
			kept = append(kept, format.Kept{Row: row, Source: t.sources[i-1]})
		}
	}
	out := bufio.NewWriter(w)
	if err := t.write(out, kept); err != nil {
		return err
	}
	return out.Flush()
}

// An origin is the row of a point, and its line if the format has lines.
type origin struct{ point, row, line int }

// after returns the origin of a later point, if each has the next row and line.
func (o origin) after(point int) origin {
	n := point - o.point
	return origin{point, o.row + n, o.line + n*min(o.line, 1)}
}

func (t *Table) origin(i int) origin {
	k := sort.Search(len(t.origins), func(k int) bool { return t.origins[k].point > i })
	if k == 0 { // the caller made the table
		return origin{i, i + 1, 0}
	}
	return t.origins[k-1].after(i)
}
