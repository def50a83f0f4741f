package cell

import (
	"errors"
	"iter"
	"strings"
)

// isList knows numbers in brackets, as JSON, Python, NumPy and PostgreSQL write
// them, and bare decimals such as "50.1, 8.2".
func isList(s string) bool {
	if IsLetter(rune(s[0])) {
		return false
	}
	n, bracketed := 0, IsBracketed(s)
	for item := range items(s) {
		if !IsNumber(item) && (!bracketed || n == 0) || !bracketed && MarkOf(item) != '.' {
			return false
		}
		if n++; n == 2 && bracketed {
			break
		}
	}
	return n > 1
}

// IsBracketed reports whether s starts and ends with brackets.
func IsBracketed(s string) bool {
	return len(s) > 1 && strings.ContainsAny(s[:1], "[({") && strings.ContainsAny(s[len(s)-1:], "])}")
}

func items(list string) iter.Seq[string] {
	return strings.FieldsFuncSeq(list, func(r rune) bool {
		switch r {
		case ' ', '\t', '\r', '\n', ',', ';', '[', ']', '(', ')', '{', '}':
			return true
		}
		return false
	})
}

// AppendList appends the numbers of a list.
func AppendList(numbers []float64, list string) ([]float64, error) {
	for item := range items(list) {
		x, ok := Parse(item, '.')
		if !ok {
			return numbers, errors.New("in the list, " + WhyNot(item, '.'))
		}
		numbers = append(numbers, x)
	}
	return numbers, nil
}

// ListLen counts the items of a list, good or bad.
func ListLen(list string) (n int) {
	for range items(list) {
		n++
	}
	return n
}
