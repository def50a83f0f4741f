package pointio

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/pointio/internal/cell"
)

// parse is the blockParser of a table.
func (d dialect) parse(b *batch, block string, line int) (unfinished string) {
	s, lastGood := &splitter{dialect: d}, ""
	b.points.Coords = make([]float64, 0, min((countLines(block)+1)*len(b.coords), len(block)))
	for block != "" && b.fault == nil {
		if d.isAside(block) && !s.isRowAfterAll(b, firstLine(block), line) {
			block, line = block[len(firstLine(block)):], line+1
			continue
		}
		source, err := s.split(block)
		switch {
		case errors.Is(err, errOpenQuote):
			return block
		case err != nil:
			b.fault = failAt(line, "%v", err)
		case s.hollow():
			b.hollowRows++
		default:
			r, skipped := row{cells: s.cells, line: line, source: source}, b.skipped
			if !fits(s.cells, b.width) {
				r.fault = s.misfit(b.width)
			}
			if b.add(&r) && b.skipped == skipped {
				lastGood = source
			}
		}
		block, line = block[len(source):], line+countLines(source)
	}
	if _, err := s.split(lastGood); err == nil {
		b.findTotals(s.cells)
	}
	return ""
}

func fits(cells []string, width int) bool { return len(cells) >= width && extent(cells) <= width }

func (s *splitter) misfit(width int) *Error {
	e := invalidf("%s, but the table has %s", text.Count(len(s.cells), "cell"), text.Count(width, "column"))
	if len(s.cells) > width && s.delimiter == ',' && !s.sheet {
		e.Cause += "; a decimal comma, a thousands separator or a comma in a name needs quotes around its cell"
	} else if len(s.cells) > width && s.delimiter == ' ' {
		e.Cause += "; a name with spaces needs quotes around it"
	}
	return e
}

// isRowAfterAll judges a comment. Its mark may start a name, as in "#1 Store,3,4".
func (s *splitter) isRowAfterAll(b *batch, comment string, line int) bool {
	isGoodRow := func(line string) bool {
		_, err := s.split(line)
		return err == nil && len(s.cells) == b.width && b.packed == none && !slices.ContainsFunc(b.coords, func(j int) bool { return !cell.IsNumber(s.cells[j]) })
	}
	if comment = strings.TrimRight(comment, "\r\n"); comment == "" {
		return false
	}
	good := isGoodRow(comment)
	switch mayBeName := good && len(comment) > 1 && strings.ContainsAny(comment[:1], "#%") && comment[1] > ' ' && !b.columns[0].mostlyNumeric(); {
	case mayBeName && cell.IsDigit(comment[1]) && b.columns[0].seen[cell.Number] == 0:
		return true
	case mayBeName:
		b.fault = failAt(line, "%s may be a comment or a row; put a space after the %c, or the name in quotes", cell.Quote(comment), comment[0])
	case good || isGoodRow(strings.TrimLeft(comment, "#%/ \t")):
		b.hiddenRows, b.firstHidden = b.hiddenRows+1, cmp.Or(b.firstHidden, line)
	}
	return false
}
