package score

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/netsim/netsim/internal/text"
)

// format writes lines of CSV or JSON. It appends bytes, since an encoder's call for each
// row would take longer than reading it.
type format struct {
	asJSON  bool
	grouped bool
	// The text between the fields, and each ball's end of a line.
	beforeRow, beforeLabel, beforeDistance, beforeInside, infinity string
	endings                                                        []string
}

func newFormat(r *Result, asJSON bool) *format {
	f := &format{asJSON, r.Groups != nil, "", ",", ",", ",", "inf", make([]string, len(r.Balls))}
	beforeBall, beforeGroup, end := ",", ",", "\n"
	if asJSON {
		f.beforeRow, f.beforeLabel, f.beforeDistance, f.beforeInside, f.infinity = `{"row":`, `,"label":`, `,"distance":`, `,"inside":`, "null"
		beforeBall, beforeGroup, end = `,"ball":`, `,"group":`, "}\n"
	}
	for b := range f.endings {
		var ending []byte
		if len(r.Balls) > 1 {
			ending = append(ending, beforeBall+strconv.Itoa(b+1)...)
		}
		if f.grouped {
			ending = f.text(append(ending, beforeGroup...), r.Groups[b])
		}
		f.endings[b] = string(ending) + end
	}
	return f
}

func (f *format) header() []byte {
	if f.asJSON {
		return nil
	}
	header := []byte("row,label,distance,inside")
	if len(f.endings) > 1 {
		header = append(header, ",ball"...)
	}
	if f.grouped {
		header = append(header, ",group"...)
	}
	return append(header, '\n')
}

func (f *format) line(dst []byte, row int, label string, v verdict) []byte {
	dst = strconv.AppendInt(append(dst, f.beforeRow...), int64(row), 10)
	dst = append(f.text(append(dst, f.beforeLabel...), label), f.beforeDistance...)
	if math.IsInf(v.distance, 1) {
		dst = append(dst, f.infinity...)
	} else {
		dst = text.AppendExact(dst, v.distance)
	}
	return append(strconv.AppendBool(append(dst, f.beforeInside...), v.inside), f.endings[v.ball]...)
}

// text appends a user's text as a field.
func (f *format) text(dst []byte, label string) []byte {
	switch {
	case f.asJSON && label == "":
		return append(dst, `""`...)
	case f.asJSON:
		quoted, _ := json.Marshal(label) // a string cannot fail
		return append(dst, quoted...)
	case label == "":
		return dst
	}
	if label = text.Cell(label); strings.ContainsAny(label, ",\"\r\n") {
		label = `"` + strings.ReplaceAll(label, `"`, `""`) + `"`
	}
	return append(dst, label...)
}
