// Package obj reads the vertices of a Wavefront OBJ mesh.
package obj

import (
	"slices"
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
	"github.com/netsim/netsim/pointio/internal/format"
	"github.com/netsim/netsim/pointio/internal/layout"
)

const keywords = "v vt vn vp vc f fo l p o g s mg mtllib usemtl maplib usemap cstype deg bmat step curv curv2 surf parm trim hole " +
	"scrv sp end con bevel c_interp d_interp lod shadow_obj trace_obj ctech stech call csh"

var syntax = format.Syntax{Opener: `\`, Unclosed: "a continued line starts here and does not end", Depth: func(_ int, line string) int {
	// A comment or the name of a folder may end in a backslash too.
	if strings.HasSuffix(strings.TrimSpace(line), `\`) && !strings.Contains(line, "#") && !strings.Contains(line, "lib ") {
		return 1
	}
	return 0
}}

func words(statement string) []string {
	statement, _, _ = strings.Cut(statement, "#")
	return strings.Fields(strings.ReplaceAll(statement, `\`, " "))
}

// Is reports whether the first statements are all OBJ's, and say so surely.
func Is(head string) (found bool) {
	const trial = 100
	for line, statement := range syntax.Records(format.SkipAsides(head), 0) {
		if w := words(statement); line > trial {
			break
		} else if len(w) > 0 && !format.IsAside(statement) {
			if !slices.Contains(strings.Fields(keywords), w[0]) {
				return false
			}
			found = found || w[0] == "mtllib" || (w[0] == "v" || w[0] == "vn") && len(w) > 3 && cell.IsNumeric(w[3])
		}
	}
	return found
}

// Read sends each vertex, without the weight or colour that may follow it.
func Read(text *format.Text, sink format.Sink) (format.Writer, error) {
	columns := []layout.Column{{Name: "x", Numeric: true}, {Name: "y", Numeric: true}, {Name: "z", Numeric: true}}
	if _, err := sink.Start(&layout.Sample{Columns: columns}); err != nil {
		return nil, err
	}
	return format.Framed("", "", ""), text.Send(sink, 0, syntax, vertices)
}

func vertices(text string, line int) format.Block {
	return func(yield func(*layout.Row) bool) {
		var row layout.Row
		for line, statement := range syntax.Records(text, line) {
			w := words(statement)
			if len(w) == 0 || w[0] != "v" {
				continue
			}
			if row = (layout.Row{Cells: w[1:min(len(w), 4)], Line: line, Source: statement}); len(w) < 4 {
				row.Fault = fault.Invalid("the vertex has %d of its 3 coordinates", len(w)-1)
			}
			if !yield(&row) {
				return
			}
		}
	}
}
