package pointio

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/netsim/netsim/pointio/internal/fault"
)

// ErrTooManyRows is wrapped by the error for an input past [Options].MaxRows.
var ErrTooManyRows = errors.New("too many rows")

// An Error is a fault in an input. It keeps the cause apart from the advice, which
// names the commands' flags, so that another interface can point to its own controls.
type Error struct {
	Name       string
	Line, Row  int    // from 1; 0 if unknown
	Column     string // a name in quotes, a number, or ""
	Cause      string
	Advice     string   // or ""
	Flag       string   // the first that Advice names, such as "columns", "geo" or "sheet"
	Skippable  bool     // Options.SkipInvalid would drop the row
	AllColumns []string // the input's columns, if they are known by now

	err error
}

func (e *Error) Error() string {
	var s string
	for _, part := range []string{e.Name, e.place()} {
		if part != "" {
			s += part + ": "
		}
	}
	if s += e.Cause; e.Advice != "" {
		s += "; " + e.Advice
	}
	if e.Skippable {
		s += " (--skip-invalid drops such rows)"
	}
	return s
}

func (e *Error) Unwrap() error { return e.err }

func (e *Error) place() (s string) {
	switch {
	case e.Line > 0 && e.Row > 0:
		s = fmt.Sprintf("line %d (row %d)", e.Line, e.Row)
	case e.Line > 0:
		s = fmt.Sprintf("line %d", e.Line)
	case e.Row > 0:
		s = fmt.Sprintf("row %d", e.Row)
	}
	if e.Column != "" {
		s += ", column " + e.Column
	}
	return strings.TrimPrefix(s, ", ")
}

// publish turns any failure to read t into an Error.
func publish(err error, t *Table) *Error {
	e := &Error{Name: t.Name, AllColumns: t.AllColumns, Cause: err.Error(), err: err}
	if f, ok := errors.AsType[*fault.Error](err); ok {
		e.Line, e.Row, e.Column, e.Advice, e.Skippable = f.Line, f.Row, f.Column, f.Advice, f.Skippable
	} else if path, ok := errors.AsType[*fs.PathError](err); ok {
		e.Cause = path.Err.Error() // without the name again
	}
	if _, flag, ok := strings.Cut(e.Advice, "--"); ok {
		e.Flag = flag[:strings.IndexAny(flag+" ", " ,;")]
	}
	return e
}
