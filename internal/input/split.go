package input

import (
	"bytes"
	"errors"
	"fmt"
)

// A dialect is how a text file lays out its rows.
type dialect struct {
	delimiter  byte // a space stands for any run of spaces and tabs
	obj        bool // only the lines that start with "v" are rows
	hashIsData bool // names start with #, so a comment needs a space after it
}

var (
	errOpenQuote = errors.New("a quote opens here and is never closed")
	errBadQuote  = errors.New(`a quote opens here and is not closed at the end of a cell; write a quote inside quotes as ""`)
	errTooWide   = fmt.Errorf("more than the limit of %d columns; write one point on each line", maxColumns)
)

// A splitter cuts records into cells. Unlike encoding/csv it takes every line
// end and runs of spaces, copies nothing, and can start at any record.
type splitter struct {
	dialect
	cells  [][]byte // of the last record, without quotes or the spaces around them
	quoted bool     // its first cell was in quotes
	stops  [256]bool
}

func newSplitter(d dialect) *splitter {
	s := &splitter{dialect: d}
	s.stops['\n'], s.stops['\r'], s.stops[d.delimiter] = true, true, true
	s.stops['\t'] = d.delimiter == '\t' || d.delimiter == ' '
	return s
}

// split reads the record that starts text, and returns its length in bytes,
// with the line end, and in lines.
func (s *splitter) split(text []byte) (size, lines int, err error) {
	s.cells, s.quoted, lines = s.cells[:0], false, 1
	for i := 0; len(s.cells) < maxColumns; {
		i = s.skipPadding(text, i)
		if s.delimiter == ' ' && len(s.cells) > 0 {
			if rest := text[i:]; atLineEnd(text, i) || bytes.HasPrefix(rest, []byte("# ")) {
				_, rest = cutLine(rest)
				return len(text) - len(rest), lines, nil
			}
		}
		cell, end := []byte(nil), none
		if i < len(text) && text[i] == '"' && !s.obj {
			if cell, end, err = s.unquote(text, i); err != nil {
				return 0, 0, err
			}
			lines += countLines(cell)
			s.quoted = s.quoted || len(s.cells) == 0
		}
		if end == none {
			for end = i; end < len(text) && !s.stops[text[end]]; {
				end++
			}
			for cell = text[i:end]; len(cell) > 0 && isBlank(cell[len(cell)-1]); {
				cell = cell[:len(cell)-1]
			}
		}
		s.cells = append(s.cells, cell)
		if atLineEnd(text, end) {
			return skipLineEnd(text, end), lines, nil
		}
		i = end + 1
	}
	return 0, 0, errTooWide
}

// unquote reads the cell whose opening quote is at text[open]. The end is none
// if the quotes are only part of the text, as in `"Big" Al`.
func (s *splitter) unquote(text []byte, open int) (cell []byte, end int, err error) {
	doubled := false
	for end = open + 1; ; end++ {
		n := bytes.IndexByte(text[end:], '"')
		if n < 0 {
			return nil, 0, errOpenQuote
		}
		if end += n + 1; end == len(text) || text[end] != '"' {
			break
		}
		doubled = true
	}
	cell = text[open+1 : end-1]
	if s.delimiter != ' ' {
		end = s.skipPadding(text, end)
	}
	switch {
	case end == len(text) || s.stops[text[end]]:
	case countLines(cell) > 0:
		return nil, 0, errBadQuote
	default:
		return nil, none, nil
	}
	if doubled {
		cell = bytes.ReplaceAll(cell, []byte(`""`), []byte(`"`))
	}
	return cell, end, nil
}

func (d *dialect) skipPadding(text []byte, i int) int {
	for i < len(text) && (text[i] == ' ' || text[i] == '\t' && d.delimiter != '\t') {
		i++
	}
	return i
}

// hollow reports whether the last record had separators and nothing else.
func (s *splitter) hollow() bool {
	for _, cell := range s.cells {
		if len(cell) > 0 {
			return false
		}
	}
	return len(s.cells) > 1
}

// isAside reports whether text starts with a blank line or a comment.
func (d *dialect) isAside(text []byte) bool {
	i := 0
	for i < len(text) && isBlank(text[i]) {
		i++
	}
	if atLineEnd(text, i) {
		return true
	}
	switch rest := text[i:]; rest[0] {
	case '#', '%':
		if d.delimiter == '\t' && text[0] == '\t' {
			return false // it is in the second cell
		}
		word := rest[:min(len(rest), len("#DIV/0! "))]
		if end := bytes.IndexAny(word, ",;|\t \r\n"); end >= 0 {
			word = word[:end]
		}
		return len(word) == 1 || !d.hashIsData && !isMissing(word)
	case '/', '`':
		return bytes.HasPrefix(rest, []byte("//")) || bytes.HasPrefix(rest, []byte("```"))
	case '\x1a': // DOS's end of file
		return atLineEnd(rest, 1)
	}
	return false
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func atLineEnd(text []byte, i int) bool { return i == len(text) || text[i] == '\n' || text[i] == '\r' }

// skipLineEnd returns the index after the line end at text[i].
func skipLineEnd(text []byte, i int) int {
	if i+1 < len(text) && text[i] == '\r' && text[i+1] == '\n' {
		return i + 2
	}
	return min(i+1, len(text))
}

// cutLine returns the first line of text, and what follows its line end.
func cutLine(text []byte) (line, rest []byte) {
	// By windows, or a file with one kind of line end would be searched to its end for the other.
	const window = 256
	i := 0
	for !atLineEnd(text, i) {
		part := text[i:min(i+window, len(text))]
		for _, end := range [...]byte{'\n', '\r'} {
			if n := bytes.IndexByte(part, end); n >= 0 {
				part = part[:n]
			}
		}
		i += len(part)
	}
	return text[:i], text[skipLineEnd(text, i):]
}

// countLines counts the line ends in text.
func countLines(text []byte) int {
	n := bytes.Count(text, []byte("\n"))
	if returns := bytes.Count(text, []byte("\r")); returns > 0 {
		n += returns - bytes.Count(text, []byte("\r\n"))
	}
	return n
}
