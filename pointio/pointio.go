// Package pointio reads points from files as people have them.
package pointio

import "github.com/netsim/netsim/internal/input"

// The reader is moving here.
type (
	Options     = input.Options
	OptionError = input.OptionError
	Table       = input.Table
	Format      = input.Format
)

// The formats.
const (
	Delimited = input.Delimited
	JSON      = input.JSON
	NumPy     = input.NumPy
)

// The reader's entry points.
var (
	Read           = input.Read
	ReadFile       = input.ReadFile
	ErrTooManyRows = input.ErrTooManyRows
)
