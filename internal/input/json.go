package input

import (
	"bytes"
	"errors"
	"io"
)

// looksLikeJSON tells JSON from a table whose first line starts with a bracket.
func looksLikeJSON(start []byte) bool {
	for d := (dialect{}); len(start) > 0 && d.isAside(start); {
		_, start = cutLine(start)
	}
	start = bytes.TrimSpace(start)
	if !value(start).isContainer() {
		return false
	}
	inside := bytes.TrimSpace(start[1:])
	if len(inside) == 0 || start[0] == '{' {
		return true
	}
	return bytes.IndexByte([]byte(`[]{"-0123456789`), inside[0]) >= 0 ||
		bytes.HasPrefix(inside, []byte("null")) || bytes.HasPrefix(inside, []byte("NaN"))
}

// A jsonReader finds the rows in JSON, JSON Lines or GeoJSON.
type jsonReader struct {
	*jsonStream
	rows *jsonRows
}

func readJSON(r io.Reader, b *builder) error {
	j := &jsonReader{newJSONStream(r), newJSONRows(b)}
	write, err := j.readRows()
	if err == nil {
		err = j.rows.flush()
	}
	if err != nil {
		return err
	}
	return b.finish(write)
}

// readRows streams the rows of a top-level array, a FeatureCollection or JSON
// Lines. Any other document is read whole.
func (j *jsonReader) readRows() (rowWriter, error) {
	if err := j.token(); err != nil {
		return nil, err
	}
	start := j.InputOffset() - 1
	line := j.lineAt(start)
	isArray := j.since(start).is('[')
	if next := j.PeekKind(); isArray && (next == '[' || next == '{' || next == ']') {
		return j.readList(start)
	}
	for !isArray && j.PeekKind() == '"' {
		key, err := j.ReadValue()
		if err != nil {
			return nil, j.explain(err)
		}
		isFeatures := string(key) == `"features"` && j.PeekKind() == '['
		if err := j.token(); err != nil {
			return nil, err
		}
		if next := j.PeekKind(); isFeatures && (next == '{' || next == ']') {
			return j.readList(start)
		}
		if err := j.skipToDepth(1); err != nil {
			return nil, err
		}
	}
	if err := j.skipToDepth(0); err != nil {
		return nil, err
	}
	alone, err := j.atEnd()
	switch {
	case err != nil:
		return nil, err
	case alone:
		return j.readDocument(j.since(start), start)
	}
	return j.readLines(j.since(start), line)
}

// readList reads the rows of the array that has just opened, and the rest of
// the document, which began at start.
func (j *jsonReader) readList(start int64) (rowWriter, error) {
	head := string(j.since(start))
	for j.PeekKind() != ']' {
		row, line, err := j.next()
		if err != nil {
			return nil, err
		}
		if err := j.rows.add(jsonRow{value: row, source: row, line: line}); err != nil {
			return nil, err
		}
	}
	end := j.InputOffset()
	if err := j.skipToDepth(0); err != nil {
		return nil, err
	}
	tail := string(bytes.TrimSpace(j.since(end)))
	if alone, err := j.atEnd(); err != nil {
		return nil, err
	} else if !alone {
		_ = j.token() // to reach its line
		return nil, faultAt(j.lineAt(j.InputOffset()), "more JSON follows the list of rows; keep one list in a file, or write one row on each line")
	}
	return framed(j.rows.withHeader(head+"\n", ",\n"), ",\n", "\n"+tail+"\n"), nil
}

// readLines reads JSON Lines, whose first row is given.
func (j *jsonReader) readLines(row value, line int) (rowWriter, error) {
	for {
		if err := j.rows.add(jsonRow{value: row, source: row, line: line}); err != nil {
			return nil, err
		}
		var err error
		if row, line, err = j.next(); errors.Is(err, io.EOF) {
			return framed(j.rows.withHeader("", "\n"), "\n", "\n"), nil
		} else if err != nil {
			return nil, err
		}
	}
}
