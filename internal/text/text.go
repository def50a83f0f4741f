// Package text writes numbers and users' labels for people to read.
package text

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
)

// Number returns x to the given number of significant digits.
func Number(x float64, digits int) string { return strconv.FormatFloat(x+0, 'g', digits, 64) }

// Exact returns the shortest text that reads back as x.
func Exact(x float64) string { return string(AppendExact(nil, x)) }

// AppendExact appends [Exact] of x, with an exponent only where JSON would have one.
func AppendExact(dst []byte, x float64) []byte {
	if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.AppendFloat(dst, x, 'e', -1, 64)
	}
	return strconv.AppendFloat(dst, x, 'f', -1, 64)
}

// Digits returns how many significant digits x needs, to show the given number of
// digits of a spread. An offset such as a map grid's takes more.
func Digits(x, spread float64, digits int) int {
	if spread > 0 && math.Abs(x) > 10*spread {
		digits += int(min(math.Log10(math.Abs(x)/spread), 17))
	}
	return min(digits, 17)
}

// Count returns a number with commas between its thousands, and then the noun, if
// any, with an s unless the number is 1.
func Count[Integer int | int64](n Integer, noun string) string {
	digits := humanize.Comma(int64(n))
	switch {
	case noun == "":
		return digits
	case n == 1:
		return digits + " " + noun
	}
	return digits + " " + noun + "s"
}

// Duration returns a time to three digits, in the unit that suits it.
func Duration(d time.Duration) string {
	size := float64(d)
	for _, unit := range []string{"ns", "µs", "ms"} {
		if size < 999.5 {
			return fmt.Sprintf("%.3g %s", size, unit)
		}
		size /= 1000
	}
	if size < 999.5 {
		return fmt.Sprintf("%.3g s", size)
	}
	return fmt.Sprintf("%.0f s", size)
}

// List joins items with commas. A list longer than most keeps its first few and its last.
func List(items []string, most int) string {
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s, …, %s (%s in all)", strings.Join(items[:3], ", "), items[len(items)-1], Count(len(items), ""))
}

// Width is the number of columns that text for a terminal must fit.
const Width = 80

// Wrap returns head and then body, broken at spaces to fit [Width]. Later lines are
// indented as far as the head reaches. A word is never broken.
func Wrap(head, body string) string {
	indent := utf8.RuneCountInString(head)
	var lines []string
	for paragraph := range strings.SplitSeq(body, "\n") {
		words := strings.Split(paragraph, " ")
		line := words[0]
		for _, word := range words[1:] {
			if indent+utf8.RuneCountInString(line+" "+word) > Width {
				lines, line = append(lines, line), word
			} else {
				line += " " + word
			}
		}
		lines = append(lines, line)
	}
	return head + strings.Join(lines, "\n"+strings.Repeat(" ", indent))
}

// Plain returns a user's text as it is, or quoted if it has characters that a
// terminal would obey, or bytes that are not UTF-8.
func Plain(label string) string {
	if !utf8.ValidString(label) || strings.ContainsFunc(label, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
		return strconv.Quote(label)
	}
	return label
}

// Cell returns a user's text for a CSV file. What a spreadsheet would run as a
// formula gets an apostrophe in front; a plain number such as -5 does not.
func Cell(label string) string {
	start := strings.TrimLeft(label, " \n")
	if start == "" || !strings.ContainsAny(start[:1], "=+-@\t\r") {
		return label
	}
	if _, err := strconv.ParseFloat(label, 64); err == nil && strings.Trim(label, "+-.0123456789eE") == "" {
		return label
	}
	return "'" + label
}
