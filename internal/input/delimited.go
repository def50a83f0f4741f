package input

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
)

// readDelimited reads a table, or the vertices of an OBJ mesh.
func readDelimited(r io.Reader, b *builder) error {
	blocks := &blockReader{r: r}
	head, err := readHead(blocks)
	if err != nil {
		return err
	}
	s := sniff(head, blocks.done)
	h, err := s.heading(head)
	if err != nil {
		return err
	}
	l, err := b.start(h.columns(), nil)
	if err != nil {
		return err
	}
	if err := cmp.Or(checkIndexColumn(h, l), checkPlacesInTitle(h, b.opts), checkPackedPositions(h, l)); err != nil {
		return err
	}

	start := h.end()
	top := string(head[:start])
	p := &pipeline{builder: b, dialect: s.dialect, lineCount: countLines(head[:start])}
	p.template = batch{layout: l, mark: decimalMark(h.rows, l), trustComma: s.delimiter == ';'}
	h.noteSkippedLines(b)
	if err := p.run(bytes.Clone(head[start:]), blocks); err != nil {
		return h.advise(err)
	}
	if err := h.counts.check(b.rowCount); err != nil {
		return err
	}
	if p.hollowRows > 0 {
		b.note("ignored %s with separators and no values", plural(p.hollowRows, "line"))
	}
	if hidden := p.hiddenRows; hidden.count > 0 {
		b.note("ignored %s with the shape of a row, from line %d; if a name starts with #, %% or //, put it in quotes", plural(hidden.count, "comment"), hidden.first)
	}
	if err := b.finish(framed(h.restated(top), "", "")); err != nil {
		return err
	}
	last := newSplitter(s.dialect)
	_, _, _ = last.split(p.lastRow) // it has been split once already
	return checkTotals(b.table, last.cells)
}

// heading finds the heading of a table that has rows.
func (s *sample) heading(head []byte) (*heading, error) {
	switch {
	case s.obj:
		return &heading{names: []string{"x", "y", "z"}, named: true}, nil
	case len(s.records) == 0 && s.broken != nil:
		return nil, s.broken
	case len(bytes.TrimSpace(head)) == 0:
		return nil, errors.New("no points: the input is empty")
	case len(s.records) == 0:
		return nil, errNoPoints
	}
	h, err := s.findHeading()
	switch {
	case err != nil || len(h.rows) > 0:
		return h, err
	case s.broken != nil:
		return nil, s.broken
	case s.complete:
		return nil, faultAt(h.header.line, "no points: there are no rows under the header %s", h.header.shown())
	}
	return h, nil
}

// columns describes the columns by their names and the sampled rows.
func (h *heading) columns() columns {
	cs := make(columns, len(h.names))
	for j, name := range h.names {
		cs[j] = newColumn(j, name)
	}
	if h.named && len(cs) > 1 && !cs[0].named {
		cs[0].meaning = meansIndex // as pandas and R write it
	}
	for _, r := range h.rows {
		if len(r.cells) >= len(cs) && extent(r.cells) <= len(cs) {
			for j := range cs {
				cs[j].seen[kindOf(r.cells[j])]++
			}
		}
	}
	for j := range cs {
		// Where no row fits, or too few to show that a gap is a spacer, let the parser report it.
		if cs[j].seen == [kinds]int{} || !h.named && cs[j].empty() && len(h.rows) < 3 {
			cs[j].seen[numberCell]++
		}
	}
	return cs
}

// advise adds to a fault in the first row that the row may belong to the heading.
func (h *heading) advise(err error) error {
	if f, ok := errors.AsType[*fault](err); ok && f.row == 1 && len(h.rows) > 0 && !bytes.ContainsAny(h.rows[0].text, "0123456789") {
		return fmt.Errorf("%w; if the line is a title or a row of units, delete it", err)
	}
	return err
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

// restated returns what to write above a number of rows; top is the heading's text.
func (h *heading) restated(top string) func(rows int) string {
	c := h.counts
	if c == nil {
		return fixed(top)
	}
	return func(rows int) string { return top[:c.offset] + c.restated(rows) }
}

func (h *heading) noteSkippedLines(b *builder) {
	if n := len(h.titles); n == 1 {
		b.note("took line %d, %s, for a title", h.titles[0].line, h.titles[0].shown())
	} else if n > 1 {
		b.note("took lines %d to %d for a title", h.titles[0].line, h.titles[n-1].line)
	}
	if h.counts != nil {
		b.note("took line %d, %s, for counts", h.counts.line, h.counts.shown())
	}
	if h.header != nil && h.header.numbers > 0 {
		b.note("took line %d, %s, for a header", h.header.line, h.header.shown())
	}
}

// decimalMark returns the mark that most of the sampled coordinates have,
// leaving aside those in which it may separate thousands.
func decimalMark(rows []record, l *layout) byte {
	points, commas := 0, 0
	for _, r := range rows {
		for _, j := range l.coords {
			if j >= len(r.cells) {
				break
			}
			mark := markOf(r.cells[j])
			if mark == noMark || mayBeThousands(r.cells[j]) || !isNumber(r.cells[j]) {
				continue
			}
			if mark == '.' {
				points++
			} else {
				commas++
			}
		}
	}
	switch {
	case commas > points:
		return ','
	case points > 0:
		return '.'
	}
	return noMark
}
