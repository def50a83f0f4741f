package pointio

import (
	"errors"
	"slices"
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
)

// A record is a line of an excerpt that is neither blank nor a comment.
type record struct {
	row
	offset     int
	numbers    int    // cells that hold numbers, or are meant to
	quoted     bool   // its first cell is in quotes
	afterBlank bool   // a blank line is above it
	comment    string // the last comment above it
}

func (r *record) end() int { return r.offset + len(r.source) }

func (r *record) shown() string { return cell.Quote(strings.TrimSpace(r.source)) }

func hasNumbers(r record) bool { return r.numbers > 0 }

// An excerpt is the first records of a table, in one dialect.
type excerpt struct {
	dialect
	records  []record
	complete bool   // the file has no more
	broken   *Error // why the next record could not be split
}

// takeExcerpt splits up to limit records from head, which may be the whole file.
func takeExcerpt(head string, whole bool, d dialect, limit int) excerpt {
	s, split := excerpt{dialect: d}, &splitter{dialect: d}
	next, sampled := record{row: row{line: 1}}, 0
	for next.offset < len(head) {
		if len(s.records) == limit || len(s.records) >= leastSample && sampled > sampleBytes {
			return s
		}
		text := head[next.offset:]
		if d.isAside(text) {
			line := firstLine(text)
			if trimmed := strings.TrimSpace(line); trimmed != "" {
				next.comment = trimmed
			} else {
				next.afterBlank = true
			}
			next.offset, next.line = next.offset+len(line), next.line+1
			continue
		}
		source, err := split.split(text)
		if err != nil {
			if whole || len(s.records) == 0 || !errors.Is(err, errOpenQuote) {
				s.broken = failAt(next.line, "%v", err)
			}
			return s
		}
		if !split.hollow() {
			next.cells, next.source, next.quoted = slices.Clone(split.cells), source, strings.HasPrefix(strings.TrimSpace(source), `"`)
			for _, c := range next.cells {
				if isNumeric(c) && (cell.KindOf(c) != cell.Spoilt || cell.MarkOf(c) != cell.NoMark || strings.Contains(c, "°") || !strings.ContainsFunc(c, cell.IsLetter)) {
					next.numbers++
				}
			}
			s.records = append(s.records, next)
			sampled += len(source)
		}
		next = record{row: row{line: next.line + countLines(source)}, offset: next.offset + len(source), afterBlank: split.hollow()}
	}
	s.complete = whole
	return s
}

// sniff finds the dialect of head, and takes an excerpt.
func sniff(head string, whole bool) excerpt {
	s := takeExcerpt(head, whole, bestDialect(head, whole, false), sampleRows)
	if len(s.records) > 0 && !slices.ContainsFunc(s.records, hasNumbers) && strings.Contains(head, "#") {
		// Every row may have a name such as #1.
		if named := takeExcerpt(head, whole, bestDialect(head, whole, true), sampleRows); slices.ContainsFunc(named.records, hasNumbers) {
			return named
		}
	}
	return s
}

// bestDialect picks the delimiter that leaves numbers in the most records. A
// tie goes to the one that is least likely to be part of a name or a number.
func bestDialect(head string, whole, hashIsData bool) dialect {
	const trialRows = 100
	best, bestScore := dialect{delimiter: ',', hashIsData: hashIsData}, 0
	for _, delimiter := range []byte("\t;|, ") {
		if delimiter != ',' && strings.IndexByte(head, delimiter) < 0 && (delimiter != ' ' || !strings.Contains(head, "\t")) {
			continue
		}
		s := takeExcerpt(head, whole, dialect{delimiter: delimiter, hashIsData: hashIsData}, trialRows)
		if score := s.score(); score > bestScore || delimiter == ' ' && best.delimiter == ',' && bestScore <= 2*len(s.records) && s.hasDecimalCommas() {
			best, bestScore = s.dialect, score
		}
	}
	return best
}

// score gives a record 2 for having numbers in cells of their own, and the
// excerpt 1 for starting with a line that could be a header.
func (s *excerpt) score() (score int) {
	for _, r := range s.records {
		// In "1, 2" the separator is the comma, not the space, and no separator cuts brackets.
		cut := slices.ContainsFunc(r.cells, func(c string) bool {
			n := len(c)
			return n > 1 && cell.IsDigit(c[n-2]) && (c[n-1] == ',' || c[n-1] == ';') || c == "," ||
				s.delimiter == ' ' && strings.ContainsAny(c, "([") && !strings.ContainsAny(c, ")]") && isNumeric(c)
		})
		kind := cell.KindOf(r.cells[0])
		alone := s.delimiter == ',' && (kind == cell.Number || kind == cell.Geometry || kind == cell.List && (r.quoted || cell.IsBracketed(r.cells[0])))
		if r.numbers > 0 && !cut && (len(r.cells) > 1 || alone) {
			score += 2
		}
	}
	if len(s.records) == 0 || s.records[0].numbers > 0 || len(s.records[0].cells) < 2 {
		return score
	}
	switch header := s.records[0].cells; {
	case s.delimiter != ' ' && namesCoordinates(header) && len(header) == usualWidth(s.records[1:]):
		return score + 2*len(s.records) // surer than any numbers, which may be 8 15 0 E
	case s.delimiter != ' ' || namesCoordinates(header):
		return score + 1
	}
	return score
}

// hasDecimalCommas reports whether lines split at spaces look like "1,5 2,5".
func (s *excerpt) hasDecimalCommas() (found bool) {
	for _, r := range s.records {
		if r.numbers > 0 && slices.ContainsFunc(r.cells, func(c string) bool { return strings.Contains(c, ",") && !cell.IsNumber(c) }) {
			return false
		}
		found = found || r.numbers > 1 && strings.Contains(r.source, ",")
	}
	return found
}
