package pointio

import (
	"errors"
	"io"
	"strings"

	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/pointio/internal/cell"
)

// readText reads a table, WKT or an OBJ mesh.
func (r *reader) readText(input io.Reader) error {
	blocks := &blockReader{r: input}
	head, err := blocks.head()
	switch {
	case err != nil:
		return err
	case strings.TrimSpace(head) == "":
		return errors.New("no points: the input is empty")
	case isMesh(head):
		return r.readOBJ(blocks, head)
	case isWKT(head):
		return r.readWKT(blocks, head)
	}
	return r.readTable(Delimited, blocks, head, sniff(head, blocks.done))
}

func (r *reader) readTable(format Format, blocks *blockReader, head string, s excerpt) error {
	h, err := s.heading()
	if err != nil {
		return err
	}
	if err := r.start(format, h.sample()); err != nil {
		return err
	}
	if err := checkPlacesInTitle(h, r.opts); err != nil {
		return err
	}
	r.mark, r.trustComma = decimalMark(h.rows, r.coords), s.delimiter == ';'
	if err := r.readBlocks(blocks, head[h.end():], errOpenQuote.Error(), s.parse); err != nil {
		if e, ok := errors.AsType[*Error](err); ok && e.Row == 1 && len(h.rows) > 0 && !strings.ContainsAny(h.rows[0].source, "0123456789") {
			e.Cause += "; if the line is a title or a row of units, delete it"
		}
		return err
	}
	if err := h.counts.check(r.rowCount); err != nil {
		return err
	}
	r.noteSkippedLines(h)
	top := fixed(head[:h.end()])
	if c := h.counts; c != nil {
		top = func(rows int) string { return head[:c.offset] + c.restated(rows) }
	}
	return r.finish(framed(top, "", ""))
}

// heading finds the heading of a table that has rows.
func (s *excerpt) heading() (*heading, error) {
	if len(s.records) == 0 && s.broken == nil {
		return nil, errNoPoints
	} else if len(s.records) == 0 {
		return nil, s.broken
	}
	h, err := s.findHeading()
	switch {
	case err != nil || len(h.rows) > 0:
		return h, err
	case s.broken != nil:
		return nil, s.broken
	case s.complete:
		return nil, failAt(h.header.line, "no points: there are no rows under the header %s", h.header.shown())
	}
	return h, nil
}

func (h *heading) sample() *sample {
	s := &sample{complete: h.counts != nil && len(h.counts.cells) == 2}
	for j, name := range h.names {
		s.columns = append(s.columns, newColumn(j, name))
	}
	if h.named && len(s.columns) > 1 && !s.columns[0].named {
		s.columns[0].meaning = meansIndex // as pandas and R write it
	}
	fitting := 0
	for _, r := range h.rows {
		if fits(r.cells, len(h.names)) {
			r.cells, fitting = r.cells[:len(h.names)], fitting+1
		} else {
			r.cells = nil
		}
		s.rows = append(s.rows, r.row)
	}
	// Where no row fits, or too few to show that a gap is a spacer, let the parser report it.
	for j := range s.columns {
		if fitting == 0 || !h.named && len(h.rows) < 3 && s.rows[0].cell(j)+s.rows[len(h.rows)-1].cell(j) == "" {
			s.columns[j].seen[cell.Number]++
		}
	}
	return s
}

// end returns the offset at which the rows start.
func (h *heading) end() int {
	switch {
	case h.counts != nil:
		return h.counts.end()
	case h.header != nil:
		return h.header.end()
	case len(h.rows) > 0 && h.named:
		return h.rows[0].offset
	case len(h.titles) > 0:
		return h.titles[len(h.titles)-1].end()
	}
	return 0
}

func (r *reader) noteSkippedLines(h *heading) {
	if n := len(h.titles); n == 1 {
		r.note("took line %d, %s, for a title", h.titles[0].line, h.titles[0].shown())
	} else if n > 1 {
		r.note("took lines %d to %d for a title", h.titles[0].line, h.titles[n-1].line)
	}
	if h.counts != nil {
		r.note("took line %d, %s, for counts", h.counts.line, h.counts.shown())
	}
	if h.header != nil && h.header.numbers > 0 {
		r.note("took line %d, %s, for a header", h.header.line, h.header.shown())
	}
	if r.hollowRows > 0 {
		r.note("ignored %s with separators and no values", text.Count(r.hollowRows, "line"))
	}
	if r.hiddenRows > 0 {
		r.note("ignored %s with the shape of a row, from line %d; if a name starts with #, %% or //, put it in quotes", text.Count(r.hiddenRows, "comment"), r.firstHidden)
	}
}

// decimalMark returns the mark that most of the sampled coordinates have,
// leaving aside those in which it may separate thousands.
func decimalMark(rows []record, coords []int) byte {
	var votes [256]int
	for _, r := range rows {
		for _, j := range coords {
			if c := r.cell(j); cell.IsNumber(c) && !cell.MayBeThousands(c) {
				votes[cell.MarkOf(c)]++
			}
		}
	}
	switch {
	case votes[','] > votes['.']:
		return ','
	case votes['.'] > 0:
		return '.'
	}
	return cell.NoMark
}
