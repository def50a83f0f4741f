package input

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A kind is what a cell seems to hold.
type kind int

const (
	emptyCell   kind = iota
	numberCell       // with either decimal mark
	missingCell      // NA, NaN, #DIV/0! and the like
	spoiltCell       // meant as a number: 1,234.5 or 12 kg or 1e999
	textCell
	kinds
)

func kindOf(cell []byte) kind {
	switch {
	case len(cell) == 0:
		return emptyCell
	case isNumber(cell):
		return numberCell
	case isMissing(cell):
		return missingCell
	case isSpoiltNumber(cell):
		return spoiltCell
	}
	return textCell
}

func isNumber(cell []byte) bool {
	if len(cell) == 0 || cell[0]|0x20-'a' < 26 {
		return false
	}
	if _, ok := parseNumber(cell, '.'); ok {
		return true
	}
	_, ok := parseNumber(cell, ',')
	return ok && isDigit(cell[len(cell)-1])
}

func isMissing(cell []byte) bool {
	if len(cell) > len("-infinity") {
		return false
	}
	switch strings.ToLower(strings.TrimLeft(string(cell), "+-")) {
	case "", "na", "n/a", "<na>", "nan", "inf", "infinity", "∞", "null", "none", "?", ".",
		"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!":
		return true
	}
	return false
}

// isSpoiltNumber knows a number in dress: separators, brackets, a currency or
// a unit. Dates, times and codes such as 3A are text.
func isSpoiltNumber(cell []byte) bool {
	if cell[0]|0x20-'a' < 26 {
		return false
	}
	s := strings.TrimLeftFunc(string(cell), func(r rune) bool {
		return strings.ContainsRune("([<>~+-−–' ", r) || unicode.Is(unicode.Sc, r)
	})
	unit := strings.TrimLeftFunc(s, func(r rune) bool {
		return unicode.IsDigit(r) || unicode.IsSpace(r) || strings.ContainsRune(".,'’_", r)
	})
	digits := s[:len(s)-len(unit)]
	if !strings.ContainsFunc(digits, unicode.IsDigit) {
		return false
	}
	if parts := strings.Split(digits, "."); len(parts) > 2 && len(parts[1]) != 3 {
		return false // 31.12.2024
	}
	if overflows(cell) || strings.HasPrefix(unit, "°") {
		return true
	}
	if strings.Contains(digits, ".") && len(unit) <= 4 {
		return true // 1.5km, 1.0D+00
	}
	unit = strings.TrimFunc(unit, func(r rune) bool { return strings.ContainsRune(")]%- ", r) || unicode.Is(unicode.Sc, r) })
	return slices.Contains([]string{"", "m", "km", "cm", "mm", "ft", "mi", "kg", "g", "s", "ms", "deg"}, unit)
}

func overflows(cell []byte) bool {
	_, err := strconv.ParseFloat(strings.Replace(string(cell), ",", ".", 1), 64)
	return errors.Is(err, strconv.ErrRange)
}

// markOf returns the decimal mark in a number, or noMark.
func markOf(number []byte) byte {
	if i := bytes.IndexAny(number, ".,"); i >= 0 {
		return number[i]
	}
	return noMark
}

// mayBeThousands reports whether the mark in a number such as 1,234 could
// separate thousands.
func mayBeThousands(number []byte) bool {
	number = bytes.TrimLeft(tidyNumber(number), "+-")
	i := bytes.IndexAny(number, ".,")
	return i >= 1 && i <= 3 && len(number) == i+4 && number[0] != '0' && !bytes.ContainsAny(number, "eE")
}

// whyNotNumber explains a cell that parseNumber refused.
func whyNotNumber(cell []byte, mark byte) string {
	const plainly = "save the numbers without thousands separators"
	shown := quote(cell)
	switch kindOf(cell) {
	case emptyCell:
		return "the value is empty or missing"
	case missingCell:
		return shown + " is not a finite number"
	case numberCell:
		switch mark {
		case '.':
			return shown + " has a comma where other numbers have a decimal point; " + plainly + " and with one decimal mark"
		case ',':
			return shown + " has a point where other numbers have a decimal comma; " + plainly + " and with one decimal mark"
		}
		return shown + " may have a decimal comma or a thousands separator; " + plainly + ", or with decimal points"
	case spoiltCell:
		if overflows(cell) {
			return shown + " overflows: the largest number is about 1.8e308"
		}
		if isSeveralNumbers(cell) {
			return shown + " is several numbers; give every row the same number of cells, with one kind of separator"
		}
		if isNumber([]byte(strings.Map(dropSeparator, string(cell)))) {
			return shown + " is not a plain number; " + plainly
		}
		return shown + " is not a plain number; write it like -1234.5, with no unit, brackets or other signs"
	}
	return shown + " is not a number"
}

// isSeveralNumbers tells "1 2" from "1 234,5".
func isSeveralNumbers(cell []byte) bool {
	parts := bytes.Fields(cell[:min(len(cell), 100)])
	if len(parts) < 2 || !isNumber(parts[0]) || !isNumber(parts[1]) {
		return false
	}
	return markOf(parts[0]) != noMark || len(parts[1])-len(bytes.TrimLeft(parts[1], "0123456789")) != 3
}

func dropSeparator(r rune) rune {
	if unicode.IsSpace(r) || strings.ContainsRune(".,'’_", r) {
		return -1
	}
	return r
}

// quote shows a user's text in a message: short, on one line, and inert.
func quote[T string | []byte](text T) string {
	const longest = 60
	if len(text) > longest {
		return fmt.Sprintf("%q…", strings.ToValidUTF8(string(text[:longest]), ""))
	}
	return strconv.Quote(string(text))
}
