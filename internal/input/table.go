package input

import (
	"bufio"
	"errors"
	"fmt"
	"io"
)

// A Table holds the points of one input: at least one. Its methods only read
// it, so they may be called from several goroutines.
type Table struct {
	Name       string
	Format     Format
	Dim        int
	Coords     []float64 // row-major, all finite; [lon, lat] in degrees when Geo
	Geo        bool      // longitudes are within ±180 and latitudes within ±90
	CRS        string
	Columns    []string  // used, in coordinate order: names, or "1", "2"… with no header
	Unused     []string  // numeric columns not used
	Notes      []string  // what was passed over, such as a title, for the user
	Skipped    int       // rows dropped by Options.SkipInvalid
	Radii      []float64 // with Options.RadiusColumn
	Groups     []int32   // with Options.GroupBy: index into GroupNames
	GroupNames []string  // in order of first appearance

	titles []string // Columns as messages write them
	origins
	write rowWriter
}

// A Format is a family of files, named as a message would name it.
type Format string

// The formats that are read.
const (
	Delimited Format = "a table"
	JSON      Format = "JSON"
	NumPy     Format = "a NumPy array"
)

// Len returns the number of points.
func (t *Table) Len() int { return len(t.Coords) / max(t.Dim, 1) }

// Row returns the data row, from 1, of point i. Skipped rows still count. The
// vertices of one GeoJSON feature share a row.
func (t *Table) Row(i int) int {
	if t.rows.count == 0 { // the caller made the table
		return i + 1
	}
	return t.rows.at(i)
}

// Label returns the name of point i as the file has it, or "" if it has none.
func (t *Table) Label(i int) string {
	if len(t.labels.ends) == 0 {
		return ""
	}
	return string(t.labels.at(t.entries.at(i)))
}

// Where names the place of coordinate j of point i, or of its whole row if
// j < 0, for errors found later: `points.csv: line 12 (row 10), column "x"`.
func (t *Table) Where(i, j int) string {
	p := place{row: t.Row(i)}
	if t.lines.count > 0 {
		p.line = t.lines.at(i)
	}
	if j >= 0 && j < len(t.titles) {
		p.column = t.titles[j]
	} else if j >= 0 {
		p.column = fmt.Sprint(j + 1)
	}
	return t.Name + ": " + p.String()
}

// WriteRows writes the rows whose points keep accepts, unchanged and under the
// header, in the source's format, as UTF-8 and not compressed. A GeoJSON
// feature is written if all its vertices are kept. It needs Options.KeepSource.
func (t *Table) WriteRows(w io.Writer, keep func(i int) bool) error {
	if t.write == nil {
		return errors.New("input: WriteRows needs Options.KeepSource")
	}
	var kept []int
	for i, n := 0, t.Len(); i < n; {
		entry, all := t.entries.at(i), true
		for ; i < n && t.entries.at(i) == entry; i++ {
			all = keep(i) && all
		}
		if all {
			kept = append(kept, i-1)
		}
	}
	out := bufio.NewWriter(w)
	t.write(out, t, kept)
	return out.Flush()
}

// A rowWriter writes the rows of the kept points. Flush reports its errors.
type rowWriter func(w *bufio.Writer, t *Table, kept []int)

// framed writes rows between a head, which may state their count, and a tail.
func framed(head func(count int) string, separator, tail string) rowWriter {
	return func(w *bufio.Writer, t *Table, kept []int) {
		_, _ = w.WriteString(head(len(kept)))
		for k, i := range kept {
			if k > 0 {
				_, _ = w.WriteString(separator)
			}
			_, _ = w.Write(t.sources.at(t.entries.at(i)))
		}
		_, _ = w.WriteString(tail)
	}
}

func fixed(head string) func(int) string { return func(int) string { return head } }

// A place is somewhere in the input. Zero parts are unknown.
type place struct {
	line, row int
	column    string
}

func (p place) String() string {
	var s string
	switch {
	case p.line == 0:
		s = fmt.Sprintf("row %d", p.row)
	case p.row == 0:
		s = fmt.Sprintf("line %d", p.line)
	default:
		s = fmt.Sprintf("line %d (row %d)", p.line, p.row)
	}
	if p.column != "" {
		s += ", column " + p.column
	}
	return s
}

// A fault is something wrong at a place.
type fault struct {
	place
	cause     string
	skippable bool // it spoils only its own row
}

func (f *fault) Error() string { return f.String() + ": " + f.cause }

func faultAt(line int, format string, args ...any) *fault {
	return &fault{place: place{line: line}, cause: fmt.Sprintf(format, args...)}
}

func invalidRow(format string, args ...any) *fault {
	return &fault{cause: fmt.Sprintf(format, args...), skippable: true}
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
