package input

import (
	"bytes"
	"errors"
	"slices"
)

// A rowParser turns a block of whole lines into a batch.
type rowParser struct {
	batch
	*splitter
	slots []int // each column's coordinate, or none; nil unless rows are plain numbers

	lineCount  int
	hollowRows int
	hiddenRows tally  // comments that would be good rows
	meshLines  int    // OBJ lines other than vertices
	lastRow    []byte // the text of the last row
	unfinished []byte // a record whose quotes go on past the block
}

func newRowParser(template batch, d dialect) *rowParser {
	p := &rowParser{batch: template, splitter: newSplitter(d)}
	if p.label == none && p.group == none && p.radius == none && p.watched == nil && !d.obj {
		p.slots = slices.Repeat([]int{none}, len(p.columns))
		for slot, j := range p.coords {
			p.slots[j] = slot
		}
	}
	return p
}

// parse replaces the batch with the rows of text, up to the first fault.
func (p *rowParser) parse(text []byte, mark byte) {
	p.reset()
	p.mark, p.lineCount, p.hollowRows, p.meshLines, p.lastRow, p.unfinished = mark, 0, 0, 0, nil, nil
	p.hiddenRows = tally{}
	for len(text) > 0 && p.fault == nil {
		if p.slots != nil {
			if text = p.plainRows(text); len(text) == 0 {
				break
			}
		}
		text = p.anyRow(text)
	}
}

// plainRows is the fast path. It reads rows for as long as they hold only
// valid numbers, and leaves any other line, and all the errors, to anyRow.
func (p *rowParser) plainRows(text []byte) (rest []byte) {
	dim, start, rows := len(p.coords), 0, 0
	mark := p.mark
	if mark == p.delimiter {
		mark = noMark
	}
	for start < len(text) {
		filled := len(p.values)
		p.values = slices.Grow(p.values, dim)[:filled+dim]
		end := p.plainRow(text, start, mark, p.values[filled:])
		if end == none || p.geo && p.checkRanges() != nil {
			p.values = p.values[:filled]
			break
		}
		if p.keepSource {
			p.sources.push(text[start:end])
		}
		start = end
		rows++
	}
	if rows > 0 {
		p.endPlainRows(rows, p.lineCount+1, 1)
		p.lineCount += rows
		p.lastRow = nil
	}
	return text[start:]
}

// plainRow reads the row at text[i:] into point, and returns its end, or none.
func (p *rowParser) plainRow(text []byte, i int, mark byte, point []float64) int {
	delimiter, last := p.delimiter, len(p.slots)-1
	for j, slot := range p.slots {
		value, end := scanNumber(text, p.skipPadding(text, i), mark)
		if end < 0 || end == len(text) {
			return none
		}
		if slot != none {
			point[slot] = value
		}
		if i = end; j < last {
			if text[i] != delimiter {
				return none
			}
			i++
		}
	}
	if text[i] == '\n' {
		return i + 1
	}
	if i = p.skipPadding(text, i); !atLineEnd(text, i) {
		return none
	}
	return skipLineEnd(text, i)
}

// anyRow reads the first record of text, whatever it is.
func (p *rowParser) anyRow(text []byte) (rest []byte) {
	if aside := p.isAside(text); aside || p.obj && !isVertex(text) {
		line, rest := cutLine(text)
		if !aside {
			p.meshLines++
		}
		if shaped := !p.obj && p.hasShapeOfRow(line); !shaped || !p.mayBeName(line) {
			if p.lineCount++; shaped {
				p.hiddenRows.add(tally{1, p.lineCount}, 0)
			}
			return rest
		}
		if !isDigit(line[1]) || p.columns[0].seen[numberCell] > 0 {
			p.fault = faultAt(p.lineCount+1, "%s may be a comment or a row; put a space after the %c, or the name in quotes", quote(line), line[0])
			return nil
		}
	}
	size, lines, err := p.split(text)
	switch {
	case errors.Is(err, errOpenQuote):
		p.unfinished = text
		return nil
	case err != nil:
		p.fault = faultAt(p.lineCount+1, "%v", err)
		return nil
	case p.hollow():
		p.hollowRows++
	default:
		cells := p.cells
		if p.obj {
			cells = vertexCells(cells)
		}
		f := p.checkWidth(cells)
		if f == nil {
			f = p.addPoint(cells)
		}
		if p.endRow(f, p.lineCount+1, cells, text[:size]); f == nil {
			p.lastRow = text[:size]
		}
	}
	p.lineCount += lines
	return text[size:]
}

func (p *rowParser) checkWidth(cells [][]byte) *fault {
	width := len(p.columns)
	if len(cells) >= width && extent(cells) <= width {
		return nil
	}
	advice := ""
	if len(cells) > width && p.delimiter == ',' {
		advice = "; a decimal comma, a thousands separator or a comma in a name needs quotes around its cell"
	} else if len(cells) > width && p.delimiter == ' ' {
		advice = "; a name with spaces needs quotes around it"
	}
	return invalidRow("%s, but the table has %s%s", plural(len(cells), "cell"), plural(width, "column"), advice)
}

// extent counts cells up to the last one that is not empty.
func extent(cells [][]byte) int {
	n := len(cells)
	for n > 0 && len(cells[n-1]) == 0 {
		n--
	}
	return n
}

func isVertex(line []byte) bool {
	line = bytes.TrimLeft(line, " \t")
	return len(line) > 0 && line[0] == 'v' && (atLineEnd(line, 1) || isBlank(line[1]))
}

// vertexCells returns x, y and z, without the weight or colour that may follow.
func vertexCells(cells [][]byte) [][]byte { return cells[1:min(len(cells), 4)] }
