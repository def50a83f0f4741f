package pointio

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
)

const blockSize = 256 << 10 // a block and its numbers stay in a core's own cache

// A blockReader cuts text into blocks of whole lines, in which a lone CR is an LF.
type blockReader struct {
	r      io.Reader
	buffer bytes.Buffer // the start of a line that the last block left out
	lines  int          // in the blocks so far
	done   bool
}

func (br *blockReader) next() (string, error) {
	for more := blockSize; ; more = min(br.buffer.Len(), maxLine+2-br.buffer.Len()) {
		_, err := io.CopyN(&br.buffer, br.r, int64(more))
		if br.done = errors.Is(err, io.EOF); err != nil && !br.done {
			return "", err
		}
		data := br.buffer.Bytes()
		if len(data) > maxLine && !bytes.ContainsAny(data[:maxLine+1], "\r\n") {
			return "", failAt(br.lines+1, "the line is longer than the limit of %s; write one point on each line, or use .npy", byteSize(maxLine))
		}
		end := len(data)
		if !br.done { // a final CR may be half of a line end, so it waits
			end = bytes.LastIndexAny(bytes.TrimSuffix(data, []byte("\r")), "\r\n") + 1
		}
		if end > 0 || br.done {
			block := string(br.buffer.Next(end))
			if strings.Contains(block, "\r") && strings.Count(block, "\r") > strings.Count(block, "\r\n") {
				block = strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(block)
			}
			br.lines += countLines(block)
			return block, nil
		}
	}
}

// head returns the first blocks: enough to sample.
func (br *blockReader) head() (string, error) {
	var head strings.Builder
	for records := 0; !br.done && records < leastSample && (records < 4 || head.Len() < maxLine); {
		block, err := br.next()
		if err != nil {
			return "", err
		}
		for line := range strings.Lines(block) {
			if !(dialect{}).isAside(line) || len(line) > 1 && line[0] == '#' && cell.IsDigit(line[1]) {
				records++
			}
		}
		if head.WriteString(block); head.Len() > maxWithoutRows+min(records, 4)*maxLine {
			return "", failAt(br.lines, "blank lines and comments run on past the limit of %s", byteSize(maxWithoutRows))
		}
	}
	return head.String(), nil
}

// A blockParser adds the rows in text, which starts at a line. It returns the last if
// that goes on past the end.
type blockParser func(b *batch, text string, line int) (unfinished string)

// readBlocks parses first, which is the end of the head, and then the other blocks. A
// row that the input leaves unfinished has the fault unclosed.
func (r *reader) readBlocks(blocks *blockReader, first, unclosed string, parse blockParser) error {
	submit := func(block string) error {
		line := blocks.lines - countLines(block) + 1
		return r.submit(len(block), func(b *batch) {
			b.unfinished = parse(b, b.unfinished+block, line-countLines(b.unfinished))
			if len(b.unfinished) > maxLine {
				b.fault = failAt(line+countLines(block)-countLines(b.unfinished), "%s within the limit of %s", unclosed, byteSize(maxLine))
			}
		})
	}
	err := submit(first)
	for err == nil && !blocks.done {
		var block string
		if block, err = blocks.next(); err == nil {
			err = submit(block)
		}
	}
	if err = r.drain(err); err == nil && r.unfinished != "" {
		return failAt(blocks.lines-countLines(r.unfinished)+1, "%s", unclosed)
	}
	return err
}

func countLines(s string) int { return strings.Count(s, "\n") }

// firstLine returns the first line of s, with its end.
func firstLine(s string) string {
	if i := strings.IndexByte(s, '\n'); i >= 0 {
		return s[:i+1]
	}
	return s
}
