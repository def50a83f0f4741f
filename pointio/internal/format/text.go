package format

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
	"github.com/netsim/netsim/pointio/internal/layout"
)

const (
	maxLine   = 16 << 20
	maxAsides = 64 << 20 // blank lines and comments on end
)

// A Text is read in blocks of whole lines, in which a lone CR is an LF.
type Text struct {
	Head string // the first blocks: enough to sample
	Done bool   // there are no more

	r             io.Reader
	buffer        bytes.Buffer // the start of a line that the last block left out
	lines, asides int          // so far; bytes on end
}

// OpenText reads the head of a text.
func OpenText(r io.Reader) (*Text, error) {
	t := &Text{r: r}
	for !t.Done && len(SkipAsides(t.Head)) < maxLine && strings.Count(SkipAsides(t.Head), "\n") < layout.LeastSample {
		block, err := t.next(len(t.Head))
		if err != nil {
			return nil, err
		}
		t.Head += block
	}
	return t, nil
}

// next returns about size bytes, or a BlockSize if that is more.
func (t *Text) next(size int) (block string, err error) {
	for block == "" && !t.Done {
		_, err := io.CopyN(&t.buffer, t.r, int64(min(max(BlockSize, size, t.buffer.Len()), maxLine)))
		if t.Done = errors.Is(err, io.EOF); err != nil && !t.Done {
			return "", err
		}
		data := t.buffer.Bytes()
		if len(data) > maxLine && !bytes.ContainsAny(data[:maxLine+1], "\r\n") {
			return "", fault.At(t.lines+1, "the line is longer than the limit of %s; write one point on each line, or use .npy", Size(maxLine))
		}
		if !t.Done { // a final CR may be half of a line end, so it waits
			data = data[:bytes.LastIndexAny(bytes.TrimSuffix(data, []byte("\r")), "\r\n")+1]
		}
		block = UnixLines(string(t.buffer.Next(len(data))))
	}
	if t.lines, t.asides = t.lines+strings.Count(block, "\n"), t.asides+len(block); SkipAsides(block) != "" {
		t.asides = 0
	} else if t.asides > maxAsides {
		return "", fault.At(t.lines, "blank lines and comments run on past the limit of %s", Size(maxAsides))
	}
	return block, nil
}

// UnixLines turns each lone CR into an LF.
func UnixLines(s string) string {
	if n := strings.Count(s, "\r"); n == 0 || n == strings.Count(s, "\r\n") {
		return s
	}
	return strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(s)
}

// A Syntax says how a record goes on past the end of a line.
type Syntax struct {
	Opener   string                           // without this, none does
	Depth    func(depth int, line string) int // how much is still open after a line
	Unclosed string                           // the fault of a record that never ends
}

// Records yields each whole record or aside, with its line, given that of the first.
func (s Syntax) Records(text string, line int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		mayOpen := strings.Contains(text, s.Opener)
		start, end, lines, depth := 0, 0, 0, 0
		for next := range strings.Lines(text) {
			if end, lines = end+len(next), lines+1; mayOpen && (depth > 0 || !IsAside(next)) {
				depth = max(s.Depth(depth, next), 0)
			}
			if depth == 0 {
				if !yield(line, text[start:end]) {
					return
				}
				start, line, lines = end, line+lines, 0
			}
		}
	}
}

// Send gives sink the text from an offset in Head, as blocks of whole records.
func (t *Text) Send(sink Sink, offset int, s Syntax, rows func(text string, line int) Block) error {
	for text := t.Head[offset:]; ; {
		rest := ""
		if strings.Contains(text, s.Opener) {
			rest = text
			for _, record := range s.Records(text, 0) {
				rest = rest[len(record):]
			}
		}
		if err := sink.Add(rows(text[:len(text)-len(rest)], t.lines+1-strings.Count(text, "\n"))); err != nil {
			return err
		}
		switch line := t.lines + 1 - strings.Count(rest, "\n"); {
		case len(rest) > maxLine:
			return fault.At(line, "%s within the limit of %s", s.Unclosed, Size(maxLine))
		case t.Done && rest != "":
			return fault.At(line, "%s", s.Unclosed)
		case t.Done:
			return nil
		}
		block, err := t.next(len(rest))
		if text = rest + block; err != nil {
			return err
		}
	}
}

// IsAside reports whether a line is blank or a comment.
func IsAside(line string) bool {
	if line != "" && (cell.IsDigit(line[0]) || line[0] == '-') {
		return false
	}
	line = strings.Trim(line, " \t\r\n\x1a") // the last is DOS's end of file
	if strings.HasPrefix(line, "#") {        // unless it is a spreadsheet's #N/A
		return !cell.IsMissing(line[:strings.IndexAny(line+" ", ",;|\t ")])
	}
	return line == "" || line[0] == '%' || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "```")
}

// SkipAsides returns text from its first line that is neither blank nor a comment.
func SkipAsides(text string) string {
	for line := range strings.Lines(text) {
		if !IsAside(line) {
			break
		}
		text = text[len(line):]
	}
	return text
}
