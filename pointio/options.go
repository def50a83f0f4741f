package pointio

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/pointio/internal/cell"
)

const (
	defaultMaxNumbers = 1 << 30
	defaultMaxBytes   = 64 << 30 // room for 2^30 numbers at full precision, with names
	maxDim            = geom.MaxDim
	maxColumns        = 1 << 20 // used or not
	maxLine           = 16 << 20
	maxWithoutRows    = 64 << 20 // blank lines and comments on end
	maxJSONValue      = 128 << 20

	// A sample is the first rows, up to whichever of these comes first, but
	// enough to get past a title and a header and to tell an index, however long they are.
	sampleRows  = 1000
	sampleBytes = 128 << 10
	leastSample = fewRows + 3

	// With fewer rows than this, a file may well have been typed, and a pattern in
	// its small whole numbers proves little.
	fewRows = 10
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
	seen := map[string]bool{}
	for _, item := range o.columnItems() {
		reason := referenceFault(item)
		if seen[item] {
			reason = item + " is given twice"
		}
		if reason != "" {
			return &OptionError{"--columns", o.Columns, reason}
		}
		seen[item] = true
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

func (o Options) withDefaults(scanning bool) Options {
	if scanning {
		o.MaxNumbers = cmp.Or(o.MaxNumbers, math.MaxInt)
	}
	o.MaxNumbers = cmp.Or(o.MaxNumbers, defaultMaxNumbers)
	o.MaxBytes = cmp.Or(o.MaxBytes, defaultMaxBytes)
	return o
}

func (o Options) forcesGeo() bool { return o.Geo == "lonlat" || o.Geo == "latlon" }

func (o Options) columnItems() []string {
	if o.Columns == "" {
		return nil
	}
	items := strings.Split(o.Columns, ",")
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	return items
}

func referenceFault(item string) string {
	from, to, isRange := parseRange(item)
	n, err := strconv.Atoi(item)
	switch {
	case item == "":
		return "an item is empty; write names, numbers or ranges, such as x,y or 1-3,5"
	case err == nil && n < 1, isRange && from < 1:
		return "columns are numbered from 1"
	case isRange && to != openEnd && to < from:
		return "the range " + item + " runs backwards"
	}
	return ""
}

const openEnd = -1

// parseRange reads "2-5", or "2-" for all the columns from the second.
func parseRange(item string) (from, to int, ok bool) {
	first, last, dash := strings.Cut(item, "-")
	if !dash {
		return 0, 0, false
	}
	from, ok = cell.Whole(first)
	if !ok || last == "" {
		return from, openEnd, ok
	}
	to, ok = cell.Whole(last)
	return from, to, ok
}
