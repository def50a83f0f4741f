package delimited

import (
	"bufio"
	"encoding/csv"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/netsim/netsim/pointio/internal/format"
	"github.com/netsim/netsim/pointio/internal/layout"
)

var (
	errBadQuote     = errors.New(`a quote opens here and is not closed at the end of a cell; write a quote inside quotes as ""`)
	spaceAfterQuote = regexp.MustCompile(`" +([,;|\t])`)
)

// syntaxOf lets a quoted cell hold line ends. A quote inside a cell, as in 5" or 30'15"N, opens nothing.
func syntaxOf(delimiter string) format.Syntax {
	opens := regexp.MustCompile(`(^|[\t` + delimiter + `]) *"([^"]|"")*$`)
	return format.Syntax{Opener: `"`, Unclosed: "a quote opens here and is not closed", Depth: func(open int, line string) int {
		if strings.Count(line, `"`)%2 == 1 && (open == 1 || opens.MatchString(line)) {
			return 1 - open
		}
		return open
	}}
}

// A splitter cuts records into cells, reusing its memory.
type splitter struct {
	delimiter string // a space stands for any run of spaces and tabs
	cells     []string
	buffer    *bufio.Reader
	csv       *csv.Reader
}

// split returns the cells without their quotes, or the spaces around them.
func (s *splitter) split(record string) (cells []string, err error) {
	cells, quoted := s.cells[:0], strings.Contains(record, `"`)
	switch {
	case len(record) > layout.MaxColumns && strings.Count(record, s.delimiter) >= layout.MaxColumns && s.delimiter != " ":
		return nil, layout.ErrTooWide
	case quoted:
		cells, err = s.unquote(record)
	case s.delimiter == " ":
		cells = slices.AppendSeq(cells, strings.FieldsFuncSeq(record, func(r rune) bool { return r <= ' ' })) // not a number's no-break space
	default:
		cells = slices.AppendSeq(cells, strings.SplitSeq(record, s.delimiter))
	}
	for j, c := range cells {
		if bare := strings.TrimSpace(c); len(bare) < len(c) && (!quoted || !strings.Contains(record, c+`"`)) { // spaces in quotes stay
			cells[j] = bare
		}
	}
	if s.cells = cells; len(cells) > layout.MaxColumns {
		return nil, layout.ErrTooWide
	} else if s.delimiter == " " && slices.Index(cells, "#") > 0 { // a comment follows
		cells = cells[:slices.Index(cells, "#")]
	}
	return cells, err
}

// unquote gives encoding/csv one record at a time, since it knows nothing of comments or padding.
func (s *splitter) unquote(record string) ([]string, error) {
	if s.csv == nil {
		s.buffer = bufio.NewReader(nil)
		s.csv = csv.NewReader(s.buffer)
		s.csv.Comma, s.csv.TrimLeadingSpace, s.csv.FieldsPerRecord, s.csv.ReuseRecord = rune(s.delimiter[0]), s.delimiter != "\t", -1, true
	}
	if record = strings.Trim(record, " \r\n"); s.delimiter == " " {
		record = strings.TrimSpace(strings.ReplaceAll(record, "\t", " "))
	} else if strings.Contains(record, `" `) || strings.Contains(record, "\t ") {
		record = strings.ReplaceAll(spaceAfterQuote.ReplaceAllString(record, `"$1`), "\t \"", "\t\"")
	}
	s.buffer.Reset(strings.NewReader(record))
	s.csv.LazyQuotes = !strings.Contains(record, "\n") // or a stray quote would swallow rows
	cells, err := s.csv.Read()
	if err != nil {
		return nil, errBadQuote
	}
	return cells, nil
}

// isAside is false for a # in the second cell.
func (s *splitter) isAside(record string) bool {
	return format.IsAside(record) && (s.delimiter != "\t" || record[0] != '\t' || strings.TrimSpace(record) == "")
}

// isHollow reports whether a row has separators and nothing else.
func isHollow(cells []string) bool { return len(cells) != 1 && extent(cells) == 0 }

// extent counts cells up to the last one that is not empty.
func extent(cells []string) int {
	n := len(cells)
	for n > 0 && cells[n-1] == "" {
		n--
	}
	return n
}

func fits(cells []string, width int) bool { return len(cells) >= width && extent(cells) <= width }
