package pointio

import (
	"bufio"
	"errors"
	"io"
	"sort"
	"strconv"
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
	rows, lines     sequence // of each point
	labels, sources []string // of each point, if there are any
	write           rowWriter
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
func (t *Table) Row(i int) int {
	if t.rows.count == 0 { // the caller made the table
		return i + 1
	}
	return t.rows.at(i)
}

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
	e := Error{Row: t.Row(i)}
	if t.lines.count > 0 {
		e.Line = t.lines.at(i)
	}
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
	var kept []int
	for i, n := 0, t.Len(); i < n; {
		row, all := t.Row(i), true
		for ; i < n && t.Row(i) == row; i++ {
			all = keep(i) && all
		}
		if all {
			kept = append(kept, i-1)
		}
	}
	out := bufio.NewWriter(w)
	if err := t.write(out, t, kept); err != nil {
		return err
	}
	return out.Flush()
}

// A rowWriter writes the rows of the kept points. It may leave w's errors to Flush.
type rowWriter func(w *bufio.Writer, t *Table, kept []int) error

// framed writes rows between a head, which may state their count, and a tail.
func framed(head func(count int) string, separator, tail string) rowWriter {
	return func(w *bufio.Writer, t *Table, kept []int) error {
		_, _ = w.WriteString(head(len(kept)))
		for k, i := range kept {
			if k > 0 {
				_, _ = w.WriteString(separator)
			}
			_, _ = w.WriteString(t.sources[i])
		}
		_, err := w.WriteString(tail)
		return err
	}
}

func fixed(head string) func(int) string { return func(int) string { return head } }

// A sequence holds numbers that mostly rise by a steady step, as rows and lines do.
type sequence struct {
	runs  []run
	count int
}

type run struct{ start, first, step int }

func (s *sequence) at(i int) int {
	r := s.runs[sort.Search(len(s.runs), func(k int) bool { return s.runs[k].start > i })-1]
	return r.first + (i-r.start)*r.step
}

// push appends n numbers that rise from first by step.
func (s *sequence) push(first, step, n int) {
	start := s.count
	s.count += n
	if len(s.runs) > 0 && n == 1 {
		last := &s.runs[len(s.runs)-1]
		if start-last.start == 1 {
			last.step = first - last.first
		}
		if first == last.first+(start-last.start)*last.step {
			return
		}
	}
	s.runs = append(s.runs, run{start, first, step})
}

func (s *sequence) extend(more sequence, offset int) {
	for _, r := range more.runs {
		s.runs = append(s.runs, run{s.count + r.start, offset + r.first, r.step})
	}
	s.count += more.count
}
