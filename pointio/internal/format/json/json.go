// Package json finds the rows in JSON, JSON Lines and GeoJSON. The standard decoder
// checks the text, and gjson walks each row, keeping the order of its keys.
package json

import (
	"cmp"
	"encoding/json"
	"io"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/netsim/netsim/pointio/internal/cell"
	"github.com/netsim/netsim/pointio/internal/fault"
	"github.com/netsim/netsim/pointio/internal/format"
	"github.com/netsim/netsim/pointio/internal/layout"
)

var opening = regexp.MustCompile(`^[\s\x1e]*(\{|\[\s*($|[][{"\d-]|null|NaN))`)

// Is tells JSON from a table whose first line starts with a bracket.
func Is(start string) bool { return opening.MatchString(format.SkipAsides(start)) }

type reader struct {
	stream
	table
}

// Read streams the rows of a top-level array, a FeatureCollection or JSON Lines. Any
// other document is read whole.
func Read(input io.Reader, opts layout.Options, sink format.Sink) (format.Writer, error) {
	r := &reader{stream{r: input, line: 1}, table{opts: opts, sink: sink}}
	r.decoder = json.NewDecoder(&r.stream)
	r.decoder.UseNumber()
	write, err := r.read()
	if err = cmp.Or(r.explain(), err); err != nil {
		return nil, err
	}
	return write, r.flush()
}

func (r *reader) read() (format.Writer, error) {
	outer := r.token()
	if next := r.next(); outer == json.Delim('[') && (next == '[' || next == '{' || next == 0) {
		return r.readList(nil)
	}
	for outer == json.Delim('{') && r.next() != 0 {
		key, inner := r.token(), r.token()
		if next := r.next(); key == "features" && inner == json.Delim('[') && (next == '{' || next == 0) {
			return r.readList(outer)
		}
		r.finish(inner)
	}
	if r.finish(outer); r.err != nil {
		return nil, r.err
	}
	first, line := r.take()
	if !r.more() {
		return r.readDocument(gjson.Parse(first), line)
	}
	for r.err = r.add(row{value: first, line: line}); r.more(); {
		r.addNext()
	}
	return r.framed("", "\n", "\n"), nil
}

func (r *reader) addNext() {
	if r.skip(); r.err == nil {
		value, line := r.take()
		r.err = r.add(row{value: value, line: line})
	}
}

// readList reads the rows of the array that has just opened, and the rest of the
// object around it, if there is one.
func (r *reader) readList(outer json.Token) (format.Writer, error) {
	head, _ := r.take()
	r.crs = cell.DeclaredCRS(gjson.Get(head+"]}", "crs"))
	r.awaitsCRS = outer != nil && r.crs == "" // GeoServer writes it last
	for r.next() != 0 {
		r.addNext()
	}
	r.token()
	if r.finish(outer); r.err != nil {
		return nil, r.err
	}
	tail, line := r.take()
	if crs := cell.DeclaredCRS(gjson.Get(`{"":[`+tail, "crs")); crs != "" && r.layout == nil {
		r.crs = crs
	} else if crs != "" && cell.SurfaceOf(crs) != cell.Earth && r.opts.Geo == "" {
		return nil, fault.At(line, "the crs %s comes after more than %s of features", cell.Quote(crs), format.Size(mostHeld)).Advise("give --geo off if it is projected")
	}
	if r.more() {
		r.skip()
		return nil, fault.At(r.line+lines(r.window.String()[:r.passed()]), "more JSON follows the list of rows; keep one list in a file, or write one row on each line")
	}
	return r.framed(head+"\n", ",\n", "\n"+strings.TrimSpace(tail)+"\n"), nil
}
