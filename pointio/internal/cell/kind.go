// Package cell reads what one cell of a table holds: a number, an angle, a list
// of numbers or a geometry.
package cell

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A Kind is what a cell seems to hold.
type Kind int

// The kinds.
const (
	Empty    Kind = iota
	Number        // with either decimal mark
	Missing       // NA, NaN, #DIV/0! and the like
	Spoilt        // meant as a number: 1,234.5 or 12 kg or 1e999
	Angle         // one that starts with its hemisphere: S 33.4
	List          // [1, 2] or 50.1, 8.2
	Geometry      // WKT, WKB or GeoJSON
	Text
	Kinds // how many there are
)

// KindOf judges a cell.
func KindOf(s string) Kind {
	switch {
	case s == "":
		return Empty
	case isGeometry(s): // first, since WKB in hexadecimal may be all digits
		return Geometry
	case IsNumber(s):
		return Number
	case IsMissing(s):
		return Missing
	case isList(s):
		return List
	case !IsLetter(rune(s[0])) && isSpoilt(s):
		return Spoilt
	case strings.ContainsAny(s[:1], "NSEW") && strings.ContainsAny(s, ".°:") && anglePattern.MatchString(s):
		return Angle
	}
	return Text
}

// IsLetter reports whether r is an ASCII letter.
func IsLetter(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' }

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return c-'0' < 10 }

// IsMissing reports whether s is one of the ways to write that there is no number.
func IsMissing(s string) bool {
	if len(s) > len("-infinity") {
		return false
	}
	switch strings.ToLower(strings.TrimLeft(s, "+-")) {
	case "", "na", "n/a", "<na>", "nan", "inf", "infinity", "∞", "null", "none", "?", ".",
		"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!":
		return true
	}
	return false
}

// isSpoilt knows a number in dress: separators, brackets, a currency or a unit.
// Dates, times and codes such as 3A are text.
func isSpoilt(s string) bool {
	bare := strings.TrimLeftFunc(s, func(r rune) bool { return strings.ContainsRune("([<>~+-−–' ", r) || unicode.Is(unicode.Sc, r) })
	unit := strings.TrimLeftFunc(bare, func(r rune) bool { return unicode.IsDigit(r) || isSeparator(r) })
	digits := bare[:len(bare)-len(unit)]
	if parts := strings.SplitN(digits, ".", 3); !strings.ContainsFunc(digits, unicode.IsDigit) || len(parts) > 2 && len(parts[1]) != 3 {
		return false // the second is 31.12.2024
	}
	if Overflows(s) || strings.HasPrefix(unit, "°") || strings.Contains(digits, ".") && len(unit) <= 4 { // 1.5km, 1.0D+00
		return true
	}
	unit = strings.TrimFunc(unit, func(r rune) bool { return strings.ContainsRune(")]%- ", r) || unicode.Is(unicode.Sc, r) })
	return slices.Contains([]string{"", "m", "km", "cm", "mm", "ft", "mi", "kg", "g", "s", "ms", "deg"}, unit)
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(".,'’_", r) }

// isList knows numbers in brackets, as JSON, Python, NumPy and PostgreSQL write
// them, and bare decimals such as "50.1, 8.2".
func isList(s string) bool {
	if IsLetter(rune(s[0])) {
		return false
	}
	items := Items(s)
	return len(items) > 1 && IsNumber(items[0]) &&
		(IsBracketed(s) || !slices.ContainsFunc(items, func(item string) bool { return !IsNumber(item) || MarkOf(item) != '.' }))
}

// IsBracketed reports whether s starts and ends with brackets.
func IsBracketed(s string) bool {
	return len(s) > 1 && strings.ContainsAny(s[:1], "[({") && strings.ContainsAny(s[len(s)-1:], "])}")
}

// Items splits a list.
func Items(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r <= ' ' || !IsDigit(byte(r)) && strings.ContainsRune(",;[](){}", r) })
}

// IsNumeric reports whether s holds numbers in any form, or is meant to.
func IsNumeric(s string) bool {
	kind := KindOf(s)
	return kind != Empty && kind != Missing && kind != Text
}

// Quote shows a user's text in a message: short, on one line, and inert.
func Quote(s string) string {
	const longest = 60
	if len(s) > longest {
		return fmt.Sprintf("%q…", strings.ToValidUTF8(s[:longest], ""))
	}
	return strconv.Quote(s)
}
