package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

var errLargeValue = fmt.Errorf("one JSON value is larger than the limit of %s; write the rows as a top-level array, or as JSON Lines", byteSize(maxJSONValue))

// A jsonStream is a decoder that remembers the text since the last row, to
// give rows as they were written and to count lines.
type jsonStream struct {
	*jsontext.Decoder
	r       io.Reader
	window  []byte
	base    int64 // the offset of window[0]
	counted int64 // the offset up to which lines are counted; what is before it can go
	line    int
	readErr error
}

func newJSONStream(r io.Reader) *jsonStream {
	s := &jsonStream{r: r, line: 1}
	s.Decoder = jsontext.NewDecoder(readerFunc(s.fill), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return s
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func (s *jsonStream) fill(p []byte) (int, error) {
	spent := int(s.counted - s.base)
	if len(s.window)-spent > maxJSONValue {
		s.readErr = faultAt(s.line, "%v", errLargeValue)
	}
	if s.readErr != nil {
		return 0, s.readErr
	}
	if spent > len(s.window)/2 {
		s.window, s.base = append(s.window[:0], s.window[spent:]...), s.counted
	}
	// The decoder scans an unfinished string again after each read, so fill p.
	n, err := 0, error(nil)
	for n < len(p) && err == nil {
		var got int
		got, err = s.r.Read(p[n:])
		n += got
	}
	s.window = append(roomFor(s.window, n), p[:n]...)
	if err != nil && !errors.Is(err, io.EOF) {
		s.readErr = err
	}
	return n, err
}

// since returns the text from an offset to the last token read. It is valid
// until the next read.
func (s *jsonStream) since(offset int64) value {
	return s.window[offset-s.base : s.InputOffset()-s.base]
}

// lineAt returns the line of an offset, and lets go of the text before it.
func (s *jsonStream) lineAt(offset int64) int {
	if offset > s.counted {
		s.line += countLines(s.window[s.counted-s.base : offset-s.base])
		s.counted = offset
	}
	return s.line
}

// next returns the next value and its line.
func (s *jsonStream) next() (value, int, error) {
	v, err := s.ReadValue()
	if err != nil {
		return nil, 0, s.explain(err)
	}
	return value(v), s.lineAt(s.InputOffset() - int64(len(v))), nil
}

// token reads past one bracket or key.
func (s *jsonStream) token() error {
	_, err := s.ReadToken()
	return s.explain(err)
}

// skipToDepth reads past values until only depth containers are open.
func (s *jsonStream) skipToDepth(depth int) error {
	for s.StackDepth() > depth {
		if err := s.token(); err != nil {
			return err
		}
	}
	return nil
}

// atEnd reports whether only white space is left.
func (s *jsonStream) atEnd() (bool, error) {
	if s.PeekKind() != 0 {
		return false, nil
	}
	if _, err := s.ReadToken(); !errors.Is(err, io.EOF) {
		return false, s.explain(err)
	}
	return true, nil
}

// explain turns the decoder's error into one that names the line and the cause.
func (s *jsonStream) explain(err error) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case err == nil:
		return nil
	case s.readErr != nil:
		return s.readErr
	case !ok:
		return err
	}
	offset := min(max(syntax.ByteOffset, s.counted), s.base+int64(len(s.window)))
	line, rest := s.lineAt(offset), s.window[offset-s.base:]
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return faultAt(line, "the JSON is cut short")
	}
	advice := ""
	switch after := bytes.TrimLeft(rest, ", \t\r\n"); {
	case bytes.HasPrefix(after, []byte("NaN")), bytes.HasPrefix(bytes.TrimPrefix(after, []byte("-")), []byte("Inf")):
		advice = "; JSON has no NaN or Infinity, so write null"
	case value(rest).is(',') && (len(after) == 0 || after[0] == ']' || after[0] == '}' || s.StackDepth() == 0),
		value(rest).is(']'), value(rest).is('}'):
		advice = "; look for a comma after the last item"
	case value(after).is('/'), value(after).is('#'), value(after).is('`'):
		advice = "; JSON has no comments or code fences"
	case value(after).is('\''):
		advice = "; JSON strings take double quotes"
	}
	near, _ := cutLine(rest[:min(len(rest), 20)])
	return faultAt(line, "not valid JSON at %s: %v%s", quote(near), syntax.Err, advice)
}
