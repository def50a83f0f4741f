package delimited

import (
	"slices"
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
	"github.com/netsim/netsim/pointio/internal/layout"
)

// A record is a line of an excerpt that is neither blank nor a comment.
type record struct {
	layout.Row
	start, end int    // offsets in the text
	numbers    int    // cells that hold numbers, or are meant to
	afterBlank bool   // a blank line is above it
	comment    string // the last comment above it
}

func (r *record) shown() string { return cell.Quote(strings.TrimSpace(r.Source)) }

func (r *record) quoted() bool { return strings.HasPrefix(strings.TrimSpace(r.Source), `"`) }

// An excerpt is the first records of a table, cut at one delimiter.
type excerpt struct {
	delimiter string
	records   []record
	more      bool  // the head goes on past them
	broken    error // why the next record could not be split
}

func takeExcerpt(head, delimiter string, limit int) *excerpt {
	const enough = 128 << 10
	e, s, syntax := &excerpt{delimiter: delimiter}, &splitter{delimiter: delimiter}, syntaxOf(delimiter)
	var next record
	for line, source := range syntax.Records(head, 1) {
		if e.more = len(e.records) == limit || len(e.records) >= layout.LeastSample && next.end-e.records[0].start > enough; e.more {
			return e
		}
		next.start, next.end = next.end, next.end+len(source)
		if s.isAside(source) && strings.TrimSpace(source) != "" {
			next.comment = strings.TrimSpace(source)
			continue
		}
		cells, err := s.split(source)
		if err != nil {
			e.broken = fault.At(line, "%v", err)
			return e
		} else if s.isAside(source) || isHollow(cells) {
			next.afterBlank = true
			continue
		}
		next.Row = layout.Row{Cells: slices.Clone(cells), Line: line, Source: source}
		for _, c := range cells {
			if cell.IsNumeric(c) && !isUnit(c) {
				next.numbers++
			}
		}
		e.records, next = append(e.records, next), record{end: next.end}
	}
	if next.end < len(head) {
		e.broken = fault.At(1+strings.Count(head[:next.end], "\n"), "%s", syntax.Unclosed)
	}
	return e
}

// isUnit knows a name such as 850mm.
func isUnit(c string) bool {
	return strings.ContainsFunc(c, cell.IsLetter) && !strings.ContainsAny(c, ".,°") && cell.KindOf(c) == cell.Spoilt && !cell.Overflows(c)
}

// findDelimiter picks the one that leaves numbers in the most records. A tie goes to
// the one that is least likely to be part of a name or a number.
func findDelimiter(head string) string {
	const trialRows = 100
	best, bestScore := ",", 0
	for _, delimiter := range []string{"\t", ";", "|", ",", " "} {
		if delimiter != "," && !strings.Contains(head, delimiter) && (delimiter != " " || !strings.Contains(head, "\t")) {
			continue
		}
		e := takeExcerpt(head, delimiter, trialRows)
		if score := e.score(); score > bestScore || delimiter == " " && best == "," && bestScore <= 2*len(e.records) && e.hasDecimalCommas() {
			best, bestScore = delimiter, score
		}
	}
	return best
}

// score gives a record 2 for having numbers in cells of their own, and the
// excerpt 1 for starting with a line that could be a header.
func (e *excerpt) score() (score int) {
	for _, r := range e.records {
		// In "1, 2" the separator is the comma, not the space, and no separator cuts brackets.
		cut := slices.ContainsFunc(r.Cells, func(c string) bool {
			n := len(c)
			return n > 1 && cell.IsDigit(c[n-2]) && (c[n-1] == ',' || c[n-1] == ';') || c == "," ||
				e.delimiter == " " && strings.ContainsAny(c, "([") && !strings.ContainsAny(c, ")]") && cell.IsNumeric(c)
		})
		kind := cell.KindOf(r.Cells[0])
		alone := e.delimiter == "," && (kind == cell.Number || kind == cell.Geometry || kind == cell.List && (r.quoted() || cell.IsBracketed(r.Cells[0])))
		if r.numbers > 0 && !cut && (len(r.Cells) > 1 || alone) {
			score += 2
		}
	}
	if len(e.records) == 0 || e.records[0].numbers > 0 || len(e.records[0].Cells) < 2 {
		return score
	}
	header := e.records[0].Cells
	if named := layout.NamesCoordinates(header); e.delimiter != " " && named && len(header) == usualWidth(e.records[1:]) {
		return score + 2*len(e.records) // surer than any numbers, which may be 8 15 0 E
	} else if e.delimiter != " " || named {
		return score + 1
	}
	return score
}

// hasDecimalCommas reports whether lines split at spaces look like "1,5 2,5".
func (e *excerpt) hasDecimalCommas() (found bool) {
	for _, r := range e.records {
		if r.numbers > 0 && slices.ContainsFunc(r.Cells, func(c string) bool { return strings.Contains(c, ",") && !cell.IsNumber(c) }) {
			return false
		}
		found = found || r.numbers > 1 && strings.Contains(r.Source, ",")
	}
	return found
}

// usualWidth returns the commonest number of cells, among rows with numbers if any.
func usualWidth(records []record) (best int) {
	votes, numeric := map[int]int{}, slices.ContainsFunc(records, func(r record) bool { return r.numbers > 0 })
	for _, r := range records {
		if width := len(r.Cells); r.numbers > 0 || !numeric {
			if votes[width]++; votes[width] >= votes[best] {
				best = width
			}
		}
	}
	return best
}
