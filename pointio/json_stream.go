package pointio

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
)

// A jsonStream checks JSON with the standard decoder, and keeps the text that has gone
// through, to give rows as they were written and to count lines.
type jsonStream struct {
	*json.Decoder
	r       io.Reader
	window  bytes.Buffer // what has been read, and not yet taken
	taken   int64
	line    int // where the window starts
	readErr error
}

func newJSONStream(r io.Reader) *jsonStream {
	s := &jsonStream{r: r, line: 1}
	s.Decoder = json.NewDecoder(s)
	s.UseNumber()
	return s
}

// Read feeds the decoder.
func (s *jsonStream) Read(p []byte) (int, error) {
	if s.window.Len() > maxJSONValue {
		s.readErr = failAt(s.line, "one JSON value is larger than the limit of %s; write the rows as a top-level array, or as JSON Lines", byteSize(maxJSONValue))
	}
	if s.readErr != nil {
		return 0, s.readErr
	}
	// The decoder scans white space again after each read, so fill p.
	n, err := io.CopyN(&s.window, s.r, int64(len(p)))
	fresh := s.window.Bytes()[s.window.Len()-int(n):]
	for i := bytes.IndexByte(fresh, '\x1e'); i >= 0; i = bytes.IndexByte(fresh, '\x1e') {
		fresh[i] = ' ' // the separator of a JSON text sequence
	}
	s.readErr = err
	return copy(p, fresh), err
}

// pending returns the text that the decoder has passed since the last take.
func (s *jsonStream) pending() []byte { return s.window.Bytes()[:s.InputOffset()-s.taken] }

// take returns that text, less the space and the comma before it, and its line.
func (s *jsonStream) take() (text string, line int) {
	all := string(s.window.Next(len(s.pending())))
	text = strings.TrimLeft(all, ", \t\r\n")
	line = s.line + jsonLines(all[:len(all)-len(text)])
	s.taken, s.line = s.InputOffset(), line+jsonLines(text)
	return text, line
}

func jsonLines(s string) int {
	if strings.IndexByte(s, '\r') < 0 {
		return countLines(s)
	}
	return countLines(s) + strings.Count(s, "\r") - strings.Count(s, "\r\n")
}

// peek returns the first byte of the next value, or 0 if there is none.
func (s *jsonStream) peek() byte {
	if !s.More() {
		return 0
	}
	return s.window.Bytes()[len(s.pending())]
}

type anyValue struct{}

func (*anyValue) UnmarshalJSON([]byte) error { return nil }

// skip passes over one value.
func (s *jsonStream) skip() error { return s.explain(s.Decode(&anyValue{})) }

// token passes over a bracket, a key or a scalar.
func (s *jsonStream) token() (json.Token, error) {
	token, err := s.Token()
	return token, s.explain(err)
}

// close passes over the rest of the array or object that is open.
func (s *jsonStream) close(bracket json.Token) (err error) {
	for err == nil && s.More() {
		if bracket == json.Delim('{') {
			_, err = s.token()
		}
		if err == nil {
			err = s.skip()
		}
	}
	if err == nil {
		_, err = s.token()
	}
	return err
}

// atEnd reports whether only white space is left.
func (s *jsonStream) atEnd() bool {
	return !s.More() && s.readErr == io.EOF && len(bytes.TrimSpace(s.window.Bytes()[len(s.pending()):])) == 0 //nolint:errorlint // the reader's own
}

// explain turns the decoder's error into one that names the line and the cause.
func (s *jsonStream) explain(err error) error {
	_, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch {
	case err == nil:
		return nil
	case !isSyntax && s.readErr != io.EOF: //nolint:errorlint // the reader's own
		return err
	case !isSyntax:
		return failAt(s.line+jsonLines(strings.TrimRight(s.window.String(), " \r\n")), "the JSON is cut short")
	}
	// A decoder's offsets leave out its tokens, so find the fault again in the value alone.
	at := len(s.pending())
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(s.window.Bytes()[at:], &anyValue{})); ok && syntax.Error() == err.Error() {
		at += int(syntax.Offset) - 1
	}
	rest, advice := s.window.String()[at:], ""
	switch after := strings.TrimLeft(rest, " \t\r\n") + " "; {
	case strings.HasPrefix(after, "NaN"), strings.HasPrefix(after, "Inf"):
		advice = "; JSON has no NaN or Infinity, so write null"
	case strings.ContainsAny(after[:1], ",]}"):
		advice = "; look for a comma after the last item"
	case strings.ContainsAny(after[:1], "/#`"):
		advice = "; JSON has no comments or code fences"
	case after[0] == '\'':
		advice = "; JSON strings take double quotes"
	}
	near := strings.TrimSpace(firstLine(rest[:min(len(rest), 20)]))
	return failAt(s.line+jsonLines(s.window.String()[:at]), "not valid JSON at %s: %v%s", cell.Quote(near), err, advice)
}
