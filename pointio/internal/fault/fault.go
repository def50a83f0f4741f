// Package fault describes what is wrong with an input, and where.
package fault

import (
	"errors"
	"fmt"
)

// ErrNoPoints is the fault of an input with no rows.
var ErrNoPoints = errors.New("no points: there are no rows of data")

// An Error is a pointio.Error that does not yet know its file.
type Error struct {
	Line, Row             int
	Column, Cause, Advice string
	Skippable             bool
}

func (e *Error) Error() string { return e.Cause }

// New returns a fault that stops the reading.
func New(format string, args ...any) *Error { return At(0, format, args...) }

// At is New for a known line.
func At(line int, format string, args ...any) *Error {
	return &Error{Line: line, Cause: fmt.Sprintf(format, args...)}
}

// Invalid returns a fault that spoils only its own row.
func Invalid(format string, args ...any) *Error {
	return &Error{Cause: fmt.Sprintf(format, args...), Skippable: true}
}

// Advise says which flag would help.
func (e *Error) Advise(format string, args ...any) *Error {
	e.Advice = fmt.Sprintf(format, args...)
	return e
}

// Refuse names a format that is not read.
func Refuse(what string) *Error { return New("this is %s, which netsim does not read", what) }
