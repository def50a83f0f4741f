package input

import (
	"bytes"
	"slices"
)

// hasShapeOfRow reports whether a comment would be a good row, with its mark or without.
func (p *rowParser) hasShapeOfRow(line []byte) bool {
	return p.isGoodRow(line) || p.isGoodRow(bytes.TrimLeft(line, "#%/ \t"))
}

func (p *rowParser) isGoodRow(line []byte) bool {
	if _, _, err := p.split(line); err != nil || len(p.cells) != len(p.columns) {
		return false
	}
	return !slices.ContainsFunc(p.coords, func(j int) bool { return !isNumber(p.cells[j]) })
}

// mayBeName reports whether a comment's mark may be the start of a row's name, as in "#1 Store,3,4".
func (p *rowParser) mayBeName(line []byte) bool {
	return len(line) > 1 && (line[0] == '#' || line[0] == '%') && !isBlank(line[1]) && !p.columns[0].mostlyNumeric() && p.isGoodRow(line)
}

// A tally counts lines of one kind, and remembers the first.
type tally struct{ count, first int }

// add counts the lines of a later part of the file, which began after linesBefore lines.
func (t *tally) add(later tally, linesBefore int) {
	if t.count == 0 {
		t.first = linesBefore + later.first
	}
	t.count += later.count
}
