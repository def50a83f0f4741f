// Package delimited reads tables in text, with whatever separator, titles and comments they have.
package delimited

import (
	"bufio"
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
	"github.com/netsim/netsim/pointio/internal/format"
	"github.com/netsim/netsim/pointio/internal/layout"
)

// A table is an excerpt, divided into what is above the rows and the first of those.
type table struct {
	*excerpt
	sheet          bool
	titles, rows   []record
	header, counts *record  // or nil
	countAt        int      // the cell of counts that has the number of rows
	names          []string // one for each column, empty where it has none
	named          bool     // by a header or a comment
	syntax         format.Syntax
	layout         *layout.Layout
}

// Read sends the rows of a table. If it was made from a sheet, its commas are sure.
func Read(input *format.Text, sheet bool, opts layout.Options, sink format.Sink) (format.Writer, error) {
	delimiter := ","
	if !sheet {
		delimiter = findDelimiter(input.Head)
	}
	t := &table{excerpt: takeExcerpt(input.Head, delimiter, layout.SampleRows), sheet: sheet, syntax: syntaxOf(delimiter)}
	if t.more = t.more || !input.Done; len(t.records) == 0 {
		return nil, cmp.Or(t.broken, fault.ErrNoPoints)
	}
	err := t.findHeading()
	switch {
	case err != nil:
		return nil, err
	case len(t.rows) == 0 && (t.broken != nil || !t.more):
		return nil, cmp.Or[error](t.broken, fault.At(t.header.Line, "no points: under the header %s there are no rows, or only comments", t.header.shown()))
	case !t.named && opts.Geo == "":
		err = t.checkPlaces()
	}
	if err == nil {
		t.layout, err = sink.Start(t.sample())
	}
	if err != nil {
		return nil, err
	}
	top := t.noteHeading(sink)
	rows, err := sink.Wait(input.Send(sink, top, t.syntax, t.block))
	if e, ok := errors.AsType[*fault.Error](err); ok && e.Row == 1 && len(t.rows) > 0 && !strings.ContainsAny(t.rows[0].Source, "0123456789") {
		e.Cause += "; if the line is a title or a row of units, delete it"
	}
	if err != nil || t.counts == nil {
		return format.Framed(input.Head[:top], "", ""), err
	}
	if n, _ := cell.Whole(t.counts.Cells[t.countAt]); n != rows {
		return nil, fault.At(t.counts.Line, "%s reads as counts, of %s, but the file has %d; correct or delete the line or, "+
			"if it is a point, add a header line above it", t.counts.shown(), text.Count(n, "row"), rows)
	}
	return func(w *bufio.Writer, kept []format.Kept) error {
		counts := slices.Clone(t.counts.Cells)
		counts[t.countAt] = strconv.Itoa(len(kept))
		lineEnd := t.counts.Source[len(strings.TrimRight(t.counts.Source, "\r\n")):]
		return format.Framed(input.Head[:t.counts.start]+strings.Join(counts, delimiter)+lineEnd, "", "")(w, kept)
	}, nil
}

// noteHeading tells what was passed over, and returns the offset at which the rows start.
func (t *table) noteHeading(sink format.Sink) (top int) {
	if n := len(t.titles); n == 1 {
		sink.Note("took line %d, %s, for a title", t.titles[0].Line, t.titles[0].shown())
	} else if n > 1 {
		sink.Note("took lines %d to %d for a title", t.titles[0].Line, t.titles[n-1].Line)
	}
	if t.counts != nil {
		sink.Note("took line %d, %s, for counts", t.counts.Line, t.counts.shown())
	} else if t.header != nil && t.header.numbers > 0 {
		sink.Note("took line %d, %s, for a header", t.header.Line, t.header.shown())
	}
	if t.named && t.header == nil { // the names are in a comment
		return t.rows[0].start
	} else if above := len(t.records) - len(t.rows); above > 0 {
		return t.records[above-1].end
	}
	return 0
}

func (t *table) sample() *layout.Sample {
	s := &layout.Sample{NoIndex: t.counts != nil && len(t.counts.Cells) == 2, TrustComma: t.delimiter == ";"}
	anyFits := false
	for _, r := range t.rows {
		row := layout.Row{Line: r.Line}
		if fits(r.Cells, len(t.names)) {
			row.Cells, anyFits = r.Cells[:len(t.names)], true
		}
		s.Rows = append(s.Rows, row)
	}
	leftmost := true // but for empty columns
	for j, name := range t.names {
		var cells []string
		for _, r := range s.Rows {
			cells = append(cells, r.Cell(j))
		}
		// Where no row fits, or too few to show that a gap is a spacer, let the reader report it.
		unsure := !anyFits || !t.named && len(cells) < 3 && extent(cells) == 0
		// pandas and R give their index no name.
		isIndex := name == "" && t.named && len(t.names) > 1 && (leftmost || len(cells) > 1 && countsFrom(0, cells))
		leftmost = leftmost && name == "" && extent(cells) == 0
		s.Columns = append(s.Columns, layout.Column{Name: name, Numeric: unsure, Index: isIndex})
	}
	return s
}

func (t *table) block(text string, line int) format.Block {
	return func(yield func(*layout.Row) bool) {
		s := &splitter{delimiter: t.delimiter}
		var row layout.Row
		for line, source := range t.syntax.Records(text, line) {
			row = layout.Row{Line: line, Source: source}
			var err error
			if s.isAside(source) && t.isComment(s, &row) {
				if row.Fault == nil && row.Ignored == "" {
					continue
				}
			} else if row.Cells, err = s.split(source); err != nil {
				row.Fault = fault.New("%v", err)
			} else if isHollow(row.Cells) {
				row.Ignored = "line with separators and no values"
			} else if !fits(row.Cells, len(t.names)) {
				row.Fault = t.misfit(&row)
			}
			if !yield(&row) {
				return
			}
		}
	}
}

func (t *table) misfit(row *layout.Row) *fault.Error {
	e := fault.Invalid("%s, but the table has %s", text.Count(len(row.Cells), "cell"), text.Count(len(t.names), "column"))
	switch long := len(row.Cells) > len(t.names); {
	case long && t.delimiter == "," && !t.sheet:
		e.Cause += "; a decimal comma, a thousands separator or a comma in a name needs quotes around its cell"
	case long && t.delimiter == " ":
		e.Cause += "; a name with spaces needs quotes around it"
	case !long && strings.Contains(row.Cells[len(row.Cells)-1], `"`):
		e.Cause += `; quotes must enclose a whole cell, with "" for a quote inside it`
	}
	return e
}

// isComment judges an aside, since its mark may start a name, as in "#1 Store,3,4".
func (t *table) isComment(s *splitter, row *layout.Row) bool {
	isRow := func(line string) bool {
		cells, _ := s.split(line)
		return len(cells) == len(t.names) && !slices.ContainsFunc(t.layout.Coords, func(j int) bool { return j >= len(cells) || !cell.IsNumber(cells[j]) })
	}
	switch comment := strings.TrimRight(row.Source, "\r\n"); {
	case len(comment) < 2:
	case strings.ContainsAny(comment[:1], "#%") && comment[1] > ' ' && !t.layout.HoldsNumbers(0) && isRow(comment):
		if cell.IsDigit(comment[1]) {
			return false
		}
		row.Fault = fault.New("%s may be a comment or a row; put a space after the %c, or the name in quotes", cell.Quote(comment), comment[0])
	case isRow(comment) || isRow(strings.TrimLeft(comment, "#%/ \t")):
		row.Ignored = "comment with the shape of a row; if a name starts with #, % or //, put it in quotes"
	}
	return true
}
