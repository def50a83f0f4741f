package pointio

import (
	"slices"
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
)

// The statements of Wavefront OBJ.
const objKeywords = "v vt vn vp vc f fo l p o g s mg mtllib usemtl maplib usemap cstype deg bmat step curv curv2 surf parm trim hole " +
	"scrv sp end con bevel c_interp d_interp lod shadow_obj trace_obj ctech stech call csh"

// statement returns the first line of text, with those that continue it, and its
// words. The source is empty if it is continued past the end.
func statement(text string, words []string) (source string, _ []string) {
	words = words[:0]
	for len(source) < len(text) {
		line := firstLine(text[len(source):])
		source = text[:len(source)+len(line)]
		line, _, _ = strings.Cut(line, "#")
		line, continued := strings.CutSuffix(strings.TrimSpace(line), `\`)
		if words = slices.AppendSeq(words, strings.FieldsSeq(line)); !continued || len(words) > 0 && strings.HasSuffix(words[0], "lib") {
			return source, words
		}
	}
	return "", words
}

// isMesh reports whether the first statements are all OBJ's, and say so surely.
func isMesh(head string) (found bool) {
	keywords := strings.Fields(objKeywords)
	for range 100 {
		head = skipAsides(head)
		source, words := statement(head, nil)
		if source == "" || len(words) == 0 {
			break
		}
		if !slices.Contains(keywords, words[0]) {
			return false
		}
		found = found || words[0] == "mtllib" || (words[0] == "v" || words[0] == "vn") && len(words) > 3 && isNumeric(words[3])
		head = head[len(source):]
	}
	return found
}

// readOBJ reads a mesh's vertices, without the weight or colour that may follow each.
func (r *reader) readOBJ(blocks *blockReader, head string) error {
	s := &sample{}
	for j, name := range []string{"x", "y", "z"} {
		s.columns = append(s.columns, newColumn(j, name))
		s.columns[j].seen[cell.Number] = 1
	}
	if err := r.start(Delimited, s); err != nil {
		return err
	}
	err := r.readBlocks(blocks, head, "a continued line starts here and does not end", func(b *batch, block string, line int) string {
		var source string
		var words []string
		for ; block != "" && b.fault == nil; block, line = block[len(source):], line+countLines(source) {
			switch source, words = statement(block, words); {
			case source == "":
				return block
			case len(words) == 0:
			case words[0] != "v":
				b.otherLines++
			case len(words) < 4:
				b.add(&row{line: line, fault: invalidf("the vertex has %d of its 3 coordinates", len(words)-1)})
			default:
				b.add(&row{cells: words[1:4], line: line, source: source})
			}
		}
		return ""
	})
	if err != nil {
		return err
	}
	return r.finish(framed(fixed(""), "", ""))
}
