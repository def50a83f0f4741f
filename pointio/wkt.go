package pointio

import (
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
)

// firstGeometry returns the lines of text up to where their brackets close, or "".
func firstGeometry(text string) string {
	size, depth := 0, 0
	for line := range strings.Lines(text) {
		size += len(line)
		if depth += strings.Count(line, "(") - strings.Count(line, ")"); depth <= 0 {
			return text[:size]
		}
	}
	return ""
}

// isWKT tells geometries in well-known text or hexadecimal WKB, one after another, from
// a table that has other cells beside them.
func isWKT(head string) bool {
	head = strings.TrimSpace(skipAsides(head))
	first := strings.TrimSpace(firstGeometry(head))
	if first == "" {
		return cell.StartsWKT(head)
	}
	return cell.KindOf(first) == cell.Geometry && (cell.StartsWKT(first) || !strings.ContainsAny(first, ",;|\t "))
}

// geometries yields a row for each geometry in a block, and returns what is left.
func geometries(block string, line int, yield func(*row) bool) (unfinished string) {
	for block != "" {
		source := firstLine(block)
		if !(dialect{}).isAside(block) {
			if source = firstGeometry(block); source == "" {
				return block
			}
			if !yield(&row{cells: []string{strings.TrimSpace(source)}, line: line, source: source}) {
				break
			}
		}
		block, line = block[len(source):], line+countLines(source)
	}
	return ""
}

func (r *reader) readWKT(blocks *blockReader, head string) error {
	s := &sample{columns: shapeColumns("")}
	geometries(head, 1, func(next *row) bool {
		s.rows = append(s.rows, *next)
		return len(s.rows) < sampleRows
	})
	if err := r.start(Delimited, s); err != nil {
		return err
	}
	err := r.readBlocks(blocks, head, "a bracket opens here and is not closed", func(b *batch, block string, line int) string {
		return geometries(block, line, b.add)
	})
	if err != nil {
		return err
	}
	return r.finish(framed(fixed(""), "", ""))
}
