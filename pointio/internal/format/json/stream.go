package json

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
	"github.com/netsim/netsim/pointio/internal/format"
)

const maxValue = 128 << 20

// A stream passes over JSON with the standard decoder, and keeps the text that has gone
// through, to give rows as they were written and to count lines. After an error it stands still.
type stream struct {
	decoder *json.Decoder
	r       io.Reader
	window  bytes.Buffer // what has been read, and not yet taken
	taken   int64
	line    int // where the window starts
	ended   bool
	err     error
}

// Read feeds the decoder.
func (s *stream) Read(p []byte) (int, error) {
	if s.window.Len() > maxValue {
		return 0, fault.At(s.line, "one JSON value is larger than the limit of %s; write the rows as a top-level array, or as JSON Lines", format.Size(maxValue))
	}
	// The decoder scans white space again after each read, so fill p.
	n, err := io.CopyN(&s.window, s.r, int64(len(p)))
	fresh := s.window.Bytes()[s.window.Len()-int(n):]
	for i, c := range fresh {
		if c == '\x1e' { // the separator of a JSON text sequence
			fresh[i] = ' '
		}
	}
	s.ended = errors.Is(err, io.EOF)
	return copy(p, fresh), err
}

// passed counts the bytes that the decoder has passed since the last take.
func (s *stream) passed() int { return int(s.decoder.InputOffset() - s.taken) }

// take returns those, less the space and the comma before them, and their line.
func (s *stream) take() (text string, line int) {
	all := string(s.window.Next(s.passed()))
	text = strings.TrimLeft(all, ", \t\r\n")
	line = s.line + lines(all[:len(all)-len(text)])
	s.taken, s.line = s.decoder.InputOffset(), line+lines(text)
	return text, line
}

func lines(s string) int { return strings.Count(format.UnixLines(s), "\n") }

// next returns the first byte of the next value, or 0 if there is none.
func (s *stream) next() byte {
	if s.err != nil || !s.decoder.More() {
		return 0
	}
	return s.window.Bytes()[s.passed()]
}

// more reports whether anything but white space is left.
func (s *stream) more() bool {
	return s.next() != 0 || s.err == nil && (!s.ended || len(bytes.TrimSpace(s.window.Bytes()[s.passed():])) > 0)
}

// token passes over a bracket, a key or a scalar.
func (s *stream) token() (token json.Token) {
	if s.err == nil {
		token, s.err = s.decoder.Token()
	}
	return token
}

// skip passes over one value.
func (s *stream) skip() {
	if s.err == nil {
		s.err = s.decoder.Decode(new(json.RawMessage))
	}
}

// finish passes over the rest of the value that starts with a token.
func (s *stream) finish(start json.Token) {
	if _, isOpen := start.(json.Delim); !isOpen {
		return
	}
	for s.next() != 0 {
		if start == json.Delim('{') {
			s.token()
		}
		s.skip()
	}
	s.token()
}

// explain returns the stream's error, with its line and its cause.
func (s *stream) explain() error {
	text, at := s.window.String(), s.passed()
	if s.ended && (errors.Is(s.err, io.EOF) || errors.Is(s.err, io.ErrUnexpectedEOF)) {
		return fault.At(s.line+lines(strings.TrimRight(text, " \r\n")), "the JSON is cut short")
	} else if !errors.As(s.err, new(*json.SyntaxError)) {
		return s.err
	}
	// A decoder's offsets leave out its tokens, so find the fault again in the value alone.
	if again, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text[at:]), new(any))); ok && again.Error() == s.err.Error() {
		at += int(again.Offset) - 1
	}
	near, _, _ := strings.Cut(strings.TrimSpace(text[at:min(len(text), at+20)]), "\n")
	advice := ""
	if strings.HasPrefix(near, "NaN") || strings.HasPrefix(near, "Inf") {
		advice = "; JSON has no NaN or Infinity, so write null"
	} else if strings.IndexAny(near, ",]}") == 0 {
		advice = "; look for a comma after the last item"
	}
	return fault.At(s.line+lines(text[:at]), "not valid JSON at %s: %v%s", cell.Quote(near), s.err, advice)
}
