package input

import (
	"bytes"
	"errors"
	"slices"
	"strings"
)

// A record is a line of the sample that is neither blank nor a comment.
type record struct {
	cells      [][]byte
	text       []byte // with its line end
	offset     int
	line       int
	numbers    int    // cells that are numbers, or meant to be
	quoted     bool   // its first cell is in quotes
	afterBlank bool   // a blank line is above it
	comment    []byte // the last comment above it
}

func (r *record) names() []string {
	names := make([]string, len(r.cells))
	for j, cell := range r.cells {
		names[j] = string(bytes.TrimSpace(cell))
	}
	return names
}

func (r *record) end() int { return r.offset + len(r.text) }

func (r *record) shown() string { return quote(bytes.TrimSpace(r.text)) }

// A sample is the first records of a text file, in one dialect.
type sample struct {
	dialect
	records  []record
	complete bool   // the file has no more
	broken   *fault // why the next record could not be split
}

// minRecords is enough to get past a title and a header, however long the lines.
const minRecords = 4

// readHead returns the first blocks of a file: enough to sample.
func readHead(blocks *blockReader) ([]byte, error) {
	var head, block []byte
	var d dialect
	for records := 0; !blocks.done && records < minRecords; {
		var err error
		if block, err = blocks.next(block); errors.Is(err, errLongLine) {
			return nil, faultAt(countLines(head)+1, "%v", err)
		} else if err != nil {
			return nil, err
		}
		for rest := block; len(rest) > 0 && records < minRecords; _, rest = cutLine(rest) {
			if !d.isAside(rest) || len(rest) > 1 && rest[0] == '#' && isDigit(rest[1]) {
				records++
			}
		}
		if head = append(roomFor(head, len(block)), block...); len(head) > maxWithoutRows+records*maxLine {
			return nil, faultAt(countLines(head), "%v", errWithoutRows)
		}
	}
	return head, nil
}

// takeSample splits up to limit records from head, which may be the whole file.
func takeSample(head []byte, whole bool, d dialect, limit int) sample {
	s, split := sample{dialect: d}, newSplitter(d)
	next, sampled := record{line: 1}, 0
	for next.offset < len(head) {
		if len(s.records) == limit || len(s.records) >= minRecords && sampled > sampleBytes {
			return s
		}
		text := head[next.offset:]
		if d.isAside(text) {
			line, rest := cutLine(text)
			if line = bytes.TrimSpace(line); len(line) > 0 {
				next.comment = line
			}
			next.afterBlank = next.afterBlank || len(line) == 0
			next.offset, next.line = len(head)-len(rest), next.line+1
			continue
		}
		size, lines, err := split.split(text)
		if err != nil {
			if whole || len(s.records) == 0 || !errors.Is(err, errOpenQuote) {
				s.broken = faultAt(next.line, "%v", err)
			}
			return s
		}
		if !split.hollow() {
			next.cells, next.text, next.quoted = slices.Clone(split.cells), text[:size], split.quoted
			for _, cell := range next.cells {
				if k := kindOf(cell); k == numberCell || k == spoiltCell && (markOf(cell) != noMark || !bytes.ContainsFunc(cell, isLetter)) {
					next.numbers++
				}
			}
			s.records = append(s.records, next)
			sampled += size
		}
		next = record{offset: next.offset + size, line: next.line + lines, afterBlank: split.hollow()}
	}
	s.complete = whole
	return s
}

func isLetter(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' }

// sniff finds the dialect of head, and samples it.
func sniff(head []byte, whole bool) sample {
	d := bestDialect(head, whole, false)
	s := takeSample(head, whole, d, sampleRows)
	if !slices.ContainsFunc(s.records, hasNumbers) && bytes.IndexByte(head, '#') >= 0 {
		// Every row may have a name such as #1.
		named := takeSample(head, whole, bestDialect(head, whole, true), sampleRows)
		if len(s.records) > 0 && slices.ContainsFunc(named.records, hasNumbers) {
			return named
		}
	}
	return s
}

func hasNumbers(r record) bool { return r.numbers > 0 }

// bestDialect picks the delimiter that leaves numbers in the most records. A
// tie goes to the one that is least likely to be part of a name or a number.
func bestDialect(head []byte, whole, hashIsData bool) dialect {
	const trialRows = 100
	best, bestScore := dialect{delimiter: ',', hashIsData: hashIsData}, 0
	for _, delimiter := range []byte("\t;|, ") {
		if delimiter != ',' && delimiter != ' ' && bytes.IndexByte(head, delimiter) < 0 {
			continue
		}
		s := takeSample(head, whole, dialect{delimiter: delimiter, hashIsData: hashIsData}, trialRows)
		if delimiter == ' ' && s.isMesh() {
			return dialect{delimiter: ' ', obj: true}
		}
		if score := s.score(); score > bestScore || delimiter == ' ' && best.delimiter == ',' && s.hasDecimalCommas() {
			best, bestScore = s.dialect, score
		}
	}
	return best
}

// score gives a record 2 for having numbers in cells of their own, and the
// sample 1 for starting with a line that could be a header.
func (s *sample) score() int {
	score := 0
	for _, r := range s.records {
		// In "1, 2" the separator is the comma, not the space.
		dangling := slices.ContainsFunc(r.cells, func(cell []byte) bool {
			n := len(cell)
			return n > 1 && isDigit(cell[n-2]) && (cell[n-1] == ',' || cell[n-1] == ';') || n == 1 && cell[0] == ','
		})
		if r.numbers > 0 && !dangling && (len(r.cells) > 1 || s.delimiter == ',' && isNumber(r.cells[0])) {
			score += 2
		}
	}
	if len(s.records) > 0 && s.records[0].numbers == 0 && len(s.records[0].cells) > 1 &&
		(s.delimiter != ' ' || namesCoordinates(s.records[0].names())) {
		score++
	}
	return score
}

// hasDecimalCommas reports whether lines split at spaces look like "1,5 2,5".
func (s *sample) hasDecimalCommas() bool {
	found := false
	for _, r := range s.records {
		for _, cell := range r.cells {
			if r.numbers > 0 && bytes.IndexByte(cell, ',') >= 0 && !isNumber(cell) {
				return false
			}
		}
		found = found || r.numbers > 1 && bytes.IndexByte(r.text, ',') >= 0
	}
	return found
}

// isMesh reports whether lines split at spaces are Wavefront OBJ.
func (s *sample) isMesh() bool {
	keywords := strings.Fields("v vt vn vp f l p o g s mtllib usemtl")
	found := false
	for _, r := range s.records {
		keyword := string(r.cells[0])
		if !slices.Contains(keywords, keyword) {
			return false
		}
		found = found || keyword == "v" && r.numbers >= 3 || keyword == "mtllib" || keyword == "vn" && r.numbers == 3
	}
	return found
}
