package input

import (
	"bytes"
	"iter"

	"github.com/go-json-experiment/json/jsontext"
)

// A value is the text of one JSON value that the decoder has already checked,
// so its parts can be found without checking or copying them again.
type value []byte

func (v value) is(opener byte) bool { return len(v) > 0 && v[0] == opener }

func (v value) isContainer() bool { return v.is('[') || v.is('{') }

// parts yields the keys and values of an object, or nil and each element of an array.
func (v value) parts() iter.Seq2[value, value] {
	return func(yield func(key, part value) bool) {
		if !v.isContainer() {
			return
		}
		for i := skipPunctuation(v, 1); i < len(v)-1; {
			var key value
			if v[0] == '{' {
				end := endOfString(v, i)
				key, i = v[i:end], skipPunctuation(v, end)
			}
			end := endOfValue(v, i)
			if !yield(key, v[i:end]) {
				return
			}
			i = skipPunctuation(v, end)
		}
	}
}

// first returns the first key and value in v, or nil.
func (v value) first() (key, part value) {
	for key, part := range v.parts() {
		return key, part
	}
	return nil, nil
}

func (v value) length() (n int) {
	for range v.parts() {
		n++
	}
	return n
}

// member returns an object's value for a key, or nil.
func (v value) member(name string) value {
	for key, part := range v.parts() {
		if string(key.cell()) == name {
			return part
		}
	}
	return nil
}

// cell returns v as a table would hold it: a string unquoted, and null empty.
func (v value) cell() []byte {
	switch {
	case v.is('n'):
		return v[:0]
	case !v.is('"'):
		return v
	case bytes.IndexByte(v, '\\') < 0:
		return v[1 : len(v)-1]
	}
	text, _ := jsontext.AppendUnquote(nil, v) // it mends invalid UTF-8, the only fault left
	return text
}

// offsetIn returns where v, which is a part of outer, starts in it.
func (v value) offsetIn(outer value) int { return cap(outer) - cap(v) }

func skipPunctuation(text []byte, i int) int {
	for i < len(text) && (text[i] <= ' ' || text[i] == ',' || text[i] == ':') {
		i++
	}
	return i
}

func endOfString(v value, i int) int {
	for i++; v[i] != '"'; i++ {
		if v[i] == '\\' {
			i++
		}
	}
	return i + 1
}

func endOfValue(v value, i int) int {
	if v[i] == '"' {
		return endOfString(v, i)
	}
	if !v[i:].isContainer() {
		for v[i] > ' ' && v[i] != ',' && v[i] != ']' && v[i] != '}' {
			i++
		}
		return i
	}
	for depth := 0; ; i++ {
		switch v[i] {
		case '"':
			i = endOfString(v, i) - 1
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
}
