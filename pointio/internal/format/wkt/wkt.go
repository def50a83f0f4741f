// Package wkt reads geometries in well-known text or hexadecimal WKB, one after another.
package wkt

import (
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/format"
	"github.com/netsim/netsim/pointio/internal/layout"
)

var syntax = format.Syntax{Opener: "(", Unclosed: "a bracket opens here and is not closed", Depth: func(depth int, line string) int {
	return depth + strings.Count(line, "(") - strings.Count(line, ")")
}}

// Is tells such a file from a table that has other cells beside its geometries.
func Is(head string) bool {
	for row := range geometries(head, 1) {
		first := row.Cells[0]
		return cell.KindOf(first) == cell.Geometry && (cell.StartsWKT(first) || !strings.ContainsAny(first, ",;|\t "))
	}
	return cell.StartsWKT(strings.TrimSpace(format.SkipAsides(head)))
}

// Read sends each geometry as a row.
func Read(text *format.Text, sink format.Sink) (format.Writer, error) {
	s := &layout.Sample{Columns: layout.VertexColumns("")}
	for row := range geometries(text.Head, 1) {
		if s.Rows = append(s.Rows, *row); len(s.Rows) == layout.SampleRows {
			break
		}
	}
	if _, err := sink.Start(s); err != nil {
		return nil, err
	}
	return format.Framed("", "", ""), text.Send(sink, 0, syntax, geometries)
}

func geometries(text string, line int) format.Block {
	return func(yield func(*layout.Row) bool) {
		for line, source := range syntax.Records(text, line) {
			if !format.IsAside(source) && !yield(&layout.Row{Cells: []string{strings.TrimSpace(source)}, Line: line, Source: source}) {
				return
			}
		}
	}
}
