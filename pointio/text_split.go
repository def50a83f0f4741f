package pointio

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
)

// A dialect is how a table lays out its rows.
type dialect struct {
	delimiter  byte // a space stands for any run of spaces and tabs
	hashIsData bool // names start with #, so a comment needs a space after it
	sheet      bool // the text was made from a workbook's cells, so its commas are sure
}

var (
	errOpenQuote = errors.New("a quote opens here and is not closed")
	errBadQuote  = errors.New(`a quote opens here and is not closed at the end of a cell; write a quote inside quotes as ""`)
	errTooWide   = fmt.Errorf("more than the limit of %d columns; write one point on each line", maxColumns)

	spaceAfterQuote = regexp.MustCompile(`" +([,;|\t])`)
)

// A splitter cuts rows into cells.
type splitter struct {
	dialect
	cells  []string // of the last row, without quotes or the spaces around them
	text   strings.Reader
	buffer *bufio.Reader
	csv    *csv.Reader
}

// split reads the row that starts text, and returns it as written, with its line end.
func (s *splitter) split(text string) (source string, err error) {
	source = firstLine(text)
	if strings.IndexByte(source, '"') < 0 {
		s.splitPlain(source)
	} else if source, err = s.splitQuoted(text); err != nil {
		return "", err
	}
	if len(s.cells) > maxColumns {
		return "", errTooWide
	}
	return source, nil
}

func (s *splitter) splitPlain(line string) {
	s.cells = s.cells[:0]
	if s.delimiter == ' ' {
		line, _, _ = strings.Cut(line, " # ")
		for c := range strings.FieldsFuncSeq(line, func(r rune) bool { return r <= ' ' }) { // not a number's no-break space
			if c == "#" && len(s.cells) > 0 && strings.Contains(line, "\t# ") {
				break
			}
			s.cells = append(s.cells, c)
		}
		return
	}
	for i := strings.IndexByte(line, s.delimiter); i >= 0 && len(s.cells) < maxColumns; i = strings.IndexByte(line, s.delimiter) {
		s.cells, line = append(s.cells, strings.TrimSpace(line[:i])), line[i+1:]
	}
	s.cells = append(s.cells, strings.TrimSpace(line))
}

// splitQuoted gives encoding/csv one row at a time, so that comments, padding and stray
// quotes, which it does not allow, can be dealt with between and around the rows.
func (s *splitter) splitQuoted(text string) (source string, err error) {
	source = firstLine(text)
	if s.readCSV(source, false) == nil {
		return source, nil
	}
	// A line whose last cell is still open is mended by a closing quote.
	if line := spaceAfterQuote.ReplaceAllString(source, `"$1`); s.readCSV(line, false) != nil && s.readCSV(line+`x"`, false) == nil {
		for quotes := strings.Count(source, `"`); quotes%2 == 1; {
			if len(source) == len(text) {
				return "", errOpenQuote
			}
			more := firstLine(text[len(source):])
			source, quotes = text[:len(source)+len(more)], quotes+strings.Count(more, `"`)
		}
		if s.readCSV(source, false) != nil && s.readCSV(spaceAfterQuote.ReplaceAllString(source, `"$1`), false) != nil {
			return "", errBadQuote
		}
	} else if err := s.readCSV(line, false); errors.Is(err, csv.ErrBareQuote) { // 5" pipe
		_ = s.readCSV(line, true)
	} else if err != nil { // "Big" Al
		if s.splitPlain(source); strings.Count(source, `"`)%2 == 1 {
			return "", errBadQuote
		}
		for j, c := range s.cells {
			if len(c) > 1 && c[0] == '"' && c[len(c)-1] == '"' {
				s.cells[j] = c[1 : len(c)-1]
			}
		}
	}
	return source, nil
}

func (s *splitter) readCSV(row string, lazy bool) (err error) {
	if s.csv == nil {
		s.buffer = bufio.NewReader(nil)
		s.csv = csv.NewReader(s.buffer)
		s.csv.Comma, s.csv.TrimLeadingSpace, s.csv.FieldsPerRecord, s.csv.ReuseRecord = rune(s.delimiter), s.delimiter != '\t', -1, true
	}
	if row = strings.TrimRight(row, " \r\n"); s.delimiter == ' ' {
		if i := strings.LastIndex(row, " # "); i > strings.LastIndexByte(row, '"') {
			row = row[:i]
		}
		row = strings.TrimSpace(strings.ReplaceAll(row, "\t", " "))
	} else if s.delimiter == '\t' {
		row = strings.ReplaceAll(strings.TrimLeft(row, " "), "\t \"", "\t\"")
	}
	s.text.Reset(row)
	s.buffer.Reset(&s.text)
	s.csv.LazyQuotes = lazy
	s.cells, err = s.csv.Read()
	for j, c := range s.cells {
		if bare := strings.TrimSpace(c); bare != c && !strings.Contains(row, strings.ReplaceAll(c, `"`, `""`)+`"`) {
			s.cells[j] = bare // spaces in quotes stay
		}
	}
	return err
}

// hollow reports whether the last row had separators and nothing else.
func (s *splitter) hollow() bool { return len(s.cells) != 1 && extent(s.cells) == 0 }

// extent counts cells up to the last one that is not empty.
func extent(cells []string) int {
	n := len(cells)
	for n > 0 && cells[n-1] == "" {
		n--
	}
	return n
}

// isAside reports whether text starts with a blank line or a comment.
func (d dialect) isAside(text string) bool {
	if text != "" && (cell.IsDigit(text[0]) || text[0] == '-') {
		return false
	}
	rest := strings.TrimLeft(text, " \t")
	if rest == "" {
		return true
	}
	switch rest[0] {
	case '\r', '\n':
		return true
	case '#', '%':
		if d.delimiter == '\t' && text[0] == '\t' {
			return false // it is in the second cell
		}
		word := rest[:min(len(rest), len("#DIV/0! "))]
		word = word[:strings.IndexAny(word+" ", ",;|\t \r\n")]
		return len(word) == 1 || !d.hashIsData && !cell.IsMissing(word)
	case '/', '`':
		return strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "```")
	case '\x1a': // DOS's end of file
		return strings.TrimSpace(firstLine(rest[1:])) == ""
	}
	return false
}

// skipAsides returns text from its first line that is neither blank nor a comment.
func skipAsides(text string) string {
	for text != "" && (dialect{}).isAside(text) {
		text = text[len(firstLine(text)):]
	}
	return text
}
