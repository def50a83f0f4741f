package pointio

import (
	"encoding/json"
	"io"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/netsim/netsim/pointio/internal/cell"
)

var jsonStart = regexp.MustCompile(`^[\s\x1e]*(\{|\[\s*($|[][{"\d-]|null|NaN))`)

// looksLikeJSON tells JSON from a table whose first line starts with a bracket.
func looksLikeJSON(start string) bool { return jsonStart.MatchString(skipAsides(start)) }

// A jsonReader finds the rows in JSON, JSON Lines or GeoJSON.
type jsonReader struct {
	*jsonStream
	*jsonRows
}

func (r *reader) readJSON(input io.Reader) error {
	j := &jsonReader{newJSONStream(input), &jsonRows{reader: r}}
	write, err := j.readRows()
	if err == nil {
		err = j.flush()
	}
	if err := r.drain(err); err != nil {
		return err
	}
	return r.finish(write)
}

// readRows streams the rows of a top-level array, a FeatureCollection or JSON
// Lines. Any other document is read whole.
func (j *jsonReader) readRows() (rowWriter, error) {
	outer, err := j.token()
	if err != nil {
		return nil, err
	}
	if next := j.peek(); outer == json.Delim('[') && (next == '[' || next == '{' || next == 0) {
		return j.readList(nil)
	}
	for outer == json.Delim('{') && j.More() {
		key, err := j.token()
		if err != nil {
			return nil, err
		}
		inner, err := j.token()
		if err != nil {
			return nil, err
		}
		if next := j.peek(); key == "features" && inner == json.Delim('[') && (next == '{' || next == 0) {
			return j.readList(outer)
		}
		if _, isOpen := inner.(json.Delim); isOpen {
			if err := j.close(inner); err != nil {
				return nil, err
			}
		}
	}
	if err := j.close(outer); err != nil {
		return nil, err
	}
	first, line := j.take()
	if j.atEnd() {
		return j.readDocument(gjson.Parse(first), line)
	}
	for err = j.add(jsonRow{value: first, line: line}); err == nil && !j.atEnd(); {
		err = j.addNext()
	}
	return framed(j.withHeader("", "\n"), "\n", "\n"), err
}

func (j *jsonReader) addNext() error {
	if err := j.skip(); err != nil {
		return err
	}
	value, line := j.take()
	return j.add(jsonRow{value: value, line: line})
}

// readList reads the rows of the array that has just opened, and the rest of the
// object around it, if there is one.
func (j *jsonReader) readList(outer json.Token) (rowWriter, error) {
	head, _ := j.take()
	if outer != nil {
		j.crs = cell.DeclaredCRS(gjson.Get(head+"]}", "crs"))
		j.awaitsCRS = j.crs == ""
	}
	for j.More() {
		if err := j.addNext(); err != nil {
			return nil, err
		}
	}
	_, err := j.token()
	if err == nil && outer != nil {
		err = j.close(outer)
	}
	if err != nil {
		return nil, err
	}
	tail, _ := j.take()
	if crs := cell.DeclaredCRS(gjson.Get(`{"":[`+tail, "crs")); crs != "" && j.layout == nil {
		j.crs = crs
	} else if crs != "" && cell.SurfaceOf(crs) != cell.Earth && j.opts.Geo == "" {
		return nil, failAt(j.line, "the crs %s comes after more than %s of features", cell.Quote(crs), byteSize(awaitCRS)).advise("give --geo off if it is projected")
	}
	if !j.atEnd() {
		if err := j.skip(); err != nil {
			return nil, err
		}
		_, line := j.take()
		return nil, failAt(line, "more JSON follows the list of rows; keep one list in a file, or write one row on each line")
	}
	return framed(j.withHeader(head+"\n", ",\n"), ",\n", "\n"+strings.TrimSpace(tail)+"\n"), nil
}
