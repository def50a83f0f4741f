package cell

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// NoMark stands for the decimal mark of a whole number, or one that is not yet known.
const NoMark = 0

// Parse reads a finite number whose decimal mark, if it has one, is mark.
func Parse(s string, mark byte) (float64, bool) {
	if mark != '.' {
		if strings.IndexByte(s, '.') >= 0 && MarkOf(s) == '.' {
			return 0, false
		}
		if mark == ',' {
			s = strings.Replace(s, ",", ".", 1)
		}
	}
	x, err := strconv.ParseFloat(s, 64)
	if err != nil {
		x, err = strconv.ParseFloat(tidy(s), 64)
	}
	return x, err == nil && IsFinite(x)
}

// Value is Parse for either decimal mark.
func Value(s string) (float64, bool) { return Parse(s, MarkOf(s)) }

// IsFinite reports whether x is neither NaN nor an infinity.
func IsFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// tidy removes spaces and a trailing comment, and mends a typeset minus.
func tidy(s string) string {
	s, _, _ = strings.Cut(s, " # ")
	return strings.Replace(strings.TrimSpace(s), "−", "-", 1)
}

// IsNumber reports whether s is a finite number with either decimal mark.
func IsNumber(s string) bool {
	if s == "" || IsLetter(rune(s[0])) {
		return false
	}
	_, ok := Value(s)
	return ok && (MarkOf(s) != ',' || IsDigit(s[len(s)-1]))
}

// Whole reads a cell that holds only digits.
func Whole(s string) (int, bool) {
	n, err := strconv.Atoi(s)
	return n, err == nil && IsDigit(s[0])
}

// IsInteger reports whether s is digits, perhaps after a minus.
func IsInteger(s string) bool {
	_, ok := Whole(strings.TrimPrefix(s, "-"))
	return ok
}

// Overflows reports whether s is a number too large for a float64.
func Overflows(s string) bool {
	_, err := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64)
	return errors.Is(err, strconv.ErrRange)
}

// MarkOf returns the decimal mark in a number.
func MarkOf(number string) byte {
	if i := strings.IndexAny(number, ".,#"); i >= 0 && number[i] != '#' {
		return number[i]
	}
	return NoMark
}

// MayBeThousands reports whether the mark in a number such as 1,234 could separate thousands.
func MayBeThousands(number string) bool {
	number = strings.TrimLeft(tidy(number), "+-")
	i := strings.IndexAny(number, ".,")
	return i >= 1 && i <= 3 && len(number) == i+4 && number[0] != '0' && !strings.ContainsAny(number, "eE")
}

var severalNumbers = regexp.MustCompile(`^[-+]?(\d+ +(-|\d\d?\b|\d{4})|\d+[.,]\d+ +-?\d)`) // 1 2, but not 1 234,5

// WhyNot explains a cell that [Parse] refused.
func WhyNot(s string, mark byte) string {
	const plainly = "save the numbers without thousands separators"
	shown := Quote(s)
	switch kind := KindOf(s); {
	case kind == Empty:
		return "the value is empty or missing"
	case kind == Missing:
		return shown + " is not a finite number"
	case kind == Number && mark == '.':
		return shown + " has a comma where other numbers have a decimal point; " + plainly + " and with one decimal mark"
	case kind == Number && mark == ',':
		return shown + " has a point where other numbers have a decimal comma; " + plainly + " and with one decimal mark"
	case kind == Number:
		return shown + " may have a decimal comma or a thousands separator; " + plainly + ", or with decimal points"
	case kind == List, severalNumbers.MatchString(s):
		return shown + " is several numbers; give every row the same number of cells, with one kind of separator"
	case kind != Spoilt:
		return shown + " is not a number"
	case Overflows(s):
		return shown + " overflows: the largest number is about 1.8e308"
	case IsNumber(strings.Join(strings.FieldsFunc(s, isSeparator), "")):
		return shown + " is not a plain number; " + plainly
	}
	return shown + " is not a plain number; write it like -1234.5, with no unit, brackets or other signs"
}
