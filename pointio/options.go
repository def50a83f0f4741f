package pointio

import (
	"fmt"
	"strconv"

	"github.com/netsim/netsim/pointio/internal/layout"
)

const (
	defaultMaxNumbers = 1 << 30
	defaultMaxBytes   = 64 << 30 // room for 2^30 numbers at full precision, with names
)

// Options chooses the columns and the limits. The zero value reads any file
// whose meaning is plain.
type Options struct {
	Columns      string // --columns: names, numbers from 1 and ranges, comma-separated
	Label        string // --label: name or number; "" picks a name column if there is one
	GroupBy      string // --group-by
	Each         bool   // --each: a group for each row, named by its label or its number; the rows must be geometries
	RadiusColumn string // --radius-column; radii must be finite and >= 0
	Geo          string // --geo: "" (decide by names or crs), "lonlat", "latlon" or "off"
	Sheet        string // --sheet: a name, or a number from 1
	SkipInvalid  bool   // --skip-invalid
	KeepSource   bool   // keep what Table.WriteRows needs
	MaxRows      int    // most points; 0 for no limit but MaxNumbers
	MaxNumbers   int    // most coordinates; 0 for 2^30, or for no limit in Scan
	MaxBytes     int64  // most bytes after decompression; 0 for 64 GiB

	// Names are the Table.Columns of an earlier input, and NamesGeo its Table.Geo. With no
	// Columns, an input that has all those names is read by them, and any other as usual.
	Names    []string
	NamesGeo bool
	// NamesRadius is its RadiusColumn, which is used if this input has it and none is given.
	NamesRadius string
}

// An OptionError is a fault in the options themselves, whatever the file.
type OptionError struct{ Flag, Value, Reason string }

func (e *OptionError) Error() string { return fmt.Sprintf("%s %q: %s", e.Flag, e.Value, e.Reason) }

// Validate reports a fault in the options' syntax as an *[OptionError].
func (o Options) Validate() error {
	switch o.Geo {
	case "", "lonlat", "latlon", "off":
	default:
		return &OptionError{"--geo", o.Geo, "use lonlat, latlon or off"}
	}
	if o.Each && o.GroupBy != "" {
		return &OptionError{"--group-by", o.GroupBy, "cannot go with --each"}
	}
	if reason := layout.ListFault(o.Columns); reason != "" {
		return &OptionError{"--columns", o.Columns, reason}
	}
	for _, single := range [][2]string{{"--label", o.Label}, {"--group-by", o.GroupBy}, {"--radius-column", o.RadiusColumn}} {
		flag, value := single[0], single[1]
		if n, err := strconv.Atoi(value); err == nil && n < 1 {
			return &OptionError{flag, value, "columns are numbered from 1"}
		}
	}
	if lowest := min(int64(o.MaxRows), int64(o.MaxNumbers), o.MaxBytes); lowest < 0 {
		return &OptionError{"limit", strconv.FormatInt(lowest, 10), "must not be negative"}
	}
	return nil
}

func (o Options) forLayout(file string) layout.Options {
	return layout.Options{
		Columns: o.Columns, Label: o.Label, GroupBy: o.GroupBy, RadiusColumn: o.RadiusColumn, Geo: o.Geo, Each: o.Each,
		Names: o.Names, NamesGeo: o.NamesGeo, NamesRadius: o.NamesRadius, File: file, KeepSource: o.KeepSource,
	}
}
